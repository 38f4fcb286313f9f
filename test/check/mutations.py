#!/usr/bin/env python3
"""Shows that spirv-hone-check can fail: changes one instruction in each of many corpus shaders, and counts the catches.

Shaders, instructions and changes are drawn from the seed. A mutant only has to be valid, and its original one that the
checker can execute. Nothing filters out a change that makes no difference, so those count as misses.
"""

import os
import random
import re
import sys
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import harness

SETS = ("glslang", "dxc", "slang", "rust-gpu", "vello")

# Each word may be replaced by its partner.
PARTNERS = (
    ("OpFAdd", "OpFSub"),
    ("OpFMul", "OpFDiv"),
    ("OpIAdd", "OpISub"),
    ("OpIMul", "OpSDiv"),
    ("OpUDiv", "OpUMod"),
    ("OpBitwiseAnd", "OpBitwiseOr"),
    ("OpShiftLeftLogical", "OpShiftRightLogical"),
    ("OpLogicalAnd", "OpLogicalOr"),
    ("OpIEqual", "OpINotEqual"),
    ("OpSLessThan", "OpSGreaterThanEqual"),
    ("OpSGreaterThan", "OpSLessThanEqual"),
    ("OpULessThan", "OpUGreaterThanEqual"),
    ("OpUGreaterThan", "OpULessThanEqual"),
    ("OpFOrdLessThan", "OpFOrdGreaterThanEqual"),
    ("OpFOrdGreaterThan", "OpFOrdLessThanEqual"),
    ("OpFOrdEqual", "OpFUnordNotEqual"),
    ("FMin", "FMax"),
    ("Sin", "Cos"),
    ("Floor", "Ceil"),
    ("Sqrt", "InverseSqrt"),
    ("Exp", "Log"),
)
REPLACEMENTS = dict(PARTNERS) | {second: first for first, second in PARTNERS}
DROPPED = {"OpFNegate", "OpSNegate", "OpNot", "OpLogicalNot", "Normalize", "FAbs", "Fract"}
SWAPPED = {"OpFSub", "OpISub", "OpFDiv", "OpSelect", "OpBranchConditional", "Pow", "Cross", "Reflect", "FMix"}


@dataclass
class Mutant:
    original: Path
    module: Path
    change: str


def changes_of(line: str) -> list[str]:
    """Another operation, no operation, two operands swapped, another component, or no store."""
    words = line.split()
    position = 0 if words[1:2] != ["="] else 5 if words[2] == "OpExtInst" else 2
    name, changed = words[position], []
    if name in REPLACEMENTS:
        changed.append([*words[:position], REPLACEMENTS[name], *words[position + 1 :]])
    if name in DROPPED:
        changed.append([*words[:2], "OpCopyObject", words[3], words[-1]])
    if name in SWAPPED and words[-1] != words[-2]:
        changed.append([*words[:-2], words[-1], words[-2]])
    if name in {"OpCompositeExtract", "OpVectorShuffle"}:
        changed.append([*words[:-1], "0" if words[-1] != "0" else "1"])
    if name == "OpStore":
        changed.append([])
    return [" ".join(each) for each in changed]


def mutate(original: Path, module: Path, generator: random.Random) -> Mutant | None:
    text = harness.run(harness.tool("spirv-dis"), "--raw-id", "--no-indent", original).stdout
    version = re.findall(r"^; Version: (\S+)", text, re.MULTILINE)[0]
    lines = [line for line in text.splitlines() if line.strip()]
    sites = [(index, change) for index, line in enumerate(lines) for change in changes_of(line)]
    if not sites:
        return None
    index, change = generator.choice(sites)
    description = f"{lines[index]}  ->  {change or 'nothing'}"
    lines[index] = change
    try:
        harness.build_text("\n".join(lines), module.with_suffix(".spvasm"), target=f"spv{version}")
        harness.validate(module, target=None)
    except harness.ToolError:
        return None
    return Mutant(original, module, description)


def draw_mutants(count: int, seed: int, folder: Path) -> list[Mutant]:
    generator = random.Random(seed)
    shaders = [path for name in SETS for path in sorted((harness.corpus() / name).glob("*.spv"))]
    generator.shuffle(shaders)
    mutants: list[Mutant] = []
    while shaders and len(mutants) < count:
        batch = [shaders.pop() for _ in range(min(count - len(mutants), len(shaders)))]
        verdicts = harness.compare_pairs([(path, path) for path in batch], f"-j{os.cpu_count()}", "--rounds=2")
        for path, verdict in zip(batch, verdicts, strict=True):
            if verdict.word == "same" and (mutant := mutate(path, folder / f"{len(mutants)}.spv", generator)):
                mutants.append(mutant)
    return mutants


def main() -> int:
    parser = harness.argument_parser(__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--at-least", type=int, default=90, help="how many must be caught")
    parser.add_argument("--seed", type=int, default=0)
    arguments = harness.parse_arguments(parser)
    with harness.scratch_folder() as folder:
        mutants = draw_mutants(arguments.count, arguments.seed, folder)
        verdicts = harness.compare_pairs([(each.original, each.module) for each in mutants], f"-j{os.cpu_count()}")
    for mutant, verdict in zip(mutants, verdicts, strict=True):
        if verdict.word != "differs":
            print(f"missed {mutant.original.relative_to(harness.corpus())}: {mutant.change} ({verdict})")
    caught = sum(verdict.word == "differs" for verdict in verdicts)
    print(f"caught {caught} of {len(mutants)} mutants")
    return 0 if caught >= arguments.at_least else 1


if __name__ == "__main__":
    sys.exit(main())
