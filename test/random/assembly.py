#!/usr/bin/env python3
"""Seeded compute shaders in SPIR-V assembly, with odd but legal control flow, calls and variable pointers.

assembly_cfg.py draws each function's graph. Here its blocks get phis and code, from any values that dominate them.
Behaviour is fully defined: four invocations run, each reads and writes only its own slice of every array that is
written, and every loop has a counter that ends it.

    assembly.py SEED     prints one program
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from assembly_cfg import MOST_TRIPS, Block, Graph, Loop

TARGET = "vulkan1.2"  # from SPIR-V 1.6 on, the two targets of a branch must differ
MOST_BLOCKS_RUN = 4000  # by one call site; drivers stop a shader that runs for too long

# A kind is a type, and for a pointer what is known of it. A slice has 16 words. A "near" pointer is to one of words
# 4 to 7, so OpPtrAccessChain may step from it either way; any other is to some word of the slice.
TYPES = {
    "uint": "%uint", "bool": "%bool", "vector": "%vector", "record": "%record",
    "buffer": "%buffer_pointer", "near buffer": "%buffer_pointer",
    "shared": "%shared_pointer", "near shared": "%shared_pointer",
    "local": "%local_uint", "void": "%void",
}  # fmt: skip
DATA = ("uint", "uint", "uint", "uint", "bool", "bool", "vector", "record")
NUMBERS = (*range(17), 31, 255, 0x7FFFFFFF, 0x80000000, 0x9E3779B9, 0xFFFFFFFC, 0xFFFFFFFF)
CONSTANTS = {
    "uint": tuple(f"%u{number}" for number in (0, 0, 1, 1, 2, 3, *NUMBERS)),
    "bool": ("%true", "%false"),
    "vector": ("%some_vector", "%null_vector"),
    "record": ("%some_record", "%null_record"),
}
PATHS = {"vector": ("0", "1"), "record": ("0", "1 0", "1 1")}  # to each scalar
ARITHMETIC = ("IAdd", "IAdd", "IAdd", "ISub", "IMul", "BitwiseXor", "BitwiseXor", "BitwiseAnd", "BitwiseOr")
COMPARISONS = ("ULessThan", "UGreaterThanEqual", "SLessThan", "SGreaterThan", "IEqual", "INotEqual")
LOGIC = ("LogicalAnd", "LogicalOr", "LogicalEqual", "LogicalNotEqual")

ANNOTATIONS = """OpDecorate %lane BuiltIn LocalInvocationIndex
OpDecorate %words ArrayStride 4
OpDecorate %Words Block
OpMemberDecorate %Words 0 Offset 0
OpDecorate %source NonWritable"""
BUFFERS = ("%source", "%observed", "%left", "%right")
DECLARATIONS = """%void = OpTypeVoid
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%int = OpTypeInt 32 1
%vector = OpTypeVector %uint 2
%record = OpTypeStruct %uint %vector
%true = OpConstantTrue %bool
%false = OpConstantFalse %bool
{numbers}
%u64 = OpConstant %uint 64
%some_vector = OpConstantComposite %vector %u3 %u5
%null_vector = OpConstantNull %vector
%some_record = OpConstantComposite %record %u7 %some_vector
%null_record = OpConstantNull %record
%words = OpTypeArray %uint %u64
%Words = OpTypeStruct %words
%table = OpTypeArray %uint %u4
%some_table = OpConstantComposite %table %u9 %u2 %u255 %u4
%slice = OpTypeArray %uint %u16
%null_slice = OpConstantNull %slice
%slices = OpTypeArray %slice %u4
%block_pointer = OpTypePointer StorageBuffer %Words
%buffer_pointer = OpTypePointer StorageBuffer %uint
%slices_pointer = OpTypePointer Workgroup %slices
%slice_pointer = OpTypePointer Workgroup %slice
%shared_pointer = OpTypePointer Workgroup %uint
%input_uint = OpTypePointer Input %uint
%private_uint = OpTypePointer Private %uint
%local_table = OpTypePointer Function %table
{local_pointers}
%lane = OpVariable %input_uint Input
%state = OpVariable %private_uint Private %u1
%tile = OpVariable %slices_pointer Workgroup
{buffers}"""


def local_pointer(kind: str) -> str:
    return f"%local_{TYPES[kind][1:]}"


@dataclass
class Signature:
    name: str
    result: str
    parameters: list[str]
    blocks_run: int = 0  # a bound for one call, with its callees


@dataclass
class Program:
    random: Random
    pointer_kinds: tuple[str, ...]  # those that may be chosen at run time, returned and stored
    passes_pointers: bool
    callees: list[Signature] = field(default_factory=list)
    annotations: list[str] = field(default_factory=list)
    function_types: dict[tuple[str, ...], str] = field(default_factory=dict)

    def any_kind(self) -> str:
        return self.random.choice(DATA + self.pointer_kinds)


@dataclass
class Phi:
    name: str
    kind: str
    first: str = ""  # what enters a loop, and what comes round it; where one is empty, any value will do
    again: str = ""


@dataclass
class Counter:
    phi: Phi
    counts_up: bool
    steps_in_header: bool


Scope = dict[str, list[str]]  # the values that dominate a place, by kind, oldest first


class Function:
    def __init__(self, program: Program, signature: Signature, constructs: int) -> None:
        self.program, self.signature, self.random = program, signature, program.random
        self.graph = Graph(self.random, signature.name, constructs)
        self.density = self.random.choice((0.3, 0.55, 0.7))  # empty blocks are what the CFG passes feed on
        self.openness = self.random.choice((0.05, 0.2, 0.5))  # and loops without stores, the loop passes
        self.names = 0
        self.variables: list[tuple[str, str]] = []  # with the kinds that they hold
        self.counters: dict[Loop, Counter] = {}
        self.phis: dict[Block, list[Phi]] = {}
        self.bodies: dict[Block, list[str]] = {}
        self.scopes: dict[Block, Scope] = {}
        self.block = self.graph.blocks[0]
        self.code: list[str] = []
        self.scope: Scope = {kind: [] for kind in TYPES}
        self.lane = self.slice_start = self.table = ""

    # Values

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def new_name(self) -> str:
        self.names += 1
        return f"%{self.signature.name}_{self.names}"

    def emit(self, opcode: str, type_name: str, *operands: str) -> str:
        name = self.new_name()
        self.code.append(f"{name} = Op{opcode} {type_name} {' '.join(operands)}")
        return name

    def offer(self, kind: str, name: str) -> str:
        self.scope[kind].append(name)
        if kind.startswith("near "):
            self.scope[kind.removeprefix("near ")].append(name)
        return name

    def define(self, kind: str, opcode: str, *operands: str) -> str:
        return self.offer(kind, self.emit(opcode, TYPES[kind], *operands))

    def pick(self, kind: str, constant_chance: float = 0.15) -> str:
        """A value in scope, most often a recent one."""
        values = self.scope[kind]
        if kind in CONSTANTS and (not values or self.chance(constant_chance)):
            return self.random.choice(CONSTANTS[kind])
        return values[-1 - int(len(values) * self.random.random() ** 3)]

    def masked(self, mask: int) -> str:
        """A number that has no other bits than the mask's."""
        if self.chance(0.35):
            return f"%u{self.random.randint(0, mask)}"
        return self.define("uint", "BitwiseAnd", self.pick("uint", 0), f"%u{mask}")

    def comparison(self) -> str:
        if self.chance(0.5):
            return self.define("bool", self.random.choice(COMPARISONS[:4]), self.pick("uint", 0), self.pick("uint"))
        return self.define("bool", self.random.choice(COMPARISONS), self.masked(3), self.masked(1))

    def condition(self) -> str:
        return self.pick("bool", 0.1) if self.scope["bool"] and self.chance(0.45) else self.comparison()

    def own_word(self, kind: str, buffer: str, index: str) -> str:
        if kind.endswith("shared"):
            return self.emit("AccessChain", "%shared_pointer", "%tile", self.lane, index)
        index = self.emit("IAdd", "%uint", self.slice_start, index)
        return self.emit("AccessChain", "%buffer_pointer", buffer, "%u0", index)

    def new_pointer(self, kind: str) -> None:
        index = self.emit("IAdd", "%uint", self.masked(3), "%u4") if kind.startswith("near ") else self.masked(15)
        self.offer(kind, self.own_word(kind, self.random.choice(("%left", "%left", "%right")), index))

    def place(self) -> tuple[str, str]:
        """A pointer that may be read and written, and the kind of what it points to."""
        choice = self.random.random()
        if choice < 0.3:
            return self.random.choice(self.variables)
        if choice < 0.55:
            return "%state" if self.chance(0.6) else self.pick("local"), "uint"
        if choice < 0.65:
            return self.emit("AccessChain", "%local_uint", self.table, self.masked(3)), "uint"
        return self.pick(self.random.choice(("buffer", "buffer", "shared"))), "uint"

    # Statements

    def arithmetic(self) -> None:
        kind = "vector" if self.chance(0.15) else "uint"
        self.define(kind, self.random.choice(ARITHMETIC), self.pick(kind, 0), self.pick(kind, 0.4))

    def logic(self) -> None:
        if self.chance(0.3):
            self.define("bool", "LogicalNot", self.condition())
        else:
            self.define("bool", self.random.choice(LOGIC), self.condition(), self.condition())

    def select(self) -> None:
        kind = self.program.any_kind()
        self.define(kind, "Select", self.condition(), self.pick(kind), self.pick(kind))

    def copy(self) -> None:
        kind = self.program.any_kind()
        self.define(kind, "CopyObject", self.pick(kind))

    def composite(self) -> None:
        kind, second = self.random.choice((("vector", "uint"), ("record", "vector")))
        path = self.random.choice(PATHS[kind])
        choice = self.random.random()
        if choice < 0.3:
            self.define(kind, "CompositeConstruct", self.pick("uint"), self.pick(second))
        elif choice < 0.55:
            self.define(kind, "CompositeInsert", self.pick("uint"), self.pick(kind), path)
        else:
            self.define("uint", "CompositeExtract", self.pick(kind), path)

    def read_input(self) -> None:
        pointer = self.emit("AccessChain", "%buffer_pointer", "%source", "%u0", self.masked(15))
        self.define("uint", "Load", pointer)

    def load(self) -> None:
        pointer, kind = self.place()
        self.define(kind, "Load", pointer)

    def update(self) -> None:
        pointer, kind = self.place()
        if kind == "uint":
            old = self.define(kind, "Load", pointer)
            self.code.append(f"OpStore {pointer} {self.emit('IAdd', '%uint', old, self.pick(kind, 0.4))}")

    def store(self) -> None:
        pointer, kind = self.place()
        self.code.append(f"OpStore {pointer} {self.pick(kind)}")

    def point(self) -> None:
        kind = self.random.choice(self.program.pointer_kinds or ("buffer", "shared"))
        if kind.startswith("near ") or not self.program.pointer_kinds or self.chance(0.3):
            self.new_pointer(kind)
            return
        step = self.masked(7)
        if self.chance(0.3):
            step = self.emit("ISub", "%int", step, "%u4")
        self.define(kind, "PtrAccessChain", self.pick(f"near {kind}"), step)

    def as_number(self, kind: str, value: str) -> str:
        if kind == "bool":
            return self.emit("Select", "%uint", value, "%u2", "%u9")
        if kind in ("vector", "record"):
            return self.emit("CompositeExtract", "%uint", value, self.random.choice(PATHS[kind]))
        return value if kind == "uint" else self.emit("Load", "%uint", value)

    def observe(self, kind: str = "uint", value: str = "") -> None:
        """Mixes a value into the output, so that its order among others shows too."""
        number = self.as_number(kind, value or self.pick(kind))
        pointer = self.own_word("buffer", "%observed", f"%u{self.random.randrange(3)}")
        scaled = self.emit("IMul", "%uint", self.emit("Load", "%uint", pointer), "%u31")
        self.code.append(f"OpStore {pointer} {self.emit('IAdd', '%uint', scaled, number)}")

    def call(self) -> None:
        affordable = [each for each in self.program.callees if self.block.runs * each.blocks_run <= MOST_BLOCKS_RUN]
        if affordable:
            callee = self.random.choice(affordable)
            self.signature.blocks_run += self.block.runs * callee.blocks_run
            self.define(callee.result, "FunctionCall", f"%{callee.name}", *map(self.pick, callee.parameters))

    STATEMENTS: tuple[Callable[["Function"], None], ...] = (
        *(arithmetic, arithmetic, arithmetic, logic, select, select, copy, composite, composite, read_input),
        *(load, load, load, store, store, update, update, point, point, observe, call, call, call),
    )

    # Loops

    def start_counter(self, loop: Loop) -> None:
        """It goes from 0 up or from MOST_TRIPS down, by ones."""
        counts_up = self.chance(0.7)
        phi = Phi(self.new_name(), "uint", "%u0" if counts_up else f"%u{MOST_TRIPS}", self.new_name())
        self.counters[loop] = Counter(phi, counts_up, self.chance(0.4))
        self.phis[self.block].append(phi)

    def step_counter(self, counter: Counter) -> None:
        step = "%u1" if counter.counts_up else "%u4294967295"
        self.code.append(f"{self.offer('uint', counter.phi.again)} = OpIAdd %uint {counter.phi.name} {step}")

    def counter_test(self, loop: Loop) -> tuple[str, bool]:
        """A condition, and its value while the loop goes on. The bound may change from one trip to the next."""
        counter = self.counters[loop]
        is_stepped = counter.phi.again in self.scope["uint"] and self.chance(0.6)
        value = counter.phi.again if is_stepped else counter.phi.name
        goes_on = self.chance(0.6)
        if self.chance(0.25):
            opcode, bound = "INotEqual" if goes_on else "IEqual", f"%u{self.random.randint(1, MOST_TRIPS - 1)}"
        elif counter.counts_up:
            opcode, bound = "ULessThan" if goes_on else "UGreaterThanEqual", self.masked(3)
        else:
            opcode = "SGreaterThan" if goes_on else "SLessThanEqual"
            bound = self.emit("IAdd", "%uint", self.masked(3), "%u1")
        return self.define("bool", opcode, value, bound), goes_on

    def rotate_phis(self) -> None:
        """Phis that take each other's values, all at once."""
        kind = self.program.any_kind()
        names = [self.new_name() for _ in range(self.random.randint(2, 3))]
        self.phis[self.block] += [Phi(name, kind, again=names[place - 1]) for place, name in enumerate(names)]

    def walk_pointer(self) -> None:
        kind = self.random.choice(self.program.pointer_kinds).removeprefix("near ")
        name = self.new_name()
        again = self.define(kind, "PtrAccessChain", name, "%u1")
        self.phis[self.block].append(Phi(name, kind, self.pick(f"near {kind}"), again))

    # Blocks

    def add_phis(self) -> None:
        block = self.block
        if block.loop:
            self.start_counter(block.loop)
            if self.chance(0.3):
                self.rotate_phis()
            if self.program.pointer_kinds and self.chance(0.3):
                self.walk_pointer()
        while self.chance(0.6 if len(block.predecessors) > 1 else 0.1):
            self.phis[block].append(Phi(self.new_name(), self.program.any_kind()))
        for phi in self.phis[block]:
            self.offer(phi.kind, phi.name)

    def phi_line(self, phi: Phi, block: Block) -> str:
        inputs = []
        for predecessor in self.random.sample(block.predecessors, len(block.predecessors)):
            self.scope = self.scopes[predecessor]
            fixed = phi.again if block.loop and predecessor is block.loop.latch else phi.first
            value = fixed if fixed and predecessor.is_reachable else self.pick(phi.kind, 0.3)
            inputs.append(f"{value} {predecessor.label}")
        return f"{phi.name} = OpPhi {TYPES[phi.kind]} {' '.join(inputs)}"

    def add_prologue(self) -> None:
        """Gives every variable a value, and every kind that has no constants too."""
        held = ["uint", *(self.program.any_kind() for _ in range(self.random.randint(0, 3)))]
        self.variables = [(self.emit("Variable", local_pointer(kind), "Function"), kind) for kind in held]
        self.scope["local"] += [name for name, kind in self.variables if kind == "uint"]
        self.table = self.emit("Variable", "%local_table", "Function", "%some_table")
        self.lane = self.define("uint", "Load", "%lane")
        self.slice_start = self.emit("IMul", "%uint", self.lane, "%u16")
        if self.signature.name == "main":
            self.code.append(f"OpStore {self.emit('AccessChain', '%slice_pointer', '%tile', self.lane)} %null_slice")
        for index in range(2):
            self.define("uint", "Load", self.own_word("buffer", "%source", f"%u{index}"))
        for kind in ("near buffer", "near buffer", "near shared"):
            self.new_pointer(kind)
        self.code += [f"OpStore {name} {self.pick(kind)}" for name, kind in self.variables]

    def return_line(self) -> str:
        if self.signature.name == "main":
            self.observe("local", "%state")
            self.observe("shared")
        return "OpReturn" if self.signature.result == "void" else f"OpReturnValue {self.pick(self.signature.result)}"

    def conditional_line(self) -> str:
        first, second = self.block.targets
        if self.block.never_taken:
            condition = "%false" if first is self.block.never_taken else "%true"
        elif self.block.tests and self.block.is_reachable:
            condition, goes_on = self.counter_test(self.block.tests)
            first, second = (first, second) if goes_on else (second, first)
        else:
            condition = self.condition()
        weights = " 3 1" if self.chance(0.05) else ""
        return f"OpBranchConditional {condition} {first.label} {second.label}{weights}"

    def switch_line(self) -> str:
        default, *cases = self.block.targets
        mask = 3 if len(cases) <= 4 else 7
        numbers = self.random.sample(range(mask + 1), len(cases))
        pairs = [f"{number} {case.label}" for number, case in zip(numbers, cases, strict=True)]
        selector = self.masked(mask) if self.chance(0.8) else self.pick("uint")
        return " ".join(["OpSwitch", selector, default.label, *pairs])

    def add_terminator(self) -> None:
        block = self.block
        line = {
            "OpReturn": self.return_line,
            "OpBranchConditional": self.conditional_line,
            "OpSwitch": self.switch_line,
            "OpBranch": lambda: f"OpBranch {block.targets[0].label}",
            "OpUnreachable": lambda: "OpUnreachable",
        }[block.terminator]()
        if block.merge and block.loop:
            control = self.random.choice(("None", "None", "None", "Unroll", "DontUnroll"))
            self.code.append(f"OpLoopMerge {block.merge.label} {block.loop.continue_target.label} {control}")
        elif block.merge:
            control = self.random.choice(("None", "None", "None", "Flatten", "DontFlatten"))
            self.code.append(f"OpSelectionMerge {block.merge.label} {control}")
        self.code.append(line)

    def add_statements(self) -> None:
        """A value that is not observed may still be used by one that is, or be dead code."""
        older = {kind: len(values) for kind, values in self.scope.items()}
        while self.chance(self.density):
            self.random.choice(self.STATEMENTS)(self)
        fresh = [(phi.kind, phi.name) for phi in self.phis[self.block]]
        fresh += [(kind, self.scope[kind][-1]) for kind in older if len(self.scope[kind]) > older[kind]]
        for kind, value in fresh:
            if kind != "void" and self.chance(self.openness):
                self.observe(kind, value)

    def fill(self, block: Block) -> None:
        entry = self.graph.blocks[0]
        if block is not entry:
            self.scope = {kind: values[:] for kind, values in self.scopes[block.dominator or entry].items()}
        self.block, self.code, self.phis[block] = block, [], []
        self.bodies[block], self.scopes[block] = self.code, self.scope
        self.signature.blocks_run += block.runs
        if block is entry:
            self.add_prologue()
            self.call()
        elif block.is_reachable:
            self.add_phis()
        self.add_statements()
        for loop, counter in self.counters.items():
            if block.is_reachable and block is (loop.header if counter.steps_in_header else loop.latch):
                self.step_counter(counter)
        self.add_terminator()

    def opening(self) -> list[str]:
        signature, program = self.signature, self.program
        types = tuple(TYPES[kind] for kind in (signature.result, *signature.parameters))
        function_type = program.function_types.setdefault(types, f"%{signature.name}_type")
        control = "None" if signature.name == "main" else self.random.choice(("None", "None", "Inline", "DontInline"))
        lines = [f"%{signature.name} = OpFunction {types[0]} {control} {function_type}"]
        for kind in signature.parameters:
            name = self.offer(kind, self.new_name())
            lines.append(f"{name} = OpFunctionParameter {TYPES[kind]}")
            if kind not in DATA:
                program.annotations.append(f"OpDecorate {name} Aliased")
        return lines

    def lines(self) -> list[str]:
        lines = self.opening()
        for block in self.graph.blocks:
            self.fill(block)
        for block in self.graph.layout():
            phis = [self.phi_line(phi, block) for phi in self.phis[block]]
            lines += [f"{block.label} = OpLabel", *phis, *self.bodies[block]]
        return [*lines, "OpFunctionEnd"]


