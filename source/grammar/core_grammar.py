"""Reads SPIR-V's core grammar, and adds what compilers emit that the pinned SPIRV-Headers does not have yet.

An addition that the headers hold already is an error, so these tables empty as the headers advance. Only what decides
which words are ids has to be here: opcodes, and the values of enumerations that can take operands.
"""

import json
from pathlib import Path
from typing import Any

Json = dict[str, Any]

RESULT = "IdResultType IdResult"

# Name, opcode, class, operands. Their effects are in effects.c.
NEW_INSTRUCTIONS = [
    ("OpBitcastExtractEXT", 4195, "Conversion", f"{RESULT} IdRef IdRef"),
    ("OpImageGatherQCOM", 4545, "Image", f"{RESULT} IdRef IdRef IdRef IdRef ImageOperands?"),
    ("OpCooperativeMatrixGetCoordinateEXT", 5363, "Miscellaneous", f"{RESULT} IdRef IdRef"),
    ("OpPredicatedLoadINTEL", 6258, "Memory", f"{RESULT} IdRef IdRef IdRef MemoryAccess?"),
    ("OpPredicatedStoreINTEL", 6259, "Memory", "IdRef IdRef IdRef MemoryAccess?"),
]

# Instruction, all its operands.
NEW_SIGNATURES = [("OpHitObjectRecordFromQueryEXT", "IdRef IdRef IdRef IdRef IdRef?")]

# Enumeration, name, value, operands. The decoration IntrinsicSAMSUNG is left out on purpose: it gives code a meaning
# that only one driver knows, so a module that has it should come back unchanged.
NEW_ENUMERANTS: list[tuple[str, str, int | str, str]] = [
    ("Decoration", "CooperativeMatrixTransposeEXT", 5440, ""),
    ("ExecutionMode", "SubgroupSizeHalfQCOM", 4507, ""),
    ("ExecutionMode", "SubgroupSizeFullQCOM", 4508, ""),
    ("ExecutionMode", "OpacityMicromapIdKHR", 6031, "IdRef"),
    ("LoopControl", "MultipleWaitQueuesQCOM", "0x10000000", "LiteralInteger"),
    ("TensorAddressingOperands", "DecodeVectorFunc", "0x0004", "IdRef"),
]


def value_of(enumerant: Json) -> int:
    value = enumerant["value"]
    return int(value, 0) if isinstance(value, str) else int(value)


def operand_list(spelling: str) -> list[Json]:
    return [{"kind": word.rstrip("?"), "quantifier": "?" * word.endswith("?")} for word in spelling.split()]


def require_new(name: str, is_known: bool) -> None:
    if is_known:
        raise SystemExit(f"SPIRV-Headers has {name} now: remove it from {__file__}")


def add_instructions(instructions: list[Json]) -> None:
    for name, opcode, group, operands in NEW_INSTRUCTIONS:
        require_new(name, any(known["opcode"] == opcode for known in instructions))
        instructions.append({"opname": name, "opcode": opcode, "class": group, "operands": operand_list(operands)})
    for name, operands in NEW_SIGNATURES:
        (instruction,) = (known for known in instructions if known["opname"] == name)
        require_new(f"the last operand of {name}", len(instruction["operands"]) >= len(operands.split()))
        instruction["operands"] = operand_list(operands)
    instructions.sort(key=lambda instruction: instruction["opcode"])


def add_enumerants(kinds: list[Json]) -> None:
    for kind, name, value, operands in NEW_ENUMERANTS:
        (enumerants,) = (known["enumerants"] for known in kinds if known["kind"] == kind)
        enumerant = {"enumerant": name, "value": value, "parameters": operand_list(operands)}
        require_new(name, any(value_of(known) == value_of(enumerant) for known in enumerants))
        enumerants.append(enumerant)


def read_core_grammar(folder: Path) -> Json:
    """`folder` is include/spirv/unified1 of SPIRV-Headers."""
    core: Json = json.loads((folder / "spirv.core.grammar.json").read_text())
    add_instructions(core["instructions"])
    add_enumerants(core["operand_kinds"])
    return core
