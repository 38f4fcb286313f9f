"""What a seed stands for: a program, its SPIR-V version, and the form in which it reaches the optimizer."""

import functools
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import assembly
import generator
import hlsl
import legacy
import native
from program import Statement

OP_NAME, OP_ENTRY_POINT, OP_EXECUTION_MODE, OP_EXECUTION_MODE_ID = 5, 15, 16, 331
OP_FUNCTION, OP_FUNCTION_CALL, DONT_INLINE = 54, 57, 2
HEADER_WORDS = 5

PROFILES = (*generator.PROFILES, "assembly", "hlsl", "legacy")

# What a program goes through before it is the input, so that passes meet phis and shapes that glslang never writes.
PREPARATIONS = {
    "": 70,
    "spirv-opt --ssa-rewrite": 8,
    "spirv-opt --merge-return --inline-entry-points-exhaustive --ssa-rewrite --merge-blocks": 4,
    "spirv-hone --ssa-rewrite": 10,
    "spirv-hone -Os": 8,
    "spirv-hone --relax-float-ops": 2,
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


def forbid_inlining(module: bytes, random: Random) -> bytes:
    """Marks about half of the functions DontInline, which GLSL cannot say."""
    words, offset = array("I", module), HEADER_WORDS
    for opcode, operands in instructions(module):
        if opcode == OP_FUNCTION and random.random() < 0.5:
            words[offset + 3] |= DONT_INLINE
        offset += 1 + len(operands)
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
    keeps_calls: bool = False
    needed_flags: tuple[str, ...] = ()  # every list of flags starts with these

    @property
    def name(self) -> str:
        return f"{self.profile}-{self.seed}.{self.stage}"

    def recipe(self) -> str:
        return " ".join(filter(None, (self.stage, self.target, self.debug, self.preparation)))

    def compile(self) -> bytes:
        if self.stage == "spvasm":
            return native.assemble(self.program.source(), self.target)
        if self.stage == "hlsl":
            return native.compile_hlsl(self.program.source(), self.target)
        module = native.compile_glsl(self.program.source(), self.stage, self.target, self.debug)
        module = forbid_inlining(module, Random(self.seed)) if self.keeps_calls else module
        return functools.reduce(add_entry_point, self.entry_points[1:], module)

    def reference(self) -> bytes | None:
        """A legal module that computes the same, if the input is not legal."""
        if self.stage != "hlsl":
            return None
        return native.compile_hlsl(hlsl.REFERENCE + self.program.source(), self.target)

    def build(self) -> bytes:
        module = self.compile()
        if not self.preparation:
            return module
        tool, *flags = self.preparation.split()
        if tool == "spirv-hone":
            return native.optimizer().run(module, flags)
        return native.spirv_opt(module, self.target, flags)


def seed_range(text: str) -> range:
    first, _, last = text.partition(":")
    return range(int(first), int(last) if last else int(first) + 1)


def make_subject(seed: int, profile: str | None = None) -> Subject:
    random = Random(seed)
    profile = profile or PROFILES[seed % len(PROFILES)]
    if profile == "assembly":
        return Subject(seed, profile, "spvasm", assembly.TARGET, Statement(assembly.generate(seed)))
    if profile == "hlsl":
        program = hlsl.Writer(seed).program()
        opening = ("--inline-entry-points-opaque",) if random.random() < 0.2 else ()
        return Subject(seed, profile, "hlsl", hlsl.TARGET, program, needed_flags=(*opening, "--legalize-hlsl"))
    if profile == "legacy":
        return Subject(seed, profile, "frag", random.choice(native.TARGETS), Statement(legacy.generate(seed)))
    target = random.choice(native.TARGETS)
    preparation = random.choices(list(PREPARATIONS), list(PREPARATIONS.values()))[0]
    debug = "" if preparation else random.choices(native.DEBUG_OPTIONS, (8, 1, 1))[0]
    writer = generator.Generator(seed, profile, target)
    stage, features = writer.stage.name, frozenset(writer.features)
    keeps_calls = random.random() < (0.5 if profile in ("calls", "references") else 0.1)
    program = writer.program()
    return Subject(
        seed, profile, stage, target, program, debug, preparation, writer.entry_points, features, keeps_calls
    )
