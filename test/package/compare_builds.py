#!/usr/bin/env python3
"""Checks that another build of spirv-hone, by another compiler or for another system, writes the same bytes.

The inputs are the corpus, or the bundled example where there is none.
"""

import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness


def contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.spv")}


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("command", nargs="+", help="how to run the other build, such as: wine spirv-hone.exe")
    command = harness.parse_arguments(parser).command
    differing = []
    with harness.scratch_folder() as folder:
        inputs = shutil.copytree(harness.ROOT / "examples" / "demo", folder / "inputs")
        for name in harness.BENCHMARK_SETS if harness.corpus_path().is_dir() else ():
            (inputs / name).mkdir()
            for module in (harness.corpus_path() / name).glob("*.spv"):
                shutil.copyfile(module, inputs / name / module.name)
        for flag in ("-O", "-Os"):
            harness.run(harness.program(), flag, inputs, "--out-dir", folder / "ours")
            harness.run(*command, flag, inputs, "--out-dir", folder / "theirs")
            ours, theirs = contents(folder / "ours"), contents(folder / "theirs")
            differing += [f"{name} differs after {flag}" for name in ours if ours[name] != theirs.get(name)]
    print("\n".join(differing) or f"{len(ours)} modules are the same after -O and -Os")
    return 1 if differing or not ours else 0


if __name__ == "__main__":
    sys.exit(main())
