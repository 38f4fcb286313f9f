"""Seeded compute shaders with fully defined behaviour.

Four invocations run. Each writes only its own part of the output and of shared memory, and reads another's part
only between two barriers. Every variable is initialized, and every loop is known to end.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from counting import HINTS, Counting, pick_counting
from expressions import PREDICATES, UINT, Array, Expressions, Scope
from program import Statement, block, essential, sequence

PROFILES = ("general", "folding", "memory", "loops", "specialization")

# How often each kind of statement is chosen, for each profile in turn.
WEIGHTS = {
    "declare":         (8, 8, 4, 3, 5),
    "assign":          (12, 10, 6, 6, 8),
    "store":           (8, 8, 16, 9, 8),
    "observe":         (4, 10, 5, 2, 4),
    "aggregate":       (4, 2, 12, 2, 2),
    "nested_array":    (1, 0, 3, 2, 0),
    "copy_record":     (1, 0, 5, 0, 0),
    "subgroup":        (2, 1, 1, 1, 0),
    "branch":          (7, 8, 6, 2, 5),
    "implied_branch":  (1, 6, 1, 0, 1),
    "switch":          (3, 2, 2, 1, 2),
    "jump":            (4, 2, 2, 3, 3),
    "call":            (5, 2, 5, 1, 3),
    "exchange":        (2, 0, 4, 1, 0),
    "atomic":          (1, 0, 1, 0, 0),
    "loop":            (6, 2, 4, 8, 6),
    "float_loop":      (1, 0, 0, 1, 0),
    "array_loops":     (1, 0, 2, 7, 1),
    "peelable_loop":   (1, 0, 0, 4, 1),
    "unswitchable":    (1, 0, 0, 4, 4),
    "recurrences":     (1, 1, 0, 4, 1),
    "single_trip":     (1, 0, 0, 3, 1),
    "sized_array":     (0, 0, 0, 0, 3),
}  # fmt: skip
SIMPLE = ("declare", "assign", "store", "observe", "aggregate", "copy_record", "subgroup", "jump", "atomic")

# Drivers stop a shader whose loops run for too long.
MOST_TRIPS = 100

PREAMBLE = """#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_control_flow_attributes2 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
{subgroups}#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
struct Record {{ uint key; uvec4 lanes; uint cells[4]; }};
layout(set = 0, binding = 0) {restrict}readonly buffer Source {{ uint src[64]; }};
layout(set = 0, binding = 1) {restrict}buffer Destination {{ uint dst[1024]; uint total; Record records[4]; }};
layout(push_constant) uniform Push {{ uint p0, p1; }};
shared uint tile[16];
uint state = 1u;
Record kept = Record(5u, uvec4(6u), uint[](1u, 2u, 3u, 4u));"""

SPECIALIZATION_CONSTANTS = """layout(constant_id = 0) const uint S0 = 3u;
layout(constant_id = 1) const uint S1 = 3u;
layout(constant_id = 2) const int S2 = -2;
layout(constant_id = 3) const bool S3 = true;
const uint DERIVED = (S0 * 5u + uint(S2)) ^ (S3 ? S1 : 9u);
const uint LENGTH = (S0 & 3u) + 1u;"""


@dataclass
class Function:
    name: str
    parameters: list[str]
    trips: int


class Generator(Expressions):
    def __init__(self, seed: int, profile: str, target: str) -> None:
        random = Random(f"{profile} {seed}")
        super().__init__(random, other_widths=random.random() < 0.3)
        self.profile = profile
        self.hints = HINTS if target >= "vulkan1.2" else HINTS[:-1]  # PartialCount needs SPIR-V 1.4
        self.weights = {kind: row[PROFILES.index(profile)] for kind, row in WEIGHTS.items()}
        self.uses_barriers = self.chance(0.35)
        self.uses_subgroups = target >= "vulkan1.1" and self.chance(0.25)
        self.global_records = [
            name for name in ("kept", "records[t]") if self.chance(0.6 if profile == "memory" else 0.15)
        ]
        self.functions: list[Function] = []
        self.names = 0
        self.budget = 0
        self.most_trips = 1
        self.next_output = 0

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def statements(self, scope: Scope, most: int) -> list[Statement]:
        return [self.statement(scope) for _ in range(self.random.randint((most + 1) // 2, most))]

    def statement(self, scope: Scope) -> Statement:
        self.budget -= 1
        has_room = self.budget > 0 and scope.depth < 4 and scope.trips * 9 <= MOST_TRIPS
        kinds = list(self.weights) if has_room else SIMPLE
        while True:
            kind = self.pick({each: self.weights[each] for each in kinds})
            make: Callable[[Scope], Statement | None] = getattr(self, kind)
            if statement := make(scope):
                return statement

    # Straight-line code

    def declare(self, scope: Scope) -> Statement:
        type_name = self.random.choice(("uint", "uvec4", "bool", *(each.name for each in self.types)))
        name, value = self.name("v"), self.of_type(scope, type_name)
        scope.variables.append((type_name, name))
        return Statement(f"{type_name} {name} = {value};")

    def assign(self, scope: Scope) -> Statement:
        type_name, name = self.random.choice(scope.variables)
        if type_name == "uvec4" and self.chance(0.5):
            lanes = "".join(self.random.sample("xyzw", self.random.randint(1, 3)))
            return Statement(f"{name}.{lanes} = {self.vector(scope, 1)}.{self.swizzle(len(lanes))};")
        operator = "=" if type_name == "bool" else self.random.choice(("=", "=", "+=", "+=", "^=", "-="))
        return Statement(f"{name} {operator} {self.of_type(scope, type_name)};")

    def store(self, scope: Scope) -> Statement:
        array = self.random.choice([each for each in scope.arrays if each.writable])
        return Statement(f"{self.element(scope, array)} {self.random.choice(('=', '=', '+='))} {self.integer(scope)};")

    def output(self, value: str) -> Statement:
        """Adds to a word that nothing else overwrites."""
        self.next_output += 1
        return Statement(f"dst[o + {128 + self.next_output % 128}u] += {value};")

    def observe(self, scope: Scope) -> Statement:
        return self.output(f"uint({self.condition(scope, 2)})" if self.chance(0.5) else self.integer(scope, 3))

    def outputs_since(self, scope: Scope, outer: Scope) -> list[Statement]:
        """Keeps most of what a scope declared alive."""
        values = [
            f"{name}.{self.swizzle(1)} + 3u * {name}.{self.swizzle(1)}" if type_name == "uvec4" else f"uint({name})"
            for type_name, name in scope.variables[len(outer.variables) :]
        ]
        values += [self.element(scope, array) for array in scope.arrays[len(outer.arrays) :] for _ in range(2)]
        return [self.output(value) for value in values if self.chance(0.8)]

    def body(self, scope: Scope, most: int) -> list[Statement]:
        outer = scope.nested()
        return [*self.statements(scope, most), *self.outputs_since(scope, outer)]

    def aggregate(self, scope: Scope) -> Statement:
        name = self.name("a")
        if self.chance(0.5):
            length, table = self.random.choice((2, 4, 5, 8, 12)), self.chance(0.4)
            cells = ", ".join(self.constant() if table else self.leaf(scope, UINT) for _ in range(length))
            is_constant = table and self.chance(0.5)
            scope.arrays.append(Array(f"{name}[{{}}]", length, not is_constant))
            return Statement(f"{'const ' * is_constant}uint {name}[{length}] = uint[]({cells});")
        value = self.record(scope)
        scope.add_record(name)
        return Statement(f"Record {name} = {value};")

    def record(self, scope: Scope) -> str:
        if scope.records and self.chance(0.6):
            return self.random.choice(scope.records)
        cells = ", ".join(self.leaf(scope, UINT) for _ in range(4))
        return f"Record({self.integer(scope, 1)}, {self.vector(scope, 1)}, uint[]({cells}))"

    def copy_record(self, scope: Scope) -> Statement | None:
        if not scope.records:
            return None
        member = self.random.choice(("", "", ".cells"))
        return Statement(f"{self.random.choice(scope.records)}{member} = {self.record(scope)}{member};")

    def nested_array(self, scope: Scope) -> Statement:
        name = self.name("m")
        if self.chance(0.4):
            values = f"{self.record(scope)}, {self.record(scope)}"
            scope.add_record(f"{name}[{self.random.choice(('0', '1', 't & 1u', 'p0 & 1u'))}]")
            return Statement(f"Record {name}[2] = Record[]({values});")
        rows = ", ".join(f"uint[]({', '.join(self.leaf(scope, UINT) for _ in range(8))})" for _ in range(2))
        scope.arrays.append(Array(f"{name}[{{}}][{{}}]", 8, rows=2))
        return Statement(f"uint {name}[2][8] = uint[][]({rows});")

    def subgroup(self, scope: Scope) -> Statement | None:
        """The sum tells which invocations took part, so it changes if the operation moves or merges."""
        if not self.uses_subgroups:
            return None
        return Statement(f"{self.random.choice(scope.named('uint'))} += subgroupAdd(1u << t);")

    def call(self, scope: Scope) -> Statement | None:
        callees = [each for each in self.functions if each.trips * scope.trips <= MOST_TRIPS]
        if not callees:
            return None
        callee = self.random.choice(callees)
        self.most_trips = max(self.most_trips, callee.trips * scope.trips)
        arguments = [self.argument(scope, each) for each in callee.parameters]
        return Statement(f"{self.random.choice(scope.named('uint'))} += {callee.name}({', '.join(arguments)});")

    def argument(self, scope: Scope, parameter: str) -> str:
        if parameter == "uint":
            return self.integer(scope, 1)
        if parameter == "Record":
            return self.record(scope)
        return self.random.choice(scope.named("uint") if "uint" in parameter else scope.records or ["kept"])

    def exchange(self, scope: Scope) -> Statement | None:
        if not scope.converged:
            return None
        target, value = self.random.choice(scope.named("uint")), self.integer(scope, 1)
        publish = f"tile[t * 4u + {self.subscript(scope, 4)}] = {value};"
        return Statement(f"{publish} barrier(); {target} += tile[{self.subscript(scope, 16)}]; barrier();")

    def atomic(self, scope: Scope) -> Statement:
        return Statement(f"atomicAdd(total, {self.integer(scope, 1)});")

    # Branches

    def conditional(self, scope: Scope, condition: str, with_else: bool) -> Statement:
        hint = self.random.choice(("", "", "", "", "[[flatten]] ", "[[dont_flatten]] "))
        then = block(f"{hint}if ({condition})", self.body(scope.nested(), 2))
        return sequence(then, block("else", self.body(scope.nested(), 2))) if with_else else then

    def branch(self, scope: Scope) -> Statement:
        return self.conditional(scope, self.condition(scope), self.chance(0.5))

    def implied_branch(self, scope: Scope) -> Statement:
        """Tests of one value, where the outer may decide the inner, or a flag set by one may decide the next."""
        kind = self.random.choice(self.types)
        value, limit = self.leaf(scope, kind), self.number()
        other = self.leaf(scope, kind) if self.chance(0.3) else None

        def test() -> str:
            bound = other or kind.literal(limit + self.random.randint(-2, 2))
            return f"{value} {self.random.choice(PREDICATES)} {bound}"

        def arm() -> list[Statement]:
            return [self.conditional(scope.nested(), test(), False), self.output(f"uint({test()})")]

        if self.chance(0.3):
            flag = self.name("f")
            decide = block(f"if ({test()})", [self.store(scope), Statement(f"{flag} = true;")])
            return sequence(Statement(f"bool {flag} = false;"), decide, self.conditional(scope, flag, self.chance(0.5)))
        return sequence(block(f"if ({test()})", arm()), block("else", arm()))

    def switch(self, scope: Scope) -> Statement:
        labels = [f"case {value}u:" for value in self.random.sample(range(6), self.random.randint(1, 4))]
        if self.chance(0.7):
            labels.insert(self.random.randint(0, len(labels)), "default:")
        arms = []
        for label in labels:
            inner = scope.nested()
            inner.jumps = (*inner.jumps, "break;")
            if label != labels[-1] and self.chance(0.2):
                arms.append(Statement(label))
            else:
                arms.append(block(label, self.body(inner, 2) + [Statement("break;")] * self.chance(0.7)))
        return block(f"switch ({self.integer(scope, 1)} {self.random.choice(('& 3u', '& 7u', '% 5u'))})", arms)

    def jump(self, scope: Scope) -> Statement | None:
        if not scope.jumps:
            return None
        jump = self.random.choice(scope.jumps).format(self.integer(scope, 1))
        condition = self.counter_test(scope) if scope.counters and self.chance(0.4) else self.condition(scope)
        return block(f"if ({condition})", [self.assign(scope)] * self.chance(0.5) + [Statement(jump)])

    # Loops

    def counting(self, scope: Scope, plain: bool, uniform: bool = False) -> tuple[Statement, Counting]:
        """A loop header, and the declaration of the unknown that it may use."""
        name = self.name("n")
        outer = [each for each in scope.counters if each.least >= 0 and each.most < 8]
        if outer and not uniform and self.chance(0.5):
            value = f"uint({outer[-1].name})"
        else:
            source = self.random.choice(scope.uniforms) if uniform or self.chance(0.4) else self.plain_value(scope)
            value = self.random.choice((f"{source} & 7u", f"{source} & 7u", f"min({source}, 7u)", f"{source} % 6u"))
        return Statement(f"uint {name} = {value};"), pick_counting(self, scope, name, plain)

    def counted(
        self, scope: Scope, counting: Counting, fill: Callable[[Scope], list[Statement]], hint: str
    ) -> Statement:
        name, inner = self.name("i"), scope.nested()
        inner.counters.append(counting.counter(name))
        inner.trips *= max(counting.trips, 1)
        inner.jumps = counting.jumps() + tuple(each for each in scope.jumps if each.startswith("return"))
        self.most_trips = max(self.most_trips, inner.trips)
        loop = counting.loop(name, hint, fill(inner), mirror=self.chance(0.15))
        return loop if counting.form == "for" else sequence(loop, self.output(f"uint({name})"))

    def one_loop(self, scope: Scope, fill: Callable[[Scope], list[Statement]], plain: float) -> Statement:
        unknown, counting = self.counting(scope, self.chance(plain))
        return sequence(unknown, self.counted(scope, counting, fill, self.random.choice(self.hints)))

    def loop(self, scope: Scope) -> Statement:
        if not (scope.converged and self.chance(0.4)):
            return self.one_loop(scope, lambda inner: self.body(inner, 4), plain=0.35)

        def with_barriers(inner: Scope) -> list[Statement]:
            inner.converged, inner.jumps = True, ()
            return [*self.statements(inner, 2), self.exchange(inner) or self.store(inner), self.store(inner)]

        unknown, counting = self.counting(scope, self.chance(0.6), uniform=True)
        loops = [self.counted(scope, counting, with_barriers, self.random.choice(self.hints)) for _ in range(2)]
        return sequence(unknown, *loops[: self.random.randint(1, 2)])

    def float_loop(self, scope: Scope) -> Statement:
        name, inner = self.name("x"), scope.nested()
        inner.values.append(f"uint({name} * 4.0 + 8.0)")
        inner.trips *= 9
        inner.jumps = ("break;", "continue;")
        self.most_trips = max(self.most_trips, inner.trips)
        start, test, step = self.random.choice(
            (("-1.0", "< 1.0", "+= 0.5"), ("2.0", ">= 0.25", "*= 0.5"), ("0.0", "<= 2.0", "+= 0.25"))
        )
        header = f"{self.random.choice(self.hints)}for (float {name} = {start}; {name} {test}; {name} {step})"
        return block(header, self.body(inner, 3))

    def array_loops(self, scope: Scope) -> Statement:
        """Neighbours with one header and a few array statements each: they fuse or split if dependences allow."""

        def fill(inner: Scope) -> list[Statement]:
            def update() -> Statement:
                target = self.random.choice([each for each in inner.arrays if each.writable])
                sources = [self.element(inner, self.random.choice(inner.arrays)) for _ in range(2)]
                operand = self.random.choice((sources[1], self.plain_value(inner), self.constant()))
                return Statement(f"{self.element(inner, target)} = {sources[0]} * 3u + {operand};")

            return [update() if self.chance(0.85) else self.assign(inner) for _ in range(self.random.randint(1, 3))]

        unknown, counting = self.counting(scope, self.chance(0.8))
        hint = self.random.choice(("", "[[dont_unroll]] ", "[[dont_unroll]] "))
        return sequence(unknown, *(self.counted(scope, counting, fill, hint) for _ in range(self.random.randint(1, 3))))

    def counter_test(self, scope: Scope) -> str:
        counter = scope.counters[-1]
        return f"{counter.name} {self.random.choice((*PREDICATES, '==', '=='))} {self.random.choice(counter.landmarks)}"

    def loop_around_test(self, scope: Scope, test: Callable[[Scope], str]) -> Statement:
        def fill(inner: Scope) -> list[Statement]:
            inner.depth += 2
            body = [self.conditional(inner, test(inner), self.chance(0.6)), self.store(inner)]
            return self.random.choice((body, body[::-1]))

        return self.one_loop(scope, fill, plain=0.7)

    def peelable_loop(self, scope: Scope) -> Statement:
        return self.loop_around_test(scope, self.counter_test)

    def unswitchable(self, scope: Scope) -> Statement:
        value = self.random.choice(scope.uniforms)
        return self.loop_around_test(scope, lambda _: self.random.choice((f"({value} & 1u) == 0u", f"{value} > 2u")))

    def recurrences(self, scope: Scope) -> Statement:
        """Sums of the first and second order, which have closed forms."""
        names = [self.name("r") for _ in range(self.random.randint(1, 3))]
        starts = [Statement(f"uint {name} = {self.leaf(scope, UINT)};") for name in names]

        def fill(inner: Scope) -> list[Statement]:
            counter = f"uint({inner.counters[-1].name})"
            terms = [
                self.constant(),
                self.constant(),
                self.plain_value(scope),
                counter,
                f"{counter} * {self.constant()}",
            ]
            steps = [
                Statement(
                    f"{name} {self.random.choice(('+=', '+=', '-='))} {self.random.choice(terms + names[:index])};"
                )
                for index, name in enumerate(names)
            ]
            inner.values += [*names, f"({names[0]} - {counter})"]
            return steps + self.statements(inner, 2) if self.chance(0.35) else steps

        return sequence(*starts, self.one_loop(scope, fill, plain=0.4), *map(self.output, names))

    def single_trip(self, scope: Scope) -> Statement:
        """A loop that leaves in its first iteration, or that nearly does."""
        total, fuel, limit = self.name("sum"), self.name("k"), self.plain_value(scope)
        goal, miss = self.name("g"), self.random.choice(("", "", "", " + 1u", " & 254u"))
        reach = Statement(f"{total} += ({goal} - {total}){miss};")
        stray = Statement(f"{total} += {self.constant()};")
        choices = [
            reach,
            sequence(block(f"if ({fuel} == 0u)", [reach]), block("else", [stray])),
            block(
                f"switch ({fuel})",
                [block("case 0u: case 2u:", [reach, Statement("break;")]), block("default:", [stray])],
            ),
        ]
        body = [self.random.choice(choices), self.store(scope)]
        test = f"{total} {self.random.choice(('!=', '<'))} {goal} && ++{fuel} < 4u"
        loop = Statement("do {", body, f"}} while ({test});")
        return sequence(
            Statement(f"uint {total} = 0u, {fuel} = 0u, {goal} = {limit};"), loop, self.output(f"{total} + {fuel}")
        )

    def sized_array(self, scope: Scope) -> Statement:
        name = self.name("z")
        fill = f"for (uint k = 0u; k < LENGTH; ++k) {name}[k] = k * {self.constant()} + {self.plain_value(scope)};"
        scope.arrays.append(Array(f"{name}[({{}}) % LENGTH]", 4))
        return Statement(f"uint {name}[LENGTH]; {fill}")

    # Functions

    def entry_scope(self) -> Scope:
        uniforms = ["p0", "p1", "src[1]"]
        if self.profile == "specialization":
            uniforms = ["p0", "s0", "s1", "s2", "s3", "derived"]
        arrays = [Array("src[{}]", 64, False), Array("dst[o + {}]", 32), Array("dst[o + 32u + {}]", 64)]
        arrays += [Array("tile[t * 4u + {}]", 4)] * self.uses_barriers
        scope = Scope([("uint", "state")], ["t"], uniforms, arrays)
        for name in self.global_records:
            scope.add_record(name)
        return scope

    def prologue(self) -> list[Statement]:
        """Specialization constants are copied, because glslang miscompiles some expressions of them."""
        copies = "uint s0 = S0, s1 = S1, s2 = uint(S2), s3 = uint(S3), derived = DERIVED;"
        lines = ["uint t = gl_LocalInvocationIndex, o = t << 8;"] + [copies] * (self.profile == "specialization")
        return [essential(line) for line in lines]

    def function(self) -> Statement:
        scope, name = self.entry_scope(), self.name("f")
        kinds = ("uint", "inout uint", "out uint", "Record", "inout Record")
        chosen = self.random.choices(kinds, (6, 3, 3, 1, 1), k=self.random.randint(1, 3))
        parameters = {self.name("q"): kind for kind in chosen}
        body = self.prologue()
        for parameter, kind in parameters.items():
            if kind == "out uint":
                body.append(essential(f"{parameter} = {self.leaf(scope, UINT)};"))
            if "Record" in kind:
                scope.add_record(parameter)
            else:
                scope.variables.append(("uint", parameter))
        scope.jumps, scope.depth = ("return {};",), 1
        self.budget, self.most_trips = 7, 1
        body += [*self.body(scope, 4), essential(f"return {self.integer(scope)};")]
        self.functions.append(Function(name, chosen, self.most_trips))
        signature = ", ".join(f"{kind} {parameter}" for parameter, kind in parameters.items())
        return block(f"uint {name}({signature})", body)

    def main(self) -> Statement:
        scope = self.entry_scope()
        body = [*self.prologue(), essential("dst[o + 127u] = t + 1u;")]
        if self.profile == "specialization":
            body.append(essential("dst[o + 126u] = DERIVED;"))
        if self.uses_barriers:
            body.append(essential("for (uint k = 0u; k < 4u; ++k) tile[t * 4u + k] = src[t + k];"))
        scope.converged = self.uses_barriers
        scope.jumps = () if self.uses_barriers or self.chance(0.7) else ("return;",)
        for index, name in enumerate("abc"):
            body.append(Statement(f"uint {name} = src[t + {4 * index + 8}u];"))
            scope.variables.append(("uint", name))
        self.budget = 26
        body += self.statements(scope, 9)
        return block(
            "void main()", body + self.outputs_since(scope, Scope(arrays=self.entry_scope().arrays)), essential=True
        )

    def program(self) -> Statement:
        options = {"restrict": "restrict " * self.chance(0.75), "subgroups": "" if self.uses_subgroups else "// "}
        declarations = [essential(PREAMBLE.format(**options))]
        if self.profile == "specialization":
            declarations.append(essential(SPECIALIZATION_CONSTANTS))
        functions = [self.function() for _ in range(self.random.randint(0, 1 if self.profile == "loops" else 3))]
        return sequence(*declarations, *functions, self.main())
