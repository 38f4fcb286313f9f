"""Runs each sequence of sequences.txt, and each lowering alone, here and in spirv-opt, on a sample of the corpus.

Wherever spirv-opt gives a valid module, ours has to be valid, have the same interface, and compute the same in the
interpreter. A sequence may leave fewer inputs and bindings than spirv-opt's, or more, since either may find more dead
code, and it may keep an output that is never written. A flag that spirv-opt lacks has to give a valid module for each
valid input.
"""

import functools
import hashlib
import re
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness
from binaries import code_size, survivors
from harness import Result

TINY = 50  # instructions, below which a ratio says little
LOWERINGS = (
    *("--amd-ext-to-khr", "--convert-relaxed-to-half", "--convert-to-sampled-image=0:1", "--convert-to-untyped"),
    *("--fix-func-call-param", "--fix-storage-class", "--graphics-robust-access", "--inline-entry-points-opaque"),
    *("--interface-variable-scalar-replacement", "--interpolate-fixup", "--legalize-multidim-array", "--code-sink"),
    *("--modify-maximal-reconvergence=add", "--relax-float-ops", "--relax-float-ops --convert-relaxed-to-half"),
    *("--remove-dont-inline", "--replace-desc-array-access-using-var-index", "--replace-invalid-opcode"),
    *("--split-combined-image-sampler --resolve-binding-conflicts", "--upgrade-memory-model", "--workaround-1209"),
    *(
        "--dedupe-interlock-invocation",
        "--fix-opextinst-opcodes",
        "--trim-capabilities",
        "--avoid=wrappers,undef,struct-phi,mixed-signs",
    ),
)
# After these the interpreter cannot match resources or results with those of the input.
CHANGES_RESULTS = re.compile("-relax|-sampled-image|-image-sampler|[a-z]-scalar-replacement|-multidim-|-invalid-opcode")
HLSL = sorted((harness.ROOT / "test" / "legalize" / "shaders").glob("*.hlsl"))


@dataclass(frozen=True)
class Sequence:
    name: str
    runs: tuple[tuple[str, ...], ...]
    legalizes: bool = False
    greatest_ratio: float | None = None
    is_lowering: bool = False


@dataclass(frozen=True)
class Outcome:
    word: str
    fault: str = ""
    ratio: float = 0


def read_sequences() -> list[Sequence]:
    sequences = [Sequence(line, (tuple(line.split()),), is_lowering=True) for line in LOWERINGS]
    text = (Path(__file__).parent / "sequences.txt").read_text()
    for name, mark, flags in re.findall(r"^\[(.+)\] ?(.*)\n([^[]*)", text, re.MULTILINE):
        runs = tuple(tuple(run.split()) for run in flags.split(";"))
        sequences.append(Sequence(name, runs, mark == "hlsl", float(mark) if mark[:1].isdigit() else None))
    return sequences


def run_all(command: list[harness.Argument], sequence: Sequence, module: Path, output: Path) -> str:
    """What went wrong, if anything did."""
    for flags in sequence.runs:
        done = harness.attempt(*command, *flags, module, "-o", output)
        if done.returncode:
            return done.stderr.strip() or f"exit status {done.returncode}"
        module = output
    return ""


def once_for_each_content(function: Callable[..., Result]) -> Callable[..., Result]:
    """For a function of modules. Most flags leave most modules as they are."""
    results: dict[tuple[bytes, ...], Result] = {}

    def remembering(*modules: Path) -> Result:
        key = tuple(hashlib.sha256(module.read_bytes()).digest() for module in modules)
        if key not in results:
            results[key] = function(*modules)
        return results[key]

    return remembering


@once_for_each_content
def interpret(reference: Path, module: Path) -> harness.Verdict:
    return harness.interpret(reference, module, "--seeds=1", "--steps=20000", "--small-inputs", "--bind-everything")


@once_for_each_content
def fault_in(module: Path) -> str:
    done = harness.attempt(harness.tool("spirv-val"), module)
    return (done.stdout + done.stderr).strip() if done.returncode else ""


