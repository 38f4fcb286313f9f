"""Answers the tuner as the layer would for one shader, with fixed times and no device.

The lines are those of source/tool/common/race_protocol.h. Dropping hints halves the time, and nothing else changes it.
"""

import os
import re
from pathlib import Path

UNTOUCHED, SETTINGS, OPEN, FROZEN, DROPPED = range(5)  # as in source/tool/check/tune/strategies.c
STRATEGIES, ROUNDS = 12, 200


def answer(plan):
    yield from ("device mock", "pipeline 0 0123456789abcdef:0=0")
    times = {UNTOUCHED: 1000}
    if raced := re.search(r"^race \S+ (\d+)$", plan, re.MULTILINE):
        times |= {each: 500 if each == DROPPED else 1000 for each in range(STRATEGIES) if int(raced[1]) >> each & 1}
    elif plan == "whole\n":
        times[SETTINGS] = 500 if "hints=drop" in Path(os.environ["SPIRV_HONE_PROFILE"]).read_text() else 1000
    else:
        yield f"used 0 {ROUNDS} {ROUNDS * 1000}"
        yield from (f"code 0 0 {each} {each if each in (OPEN, DROPPED) else FROZEN}" for each in range(1, STRATEGIES))
    for strategy, time in times.items():
        yield f"built 0 0 {strategy} 1000"
        yield from (f"sample 0 0 {strategy} {time} 0 {number + 1} 1" for number in range(ROUNDS))


if __name__ == "__main__":
    folder = Path(os.environ["SPIRV_HONE_PRIVATE_RACE"])
    (folder / "0").write_text("".join(f"{line}\n" for line in answer((folder / "plan").read_text())))
