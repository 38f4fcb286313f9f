"""Random loop headers. Each is simulated for every value of its unknown, which proves that it ends and gives the range
of its counter."""

import operator
from dataclasses import dataclass

from expressions import Expressions
from program import Statement, block, essential, sequence
from scope import INT, UINT, Counter, Integer, Scope

TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne, "==": operator.eq}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "!=", "==": "=="}
STEPS = {"+=": operator.add, "-=": operator.sub, "*=": operator.mul, "<<=": operator.lshift, ">>=": operator.rshift}
FORMS = ("for", "for", "for", "for", "while", "do", "break at top", "break at bottom")
HINTS = ("", "", "[[dont_unroll]] ", "[[unroll]] ", "[[partial_count(2)]] ")


@dataclass
class Counting:
    """The counter starts at `start`, and the loop goes on while it passes `test` against `bound`. An unknown is added
    to the start, the bound or both, as `symbolic` says."""

    type: Integer
    form: str
    start: int
    test: str
    bound: int
    step: str
    stride: int
    symbolic: tuple[bool, bool]
    unknown: str = ""
    unknown_is_uniform: bool = False
    trips: int = 0
    least: int = 0
    most: int = 0

    def tests_at_bottom(self) -> bool:
        return self.form in ("do", "break at bottom")

    def values(self, unknown: int, limit: int) -> list[int]:
        """What the body sees, up to one value more than `limit`."""
        value = self.type.wrap(self.start + unknown * self.symbolic[0])
        bound = self.type.wrap(self.bound + unknown * self.symbolic[1])
        seen: list[int] = []
        while len(seen) <= limit and (TESTS[self.test](value, bound) or (self.tests_at_bottom() and not seen)):
            seen.append(value)
            value = self.type.wrap(STEPS[self.step](value, self.stride))
        return seen

    def term(self, constant: int, is_symbolic: bool) -> str:
        if not is_symbolic:
            return self.type.literal(constant)
        unknown = self.unknown if self.type == UINT else f"{self.type.name}({self.unknown})"
        return f"({unknown} + {self.type.literal(constant)})" if constant else unknown

    def counter(self, name: str) -> Counter:
        near = [self.term(self.start + trip * self.stride, self.symbolic[0]) for trip in (0, 0, 0, 1, 2)]
        near += [self.term(self.bound - trip * self.stride, self.symbolic[1]) for trip in (0, 1, 1)]
        return Counter(
            name, self.type, self.least, self.most, tuple(near), self.unknown_is_uniform or not self.symbolic[0]
        )

    def loop(self, name: str, hint: str, body: list[Statement], mirror: bool = False) -> Statement:
        """The counter is declared before a loop that is not a `for`, and can be read after it."""
        bound = self.term(self.bound, self.symbolic[1])
        start = f"{self.type.name} {name} = {self.term(self.start, self.symbolic[0])};"
        test = f"{bound} {MIRRORED[self.test]} {name}" if mirror else f"{name} {self.test} {bound}"
        step = f"{name} {self.step} {self.type.literal(self.stride)}"
        advance, leave = essential(f"{step};"), essential(f"if (!({test})) break;")
        if self.form == "for":
            return block(f"{hint}for ({start} {test}; {step})", body)
        if self.form == "while":
            loop = block(f"{hint}while ({test})", [*body, advance])
        elif self.form == "do":
            loop = Statement(f"{hint}do {{", [*body, advance], f"}} while ({test});")
        elif self.form == "break at top":
            loop = block(f"{hint}for (;; {step})", [leave, *body])
        else:
            loop = block(f"{hint}while (true)", [*body, advance, leave])
        return sequence(essential(start), loop)

    def jumps(self) -> tuple[str, ...]:
        """A `continue` must not skip the step."""
        return ("break;", "continue;") if self.form in ("for", "break at top") else ("break;",)


def any_counting(expressions: Expressions, symbolic: tuple[bool, bool]) -> Counting:
    random = expressions.random
    kind = random.choice(expressions.types)
    half = 1 << (kind.width - 1)
    base = random.choice((0, 0, 0, half, -half - 3))
    step = random.choices(list(STEPS), (8, 5, 1, 1, 1))[0]
    stride = random.choice((1, 1, 1, 2, 3, 5, -1, -2, half // 2, half // 2 + 1) if step[0] in "+-" else (1, 2, 3))
    start, bound = (base + random.randint(-4, 12) if step[0] in "+-" else expressions.number() for _ in range(2))
    test = random.choices(list(TESTS), (4, 4, 4, 4, 4, 1))[0]
    return Counting(kind, random.choice(FORMS), start, test, bound, step, stride, symbolic)


def plain_counting(expressions: Expressions, symbolic: bool) -> Counting:
    """The loop that people write."""
    random = expressions.random
    bound = 0 if symbolic else random.randint(2, 9)
    return Counting(
        random.choice((UINT, INT)), "for", random.choice((0, 0, 0, 1)), "<", bound, "+=", 1, (False, symbolic)
    )


def pick_counting(expressions: Expressions, scope: Scope, unknown: str, plain: bool) -> Counting:
    """`unknown` is below 8."""
    limit = 20 if scope.trips == 1 else 9
    while True:
        symbolic = expressions.random.choice(
            ((False, False), (False, False), (False, True), (True, False), (True, True))
        )
        counting = plain_counting(expressions, any(symbolic)) if plain else any_counting(expressions, symbolic)
        runs = [counting.values(value, limit) for value in range(8 if any(symbolic) else 1)]
        counting.trips = max(map(len, runs))
        if counting.trips <= limit and (counting.trips > 1 or expressions.chance(0.03)):
            values = [value for run in runs for value in run] or [0]
            counting.least, counting.most, counting.unknown = min(values), max(values), unknown
            return counting
