"""Runs the two measuring programs and reads what they print."""

import os
from dataclasses import dataclass
from pathlib import Path

import harness


@dataclass
class Cost:
    seconds: float
    bytes: int
    instructions: int


@dataclass
class Module:
    path: Path
    input: Cost
    ours: Cost
    peer: Cost


@dataclass
class Set:
    """`total` sums the modules, but its seconds are the CPU time of the fastest sweep."""

    name: str
    modules: list[Module]
    total: Module


def sum_costs(costs: list[Cost], seconds: float) -> Cost:
    return Cost(seconds, sum(cost.bytes for cost in costs), sum(cost.instructions for cost in costs))


def read_module(line: str) -> Module:
    path, *numbers = line.split("\t")
    numbers = ["0", *numbers, "0", "0", "0"]
    costs = (Cost(float(numbers[at]), int(numbers[at + 1]), int(numbers[at + 2])) for at in (0, 3, 6))
    return Module(Path(path), *costs)


def measure_set(path: Path, flag: str, sweeps: int, with_peer: bool) -> Set:
    sides = "both" if with_peer else "ours"
    printed = harness.run(harness.program("measure-libraries"), flag, str(sweeps), sides, path, timeout=None).stdout
    *lines, fastest = printed.splitlines()
    modules = [read_module(line) for line in lines]
    for module in modules:
        if not module.ours.bytes or (with_peer and not module.peer.bytes):
            raise harness.ToolError(f"{module.path}: {'SPIRV-Tools' if module.ours.bytes else 'spirv-hone'} refuses it")
    _, our_seconds, peer_seconds = fastest.split("\t")
    total = Module(
        path,
        sum_costs([module.input for module in modules], 0),
        sum_costs([module.ours for module in modules], float(our_seconds)),
        sum_costs([module.peer for module in modules], float(peer_seconds)),
    )
    return Set(path.name, modules, total)


@dataclass
class Process:
    seconds: float
    peak_kib: int


def measure_process(optimizer: harness.Argument, flag: str, module: Path, runs: int) -> Process:
    """The medians of several runs."""
    command = (harness.program("measure-process"), optimizer, flag, module, "-o", os.devnull)
    samples = [harness.run(*command, timeout=None).stdout.split() for _ in range(runs)]
    seconds, peaks = sorted(float(each[0]) for each in samples), sorted(int(each[1]) for each in samples)
    return Process(seconds[runs // 2], peaks[runs // 2])
