#!/usr/bin/env python3
"""Runs piglit's shader tests through Zink on lavapipe, with and without the layer. Each must give the same result.

The tests carry their own right answers. Some fail without the layer, and some are skipped or never draw.
"""

import os
import random
import re
import signal
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness
import layer_harness

BATCH_SIZE = 25  # tests in one process, since starting Zink costs more than a test
CPU_SECONDS = 8  # for one process
SLOW = "arb_tessellation_shader/execution/variable-indexing"  # lavapipe takes minutes over each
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


def run_batch(root: Path, tests: list[Path], variables: dict[str, str], seconds: int) -> list[Outcome]:
    """The runner may crash, or use up its CPU time. A test is blamed for that only if it came first."""
    outcomes: list[Outcome] = []
    while len(outcomes) < len(tests):
        runner = map(str, (root / "bin/shader_runner", *tests[len(outcomes) :], "-auto", "-fbo", "-report-subtests"))
        done = layer_harness.attempt(variables, "sh", "-c", f'ulimit -t {seconds}; exec "$@" 2>&1', "sh", *runner)
        # The runner starts a test by naming it on both of its streams, and it may start one anew with another context.
        parts = re.split(r"^PIGLIT TEST: (\d+) .*$", done.stdout, flags=re.MULTILINE)
        texts: dict[str, str] = {}
        for number, text in zip(parts[1::2], parts[2::2], strict=True):
            texts[number] = texts.get(number, "") + text
        for place, text in enumerate(texts.values() or [done.stdout]):
            results = re.findall(r'^PIGLIT: .*: "(\w+)"', text, re.MULTILINE)
            if place and not results:
                break
            ending = "timeout" if done.returncode == -signal.SIGKILL else "crash"
            outcomes.append(Outcome(results[-1] if results else ending, layer_harness.read_log(text)))
    return outcomes


def run_both_ways(root: Path, tests: list[Path]) -> list[tuple[Path, Outcome, Outcome]]:
    """A test that is too slow without the layer is left out."""
    variables = zink_variables(root)
    alone = zip(tests, run_batch(root, tests, variables, CPU_SECONDS), strict=True)
    kept = {test: outcome for test, outcome in alone if outcome.result != "timeout"}
    layered = run_batch(root, list(kept), variables | layer_harness.enabled(log="stderr"), 4 * CPU_SECONDS)
    return list(zip(kept, kept.values(), layered, strict=True))


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--piglit", type=Path, default=harness.ROOT / "external/piglit", metavar="FOLDER")
    parser.add_argument("--count", type=int, default=50, metavar="N", help="how many tests to draw")
    parser.add_argument("--match", default="", metavar="TEXT", help="draw only from tests with this in their path")
    arguments = harness.parse_arguments(parser)
    root = arguments.piglit.resolve()
    if not (root / "bin/shader_runner").exists():
        harness.skip(f"there is no piglit in {root}: run external/unpack-piglit")
    tests = sorted(
        path for path in root.rglob("*.shader_test") if arguments.match in str(path) and SLOW not in str(path)
    )
    tests = sorted(random.Random(0).sample(tests, min(arguments.count, len(tests))))
    batches = [tests[start : start + BATCH_SIZE] for start in range(0, len(tests), BATCH_SIZE)]
    rows = [row for batch in harness.parallel_map(partial(run_both_ways, root), batches) for row in batch]
    layered = [after for _, _, after in rows]
    faults = []
    for test, before, after in rows:
        if before.result != after.result:
            faults.append(f"{test}: {before.result} without the layer, and {after.result} with it")
        faults += [f"{test}: {line.shader}: {line.text}" for line in after.log if line.is_problem]
    optimized = [sum(line.is_optimized for line in outcome.log) for outcome in layered]
    proven = sum(count > 0 and outcome.result == "pass" for count, outcome in zip(optimized, layered, strict=True))
    if proven < len(tests) / 2:
        faults.append("too few tests pass on optimized shaders to show anything")
    print(f"{len(rows)} tests: {dict(Counter(outcome.result for outcome in layered).most_common())}")
    print(f"{sum(optimized)} shaders were optimized; {proven} tests that pass had at least one of them")
    print("\n".join(faults) or "each test gives the same result without the layer")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
