#!/usr/bin/env python3
"""Builds a fuzz target with Clang's libFuzzer, ASan and UBSan, and runs it for some minutes on one core.

The build folder keeps the inputs that the fuzzer has grown, so each run goes on from the last. Findings are left in
its folder `findings/TARGET`, and make the exit status 1. The target, given one as its argument, reproduces it.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
from seeds import HERE, build_seeds

MAX_BYTES = 12000
MAX_FLAG_BYTES = 600  # each unknown flag is compared with all the known ones, for a suggestion
GRACE_SECONDS = 600  # libFuzzer runs all its inputs once, however little time it has
FLAGS = "-O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
CHEAP_COVERAGE = "-fno-sanitize-coverage=trace-cmp,stack-depth"  # the mutator needs no help with comparisons
SCHEDULE = "-entropic=0"  # with this many features, weighing the rare ones takes more time than the runs

# spirv-val allocates so often that recording where would halve the speed.
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "malloc_context_size=0:quarantine_size_mb=8",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


def build_target(folder: Path, target: str) -> Path:
    if not (folder / "CMakeCache.txt").exists():
        compilers = [f"-DCMAKE_C_COMPILER={harness.tool('clang')}", f"-DCMAKE_C_FLAGS={FLAGS} {CHEAP_COVERAGE}"]
        harness.run("cmake", "-S", harness.ROOT, "-B", folder, *compilers, "-DHONE_LIBFUZZER=ON")
    harness.run("cmake", "--build", folder, "--target", f"fuzz-{target}", timeout=None)
    return folder / "bin" / f"fuzz-{target}"


def add_module_seeds(inputs: Path, built: Path, others: list[Path]) -> None:
    """Ours, the cases, and whatever is small in the other folders."""
    built.mkdir(exist_ok=True)
    modules = build_seeds([HERE / "seeds", harness.CASES], built)
    for module in modules + [path for folder in others for path in folder.rglob("*.spv")]:
        if module.stat().st_size <= MAX_BYTES:
            shutil.copyfile(module, inputs / f"{module.parent.name}-{module.name}")


def fuzz(program: Path, inputs: Path, findings: Path, seconds: float, max_bytes: int) -> int:
    """Starts the fuzzer again after each crash. Returns the number of runs."""
    deadline, runs = time.monotonic() + seconds, 0
    environment = {**os.environ, "HONE_FUZZ_FINDINGS": str(findings), **SANITIZER_OPTIONS}
    while (left := int(deadline - time.monotonic())) > 0:
        limits = [f"-max_total_time={left}", f"-max_len={max_bytes}", "-timeout=25", "-rss_limit_mb=1024", "-reload=0"]
        reports = ["-print_final_stats=1", f"-artifact_prefix={findings}/"]
        command = [str(program), *limits, SCHEDULE, *reports, str(inputs)]
        # libFuzzer does not time the mutator, which runs the loader and the verifier: a hang there raises here.
        done = subprocess.run(
            command,
            env=environment,
            stderr=subprocess.PIPE,
            errors="replace",
            check=False,
            timeout=left + GRACE_SECONDS,
        )
        runs += sum(map(int, re.findall(r"number_of_executed_units: (\d+)", done.stderr)))
        if done.returncode != 0:
            file_crash(done.stderr, inputs)
    return runs


def file_crash(log: str, inputs: Path) -> None:
    """Keeps one input and its report for each place that crashes."""
    written = re.search(r"Test unit written to (\S+)", log)
    if not written:
        raise harness.ToolError(log[-4000:])
    crash = Path(written[1])
    data = crash.read_bytes()
    for path in inputs.iterdir():  # an input that crashes would stop every later start
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            path.unlink()
    place = "-".join(re.findall(r"#\d+ 0x\w+ in (\w+) \S*/source/", log)[:2])
    kept = crash.replace(crash.with_name(f"{crash.name.split('-')[0]}-{place}.spv"))
    kept.with_suffix(".txt").write_text(re.sub(r"(?m)^(#\d+\t|\tNEW_FUNC|INFO|Base64|stat::).*\n", "", log))


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--target", choices=("module", "flags", "config", "profile"), default="module")
    parser.add_argument("--build", type=Path, default=harness.ROOT / "build-fuzz", help="the build folder")
    parser.add_argument("folders", nargs="*", type=Path, help="folders of more modules to start from")
    arguments = parser.parse_args()

    program = build_target(arguments.build, arguments.target)
    inputs, findings = (arguments.build / folder / arguments.target for folder in ("inputs", "findings"))
    shutil.rmtree(findings, ignore_errors=True)
    for folder in (inputs, findings):
        folder.mkdir(parents=True, exist_ok=True)
    if arguments.target == "module":
        add_module_seeds(inputs, arguments.build / "seeds", arguments.folders)
    else:
        shutil.copy(HERE / "seeds" / f"{arguments.target}.txt", inputs)

    max_bytes = MAX_FLAG_BYTES if arguments.target == "flags" else MAX_BYTES
    runs = fuzz(program, inputs, findings, arguments.minutes * 60, max_bytes)
    reports = sorted(findings.glob("*.txt"))
    for report in reports:
        text = report.read_text(errors="replace")
        print(f"{report}: {(re.findall(r'SUMMARY: .*', text) or text.splitlines())[0]}")
    print(f"{runs} runs in {arguments.minutes:g} minutes, {len(reports)} findings")
    return 1 if reports else 0


if __name__ == "__main__":
    sys.exit(main())
