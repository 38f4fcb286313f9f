"""Which transformations the random programs reach. Each row of the pass table must be among them, or listed here."""

import json
import re
import subprocess
from collections import Counter

import harness
from subjects import OP_FUNCTION_CALL, instructions
from trials import Trials

# The passes that only cases test, by the reason.
OUT_OF_REACH = {
    "they bind or lay out the resources anew": (
        *("split-descriptors", "split-descriptor-arrays", "split-descriptor-structs"),
        *("split-samplers", "combine-samplers", "binding-conflicts", "pack-struct"),
    ),
    "the interpreter lacks AMD's instructions": ("amd-extensions",),
    "they mend what only HLSL compilers write": (
        *("pointer-types", "place-interlock", "entry-interlock", "forward-references", "interpolants"),
        *("chain-arguments", "invalid-opcodes", "multidim-arrays"),
    ),
    "it changes what a program computes, so it only prepares inputs": ("relax-floats",),
    "glslang marks these built-ins itself": ("volatile-semantics",),
}

# These run within another pass and no report names them, so a sample of the seeds is run without each.
REDUCERS = ("copies", "assumed-values", "folding", "shapes", "algebra", "compares", "memory", "value-numbering")
REDUCER_SAMPLE = 29  # a prime, so that it meets every profile


def transformations(trials: Trials, flags: list[str]) -> set[str]:
    """Those that change the program."""
    reports: list[str] = []
    output = trials.optimize([*flags, "--remarks=json", "--time-report"], reports)
    reached = {"(a call stays)" for opcode, _ in instructions(output) if opcode == OP_FUNCTION_CALL}
    for line in "".join(reports).splitlines():
        if line.startswith("{"):
            reached |= {each["pass"] for each in json.loads(line)["remarks"] if each["applied"]}
        elif row := re.fullmatch(r"([^-\s]\S*) +\d+ +[1-9]\d* +[\d.]+", line):
            reached.add(row[1])
    if trials.subject.seed % REDUCER_SAMPLE == 0 and trials.subject.stage != "hlsl":
        reached |= {name for name in REDUCERS if trials.optimize([*flags, f"--disable={name}"]) != output}
    return reached


def missing(reached: Counter[tuple[str, int]]) -> list[str]:
    listing = subprocess.run([harness.program(), "--list-passes"], capture_output=True, text=True, check=True).stdout
    known = {name for name, _ in reached}.union(*OUT_OF_REACH.values())
    return [name for line in listing.splitlines() if (name := line.split()[0]) not in known]


def print_shares(reached: Counter[tuple[str, int]], programs: int, headings: list[str]) -> None:
    print(f"{'programs that reach, in %':<36}", *(f"{heading:>8}" for heading in headings))
    for name in sorted({name for name, _ in reached}):
        tried = programs / REDUCER_SAMPLE if name in REDUCERS else programs
        print(f"{name:<36}", *(f"{100 * reached[name, column] / tried:8.1f}" for column in range(len(headings))))