def interface_fault(sequence: Sequence, ours: Path, peers: Path) -> str:
    kept, kept_by_peer = survivors(ours), survivors(peers)
    lost_outputs = {survivor for survivor in kept_by_peer.keys() - kept.keys() if survivor[0] == "output"}
    differing = kept.keys() ^ kept_by_peer.keys() if sequence.is_lowering else lost_outputs
    return f"the interfaces differ in {differing}" if differing else ""


def judge(module: Path, sequence: Sequence, folder: Path) -> Outcome:
    ours, peers = (folder / f"{side}-{module.parent.name}-{module.name}" for side in ("ours", "peer"))
    refusal = run_all([harness.tool("spirv-opt"), "--skip-validation"], sequence, module, peers)
    lacks_flag = "Unknown flag" in refusal
    fault = run_all([harness.program(), "--validate-after-all"], sequence, module, ours) or fault_in(ours)
    if fault:
        is_excused = fault_in(module) if lacks_flag else refusal or fault_in(peers)
        return Outcome("invalid in both") if is_excused else Outcome("failed", fault)
    if not refusal and (fault := interface_fault(sequence, ours, peers)) and not fault_in(peers):
        return Outcome("failed", fault)
    ratio = code_size(ours) / code_size(peers) if not refusal and code_size(peers) > TINY else 0
    if sequence.greatest_ratio and ratio > sequence.greatest_ratio:
        return Outcome("failed", f"{code_size(ours)} instructions against {code_size(peers)}", ratio)
    if CHANGES_RESULTS.search(" ".join(flag for run in sequence.runs for flag in run)):
        return Outcome("valid", ratio=ratio)
    reference = peers if ".hlsl" in module.name else module
    if reference == peers and (refusal or fault_in(peers)):
        return Outcome("valid")
    verdict = interpret(reference, ours)
    if verdict.word == "differs":
        return Outcome("failed", verdict.detail, ratio)
    return Outcome("same" if verdict.word == "same" else "valid", ratio=ratio)


def corpus_modules(every: int, folder: Path) -> list[Path]:
    modules = [
        m for name in (*harness.BENCHMARK_SETS, "reflect") for m in sorted((harness.corpus() / name).glob("*.spv"))
    ]
    if every > 1:
        return [module for module in modules if 3_000 < module.stat().st_size < 20_000][::every]
    for source in sorted((harness.corpus() / "assembly").iterdir()):
        version = re.search(r"^; Version: (\S+)", source.read_text(), re.MULTILINE)
        modules.append(folder / f"{source.name}.spv")
        target = f"spv{version[1] if version else '1.0'}"
        harness.run(harness.tool("spirv-as"), "--target-env", target, source, "-o", modules[-1])
    return modules


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--every", type=int, default=40, help="take one module in this many; 1 is the whole corpus")
    parser.add_argument("--only", default="", help="a regular expression for the names of the sequences to run")
    arguments = harness.parse_arguments(parser)
    has_failed = False
    with harness.scratch_folder() as folder:
        sample = corpus_modules(arguments.every, folder)
        illegal = [harness.build(shader, folder / f"{shader.name}.spv", target="vulkan1.1") for shader in HLSL]
        for sequence in (s for s in read_sequences() if re.search(arguments.only, s.name)):
            modules = sample + illegal * sequence.legalizes
            outcomes = harness.parallel_map(functools.partial(judge, sequence=sequence, folder=folder), modules)
            counts = Counter(outcome.word for outcome in outcomes)
            worst = max(outcome.ratio for outcome in outcomes)
            print(f"{sequence.name}: {dict(counts)}; at most {worst:.2f} of spirv-opt's instructions", flush=True)
            for module, outcome in zip(modules, outcomes, strict=True):
                if outcome.fault:
                    print(f"    {module.parent.name}/{module.name}: {outcome.fault}")
            has_failed |= bool(counts["failed"]) or 2 * counts["invalid in both"] > len(modules)
    return 1 if has_failed else 0


if __name__ == "__main__":
    sys.exit(main())
