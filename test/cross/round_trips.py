#!/usr/bin/env python3
"""Checks that optimized modules get as far through SPIRV-Cross as their inputs do.

Each output is translated to Vulkan GLSL, compiled again, and executed against the input. It is also translated to
GLSL ES 1.00 (with and without the loop rules of WebGL 1), GLSL ES 3.10 and HLSL, which are compiled, and to MSL.
Where an output stops short, its input is tried, and it is a fault if that gets further.
"""

import shutil
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "random"))

import harness
from expectations import read_header
from subjects import PROFILES, make_subject, seed_range
from targets import TARGETS, Progress, Target, make_trips, stage_of

RECIPES = ("-O", "-Os", "--legalize-hlsl")
BATCH = 25


@dataclass(frozen=True)
class Subject:
    name: str
    build: Callable[[Path], object]  # writes the module there


@dataclass
class Tally:
    passed: Counter[str] = field(default_factory=Counter)  # outputs that reached a target's goal, by target
    faults: list[str] = field(default_factory=list)


def build_case(source: Path, module: Path) -> None:
    header = read_header(source)
    harness.build(source, module, *header.build_options, target=header.target)


def random_subjects(seeds: range, profile: str | None) -> list[Subject]:
    """They are compiled here, since the compilers are not to be called from several threads."""
    programs = [make_subject(seed, profile) for seed in seeds]
    modules = {each.name: each.reference() or each.build() for each in programs}
    return [Subject(name, partial(Path.write_bytes, data=module)) for name, module in modules.items()]


def subjects_in(paths: Sequence[Path]) -> list[Subject]:
    files = [file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    builders = {".spv": shutil.copyfile} | dict.fromkeys((".comp", ".frag", ".vert", ".spvasm"), build_case)
    return [Subject(str(file), partial(builders[file.suffix], file)) for file in files if file.suffix in builders]


def optimize(module: Path, recipes: Sequence[str]) -> list[Path]:
    """The distinct outputs."""
    outputs: dict[bytes, Path] = {}
    for recipe in recipes:
        output = module.with_name(f"{module.stem}{recipe.replace(' ', '')}.spv")
        harness.optimize(module, output, *recipe.split())
        outputs.setdefault(output.read_bytes(), output)
    return list(outputs.values())


def try_target(target: Target, inputs: dict[Path, Path], names: dict[Path, str], tally: Tally) -> None:
    """`inputs` has the input of each output."""
    trips = make_trips(
        {output: module for output, module in inputs.items() if stage_of(module) in target.stages}, target
    )
    short = [trip for trip in trips.values() if trip.progress < target.goal]
    tally.passed[target.name] += len(trips) - len(short)
    baselines = make_trips({inputs[trip.module]: inputs[trip.module] for trip in short}, target)
    for trip in short:
        module = inputs[trip.module]
        # Text that does not compile is of no more use than none.
        if baselines[module].progress > max(trip.progress, Progress.TRANSLATED if target.compiler else 0):
            tally.faults.append(f"FAIL {names[module]}: {trip.source.name}: {trip.obstacle}")


def try_batch(batch: Sequence[Subject], folder: Path, recipes: Sequence[str], targets: Sequence[Target]) -> Tally:
    tally, names = Tally(), {}
    inputs: dict[Path, Path] = {}
    folder.mkdir(parents=True, exist_ok=True)
    for number, subject in enumerate(batch):
        module = folder / f"{folder.name}-{number}.spv"
        names[module] = subject.name
        try:
            subject.build(module)
            inputs |= dict.fromkeys(optimize(module, recipes), module)
        except harness.ToolError as error:
            tally.faults.append(f"FAIL {subject.name}: {error}")
    for target in targets:
        try_target(target, inputs, names, tally)
    for fault in tally.faults:
        print(fault, flush=True)
    return tally


def main() -> int:
    names = [target.name for target in TARGETS]
    parser = harness.argument_parser(__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="modules, cases, or folders of them")
    parser.add_argument("--corpus", action="store_true", help="try the benchmark sets of the corpus")
    parser.add_argument("--seeds", type=seed_range, default=range(0), metavar="A:B", help="try these random programs")
    parser.add_argument("--profile", choices=PROFILES, help="their kind; by default each in turn")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="try only every Nth")
    parser.add_argument("--flags", action="append", help="a command line, in place of: " + ", ".join(RECIPES))
    parser.add_argument("--target", action="append", choices=names, help="try only this one")
    parser.add_argument("--no-execution", action="store_true", help="stop where the translations compile")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave all modules and translations there")
    parser.add_argument("-j", type=int, help="how many batches to work on at once")
    arguments = harness.parse_arguments(parser)

    corpus = [harness.corpus() / name for name in harness.BENCHMARK_SETS] if arguments.corpus else []
    subjects = subjects_in([*arguments.paths, *corpus])
    subjects += random_subjects(arguments.seeds, arguments.profile)
    subjects = subjects[:: arguments.every]
    targets = [target for target in TARGETS if target.name in (arguments.target or names)]
    if arguments.no_execution:
        targets = [replace(target, goal=min(target.goal, Progress.COMPILED)) for target in targets]
    with harness.scratch_folder() as scratch:
        folder, recipes = (arguments.keep or scratch).resolve(), arguments.flags or RECIPES
        tallies = harness.parallel_map(
            lambda first: try_batch(subjects[first : first + BATCH], folder / str(first), recipes, targets),
            range(0, len(subjects), BATCH),
            arguments.j,
        )
    passed, faults = sum((tally.passed for tally in tallies), Counter()), sum(len(tally.faults) for tally in tallies)
    counts = ", ".join(f"{target.name} {passed[target.name]}" for target in targets)
    print(f"{len(subjects)} inputs, {faults} faults. Distinct outputs that went all the way: {counts}")
    return 1 if faults or not passed.total() else 0


if __name__ == "__main__":
    sys.exit(main())
