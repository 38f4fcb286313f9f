"""Seeded random fragment shaders that keep to GLSL ES 1.00 and to the loops of its appendix A.

They are full of what tempts an optimizer out of that language: range tests, sums with closed forms, divisions by powers
of two, spelled-out minima, early exits, and small arrays and structs. Their floats stay small multiples of a quarter,
so that every driver computes them exactly.
"""

from collections.abc import Callable
from random import Random

PREAMBLE = """#version 310 es
precision highp float;
precision highp int;
layout(binding = 0) uniform Settings { ivec4 n; vec4 v; ivec4 table[16]; } settings;
layout(location = 0) out vec4 color;
struct Pair { int key; vec2 value; };
"""
LOCALS = """int a = p, b = q, c = 0; float x = float(q), y = 1.0; bool flag = false;
vec4 v = vec4(0.0); Pair pair = Pair(p, vec2(0.5)); int list[3]; list[0] = 1; list[1] = q; list[2] = p;
"""
SUMMARY = "a + 3 * b - c + int(x + y + v.x - v.y + v.z + v.w + pair.value.x) + (flag ? 7 : 0) + pair.key + list[1]"
TABLE_SIZE, LIST_SIZE, MAX_DEPTH, HELPERS = 16, 3, 3, 2


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.counters: list[tuple[str, int]] = []  # each with the greatest value that it takes
        self.helpers = 0
        self.loops = 0

    def one_of(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def pick(self, words: str) -> str:
        return self.random.choice(words.split())

    def number(self) -> int:
        return self.random.choice((0, 1, 1, 2, 3, 4, 5, 8, 10))

    def index(self, size: int) -> str:
        fitting = [name for name, greatest in self.counters if greatest < size]
        return self.random.choice([*fitting, *fitting, str(self.random.randrange(size))])

    def simple_int(self) -> str:
        return self.one_of(
            lambda: self.pick("a b c p q pair.key"),
            lambda: self.random.choice([name for name, _ in self.counters] or ["p"]),
            lambda: f"settings.table[{self.index(TABLE_SIZE)}].{self.pick('x y')}",
            lambda: self.random.choice((f"list[{self.index(LIST_SIZE)}]", str(self.number()))),
        )

    def integer(self) -> str:
        left, right = self.simple_int(), self.simple_int()
        return self.one_of(
            lambda: left,
            lambda: f"({left} {self.pick('+ - *')} {right})",
            lambda: f"({left} {self.pick('+ - *')} {self.number()})",
            lambda: f"({left} / {self.pick('2 3 4')})",
            lambda: f"({left} {self.pick('< > <=')} {right} ? {left} : {right})",
            lambda: f"({left} < 0 ? -{left} : {left})",
        )

    def real(self) -> str:
        name, number = self.pick("x y v.x pair.value.y"), f"{self.number()}.25"
        return self.one_of(
            lambda: number,
            lambda: f"({name} {self.pick('< >')} {number} ? {name} : {number})",
            lambda: f"clamp(float({self.integer()}), -8.0, 8.0)",
        )

    def condition(self) -> str:
        value, low = self.simple_int(), self.number()
        return self.one_of(
            lambda: f"{self.integer()} {self.pick('< <= > >= == !=')} {self.simple_int()}",
            lambda: f"{self.integer()} {self.pick('< > ==')} {low}",
            lambda: f"{value} >= {low} && {value} <= {low + self.number()}",
            lambda: f"{value} < {low} || {value} > {low + self.number()}",
            lambda: f"{value} >= 0 && {value} < {self.simple_int()}",
            lambda: f"{value} == {low} || {value} == {low + 1}",
            lambda: self.random.choice(("flag", f"!(x < {self.real()})")),
        )

    def assignment(self) -> str:
        call = f"helper{self.random.randrange(self.helpers)}({self.integer()}, b)" if self.helpers else "q"
        return self.one_of(
            lambda: f"{self.pick('a b c')} {self.pick('= += += -=')} {self.integer()};",
            lambda: f"{self.pick('a b c')} += {self.simple_int()};",
            lambda: f"{self.pick('x y v.x v.z pair.value.x')} {self.pick('= +=')} clamp({self.real()}, -9.0, 9.0);",
            lambda: f"v += vec4({self.integer()} > 2, 1.0, 0.5, 0.0);",
            lambda: f"list[{self.index(LIST_SIZE)}] = {self.integer()};",
            lambda: self.random.choice((f"flag = {self.condition()};", f"pair = Pair({self.integer()}, v.xy);")),
            lambda: self.random.choice((f"c += {call};", "{ int t = a; a = b; b = t; }", "c++;")),
        )

    def jump(self) -> str:
        jumps = ["break;", "break;", "continue;"] if self.counters else []
        jump = self.random.choice([*jumps, f"return {self.integer()};"])
        return f"if ({self.condition()}) {{ {self.random.choice(('', self.assignment()))} {jump} }}"

    def loop(self, depth: int) -> str:
        self.loops += 1
        name, first, last = f"i{self.loops}", self.random.choice((0, 0, 1)), self.random.choice((2, 7, 11, 15))
        clauses = self.random.choice(
            (
                f"int {name} = {first}; {name} < {last + 1}; {name}++",
                f"int {name} = {first}; {name} <= {last}; {name} += {self.pick('1 2 3')}",
                f"int {name} = {last}; {name} >= {first}; {name}--",
                f"int {name} = {first}; {name} != {last + 1}; ++{name}",
                f"float {name} = 0.0; {name} < {last}.0; {name} += 1.5",
            )
        )
        self.counters.append((f"int({name})", TABLE_SIZE) if clauses.startswith("float") else (name, last))
        body = self.block(depth + 1)
        self.counters.pop()
        return f"for ({clauses}) {body}"

    def branch(self, depth: int) -> str:
        otherwise = f" else {self.block(depth + 1)}" if self.random.random() < 0.4 else ""
        return f"if ({self.condition()}) {self.block(depth + 1)}{otherwise}"

    def block(self, depth: int) -> str:
        nested = [lambda: self.loop(depth)] * (2 - len(self.counters)) + [lambda: self.branch(depth)]
        makers = [*[self.assignment] * 3, self.jump, *(nested if depth < MAX_DEPTH else [])]
        return "{\n" + "\n".join(self.one_of(*makers) for _ in range(self.random.randint(1, 3))) + "\n}"

    def helper(self) -> str:
        body = f"{LOCALS}{self.block(1)}\n{self.loop(0)}\nreturn {SUMMARY};"
        self.helpers += 1
        return f"int helper{self.helpers - 1}(int p, int q) {{\n{body}\n}}\n"


def generate(seed: int) -> str:
    writer = Writer(seed)
    helpers = "".join(writer.helper() for _ in range(writer.random.randint(1, HELPERS)))
    call = f"helper{writer.helpers - 1}(settings.n.x, settings.n.y)"
    return f"{PREAMBLE}{helpers}void main() {{ color = vec4({call}); }}\n"
