"""What tests read from a module's words, where starting a disassembler would take too long."""

import struct
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

OP_FUNCTION, OP_DECORATE = 54, 71
OP_VARIABLES = (59, 4418)  # typed and untyped
OP_LINES = (8, 317)
SPEC_ID, BUILT_IN, LOCATION, BINDING, DESCRIPTOR_SET = 1, 11, 30, 33, 34
INTERFACE_CLASSES = {1: "input", 3: "output"}

Survivor = tuple[str, int | None, int | None]


def instructions(module: Path) -> Iterator[tuple[int, tuple[int, ...]]]:
    data = module.read_bytes()
    words = struct.unpack(f"<{len(data) // 4}I", data)
    at = 5
    while at < len(words):
        yield words[at] & 0xFFFF, words[at + 1 : at + (words[at] >> 16)]
        at += words[at] >> 16


def code_size(module: Path) -> int:
    """The instructions of its functions."""
    opcodes = [opcode for opcode, _ in instructions(module) if opcode not in OP_LINES]
    return len(opcodes) - opcodes.index(OP_FUNCTION) if OP_FUNCTION in opcodes else 0


def survivors(module: Path) -> Counter[Survivor]:
    """Its bindings, inputs, outputs and specialization constants."""
    decorations: dict[int, dict[int, int]] = {}
    found: Counter[Survivor] = Counter()
    for opcode, operands in instructions(module):
        if opcode == OP_DECORATE and len(operands) > 2:
            decorations.setdefault(operands[0], {})[operands[1]] = operands[2]
            if operands[1] == SPEC_ID:
                found["specialization constant", operands[2], None] += 1
        elif opcode in OP_VARIABLES:
            own = decorations.get(operands[1], {})
            if BINDING in own:
                found["binding", own.get(DESCRIPTOR_SET), own[BINDING]] += 1
            elif operands[2] in INTERFACE_CLASSES:
                found[INTERFACE_CLASSES[operands[2]], own.get(LOCATION), own.get(BUILT_IN)] += 1
    return found
