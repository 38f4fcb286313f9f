#!/usr/bin/env python3
"""Compares what Mesa's RADV makes of the benchmark sets as they are, after spirv-opt -O and after spirv-hone -O.

A figure is the geometric mean of the sets' ratios of totals, over the shaders that compile in all three forms.
Partial unrolling is off, since the estimate cannot compare two loop structures.
"""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from statistics import geometric_mean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness

FIGURES = ("instructions", "registers", "cycles")
INPUT, PEER, OURS = "input", "spirv-opt", "spirv-hone"

Table = dict[str, dict[str, int]]  # by "set/module", then by figure


def optimize(form: str, flags: list[str], source: Path, output: Path) -> Path:
    if form == INPUT:
        return source
    if form == OURS:
        harness.run(harness.program(), "-O", "--disable=partial-unroll", *flags, source, "--out-dir", output)
        return output
    output.mkdir()
    peer = harness.tool("spirv-opt")
    harness.parallel_map(lambda path: harness.attempt(peer, "-O", path, "-o", output / path.name), source.glob("*.spv"))
    return output


def read_figures(name: str, folder: Path, gpu: str) -> Table:
    checker = harness.program("spirv-hone-check")
    done = harness.attempt(checker, "stats", "--lines", "--gpu", gpu, f"-j{os.cpu_count()}", folder, timeout=None)
    if not done.stdout:
        raise harness.ToolError(done.stderr)
    rows = [line.split("\t") for line in done.stdout.splitlines() if line.startswith("stats\t")]
    return {
        f"{name}/{row[1]}": {key: int(value) for key, value in (field.split("=") for field in row[2:])} for row in rows
    }


def measure(form: str, flags: list[str], sets: list[str], gpus: list[str], kept: Path | None) -> dict[str, Table]:
    store = kept / f"{form}-{'-'.join([*gpus, *sets])}.json" if kept and form != OURS else None
    if store and store.exists():
        return dict(json.loads(store.read_text()))
    tables: dict[str, Table] = {gpu: {} for gpu in gpus}
    with harness.scratch_folder() as scratch:
        for name in sets or harness.BENCHMARK_SETS:
            folder = optimize(form, flags, harness.set_folder(name), scratch / name)
            for gpu in gpus:
                tables[gpu] |= read_figures(name, folder, gpu)
    if store:
        store.parent.mkdir(parents=True, exist_ok=True)
        store.write_text(json.dumps(tables))
    return tables


def mean_ratio(top: Table, bottom: Table, shaders: Iterable[str], figure: str) -> float:
    sets: dict[str, list[str]] = {}
    for shader in shaders:
        sets.setdefault(shader.split("/")[0], []).append(shader)
    return geometric_mean(
        sum(top[shader][figure] for shader in members) / sum(bottom[shader][figure] for shader in members)
        for members in sets.values()
    )


def report(gpu: str, tables: dict[str, Table], worst: int) -> None:
    shaders = sorted(set.intersection(*(set(table) for table in tables.values())))
    looping = [shader for shader in shaders if tables[INPUT][shader]["loops"]]

    def slowdown(top: str, bottom: str, shader: str) -> float:
        return max(tables[top][shader]["cycles"], 1) / max(tables[bottom][shader]["cycles"], 1)

    print(f"{gpu}: {len(shaders)} shaders, {len(looping)} with loops\n")
    print(f"| | {' | '.join(FIGURES)} | cycles, with loops | over 10% slower |\n| --- |{' ---: |' * 5}")
    for top, bottom in ((PEER, INPUT), (OURS, INPUT), (OURS, PEER)):
        ratios = [mean_ratio(tables[top], tables[bottom], shaders, figure) for figure in FIGURES]
        ratios.append(mean_ratio(tables[top], tables[bottom], looping, "cycles"))
        slower = sum(slowdown(top, bottom, shader) > 1.1 for shader in shaders)
        print(f"| {top} / {bottom} | {' | '.join(f'{ratio:.4f}' for ratio in ratios)} | {slower} |")
    for bottom in (INPUT, PEER):
        print(f"\nmost cycles against {bottom}:")
        for ratio, shader in sorted(((slowdown(OURS, bottom, each), each) for each in shaders), reverse=True)[:worst]:
            print(f"  {ratio:.3f}  {shader}")
    for shader in sorted(tables[INPUT].keys() - tables[OURS].keys()):
        print(f"compiles only before spirv-hone: {shader}")
    print()


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("gpus", nargs="*", default=["navi31", "navi21"], help="chips that RADV knows")
    parser.add_argument("--set", action="append", default=[], dest="sets", metavar="NAME", help="such as llama.cpp")
    parser.add_argument("--fast-math", action="store_true", help="give spirv-hone that flag")
    parser.add_argument("--worst", type=int, default=8, metavar="N", help="how many of the worst shaders to list")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="reuse the figures of the input and of spirv-opt")
    arguments = harness.parse_arguments(parser)
    harness.use_radv()
    flags = ["--fast-math"] * arguments.fast_math
    measured = {
        form: measure(form, flags, arguments.sets, arguments.gpus, arguments.keep) for form in (INPUT, PEER, OURS)
    }
    for gpu in arguments.gpus:
        report(gpu, {form: tables[gpu] for form, tables in measured.items()}, arguments.worst)
    return 0


if __name__ == "__main__":
    sys.exit(main())
