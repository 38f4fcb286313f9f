"""What a seed stands for: a program, its SPIR-V version, and the form in which it reaches the optimizer."""

import functools
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import assembly
import generator
import native
from program import Statement

OP_NAME, OP_ENTRY_POINT, OP_EXECUTION_MODE, OP_FUNCTION_CALL, OP_EXECUTION_MODE_ID = 5, 15, 16, 57, 331
HEADER_WORDS = 5

PROFILES = (*generator.PROFILES, "assembly")

# What a program goes through before it is the input, so that passes meet phis and shapes that glslang never writes.
PREPARATIONS = {
    "": 70,
    "spirv-opt --ssa-rewrite": 8,
    "spirv-opt --merge-return --inline-entry-points-exhaustive --ssa-rewrite --merge-blocks": 4,
    "spirv-hone --ssa-rewrite": 10,
    "spirv-hone -Os": 8,
}


def instructions(module: bytes) -> Iterator[tuple[int, list[int]]]:
    """Each opcode with its operands."""
    words, offset = array("I", module).tolist(), HEADER_WORDS
    while offset < len(words):
        end = offset + (words[offset] >> 16)
        yield words[offset] & 0xFFFF, words[offset + 1 : end]
        offset = end


def string_words(text: str) -> list[int]:
    return array("I", text.encode().ljust(len(text) // 4 * 4 + 4, b"\0")).tolist()


def add_entry_point(module: bytes, name: str) -> bytes:
    """GLSL has one entry point. This makes another of an uncalled function, with main's interface and modes."""
    parsed, mangled = list(instructions(module)), string_words(f"{name}(")
    function = next(operands[0] for opcode, operands in parsed if opcode == OP_NAME and operands[1:] == mangled)
    words = array("I", module[: 4 * HEADER_WORDS])
    for opcode, operands in parsed:
        copies = [operands]
        if opcode == OP_ENTRY_POINT:
            copies.append([operands[0], function, *string_words(name), *operands[2 + len(string_words("main")) :]])
        elif opcode in (OP_EXECUTION_MODE, OP_EXECUTION_MODE_ID):
            copies.append([function, *operands[1:]])
        for copy in copies:
            words.extend(((len(copy) + 1) << 16 | opcode, *copy))
    return words.tobytes()


@dataclass
class Subject:
    seed: int
    profile: str
    stage: str
    target: str
    program: Statement
    debug: str = ""
    preparation: str = ""
    entry_points: tuple[str, ...] = ("main",)
    features: frozenset[str] = frozenset()

    @property
    def name(self) -> str:
        return f"{self.profile}-{self.seed}.{self.stage}"

    def recipe(self) -> str:
        return " ".join(filter(None, (self.stage, self.target, self.debug, self.preparation)))

    def compile(self) -> bytes:
        if self.stage == "spvasm":
            return native.assemble(self.program.source(), self.target)
        module = native.compile_glsl(self.program.source(), self.stage, self.target, self.debug)
        return functools.reduce(add_entry_point, self.entry_points[1:], module)

    def build(self, optimizer: native.Optimizer) -> bytes:
        module = self.compile()
        if not self.preparation:
            return module
        tool, *flags = self.preparation.split()
        return optimizer.run(module, flags) if tool == "spirv-hone" else native.spirv_opt(module, self.target, flags)


def seed_range(text: str) -> range:
    first, _, last = text.partition(":")
    return range(int(first), int(last) if last else int(first) + 1)


def make_subject(seed: int, profile: str | None = None) -> Subject:
    random = Random(seed)
    profile = profile or PROFILES[seed % len(PROFILES)]
    if profile == "assembly":
        return Subject(seed, profile, "spvasm", assembly.TARGET, Statement(assembly.generate(seed)))
    target = random.choice(native.TARGETS)
    preparation = random.choices(list(PREPARATIONS), list(PREPARATIONS.values()))[0]
    debug = "" if preparation else random.choices(native.DEBUG_OPTIONS, (8, 1, 1))[0]
    writer = generator.Generator(seed, profile, target)
    stage, features = writer.stage.name, frozenset(writer.features)
    return Subject(seed, profile, stage, target, writer.program(), debug, preparation, writer.entry_points, features)
