#!/usr/bin/env python3
"""Measures how long Mesa's RADV takes to build pipelines under the layer, over how long it takes alone.

A time is the CPU time of creating the modules and the pipeline, the layer's work included, with the driver's caches
off. The two sides run at once on one core, so that a change in the machine's speed hits both. A round's ratio is that
of the totals, and the figure is the median of the rounds.
"""

import os
import sys
from functools import partial
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
import layer_harness

Times = dict[str, int]  # in microseconds, by module


def build_times(folder: Path, gpu: str, variables: dict[str, str]) -> Times:
    checker = harness.program("spirv-hone-check")
    done = layer_harness.attempt(variables, checker, "stats", "--lines", "--gpu", gpu, folder, timeout=None)
    if not done.stdout:
        raise harness.ToolError(done.stderr)
    rows = [line.split("\t") for line in done.stdout.splitlines() if line.startswith("stats\t")]
    return {row[1]: int(dict(field.split("=") for field in row[2:])["compile-us"]) for row in rows}


def measure(source: Path, gpu: str, sample: int, rounds: int) -> str:
    modules = sorted(source.glob("*.spv"))
    ratios, totals = [], []
    with harness.scratch_folder() as folder:
        for module in modules[:: -(-len(modules) // sample)]:
            (folder / module.name).symlink_to(module.resolve())
        for _ in range(rounds):
            alone, layered = harness.parallel_map(partial(build_times, folder, gpu), [{}, layer_harness.enabled()], 2)
            if lost := sorted(alone.keys() - layered.keys()):
                raise harness.ToolError(f"these build only without the layer: {lost}")
            if not alone:
                return "0 | - | - | -"
            totals.append(sum(alone.values()))
            ratios.append(sum(layered[name] for name in alone) / totals[-1])
    each = median(totals) / len(alone) / 1000
    return f"{len(alone)} | {each:.1f} | {median(ratios):.2f} | {min(ratios):.2f} to {max(ratios):.2f}"


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="of modules (default: the corpus's sets and llama.cpp)")
    parser.add_argument("--gpu", default="navi31", help="a chip that RADV knows")
    parser.add_argument("--sample", type=int, default=100, metavar="N", help="take at most N modules of a set, evenly")
    parser.add_argument("--rounds", type=int, default=5, metavar="N")
    arguments = harness.parse_arguments(parser)
    harness.use_radv()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    folders = arguments.folders or [harness.set_folder(name) for name in (*harness.BENCHMARK_SETS, harness.LLAMA_SET)]
    print(f"| Set | Modules | RADV alone, ms each | With the layer | Range |\n| --- |{' ---: |' * 4}")
    for folder in folders:
        print(f"| {folder.name} | {measure(folder, arguments.gpu, arguments.sample, arguments.rounds)} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