def random_signature(program: Program, name: str) -> Signature:
    kinds = (*DATA, "local", "local", *(program.pointer_kinds if program.passes_pointers else ()))
    result = "void" if program.random.random() < 0.2 else program.any_kind()
    return Signature(name, result, program.random.choices(kinds, k=program.random.randint(0, 3)))


def preamble(program: Program) -> list[str]:
    lines = [
        "OpCapability Shader",
        *(["OpCapability VariablePointers"] if program.pointer_kinds else []),
        "OpMemoryModel Logical GLSL450",
        f'OpEntryPoint GLCompute %main "main" %lane %state %tile {" ".join(BUFFERS)}',
        "OpExecutionMode %main LocalSize 4 1 1",
        ANNOTATIONS,
        *program.annotations,
    ]
    for binding, buffer in enumerate(BUFFERS):
        lines += [f"OpDecorate {buffer} DescriptorSet 0", f"OpDecorate {buffer} Binding {binding}"]
    if program.pointer_kinds:
        lines.append("OpDecorate %buffer_pointer ArrayStride 4")
    if program.passes_pointers:  # a parameter may overlap a variable only if both say so
        lines += [f"OpDecorate {variable} Aliased" for variable in ("%left", "%right", "%tile")]
    held = {local_pointer(kind): TYPES[kind] for kind in DATA + program.pointer_kinds}
    declarations = DECLARATIONS.format(
        numbers="\n".join(f"%u{number} = OpConstant %uint {number}" for number in NUMBERS),
        local_pointers="\n".join(f"{name} = OpTypePointer Function {pointee}" for name, pointee in held.items()),
        buffers="\n".join(f"{buffer} = OpVariable %block_pointer StorageBuffer" for buffer in BUFFERS),
    )
    function_types = [f"{name} = OpTypeFunction {' '.join(types)}" for types, name in program.function_types.items()]
    return [*lines, declarations, *function_types]


def generate(seed: int) -> str:
    """A module to assemble for TARGET."""
    random = Random(f"assembly {seed}")
    spaces = random.choice(((), (), ("buffer",), ("buffer",), ("shared",), ("buffer", "shared")))
    pointer_kinds = tuple(f"{reach}{space}" for space in spaces for reach in ("", "near "))
    program = Program(random, pointer_kinds, passes_pointers=bool(spaces) and random.random() < 0.5)
    functions = []
    for number in range(random.randint(0, 3)):
        signature = random_signature(program, f"f{number}")
        functions.append(Function(program, signature, random.randint(0, 6)).lines())
        program.callees.append(signature)
    functions.append(Function(program, Signature("main", "void", []), random.randint(2, 14)).lines())
    random.shuffle(functions)
    return "\n".join([*preamble(program), *(line for function in functions for line in function), ""])


if __name__ == "__main__":
    print(generate(int(sys.argv[1])), end="")
