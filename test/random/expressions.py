"""Random GLSL expressions whose value is defined for any input.

Shift counts are masked, divisors cannot be 0 or -1, subscripts are in bounds, and floats only hold small multiples of
a quarter, so that they are exact in every float mode.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

EDGES = (0, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 127, 128, 255, 256, 0xFFFF, 2**30, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1)
PREDICATES = ("<", "<=", ">", ">=", "==", "!=")

# How often each form of expression is chosen.
INTEGER_FORMS = {
    "binary": 30, "shift": 9, "division": 5, "unary": 4, "choice": 6, "built-in": 6, "cancelling": 4, "cast": 5,
    "other type": 4,
}  # fmt: skip
CONDITION_FORMS = {"compare": 10, "bit test": 3, "joined": 3, "interval": 2, "variable": 2, "lanes": 1}


@dataclass(frozen=True)
class Integer:
    name: str
    width: int
    signed: bool

    def wrap(self, value: int) -> int:
        half = 1 << (self.width - 1) if self.signed else 0
        return (value + half) % (1 << self.width) - half

    def literal(self, value: int) -> str:
        value = self.wrap(value)
        if self.name == "uint":
            return f"{value}u" if value < 1 << 16 else f"{value:#x}u"
        if self.name == "int" and abs(value) < 1 << 30:
            return str(value) if value >= 0 else f"({value})"
        return f"{self.name}({value % (1 << self.width):#x}{'ul' if self.width == 64 else 'u'})"


UINT = Integer("uint", 32, False)
INT = Integer("int", 32, True)
OTHER_WIDTHS = tuple(Integer(f"{u}int{width}_t", width, not u) for width in (8, 16, 64) for u in ("", "u"))


@dataclass(frozen=True)
class Array:
    """`pattern` takes a subscript below `length`, after one below `rows` if it has two dimensions."""

    pattern: str
    length: int
    writable: bool = True
    rows: int = 0


@dataclass(frozen=True)
class Counter:
    """A loop counter, with its range. Its landmarks are expressions for values near its first and its last."""

    name: str
    type: Integer
    least: int
    most: int
    landmarks: tuple[str, ...]


@dataclass
class Scope:
    variables: list[tuple[str, str]] = field(default_factory=list)  # type and name; these may be assigned
    values: list[str] = field(default_factory=list)  # of type uint; these may not
    uniforms: list[str] = field(default_factory=list)  # values that all invocations share
    arrays: list[Array] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    records: list[str] = field(default_factory=list)
    jumps: tuple[str, ...] = ()  # the statements that may leave here
    trips: int = 1  # how often this place may run in one call
    depth: int = 0
    converged: bool = False  # all invocations get here together, so a barrier may stand here

    def nested(self) -> "Scope":
        scope = deepcopy(self)
        scope.depth += 1
        scope.converged = False
        return scope

    def add_record(self, name: str) -> None:
        self.records.append(name)
        self.variables += [("uint", f"{name}.key"), ("uvec4", f"{name}.lanes")]
        self.arrays += [Array(f"{name}.cells[{{}}]", 4), Array(f"{name}.lanes[{{}}]", 4)]

    def named(self, type_name: str) -> list[str]:
        return [name for each, name in self.variables if each == type_name]


class Expressions:
    def __init__(self, random: Random, other_widths: bool) -> None:
        self.random = random
        self.types = (UINT, UINT, INT, *(random.sample(OTHER_WIDTHS, 2) if other_widths else ()))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, weights: dict[str, int]) -> str:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def number(self) -> int:
        random = self.random
        kinds = (random.randrange(10), random.choice(EDGES), 1 << random.randrange(32), -random.randrange(10))
        return random.choices((*kinds, random.getrandbits(32)), (5, 3, 2, 1, 1))[0]

    def constant(self, kind: Integer = UINT) -> str:
        return kind.literal(self.number() << (32 if kind.width == 64 and self.chance(0.3) else 0))

    def subscript(self, scope: Scope, length: int) -> str:
        """Affine in the loop counters where that stays in bounds, so that dependence tests have something to prove."""
        random = self.random
        if scope.counters and self.chance(0.8):
            count = 2 if len(scope.counters) > 1 and self.chance(0.3) else 1
            terms = [(random.choice((1, 1, 1, 1, 2, 3, -1)), counter) for counter in scope.counters[-count:]]
            least = sum(min(scale * each.least, scale * each.most) for scale, each in terms)
            most = sum(max(scale * each.least, scale * each.most) for scale, each in terms)
            if most - least < length:
                slack = length - (most - least)
                offset = random.randrange(min(slack, 3) if self.chance(0.75) else slack) - least
                parts = [f"uint({each.name})" + f" * {UINT.literal(scale)}" * (scale != 1) for scale, each in terms]
                return " + ".join(parts + [UINT.literal(offset)] * (offset != 0))
        if self.chance(0.55):
            return f"{random.randrange(min(length, 4) if self.chance(0.7) else length)}u"
        value = self.plain_value(scope)
        return f"({value} & {length - 1}u)" if length & (length - 1) == 0 else f"({value} % {length}u)"

    def element(self, scope: Scope, array: Array) -> str:
        return array.pattern.format(*(self.subscript(scope, size) for size in (array.rows, array.length) if size))

    def plain_value(self, scope: Scope) -> str:
        counters = [f"uint({counter.name})" for counter in scope.counters]
        return self.random.choice(scope.named("uint") + scope.values + scope.uniforms + counters * 2)

    def leaf(self, scope: Scope, kind: Integer) -> str:
        roll = self.random.random()
        if roll < 0.15:
            return self.constant(kind)
        if roll < 0.5 and scope.named(kind.name):
            return self.random.choice(scope.named(kind.name))
        value = self.element(scope, self.random.choice(scope.arrays)) if roll > 0.8 else self.plain_value(scope)
        return value if kind == UINT else f"{kind.name}({value})"

    def integer(self, scope: Scope, depth: int = 2, kind: Integer = UINT) -> str:
        if depth <= 0 or self.chance(0.15):
            return self.leaf(scope, kind)
        random, literal = self.random, kind.literal
        a = self.integer(scope, depth - 1, kind)
        if self.chance(0.45):
            b = self.constant(kind)
        else:
            b = a if self.chance(0.1) else self.integer(scope, depth - 1, kind)
        form = self.pick(INTEGER_FORMS)
        if form == "binary":
            a, b = (b, a) if self.chance(0.3) else (a, b)
            return f"({a} {random.choice('++--**&|^')} {b})"
        if form == "shift":
            count = literal(random.randrange(kind.width)) if self.chance(0.6) else f"({b} & {literal(kind.width - 1)})"
            return f"({self.constant(kind) if self.chance(0.2) else a} {random.choice(('<<', '>>'))} {count})"
        if form == "division":
            fixed = literal(random.choice((1, 2, 3, 4, 7, 8, 10, 16, 64, *((-2, -8) if kind.signed else ()))))
            divisor = fixed if self.chance(0.7) else f"(({b} & {literal(15)}) + {literal(1)})"
            return f"({a} {'/' if kind.signed else random.choice('/%')} {divisor})"
        if form == "unary":
            return f"({random.choice('-~')}{a})"
        if form == "choice":
            return f"({self.condition(scope, depth - 1)} ? {a} : {b})"
        if form == "built-in":
            return self.built_in_call(kind, a, b)
        if form == "cancelling":
            first, second = random.choice((("+", "-"), ("-", "+"), ("^", "^"), ("&", "|"), ("*", "+")))
            return f"(({a} {first} {b}) {second} {random.choice((a, b, self.constant(kind)))})"
        if form == "cast":
            return f"{kind.name}({self.integer(scope, depth - 1, random.choice(self.types))})"
        return f"{kind.name}({self.through_other_type(scope, depth - 1)})"

    def built_in_call(self, kind: Integer, a: str, b: str) -> str:
        low, high = (kind.literal(bound) for bound in sorted(kind.wrap(self.number()) for _ in range(2)))
        calls = [f"min({a}, {b})", f"max({a}, {b})", f"clamp({a}, {low}, {high})"]
        if kind.width == 32:
            offset = self.random.randrange(31)
            span = f"{offset}, {self.random.randint(1, 31 - offset)}"
            calls += [f"bitfieldExtract({a}, {span})", f"bitfieldInsert({a}, {b}, {span})"]
            calls.append(f"{kind.name}({self.random.choice(('bitCount', 'findLSB', 'findMSB'))}({a}))")
        if kind == INT:
            calls += [f"abs({a} >> 1)", f"sign({a})"]
        return self.random.choice(calls)

    def through_other_type(self, scope: Scope, depth: int) -> str:
        roll = self.random.random()
        if roll < 0.2:
            return self.condition(scope, depth)
        if roll < 0.6:
            return f"{self.vector(scope, depth + 1)}.{self.random.choice('xyzw')}"
        return f"int({self.real(scope, 2)} * 16.0)"

    def real(self, scope: Scope, depth: int) -> str:
        """At depth 2 it has at most 12 bits before the point and 8 after it."""
        if depth == 0:
            constant = self.random.choice(("0.0", "1.0", "(-1.0)", "2.0", "0.5", "0.25", "3.0"))
            return constant if self.chance(0.35) else f"float({self.plain_value(scope)} & 7u)"
        a, b = self.real(scope, depth - 1), self.real(scope, self.random.randrange(depth))
        forms = [f"({a} {operator} {b})" for operator in "+-*"]
        forms += [f"(-{a})", f"abs({a})", f"floor({a})", f"min({a}, {b})", f"max({a}, {b})", f"({a} < {b} ? {a} : {b})"]
        forms += [f"dot(vec2({a}, 1.0), vec2(2.0, {b}))", f"(vec3({a}) * vec3({b}, 1.0, {b})).z"]
        forms.append(f"(mat2({a}, 1.0, 0.0, {b}) * vec2(2.0, {b})).y")
        return self.random.choice(forms)

    def swizzle(self, count: int) -> str:
        return "".join(self.random.choices("xyzw", k=count))

    def vector(self, scope: Scope, depth: int = 2) -> str:
        """A uvec4."""
        random = self.random
        if depth <= 0 or self.chance(0.2):
            if scope.named("uvec4") and self.chance(0.6):
                return random.choice(scope.named("uvec4"))
            return f"uvec4({', '.join(self.leaf(scope, UINT) for _ in range(random.choice((1, 4))))})"
        a, b = self.vector(scope, depth - 1), self.vector(scope, depth - 1)
        constant = f"uvec4({', '.join(self.constant() for _ in range(random.choice((1, 4))))})"
        comparison = random.choice(("lessThan", "equal", "notEqual", "greaterThanEqual"))
        scalar = self.leaf(scope, UINT)
        forms = [f"({a} {random.choice('+-*&|^')} {other})" for other in (b, b, constant, scalar)]
        forms += [f"{a}.{self.swizzle(4)}", f"uvec4({a}.{self.swizzle(2)}, {scalar}, {b}.{self.swizzle(1)})"]
        forms += [f"({a} {random.choice(('<<', '>>'))} ({constant} & 31u))", f"min({a}, {b})"]
        forms += [f"({a} {random.choice('/%')} uvec4({random.choice(('4u', '2u, 8u, 1u, 16u', '3u, 4u, 5u, 6u'))}))"]
        forms += [f"mix({a}, {b}, {comparison}({a}, {constant}))", f"uvec4(ivec4({a}) >> 3)"]
        forms += [f"uvec4(vec4({a} & 63u) * float({scalar} & 7u))", f"({self.condition(scope, 0)} ? {a} : {b})"]
        return random.choice(forms)

    def condition(self, scope: Scope, depth: int = 1) -> str:
        random = self.random
        kind = random.choice(self.types)
        a = self.integer(scope, depth, kind)
        possible = {"joined": depth > 0, "variable": bool(scope.named("bool"))}
        form = self.pick({name: weight for name, weight in CONDITION_FORMS.items() if possible.get(name, True)})
        if form == "compare":
            b = self.constant(kind) if self.chance(0.55) else self.integer(scope, depth, kind)
            return f"({a} {random.choice(PREDICATES)} {b})"
        if form == "bit test":
            mask = kind.literal(random.choice((1, 2, 3, 4)))
            return f"(({a} & {mask}) {random.choice(('==', '!='))} {kind.literal(0)})"
        if form == "joined":
            left = self.condition(scope, depth - 1)
            joined = f"({left} {random.choice(('&&', '||', '!='))} {self.condition(scope, 0)})"
            return f"(!{joined})" if self.chance(0.3) else joined
        if form == "interval":
            first, second = (f"{a} {random.choice(PREDICATES)} {self.constant(kind)}" for _ in range(2))
            return f"({first} {random.choice(('&&', '||'))} {second})"
        if form == "variable":
            return random.choice(scope.named("bool"))
        return f"{random.choice(('any', 'all'))}(lessThan({self.vector(scope, 0)}, {self.vector(scope, 0)}))"

    def of_type(self, scope: Scope, type_name: str) -> str:
        if type_name == "bool":
            return self.condition(scope)
        if type_name == "uvec4":
            return self.vector(scope)
        kind = next(each for each in self.types if each.name == type_name)
        return self.integer(scope, self.random.randint(1, 3), kind)
