#!/usr/bin/env python3
"""Checks that another build of spirv-hone, by another compiler or for another system, writes the same bytes.

The inputs are the test cases, and the corpus if it is there.
"""

import shutil
import sys
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
import run_cases
from expectations import read_header

Flags = tuple[str, ...]
RECIPES: tuple[Flags, ...] = (("-O",), ("-Os",))


def find_inputs(with_own_flags: bool) -> dict[Flags, list[Path]]:
    built = harness.program().parents[1] / "cases"
    built.mkdir(exist_ok=True)
    headers = {case.source: read_header(case.source) for case in run_cases.find_cases([harness.CASES])}
    modules = harness.parallel_map(lambda source: run_cases.build_input(source, headers[source], built), headers)
    corpus = [module for name in harness.BENCHMARK_SETS for module in (harness.corpus_path() / name).glob("*.spv")]
    inputs = defaultdict(list, {flags: [*modules, *corpus] for flags in RECIPES})
    for module, header in zip(modules, headers.values(), strict=True):
        for flags in {tuple(run.flags) for run in header.runs if with_own_flags} - set(RECIPES):
            inputs[flags].append(module)
    return inputs


def outputs_of(command: list[harness.Argument], inputs: Path, folder: Path) -> dict[str, bytes]:
    harness.run(*command, inputs, "--out-dir", folder, timeout=None)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def differences(command: list[str], flags: Flags, modules: list[Path]) -> list[str]:
    with harness.scratch_folder() as folder:
        (folder / "in").mkdir()
        names = [f"{module.parent.name}.{module.name}" for module in modules]
        for module, name in zip(modules, names, strict=True):
            shutil.copyfile(module, folder / "in" / name)
        ours = outputs_of([harness.program(), *flags], folder / "in", folder / "ours")
        theirs = outputs_of([*command, *flags], folder / "in", folder / "theirs")
    return [f"{name} differs after {' '.join(flags)}" for name in names if ours[name] != theirs.get(name)]


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--own-flags", action="store_true", help="also run each case with the flags that it names")
    parser.add_argument("command", nargs="+", help="how to run the other build, such as: wine spirv-hone.exe")
    arguments = harness.parse_arguments(parser)
    inputs = find_inputs(arguments.own_flags)
    found = harness.parallel_map(lambda flags: differences(arguments.command, flags, inputs[flags]), inputs)
    differing = [line for lines in found for line in lines]
    print(
        "\n".join(differing) or f"{sum(map(len, inputs.values()))} outputs of {len(inputs)} command lines are the same"
    )
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
