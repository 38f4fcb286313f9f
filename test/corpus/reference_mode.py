#!/usr/bin/env python3
"""Runs the corpus with every shortcut and with none, and compares.

Both modes must give each module the same verdict, and the same bytes when no pass runs. What the shortcuts cost in
instructions must stay small.
"""

import json
import sys
from array import array
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness

MOST_LOSS = 0.002
LOAD_AND_WRITE = ("-O", "--stop-after=0")
HEADER_WORDS = 5

Outcomes = dict[str, tuple[str, str, bytes]]  # the status, the message and the output of each module


def optimize_corpus(*flags: str) -> Outcomes:
    with harness.scratch_folder() as folder:
        report = folder / "report.json"
        harness.attempt(harness.program(), *flags, harness.corpus(), "--out-dir", folder / "out", "--report", report)
        return {
            each["input"]: (
                each["status"],
                each.get("message", ""),
                Path(each["output"]).read_bytes() if each["status"] == "ok" else b"",
            )
            for each in json.loads(report.read_text())["files"]
        }


def count_instructions(module: bytes) -> int:
    words, offset, count = array("I", module), HEADER_WORDS, 0
    while offset < len(words):
        offset, count = offset + max(words[offset] >> 16, 1), count + 1
    return count


def compare(*flags: str) -> bool:
    quick, reference = optimize_corpus(*flags), optimize_corpus(*flags, "--reference-mode")
    compared = slice(None if flags == LOAD_AND_WRITE else 2)
    differing = [name for name in quick if quick[name][compared] != reference[name][compared]]
    for name in differing:
        print(f"FAIL {' '.join(flags)} {name}: {quick[name][:2]}, and in reference mode {reference[name][:2]}")
    ours, least = (sum(count_instructions(output) for _, _, output in run.values()) for run in (quick, reference))
    print(f"{' '.join(flags)}: {len(quick)} modules, {ours} instructions, and {least} in reference mode")
    return not differing and 0 < ours <= least * (1 + MOST_LOSS)


def main() -> int:
    harness.parse_arguments(harness.argument_parser(__doc__))
    verdicts = [compare(*flags) for flags in (LOAD_AND_WRITE, ("-O",), ("-Os",), ("--legalize-hlsl",))]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
