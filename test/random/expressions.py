"""Random GLSL expressions of integers and booleans, whose value is defined for any input.

Shift counts are masked, divisors cannot be 0 or -1, subscripts are in bounds and as uniform as Vulkan asks, and floats
only hold small multiples of a quarter, so that they are exact in every float mode.
"""

from random import Random

from scope import INT, OTHER_WIDTHS, UINT, Array, Counter, Function, Index, Integer, Scope

EDGES = (0, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 127, 128, 255, 256, 0xFFFF, 2**30, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1)
PREDICATES = ("<", "<=", ">", ">=", "==", "!=")

# How often each form of expression is chosen.
INTEGER_FORMS = {
    "binary": 30, "shift": 9, "division": 5, "unary": 4, "choice": 6, "built-in": 6, "cancelling": 4, "cast": 5,
    "other type": 4, "call": 4,
}  # fmt: skip
CONDITION_FORMS = {"compare": 10, "bit test": 3, "joined": 3, "interval": 2, "variable": 2, "lanes": 1}


class Expressions:
    def __init__(self, random: Random, other_widths: bool, share_of_loads: float) -> None:
        self.random = random
        self.share_of_loads = share_of_loads  # among the leaves of expressions
        self.types = (UINT, UINT, INT, *(random.sample(OTHER_WIDTHS, 2) if other_widths else ()))
        self.functions: list[Function] = []  # those that have been written so far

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

    def affine_subscript(self, counters: list[Counter], length: int) -> str | None:
        """A sum of multiples of the innermost counters, if that stays in bounds."""
        random = self.random
        count = 2 if len(counters) > 1 and self.chance(0.3) else 1
        terms = [(random.choice((1, 1, 1, 1, 2, 3, -1)), counter) for counter in counters[-count:]]
        least = sum(min(scale * each.least, scale * each.most) for scale, each in terms)
        most = sum(max(scale * each.least, scale * each.most) for scale, each in terms)
        if most - least >= length:
            return None
        slack = length - (most - least)
        offset = random.randrange(min(slack, 3) if self.chance(0.75) else slack) - least
        parts = [f"uint({each.name})" + f" * {UINT.literal(scale)}" * (scale != 1) for scale, each in terms]
        return " + ".join(parts + [UINT.literal(offset)] * (offset != 0))

    def subscript(self, scope: Scope, length: int, index: Index = Index.ANY) -> str:
        """Often affine in the loop counters, so that dependence tests have something to prove."""
        if index == Index.DESCRIPTOR and self.chance(0.3):
            return f"nonuniformEXT({self.subscript(scope, length)})"
        counters = [each for each in scope.counters if each.uniform or index == Index.ANY]
        if counters and self.chance(0.8) and (affine := self.affine_subscript(counters, length)):
            return affine
        if self.chance(0.55 if index == Index.ANY else 0.15):
            return f"{self.random.randrange(min(length, 4) if self.chance(0.7) else length)}u"
        value = self.plain_value(scope) if index == Index.ANY else self.uniform_value(scope)
        return f"({value} & {length - 1}u)" if length & (length - 1) == 0 else f"({value} % {length}u)"

    def element(self, scope: Scope, array: Array) -> str:
        subscripts = (
            self.subscript(scope, length, Index.ANY if dimension else array.first_index)
            for dimension, length in enumerate(array.lengths)
        )
        return array.pattern.format(*subscripts)

    def uniform_value(self, scope: Scope) -> str:
        """It is the same for all the invocations that get here together."""
        local = scope.pinned + [f"uint({counter.name})" for counter in scope.counters if counter.uniform]
        return self.random.choice(local if local and self.chance(0.8) else scope.uniforms)

    def plain_value(self, scope: Scope) -> str:
        counters = [f"uint({counter.name})" for counter in scope.counters]
        return self.random.choice(scope.named("uint") + scope.values + scope.pinned + scope.uniforms + counters * 2)

    def loaded(self, scope: Scope) -> str:
        return self.element(scope, self.random.choice(scope.arrays))

    def small_call(self, scope: Scope) -> str | None:
        """A call of a function that takes and gives only values of type uint, and has no loop."""
        callees = [each for each in self.functions if each.is_small]
        if not callees:
            return None
        callee = self.random.choice(callees)
        varying = [f"src[uint({counter.name}) & 63u]" for counter in scope.counters[-1:]]
        arguments = [self.random.choice((self.leaf(scope, UINT), *varying)) for _ in callee.parameters]
        return f"{callee.name}({', '.join(arguments)})"

    def leaf(self, scope: Scope, kind: Integer) -> str:
        roll = self.random.random()
        if roll < 0.15:
            return self.constant(kind)
        if roll < 0.5 and scope.named(kind.name):
            return self.random.choice(scope.named(kind.name))
        value = self.loaded(scope) if roll > 1 - self.share_of_loads else self.plain_value(scope)
        return value if kind == UINT else f"{kind.name}({value})"

    def integer(self, scope: Scope, depth: int = 2, kind: Integer = UINT) -> str:
        if depth <= 0 or self.chance(0.15):
            return self.leaf(scope, kind)
        random, literal, form = self.random, kind.literal, self.pick(INTEGER_FORMS)
        if form == "call" and (call := self.small_call(scope)):
            return f"{kind.name}({call})"
        if form == "cast":
            return f"{kind.name}({self.integer(scope, depth - 1, random.choice(self.types))})"
        if form == "other type":
            return f"{kind.name}({self.through_other_type(scope, depth - 1)})"
        a = self.integer(scope, depth - 1, kind)
        if self.chance(0.45):
            b = self.constant(kind)
        else:
            b = a if self.chance(0.1) else self.integer(scope, depth - 1, kind)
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
        a, b = (b, a) if self.chance(0.3) else (a, b)
        return f"({a} {random.choice('++--**&|^')} {b})"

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
        return f"int({self.exact_float(scope, 2)} * 16.0)"

    def exact_float(self, scope: Scope, depth: int) -> str:
        """At depth 2 it has at most 12 bits before the point and 8 after it."""
        if depth == 0:
            constant = self.random.choice(("0.0", "1.0", "(-1.0)", "2.0", "0.5", "0.25", "3.0"))
            return constant if self.chance(0.35) else f"float({self.plain_value(scope)} & 7u)"
        a, b = self.exact_float(scope, depth - 1), self.exact_float(scope, self.random.randrange(depth))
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
