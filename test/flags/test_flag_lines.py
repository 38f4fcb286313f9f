"""Each of spirv-opt's flag lines, alone and after -O, keeps a sample of the corpus valid and computing the same.

What each flag achieves is asserted by the cases, and this checks that none is without one.
"""

import hashlib
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness

LINES = [line.split() for line in (Path(__file__).parent / "flag_lines.txt").read_text().splitlines()[1:]]
LARGEST_SAMPLE = 12_000  # bytes; the driver takes long to compile more

# These change what a shader computes from the same resources, so they are only validated.
CHANGES_RESULTS = (
    "--set-spec-const-default-value",
    "--switch-descriptorset",
    "--relax-float-ops",
    "--convert-relaxed-to-half",
    "--descriptor-",
    "--split-combined-",
    "--interface-variable-",
    "--resolve-binding-",
)
# Their effects take more than one module to see, or an invalid one: test_interfaces.py and test_repairs.py have them.
TESTED_APART = ("--canonicalize-ids", "--compact-ids", "--fix-opextinst-opcodes")


def take_sample(folder: Path, per_set: int) -> list[Path]:
    """Spread evenly over the sizes of each set."""
    folder.mkdir()
    for name in harness.BENCHMARK_SETS:
        files = [f for f in (harness.corpus() / name).glob("*.spv") if f.stat().st_size <= LARGEST_SAMPLE]
        files.sort(key=lambda f: (-f.stat().st_size, f.name))
        for file in files[:: max(1, -(-len(files) // per_set))]:
            shutil.copyfile(file, folder / f"{name}-{file.name}")
    return sorted(folder.iterdir())


def modules_that_run(folder: Path) -> set[str]:
    """Some need a feature that the device lacks, and some loop for ever on made-up inputs."""
    verdicts = harness.compare(folder, folder, "--timeout", "1")
    return {name for name, verdict in verdicts.items() if verdict.word == "same" and not verdict.detail}


def is_accepted(module: Path, flags: list[str]) -> bool:
    minor_version = module.read_bytes()[5]
    return minor_version <= 5 or "--target-env=vulkan1.2" not in flags


def flags_without_a_case() -> list[str]:
    cases = [path.read_text().splitlines() for path in harness.CASES.rglob("*.*") if path.suffix != ".md"]
    asserted = {word.split("=")[0] for case in cases for line in case if " flags: " in line for word in line.split()}
    passes = {word.split("=")[0] for line in LINES if line[0] != "-O" for word in line if word.startswith("--")}
    return sorted(passes - asserted - {"--legalize-hlsl", *TESTED_APART})


def fault_in(module: Path) -> str:
    done = harness.attempt(harness.tool("spirv-val"), module)
    return (done.stdout + done.stderr).strip() if done.returncode else ""


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--per-set", type=int, default=2, help="how many modules to take from each set")
    arguments = harness.parse_arguments(parser)
    faults = [f"no case asserts the effect of {flag}" for flag in flags_without_a_case()]
    with harness.scratch_folder() as folder:
        sample = take_sample(folder / "sample", arguments.per_set)
        runs = LINES + [["-O", *line] for line in LINES if line[0] != "-O"]
        distinct: dict[bytes, tuple[str, Path, Path]] = {}  # many lines give the same output
        for number, flags in enumerate(runs):
            modules = [module for module in sample if is_accepted(module, flags)]
            harness.run(harness.program(), *flags, "--validate-after-all", *modules, "--out-dir", folder / str(number))
            for module in modules:
                output = folder / str(number) / module.name
                distinct.setdefault(hashlib.sha256(output.read_bytes()).digest(), (" ".join(flags), module, output))

        outputs = list(distinct.values())
        messages = harness.parallel_map(fault_in, [output for _, _, output in outputs])
        faults += [f"{m.name} {flags}: {text}" for (flags, m, _), text in zip(outputs, messages, strict=True) if text]
        quick = modules_that_run(folder / "sample")
        runnable = [run for run in outputs if run[1].name in quick and not any(f in run[0] for f in CHANGES_RESULTS)]
        verdicts = harness.compare_pairs([(module, output) for _, module, output in runnable])
    for (flags_text, module, _), verdict in zip(runnable, verdicts, strict=True):
        if verdict.word not in ("same", "unsupported"):
            faults.append(f"{module.name} {flags_text}: {verdict}")
    same = sum(verdict.word == "same" for verdict in verdicts)
    print(f"{len(runs)} command lines on {len(sample)} modules: {len(outputs)} distinct outputs, {same} ran the same")
    if 3 * same < len(outputs):
        faults.append("the device could run little of the sample")
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
