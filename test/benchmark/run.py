#!/usr/bin/env python3
"""Measures spirv-hone against SPIRV-Tools' optimizer. Use a Release build.

By default both libraries run in one process over each folder, or over the corpus's benchmark sets. A summary is the
geometric mean of the sets' ratios of totals.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import chart
import harness
from large_shaders import KINDS
from measurements import Module, Set, measure_process, measure_set

MEAN = "geometric mean"


def speedup(module: Module) -> float:
    return module.peer.seconds / module.ours.seconds


def instruction_ratio(module: Module) -> float:
    return max(module.ours.instructions, 1) / max(module.peer.instructions, 1)


def byte_ratio(module: Module) -> float:
    return module.ours.bytes / module.peer.bytes


def ratios(sets: list[Set], ratio: Callable[[Module], float]) -> list[float]:
    """One for each set, and then their mean."""
    values = [ratio(each.total) for each in sets]
    return [*values, geometric_mean(values)]


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    """It is Markdown too."""
    widths = [max(3, *map(len, column)) for column in zip(heading, *rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    for row in (heading, rule, *rows):
        cells = [row[0].ljust(widths[0]), *(cell.rjust(width) for cell, width in zip(row[1:], widths[1:], strict=True))]
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def print_speeds(sets: list[Set]) -> None:
    rows = []
    for each in sets:
        total = each.total
        rates = [f"{total.input.bytes / side.seconds / 1e6:.2f}" for side in (total.ours, total.peer)]
        rows.append([each.name, str(len(each.modules)), *rates, f"{speedup(total):.1f}x"])
    rows.append([MEAN, "", "", "", f"{ratios(sets, speedup)[-1]:.1f}x"])
    print_table(["set", "modules", "our MB/s", "spirv-opt MB/s", "CPU-time ratio"], rows)


def print_sizes(sets: list[Set]) -> None:
    rows = []
    for each in sets:
        total, sides = each.total, (each.total.input, each.total.ours, each.total.peer)
        instructions = [*(f"{side.instructions:,}" for side in sides), f"{instruction_ratio(total):.3f}"]
        rows.append([each.name, *instructions, *(f"{side.bytes:,}" for side in sides), f"{byte_ratio(total):.3f}"])
    means = [f"{ratios(sets, ratio)[-1]:.3f}" for ratio in (instruction_ratio, byte_ratio)]
    rows.append([MEAN, "", "", "", means[0], "", "", "", means[1]])
    columns = ["ours", "spirv-opt", "ratio"]
    print_table(["set", "instructions in", *columns, "bytes in", *columns], rows)


def print_worst(sets: list[Set], count: int) -> None:
    modules = {f"{each.name}/{module.path.name}": module for each in sets for module in each.modules}
    slowest = sorted(modules.items(), key=lambda item: speedup(item[1]))[:count]
    rows = [[name, f"{module.ours.seconds * 1e6:.0f}", f"{speedup(module):.1f}x"] for name, module in slowest]
    print_table(["least ahead in time", "our microseconds", "ratio"], rows)
    largest = sorted(modules.items(), key=lambda item: item[1].peer.instructions - item[1].ours.instructions)[:count]
    rows = [[name, str(module.ours.instructions), str(module.peer.instructions)] for name, module in largest]
    print_table(["furthest behind in instructions", "ours", "spirv-opt"], rows)


def draw_chart(sets: list[Set], flag: str) -> str:
    panels = [
        chart.Panel(f"Speed of {flag}", "longer is better", ratios(sets, speedup), "{:.0f}x"),
        chart.Panel(f"Instructions after {flag}", "shorter is better", ratios(sets, instruction_ratio), "{:.2f}"),
        chart.Panel(f"Bytes after {flag}", "shorter is better", ratios(sets, byte_ratio), "{:.2f}"),
    ]
    return chart.draw([*(each.name for each in sets), MEAN], panels)


def measure_sets(arguments: argparse.Namespace, with_peer: bool) -> list[Set]:
    folders = arguments.folders or [harness.corpus() / name for name in harness.BENCHMARK_SETS]
    return [measure_set(folder.resolve(), arguments.flag, arguments.sweeps, with_peer) for folder in folders]


def compare_libraries(arguments: argparse.Namespace) -> None:
    sets = measure_sets(arguments, with_peer=True)
    print_speeds(sets)
    print_sizes(sets)
    print_worst(sets, arguments.worst)
    if arguments.chart:
        arguments.chart.write_text(draw_chart(sets, arguments.flag))


def time_alone(arguments: argparse.Namespace) -> None:
    rows = []
    for each in measure_sets(arguments, with_peer=False):
        ours, given = each.total.ours, each.total.input
        figures = (ours.seconds * 1e3, given.bytes / ours.seconds / 1e6, ours.seconds * 1e9 / given.instructions)
        rows.append([each.name, *(f"{figure:.1f}" for figure in figures), f"{ours.instructions:,}", f"{ours.bytes:,}"])
    print_table(["set", "ms", "MB/s", "ns an instruction", "instructions out", "bytes out"], rows)


def compare_processes(arguments: argparse.Namespace) -> None:
    modules = [module for each in measure_sets(arguments, with_peer=False) for module in each.modules]
    modules.sort(key=lambda module: module.input.bytes)
    rows = []
    for module, runs in [(modules[len(modules) // 2], 101), *((module, 3) for module in modules[-3:])]:
        ours = measure_process(harness.program(), arguments.flag, module.path, runs)
        peer = measure_process(harness.tool("spirv-opt"), arguments.flag, module.path, runs)
        times = [f"{ours.seconds * 1e3:.2f}", f"{peer.seconds * 1e3:.2f}", f"{ours.seconds / peer.seconds:.3f}"]
        peaks = [f"{ours.peak_kib / 1024:.1f}", f"{peer.peak_kib / 1024:.1f}", f"{ours.peak_kib / peer.peak_kib:.3f}"]
        rows.append([f"{module.path.parent.name}/{module.path.name}", f"{module.input.bytes:,}", *times, *peaks])
    columns = ["spirv-opt", "ratio"]
    print_table(["the median module and the largest", "bytes", "our CPU ms", *columns, "our peak MiB", *columns], rows)


def time_both_sizes(modules: list[Path], arguments: argparse.Namespace) -> list[float]:
    """The sizes take turns, since a machine's speed drifts, and the turn with the median ratio counts."""
    turns = [
        [measure_set(each, arguments.flag, arguments.sweeps, False).total.ours.seconds for each in modules]
        for _ in range(5)
    ]
    return sorted(turns, key=lambda times: times[1] / times[0])[len(turns) // 2]


def measure_growth(arguments: argparse.Namespace) -> None:
    rows = []
    with harness.scratch_folder() as scratch:
        folder = arguments.keep or scratch
        folder.mkdir(parents=True, exist_ok=True)
        for kind in KINDS:
            modules = [kind.build(scale, folder) for scale in (1, 10)]
            small, large = time_both_sizes(modules, arguments)
            least, most = (measure_process(harness.program(), arguments.flag, each, 1).peak_kib for each in modules)
            times = [f"{small * 1e3:.2f}", f"{large * 1e3:.2f}", f"{large / small:.1f}x"]
            peaks = [f"{most / 1024:.1f}", f"{most / least:.1f}x"]
            rows.append([kind.name, str(kind.size), *times, *peaks])
    print_table(["kind", "N", "ms at N", "at 10N", "growth", "MiB at 10N", "growth"], rows)


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="each is one set")
    parser.add_argument("-O", dest="flag", action="store_const", const="-O", default="-O", help="the default")
    parser.add_argument("-Os", dest="flag", action="store_const", const="-Os", help="measure -Os")
    parser.add_argument("--sweeps", type=int, default=3, help="timed sweeps of each set; the fastest counts")
    parser.add_argument("--worst", type=int, default=8, metavar="N", help="how many of the worst files to list")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="also draw the ratios")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the shaders of --growth there")
    modes = parser.add_mutually_exclusive_group()
    for option, mode, meaning in (
        ("--alone", time_alone, "time only our library"),
        ("--process", compare_processes, "compare the CPU time and peak memory of the two programs"),
        ("--growth", measure_growth, "time large generated shaders, and the same at ten times the size"),
    ):
        modes.add_argument(option, dest="mode", action="store_const", const=mode, help=meaning)
    arguments = harness.parse_arguments(parser)
    if arguments.sweeps < 1:
        parser.error("--sweeps takes a positive number")
    try:
        (arguments.mode or compare_libraries)(arguments)
    except harness.ToolError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
