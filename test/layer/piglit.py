#!/usr/bin/env python3
"""Runs piglit's shader tests through Zink on lavapipe, with and without the layer. Each must give the same result.

The tests carry their own right answers. Some fail without the layer, and some are skipped or never draw.
"""

import os
import random
import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
import layer_harness

BATCH_SIZE = 25  # tests in one process, since starting Zink costs more than a test
PRELOADED = ("stdc++.so.6", "vulkan.so.1", "xcb.so.1", "xcb-dri3.so.0", "xcb-present.so.0", "drm.so.2")


@dataclass(frozen=True)
class Outcome:
    result: str
    log: list[layer_harness.Line]


def zink_variables(root: Path) -> dict[str, str]:
    """A lavapipe from a prefix needs that prefix's libraries, and the system's Zink would load older ones first."""
    libraries = Path(os.environ["VK_DRIVER_FILES"]).parents[3] / "lib"
    return {
        "PIGLIT_PLATFORM": "surfaceless_egl",
        "MESA_LOADER_DRIVER_OVERRIDE": "zink",
        "GALLIUM_DRIVER": "zink",
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "MESA_SHADER_CACHE_DISABLE": "true",
        "LP_NUM_THREADS": "0",
        "LD_LIBRARY_PATH": str(root / "lib"),
        "LD_PRELOAD": " ".join(str(path) for name in PRELOADED if (path := libraries / f"lib{name}").exists()),
    }


def run_batch(root: Path, tests: list[Path], variables: dict[str, str]) -> list[Outcome]:
    """The runner may end early, or crash. It then starts again with the next test."""
    outcomes: list[Outcome] = []
    while len(outcomes) < len(tests):
        runner = map(str, (root / "bin/shader_runner", *tests[len(outcomes) :], "-auto", "-fbo", "-report-subtests"))
        try:
            printed = layer_harness.attempt(variables, "sh", "-c", '"$@" 2>&1', "sh", *runner, timeout=120).stdout
        except harness.ToolError:
            if len(tests) == 1:
                return [Outcome("timeout", [])]
            return outcomes + [run_batch(root, [test], variables)[0] for test in tests[len(outcomes) :]]
        # The runner starts a test by naming it on both of its streams, and it may start one anew with another context.
        parts = re.split(r"^PIGLIT TEST: (\d+) .*$", printed, flags=re.MULTILINE)
        texts: dict[str, str] = {}
        for number, text in zip(parts[1::2], parts[2::2], strict=True):
            texts[number] = texts.get(number, "") + text
        for text in texts.values() or [printed]:
            results = re.findall(r'^PIGLIT: .*: "(\w+)"', text, re.MULTILINE)
            outcomes.append(Outcome(results[-1] if results else "crash", layer_harness.read_log(text)))
    return outcomes


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--piglit", type=Path, default=harness.ROOT / "external/piglit", metavar="FOLDER")
    parser.add_argument("--count", type=int, default=50, metavar="N", help="how many tests to draw")
    parser.add_argument("--match", default="", metavar="TEXT", help="draw only from tests with this in their path")
    arguments = harness.parse_arguments(parser)
    root = arguments.piglit.resolve()
    if not (root / "bin/shader_runner").exists():
        harness.skip(f"there is no piglit in {root}: run external/unpack-piglit")
    tests = sorted(path for path in root.rglob("*.shader_test") if arguments.match in str(path))
    tests = sorted(random.Random(0).sample(tests, min(arguments.count, len(tests))))
    batches = [tests[start : start + BATCH_SIZE] for start in range(0, len(tests), BATCH_SIZE)]

    def run_all(variables: dict[str, str]) -> list[Outcome]:
        done = harness.parallel_map(lambda batch: run_batch(root, batch, zink_variables(root) | variables), batches)
        return [outcome for outcomes in done for outcome in outcomes]

    alone, layered = run_all({}), run_all(layer_harness.enabled(log="stderr"))
    faults = []
    for test, before, after in zip(tests, alone, layered, strict=True):
        if before.result != after.result:
            faults.append(f"{test}: {before.result} without the layer, and {after.result} with it")
        faults += [f"{test}: {line.shader}: {line.text}" for line in after.log if line.is_problem]
    optimized = [sum(line.is_optimized for line in outcome.log) for outcome in layered]
    proven = sum(count > 0 and outcome.result == "pass" for count, outcome in zip(optimized, layered, strict=True))
    if proven < len(tests) / 2:
        faults.append("too few tests pass on optimized shaders to show anything")
    print(f"{len(tests)} tests: {dict(Counter(outcome.result for outcome in layered).most_common())}")
    print(f"{sum(optimized)} shaders were optimized; {proven} tests that pass had at least one of them")
    print("\n".join(faults) or "each test gives the same result without the layer")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
