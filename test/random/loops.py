"""Random loops, in the shapes that each loop transformation looks for. Every one is known to end."""

from collections.abc import Callable

from counting import Counting, pick_counting
from program import Statement, block, essential, sequence
from scope import UINT, Array, Scope
from statements import Statements


class Loops(Statements):
    def counting(self, scope: Scope, plain: bool, uniform: bool = False) -> tuple[Statement, Counting]:
        """A loop header, and the declaration of the unknown that it may use."""
        name = self.name("n")
        outer = [each for each in scope.counters if each.least >= 0 and each.most < 8]
        if outer and not uniform and self.chance(0.5):
            value, uniform = f"uint({outer[-1].name})", outer[-1].uniform
        else:
            uniform = uniform or self.chance(0.4)
            source = self.random.choice(scope.uniforms) if uniform else self.plain_value(scope)
            value = self.random.choice((f"{source} & 7u", f"{source} & 7u", f"min({source}, 7u)", f"{source} % 6u"))
        counting = pick_counting(self, scope, name, plain)
        counting.unknown_is_uniform = uniform
        return Statement(f"uint {name} = {value};"), counting

    def counted(
        self, scope: Scope, counting: Counting, fill: Callable[[Scope], list[Statement]], hint: str
    ) -> Statement:
        name, inner = self.name("i"), scope.nested()
        inner.counters.append(counting.counter(name))
        inner.trips *= max(counting.trips, 1)
        inner.jumps = counting.jumps() + scope.exits()
        self.most_trips = max(self.most_trips, inner.trips)
        loop = counting.loop(name, hint, fill(inner), mirror=self.chance(0.15))
        return loop if counting.form == "for" else sequence(loop, self.output(f"uint({name})"))

    def one_loop(self, scope: Scope, fill: Callable[[Scope], list[Statement]], plain: float) -> Statement:
        unknown, counting = self.counting(scope, self.chance(plain))
        return sequence(unknown, self.counted(scope, counting, fill, self.random.choice(self.hints)))

    def loop(self, scope: Scope) -> Statement:
        """Only a compute shader may have a barrier in a loop."""
        if not (scope.converged and self.stage.name == "comp" and self.chance(0.4)):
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
        inner.jumps = ("break;", "continue;", *scope.exits())
        self.most_trips = max(self.most_trips, inner.trips)
        start, test, step = self.random.choice(
            (("-1.0", "< 1.0", "+= 0.5"), ("2.0", ">= 0.25", "*= 0.5"), ("0.0", "<= 2.0", "+= 0.25"))
        )
        header = f"{self.random.choice(self.hints)}for (float {name} = {start}; {name} {test}; {name} {step})"
        return block(header, self.body(inner, 3))

    def calling_loop(self, scope: Scope) -> Statement | None:
        """A call in the continue construct, where no kill may be inlined."""
        name, inner = self.name("i"), scope.nested()
        inner.trips *= 3
        declarations: list[Statement] = []
        if not (chosen := self.invocation(inner, declarations)):
            return None
        inner.jumps = ("break;", "continue;", *scope.exits())
        header = f"for (uint {name} = 0u; {name} < ({self.plain_value(scope)} & 3u); ++{name}, {chosen[1]})"
        return sequence(*declarations, block(header, self.body(inner, 2)))

    def array_loops(self, scope: Scope) -> Statement:
        """Neighbours with one header and a few array statements each: they fuse or split if dependences allow."""

        def fill(inner: Scope) -> list[Statement]:
            def update() -> Statement:
                target = self.random.choice([each for each in inner.arrays if each.writable])
                sources = [self.loaded(inner) for _ in range(2)]
                operand = self.random.choice((sources[1], self.plain_value(inner), self.constant()))
                return Statement(f"{self.element(inner, target)} = {sources[0]} * 3u + {operand};")

            return [update() if self.chance(0.85) else self.assign(inner) for _ in range(self.random.randint(1, 3))]

        unknown, counting = self.counting(scope, self.chance(0.8))
        hint = self.random.choice(("", "[[dont_unroll]] ", "[[dont_unroll]] "))
        return sequence(unknown, *(self.counted(scope, counting, fill, hint) for _ in range(self.random.randint(1, 3))))

    def loop_around_test(self, scope: Scope, test: Callable[[Scope], str]) -> Statement:
        def fill(inner: Scope) -> list[Statement]:
            inner.depth += 2
            body = [self.conditional(inner, test(inner), self.chance(0.4))] + [self.store(inner)] * self.chance(0.4)
            return self.random.choice((body, body[::-1]))

        return self.one_loop(scope, fill, plain=0.7)

    def peelable_loop(self, scope: Scope) -> Statement:
        def at_start(inner: Scope) -> str:
            counter = inner.counters[-1]
            return f"{counter.name} {self.random.choice(('==', '!=', '>'))} {counter.landmarks[0]}"

        return self.loop_around_test(scope, self.random.choice((self.counter_test, at_start)))

    def unswitchable(self, scope: Scope) -> Statement:
        value = self.random.choice(scope.uniforms)
        return self.loop_around_test(scope, lambda _: self.random.choice((f"({value} & 1u) == 0u", f"{value} > 2u")))

    def search(self, scope: Scope) -> Statement:
        """A loop that acts in the iteration whose counter matches a value, and then as a rule leaves."""
        wanted = self.name("w")

        def fill(inner: Scope) -> list[Statement]:
            found = inner.nested()
            actions = [self.random.choice((self.fetch, self.fetch, self.statement))(found)]
            actions += [self.leave(found, self.random.choice(("break;", "break;", *inner.jumps)))] * self.chance(0.85)
            test = f"uint({inner.counters[-1].name}) {self.random.choice(('==', '==', '==', '>=', '>'))} {wanted}"
            return [block(f"if ({test})", actions), *(self.statements(inner, 1) if self.chance(0.25) else ())]

        value = f"{self.plain_value(scope)} & {self.random.choice((1, 3, 3, 7))}u"
        return sequence(Statement(f"uint {wanted} = {value};"), self.one_loop(scope, fill, plain=0.85))

    def waterfall(self, scope: Scope) -> Statement:
        """Serves one value of the subgroup in each iteration, to the invocations that have it."""
        value, first, inner = self.name("k"), self.name("k"), scope.nested()
        inner.pinned += [value, first]
        inner.jumps = scope.exits()
        serve = block(
            f"if ({value} == {first})", [self.fetch(inner), *self.body(inner, 1), essential("break;")], essential=True
        )
        loop = block("for (;;)", [essential(f"uint {first} = subgroupBroadcastFirst({value});"), serve])
        return sequence(Statement(f"uint {value} = {self.plain_value(scope)} + t & 3u;"), loop)

    def list_walk(self, scope: Scope) -> Statement:
        name, start = self.name("c"), self.node(scope)
        scope.add("Node", name)

        def fill(inner: Scope) -> list[Statement]:
            return [*self.body(inner, 2), Statement(f"{name} = {name}.next;")]

        return sequence(Statement(f"Node {name} = {start};"), self.one_loop(scope, fill, plain=0.8))

    def reductions(self, scope: Scope) -> Statement:
        """Sums that have nothing to do with each other, so that the loop can be split between them.

        Some loops also sum so many matrices that their registers would spill."""
        names = [self.name("r") for _ in range(self.random.randint(2, 4))]
        matrices = [self.name("m") for _ in range(9 if scope.depth == 0 and self.chance(0.3) else 0)]

        def fill(inner: Scope) -> list[Statement]:
            def term() -> str:
                call = self.small_call(inner) if self.chance(0.5) else None
                return call or (self.loaded(inner) if self.chance(0.6) else self.integer(inner))

            steps = [Statement(f"{name} {self.random.choice(('+=', '^=', '*= 3u +'))} {term()};") for name in names]
            steps = [block(f"if ({self.condition(inner, 0)})", [step]) if self.chance(0.2) else step for step in steps]
            return steps + [Statement(f"{name} += float(src[{self.subscript(inner, 64)}] & 7u);") for name in matrices]

        starts = [Statement(f"uint {name} = {self.leaf(scope, UINT)};") for name in names]
        starts += [Statement(f"mat4 {name} = mat4({index}.0);") for index, name in enumerate(matrices)]
        totals = [f"uint(dot({name} * vec4(1.0), vec4(1.0)))" for name in matrices]
        return sequence(*starts, self.one_loop(scope, fill, plain=0.85), *map(self.output, names + totals))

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
        scope.arrays.append(Array(f"{name}[({{}}) % LENGTH]", (4,)))
        return Statement(f"uint {name}[LENGTH]; {fill}")
