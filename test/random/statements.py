"""Random statements without loops: declarations, stores, calls and branches."""

from collections.abc import Callable

from expressions import PREDICATES
from program import Statement, block, essential, sequence
from scope import UINT, Array, Function, Index, Scope
from values import FLOAT_TYPES, Values

# The kinds that hold no other statements.
SIMPLE = {
    "declare", "assign", "store", "fetch", "observe", "aggregate", "copy_record", "jump", "atomic", "subgroup", "shade",
    "guarded_fetch", "relink", "discard", "emit",
}  # fmt: skip

# Drivers stop a shader whose loops run for too long.
MOST_TRIPS = 100


class Statements(Values):
    """Each kind of statement is a method, which gives None where that kind cannot stand."""

    weights: dict[str, int]  # by kind
    hints: tuple[str, ...]  # for loops
    names = 0
    budget = 0  # statements that the function may still get
    most_trips = 1  # of the function so far
    next_output = 0

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def statements(self, scope: Scope, most: int) -> list[Statement]:
        return [self.statement(scope) for _ in range(self.random.randint((most + 1) // 2, most))]

    def statement(self, scope: Scope) -> Statement:
        self.budget -= 1
        has_room = self.budget > 0 and scope.depth < 4 and scope.trips * 9 <= MOST_TRIPS
        weights = self.weights if has_room else {kind: each for kind, each in self.weights.items() if kind in SIMPLE}
        while True:
            make: Callable[[Scope], Statement | None] = getattr(self, self.pick(weights))
            if statement := make(scope):
                return statement

    # Straight-line code

    def declare(self, scope: Scope) -> Statement:
        type_name = self.random.choice(self.variable_types)
        name, value = self.name("v"), self.of_type(scope, type_name)
        scope.add(type_name, name)
        return Statement(f"{self.precision(type_name)}{type_name} {name} = {value};")

    def assign(self, scope: Scope) -> Statement:
        type_name, name = self.random.choice(scope.variables)
        if type_name in ("uvec4", "vec4") and self.chance(0.5):
            lanes = "".join(self.random.sample("xyzw", self.random.randint(1, 3)))
            return Statement(f"{name}.{lanes} = {self.of_type(scope, type_name)}.{self.swizzle(len(lanes))};")
        if type_name == "mat3" and self.chance(0.5):
            return Statement(f"{name}[{self.subscript(scope, 3)}] = {self.of_type(scope, 'vec4')}.xyz;")
        operators = ("=", "+=", "*=", "-=") if type_name in FLOAT_TYPES else ("=", "=", "+=", "+=", "^=", "-=")
        operator = "=" if type_name in ("bool", "Record", "Node", "Cursor") else self.random.choice(operators)
        return Statement(f"{name} {operator} {self.of_type(scope, type_name)};")

    def fetch(self, scope: Scope) -> Statement:
        target = self.random.choice(scope.named("uint"))
        return Statement(f"{target} {self.random.choice(('=', '+='))} {self.loaded(scope)};")

    def guarded_fetch(self, scope: Scope) -> Statement:
        """Only the guard keeps the index within bounds."""
        arrays = [each for each in scope.arrays if len(each.lengths) == 1 and each.first_index == Index.ANY]
        array = self.random.choice([each for each in arrays if not each.writable])
        target, index, length = self.random.choice(scope.named("uint")), self.name("i"), array.lengths[0]
        value, element = f"{self.plain_value(scope)} % {2 * length}u", array.pattern.format(index)
        arms = (
            f"({index} < {length}u) {target} += {element};",
            f"({index} >= {length}u) {target}++; else {target} ^= {element};",
        )
        return Statement(f"uint {index} = {value}; if {self.random.choice(arms)}")

    def store(self, scope: Scope) -> Statement:
        array = self.random.choice([each for each in scope.arrays if each.writable])
        return Statement(f"{self.element(scope, array)} {self.random.choice(('=', '=', '+='))} {self.integer(scope)};")

    def output(self, value: str) -> Statement:
        """Adds to a word that nothing else overwrites."""
        self.next_output += 1
        return Statement(f"{self.stage.word(self.next_output)} += {value};")

    def float_output(self, value: str) -> Statement:
        """The value is a vec4."""
        self.next_output += 1
        return Statement(f"{self.stage.colour(self.next_output)} += {value};")

    def shade(self, scope: Scope) -> Statement:
        return self.float_output(self.float_vector(scope, 3))

    def reveal(self, type_name: str, name: str) -> Statement:
        if type_name in FLOAT_TYPES:
            return self.float_output(
                f"vec4({name} * vec3(1.0, 2.0, 4.0), 0.0)" if type_name == "mat3" else f"vec4({name})"
            )
        if type_name == "uvec4":
            return self.output(f"{name}.{self.swizzle(1)} + 3u * {name}.{self.swizzle(1)}")
        return self.output(f"{name}.key" if type_name == "Node" else f"uint({name})")

    def observe(self, scope: Scope) -> Statement:
        return self.output(f"uint({self.condition(scope, 2)})" if self.chance(0.5) else self.integer(scope, 3))

    def outputs_since(self, scope: Scope, outer: Scope) -> list[Statement]:
        """Keeps most of what a scope declared alive."""
        variables = [each for each in scope.variables[len(outer.variables) :] if each[0] not in ("Record", "Cursor")]
        outputs = [self.reveal(*variable) for variable in variables if self.chance(0.8)]
        arrays = scope.arrays[len(outer.arrays) :]
        return outputs + [self.output(self.element(scope, array)) for array in arrays if self.chance(0.8)]

    def body(self, scope: Scope, most: int) -> list[Statement]:
        outer = scope.nested()
        return [*self.statements(scope, most), *self.outputs_since(scope, outer)]

    def aggregate(self, scope: Scope) -> Statement:
        name = self.name("a")
        if self.chance(0.5):
            length, table = self.random.choice((2, 4, 5, 8, 12)), self.chance(0.4)
            cells = ", ".join(self.constant() if table else self.leaf(scope, UINT) for _ in range(length))
            is_constant = table and self.chance(0.5)
            scope.arrays.append(Array(f"{name}[{{}}]", (length,), not is_constant))
            return Statement(f"{'const ' * is_constant}uint {name}[{length}] = uint[]({cells});")
        value = self.record(scope)
        scope.add("Record", name)
        return Statement(f"Record {name} = {value};")

    def copy_record(self, scope: Scope) -> Statement | None:
        if not scope.named("Record"):
            return None
        member = self.random.choice(("", "", ".cells"))
        return Statement(f"{self.random.choice(scope.named('Record'))}{member} = {self.record(scope)}{member};")

    def table(self, scope: Scope) -> Statement:
        """A local table that a loop fills from memory. Most are plain copies, and some nearly are."""
        name, index = self.name("m"), self.name("i")
        length = self.random.choice((8, 64))
        near_misses = (f"src[{length - 1}u - {index}]", f"src[{index}] + 1u", f"src[({index} * 3u + t) & 63u]")
        sources = [f"src[{index}]"] * 2 + [*near_misses] + [f"dst[o + 32u + {index}]"] * scope.owns_memory
        clauses = self.random.choice(
            (f"0u; {index} < {length}u; ++{index}", f"{length - 1}u; {index} < 64u; --{index}")
        )
        scope.arrays.append(Array(f"{name}[{{}}]", (length,), self.chance(0.2)))
        filling = f"for (uint {index} = {clauses}) {name}[{index}] = {self.random.choice(sources)};"
        read = self.output(f"{name}[{self.subscript(scope, length)}]")
        return sequence(essential(f"uint {name}[{length}]; {filling}"), self.store(scope), read)

    def nested_array(self, scope: Scope) -> Statement:
        name = self.name("m")
        if self.chance(0.4):
            values = f"{self.record(scope)}, {self.record(scope)}"
            scope.add("Record", f"{name}[{self.random.choice(('0', '1', 't & 1u', 'p0 & 1u'))}]")
            return Statement(f"Record {name}[2] = Record[]({values});")
        rows = ", ".join(f"uint[]({', '.join(self.leaf(scope, UINT) for _ in range(8))})" for _ in range(2))
        scope.arrays.append(Array(f"{name}[{{}}][{{}}]", (2, 8)))
        return Statement(f"uint {name}[2][8] = uint[][]({rows});")

    def relink(self, scope: Scope) -> Statement:
        """Buffer references in an array, or stored in memory."""
        if scope.owns_memory and self.chance(0.5):
            return Statement(f"{self.node(scope)}.links[t] = {self.node(scope)};")
        name, nodes = self.name("l"), f"{self.node(scope)}, {self.node(scope)}"
        scope.add("Node", f"{name}[{self.random.choice(('0', '1', 't & 1u', 'p0 & 1u'))}]")
        return Statement(f"Node {name}[2] = Node[]({nodes});")

    def subgroup(self, scope: Scope) -> Statement:
        """The result tells which invocations took part, so it changes if the operation moves or merges."""
        value = self.random.choice(("1u << t", "p0", self.integer(scope, 1)))
        operation = self.random.choice(("Add", "Add", "InclusiveAdd", "ExclusiveAdd", "Xor", "Max", "BroadcastFirst"))
        votes = (f"subgroupBallot({self.condition(scope, 0)}).x", "subgroupBallot(true).x", "uint(subgroupElect())")
        result = f"subgroup{operation}({value})" if self.chance(0.7) else self.random.choice(votes)
        return Statement(f"{self.random.choice(scope.named('uint'))} += {result};")

    def invocation(self, scope: Scope, declarations: list[Statement]) -> tuple[Function, str] | None:
        """A function that may be called here, and a call of it."""
        callees = [each for each in self.functions if each.trips * scope.trips <= MOST_TRIPS]
        if not callees:
            return None
        callee = self.random.choice(callees)
        self.most_trips = max(self.most_trips, callee.trips * scope.trips)
        arguments = [self.argument(scope, each, declarations) for each in callee.parameters]
        return callee, f"{callee.name}({', '.join(arguments)})"

    def call(self, scope: Scope) -> Statement | None:
        declarations: list[Statement] = []
        if not (chosen := self.invocation(scope, declarations)):
            return None
        callee, call = chosen
        targets = scope.named(callee.result)
        if callee.result == "void" or self.chance(0.1):
            return sequence(*declarations, Statement(f"{call};"))
        if targets and self.chance(0.7):
            operator = "+=" if callee.result == "uint" else "="
            return sequence(*declarations, Statement(f"{self.random.choice(targets)} {operator} {call};"))
        scope.add(callee.result, name := self.name("v"))
        return sequence(*declarations, Statement(f"{self.precision(callee.result)}{callee.result} {name} = {call};"))

    def argument(self, scope: Scope, parameter: str, declarations: list[Statement]) -> str:
        """Declares a variable where the parameter needs one and there is none."""
        direction, _, type_name = parameter.rpartition(" ")
        if direction == "const":
            return self.uniform_value(scope)
        if not direction:
            return self.integer(scope, 1) if type_name == "uint" else self.of_type(scope, type_name)
        if not scope.named(type_name):
            name = self.name("v")
            declarations.append(Statement(f"{type_name} {name} = {self.of_type(scope, type_name)};"))
            scope.add(type_name, name)
        return self.random.choice(scope.named(type_name))

    def exchange(self, scope: Scope) -> Statement | None:
        if not scope.converged:
            return None
        target, value = self.random.choice(scope.named("uint")), self.integer(scope, 1)
        mine = self.stage.own_shared.format(self.subscript(scope, 4))
        others = self.stage.any_shared.format(self.subscript(scope, 4), self.subscript(scope, 4))
        return Statement(f"{mine} = {value}; barrier(); {target} += {others}; barrier();")

    def discard(self, scope: Scope) -> Statement:
        ways = ("demote;", "discard;", "terminateInvocation;")
        return block(f"if ({self.rare_condition(scope)})", [Statement(self.random.choice(ways))])

    def emit(self, scope: Scope) -> Statement:
        """The outputs are undefined after a vertex is emitted."""
        return Statement(f"if (emitted++ < 7u) {{ EmitVertex(); {self.stage.clear_outputs()} }}")

    def atomic(self, scope: Scope) -> Statement:
        return Statement(f"atomicAdd(total, {self.integer(scope, 1)});")

    # Branches

    def conditional(self, scope: Scope, condition: str, with_else: bool) -> Statement:
        hint = self.random.choice(("", "", "", "", "[[flatten]] ", "[[dont_flatten]] "))
        then = block(f"{hint}if ({condition})", self.body(scope.nested(), 2))
        return sequence(then, block("else", self.body(scope.nested(), 2))) if with_else else then

    def branch(self, scope: Scope) -> Statement:
        return self.conditional(scope, self.condition(scope), self.chance(0.5))

    def rare_condition(self, scope: Scope) -> str:
        return f"({self.plain_value(scope)} + t & 7u) == {self.random.randrange(8)}u"

    def pinning_branch(self, scope: Scope) -> Statement:
        """A value that differs between invocations, and is uniform in each arm."""
        name, mask = self.name("k"), self.random.choice((1, 1, 3))
        declaration = Statement(f"uint {name} = {self.plain_value(scope)} + t & {mask}u;")
        common = scope.nested()
        common.pinned.append(name)
        shared = self.loaded(common)

        def arm() -> list[Statement]:
            return [self.output(shared)] * self.chance(0.6) + self.body(common.nested(), 1)

        if mask == 1:
            return sequence(declaration, block(f"if ({name} == 0u)", arm()), block("else", arm()))
        if self.chance(0.5):
            return sequence(declaration, block(f"if ({name} == ({self.uniform_value(scope)} & 3u))", arm()))
        cases = [block(f"case {value}u:", [*arm(), essential("break;")]) for value in self.random.sample(range(4), 3)]
        return sequence(declaration, block(f"switch ({name})", cases))

    def vote(self, scope: Scope) -> Statement:
        condition = self.condition(scope, 0)
        votes = ("subgroupElect()", f"subgroupAny({condition})", f"subgroupAll({condition})")
        return self.conditional(scope, self.random.choice(votes), self.chance(0.5))

    def float_branch(self, scope: Scope) -> Statement:
        return self.conditional(scope, self.float_test(scope), self.chance(0.5))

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
                body, jump = self.body(inner, 2), self.random.choice(("break;", "break;", *inner.jumps))
                # glslang refuses a last arm that only declares constants.
                leaves = self.chance(0.75) or all(statement.text.startswith("const ") for statement in body)
                arms.append(block(label, body + [self.leave(inner, jump)] * leaves))
        return block(f"switch ({self.integer(scope, 1)} {self.random.choice(('& 3u', '& 7u', '% 5u'))})", arms)

    def leave(self, scope: Scope, jump: str) -> Statement:
        if jump == "return;" and scope.result != "void":
            return Statement(f"return {self.of_type(scope, scope.result)};")
        return Statement(jump)

    def jump(self, scope: Scope) -> Statement | None:
        """What ends an invocation is taken by few of them, or the rest of the program would go untested."""
        if not scope.jumps:
            return None
        jump = self.random.choice(scope.jumps)
        if jump in scope.exits() and (jump != "return;" or scope.result == "void"):
            condition = self.rare_condition(scope)
        else:
            condition = self.counter_test(scope) if scope.counters and self.chance(0.4) else self.condition(scope)
        return block(f"if ({condition})", [self.assign(scope)] * self.chance(0.5) + [self.leave(scope, jump)])

    def counter_test(self, scope: Scope) -> str:
        counter = scope.counters[-1]
        return f"{counter.name} {self.random.choice((*PREDICATES, '==', '=='))} {self.random.choice(counter.landmarks)}"
