"""What compute kernels are made of: index arithmetic, loops over memory, and sums of products."""

from loops import Loops
from program import Statement, block, essential, sequence
from scope import Scope


class Kernels(Loops):
    def divisor(self, scope: Scope) -> str:
        """Never 0. Mostly uniform, and mostly small."""
        value = self.random.choice(scope.uniforms) if self.chance(0.8) else self.plain_value(scope)
        small = (f"(({value}) & 7u) + 1u", f"(({value}) & 1023u) + 1u")
        return self.random.choice((*small, *small, f"max({value}, 1u)", f"({value}) | 0x80000000u", f"({value}) | 1u"))

    def coordinates(self, scope: Scope) -> Statement:
        """An index is taken apart by several divisors. Their products may wrap, and signed values may be negative."""
        x, a, b = self.name("x"), self.name("d"), self.name("d")
        kind, masks = ("int", (" & 0xffffffu", " >> 1", "")) if self.chance(0.4) else ("uint", ("",))
        mask = self.random.choice(masks)
        limit = " & 0x7fffffffu | 1u" if kind == "int" else ""
        values = f"{x} = {kind}(({self.integer(scope, 1)}){mask})"
        values += "".join(f", {name} = {kind}(({self.divisor(scope)}){limit})" for name in (a, b))
        parts = [f"{x} / {a}", f"{x} / {a} / {b}", f"{x} - {x} / {a} * {a}", f"{x} / 7"]
        parts += [f"{x} % {a}", f"{x} / {a} % {b}"] * (kind == "uint" or bool(mask))
        parts += [f"({a} * {b} == 0u ? 0u : {x} {sign} ({a} * {b}))" for sign in "/%"] * (kind == "uint")
        chosen = [part for part in parts if self.chance(0.7)]
        if self.chance(0.3):
            self.random.shuffle(chosen)
        return sequence(essential(f"{kind} {values};"), *(self.output(f"uint({part})") for part in chosen))

    def trip_count(self, scope: Scope) -> str:
        value = self.random.choice(scope.uniforms) if self.chance(0.7) else self.plain_value(scope)
        return self.random.choice((f"({value}) & 15u", f"({value}) % 11u", f"(({value}) & 3u) * 4u", f"({value}) & 6u"))

    def dividing_loop(self, scope: Scope) -> Statement:
        """The dividend counts from anywhere, so it may wrap or be negative."""
        i, n, w, start, total = (self.name(each) for each in ("i", "n", "d", "x", "sum"))
        origin = self.random.choice(
            ("0u", "t", f"({self.plain_value(scope)}) & 1023u", self.plain_value(scope), "0u - 5u")
        )
        step = self.random.choice(("1u", "1u", "3u", "64u", "(p0 & 255u)", "p1"))
        header, value = f"uint {i} = 0u; {i} < {n}; ++{i}", f"({start} + {i} * {step})"
        if self.chance(0.4):
            header, value = f"uint {i} = {start}; {i} < {start} + {n}; ++{i}", i
        signed = f"uint(int({value}) / int({w} & 0xffffu | 1u))"
        terms = self.random.sample((f"{value} / {w}", f"{value} % {w}", signed), self.random.randint(1, 2))
        return sequence(
            essential(
                f"uint {n} = {self.trip_count(scope)}, {w} = {self.divisor(scope)}, {start} = {origin}, {total} = 0u;"
            ),
            block(f"for ({header})", [Statement(f"{total} = {total} * 3u + {term};") for term in terms]),
            self.output(total),
        )

    def loop_nest(self, scope: Scope) -> Statement:
        """A product of a matrix and a vector. In some, one row needs the one before, or overwrites what is read."""
        j, k, m, n, total, carried = (self.name(each) for each in ("i", "i", "n", "n", "sum", "sum"))
        memory = "dst[o + 32u + ({} & 63u)]" if scope.owns_memory and self.chance(0.3) else "src[{} & 63u]"
        start = self.random.choice(("0u", "0u", j, carried))
        limit = self.random.choice((n, n, n, f"{n} + {j}"))
        term = f"{memory.format(f'({k} + t)')} * src[({j} * 8u + {k}) & 63u]"
        results = [Statement(f"{carried} = {carried} * 5u + {total};")]
        if scope.owns_memory and self.chance(0.6):
            results.append(Statement(f"dst[o + {self.random.choice(('', '32u + '))}{j}] = {total};"))
        inner = block(f"for (uint {k} = 0u; {k} < {limit}; ++{k})", [Statement(f"{total} += {term};")])
        return sequence(
            essential(f"uint {m} = {self.trip_count(scope)}, {n} = {self.trip_count(scope)}, {carried} = 1u;"),
            block(f"for (uint {j} = 0u; {j} < {m}; ++{j})", [essential(f"uint {total} = {start};"), inner, *results]),
            self.output(carried),
        )

    def products(self, scope: Scope) -> Statement:
        """Chains of matrices, and sums of products."""
        u, v = self.name("v"), self.name("v")
        chains = (
            "transform * other * {u}", "{u} * (transform * other)", "other * transform * other * {v} + {u}",
            "{u} + transform * {v} + other * {u}", "{u} + ({u} * {v} + {v} * {u}.x)", "{v} + ({u}.x + dot({u}, {v}))",
            "vec4(frames[0] * frames[1] * {u}.xyz, {v}.x)", "vec4(mat4x2(other) * transform * {v}, {u}.xy)",
        )  # fmt: skip
        values = f"vec4 {u} = {self.float_vector(scope, 1)}, {v} = {self.float_vector(scope, 1)};"
        chosen = self.random.sample(chains, 2)
        return sequence(essential(values), *(self.float_output(chain.format(u=u, v=v)) for chain in chosen))
