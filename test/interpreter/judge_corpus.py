#!/usr/bin/env python3
"""Optimizes the corpus, and has the interpreter judge each output by its input."""

import shlex
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness

LEAST_SHARE_JUDGED = 0.7


def judge(before: Path, after: Path) -> harness.Verdict:
    """Real shaders index by their inputs, so only small ones keep many of them in bounds."""
    options = ("--seeds=1", "--steps=20000")
    verdict = harness.interpret(before, after, *options)
    return harness.interpret(before, after, *options, "--small-inputs") if verdict.word == "inconclusive" else verdict


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--flags", default="-O", help="a command line that keeps what shaders compute")
    arguments = harness.parse_arguments(parser)

    counts: Counter[str] = Counter()
    for name in harness.BENCHMARK_SETS:
        inputs = harness.corpus() / name
        with harness.scratch_folder() as outputs:
            harness.run(harness.program(), *shlex.split(arguments.flags), inputs, "--out-dir", outputs)
            pairs = [(module, outputs / module.relative_to(inputs)) for module in sorted(inputs.rglob("*.spv"))]
            for (module, _), verdict in zip(pairs, harness.parallel_map(lambda pair: judge(*pair), pairs), strict=True):
                counts[verdict.word] += 1
                if verdict.word == "differs":
                    print(f"FAIL {module}: {verdict}")
    print(", ".join(f"{count} {word}" for word, count in counts.most_common()))
    return 1 if counts["differs"] or counts["same"] < LEAST_SHARE_JUDGED * counts.total() else 0


if __name__ == "__main__":
    sys.exit(main())
