"""Random GLSL expressions of floats, matrices, structs and buffer references.

A float may be inexact or undefined, so it flows only to outputs of its own. Branches test floats that come straight
from the inputs.
"""

from expressions import Expressions
from scope import UINT, Scope
from stages import Stage

FLOAT_TYPES = ("float", "vec4", "mat3")
FLOAT_CONSTANTS = ("0.0", "1.0", "1.0", "(-1.0)", "2.0", "0.5", "0.25", "3.0", "0.1", "(-0.0)", "7.5", "1000.0")

# Each works on floats and on vectors of them. {a}, {b} and {c} have that type, and {k} is a constant.
FLOAT_FORMS = (
    *("({a} + {b})", "({a} - {b})", "({a} * {b})", "({a} * {k})") * 3,
    "({a} + {k})", "({k} - {a})", "({a} * {b} + {c})", "(-{a})", "({a} / (abs({b}) + 1.0))",
    "({a} / 4.0)", "({a} / 3.0)",
    "({a} * {k} * 2.0)", "({a} * {b} + {a} * {c})", "({a} - {a})", "abs({a})", "min({a}, {b})", "max({a}, {k})",
    "clamp({a}, 0.0, 1.0)", "min(max({a}, 0.0), 1.0)", "mix({a}, {b}, {k})", "mix({a}, {b}, {c})", "fma({a}, {b}, {c})",
    "floor({a})", "fract({a})", "step({a}, {b})", "sqrt(abs({a}))", "inversesqrt({a} * {a} + 1.0)",
    "(1.0 / sqrt(abs({a}) + 1.0))", "sin(clamp({a}, -3.0, 3.0))", "exp2(min({a}, 4.0))", "log2(abs({a}) + 2.0)",
)  # fmt: skip
# {v} and {w} are vec4, {m} and {n} mat3, {x} and {y} floats, {i} is below 3, and {s} is a swizzle of four.
SCALAR_FORMS = (
    "{v}.x",
    "{v}.w",
    "{v}[{i}]",
    "dot({v}, {w})",
    "length({v}.xy)",
    "{m}[{i}].y",
    "pow(abs({x}) + 1.0, 2.0)",
)
VECTOR_FORMS = (
    "{v}.{s}", "({v} * {x})", "({v} * vec4({x}))", "vec4({v}.xy, {x}, {y})", "vec4({x}, {v}.zw, {w}.x)",
    "vec4({m} * {v}.xyz, {x})", "vec4({v}.xyz * {m}, 1.0)", "vec4({m}[{i}], {x})", "vec4(cross({v}.xyz, {w}.xyz), 0.0)",
    "mix({v}, {w}, bvec4(true, false, false, true))", "vec4({v}.x * {w}.x, {v}.y * {w}.y, {v}.z * {w}.z, {x})",
)  # fmt: skip
MATRIX_FORMS = (
    "transpose({m})", "({m} * {n})", "({m} * {x})", "({m} + {n})", "(transpose({m}) * {n})", "mat3({x})",
    "mat3({v}.xyz, {w}.xyz, {m}[{i}])", "outerProduct({v}.xyz, {w}.xyz)",
)  # fmt: skip
DERIVATIVES = ("dFdx({})", "dFdy({})", "fwidth({})", "texture(picture, {}.xy)")

NODE_SIZE = 128  # so that the nodes of an array never overlap in part


class Operands(dict[str, str]):
    """Makes each operand of a form when it is first asked for."""

    def __init__(self, values: "Values", scope: Scope, depth: int, type_name: str) -> None:
        self.source, self.scope, self.depth, self.type_name = values, scope, depth, type_name

    def __missing__(self, key: str) -> str:
        source, scope = self.source, self.scope
        if key == "k":
            operand = source.random.choice(FLOAT_CONSTANTS)
        elif key == "i":
            operand = source.subscript(scope, 3)
        elif key == "s":
            operand = source.swizzle(4)
        else:
            type_name = {"x": "float", "y": "float", "v": "vec4", "w": "vec4", "m": "mat3", "n": "mat3"}.get(key)
            operand = source.real(scope, source.random.randrange(self.depth), type_name or self.type_name)
        self[key] = operand
        return operand


class Values(Expressions):
    stage: Stage
    features: set[str]
    variable_types: list[str]

    def of_type(self, scope: Scope, type_name: str) -> str:
        if type_name in FLOAT_TYPES:
            return self.real(scope, self.random.randint(1, 3), type_name)
        makers = {
            "bool": self.condition,
            "uvec4": self.vector,
            "Record": self.record,
            "Node": self.node,
            "Cursor": self.cursor,
        }
        if type_name in makers:
            return makers[type_name](scope)
        kind = next(each for each in self.types if each.name == type_name)
        return self.integer(scope, self.random.randint(1, 3), kind)

    def variable(self, scope: Scope, type_name: str, probability: float) -> str | None:
        names = scope.named(type_name)
        return self.random.choice(names) if names and self.chance(probability) else None

    # Floats

    def precision(self, type_name: str) -> str:
        """A qualifier for a variable."""
        if type_name not in FLOAT_TYPES:
            return ""
        if "mediump" in self.features and self.chance(0.45):
            return "mediump "
        # glslang never finishes spreading `precise` through `node = node.next`.
        return "precise " if "references" not in self.features and self.chance(0.15) else ""

    def float_input(self, scope: Scope) -> str:
        """A vec4."""
        if self.stage.float_input and self.chance(0.4):
            return self.stage.float_input
        if self.chance(0.15):
            return f"textureLod(picture, weights[{self.subscript(scope, 8)}].xy, 0.0)"
        return (
            f"weights[{self.subscript(scope, 8)}]" if self.chance(0.5) else f"weights[t ^ {self.random.randrange(8)}u]"
        )

    def float_leaf(self, scope: Scope, type_name: str) -> str:
        if name := self.variable(scope, type_name, 0.55):
            return name
        if type_name == "mat3":
            return self.random.choice((f"frames[{self.subscript(scope, 2)}]", "mat3(transform)"))
        roll = self.random.random()
        if roll < 0.15:
            return f"{type_name}({self.random.choice(FLOAT_CONSTANTS)})"
        if roll < 0.3:
            return f"{type_name}({self.plain_value(scope)} & 15u)"
        vector = self.variable(scope, "vec4", 0.3) or self.float_input(scope)
        return vector if type_name == "vec4" else f"{vector}.{self.swizzle(1)}"

    def real(self, scope: Scope, depth: int, type_name: str) -> str:
        if depth <= 0:
            return self.float_leaf(scope, type_name)
        operands, roll = Operands(self, scope, depth, type_name), self.random.random()
        if roll < 0.08:
            condition = self.float_test(scope) if self.chance(0.5) else self.condition(scope, 0)
            return f"({condition} ? {operands['a']} : {operands['b']})"
        # Where the quad may have parted, a derivative is likely to be undefined, and to hide what it is added to.
        if type_name == "vec4" and self.stage.name == "frag" and roll < (0.14 if scope.depth > 1 else 0.3):
            return self.random.choice(DERIVATIVES).format(operands["a"])
        own_forms = {"float": SCALAR_FORMS, "vec4": VECTOR_FORMS, "mat3": MATRIX_FORMS}[type_name]
        return self.random.choice(own_forms if type_name == "mat3" or roll > 0.65 else FLOAT_FORMS).format_map(operands)

    def float_vector(self, scope: Scope, depth: int) -> str:
        return self.real(scope, depth, "vec4")

    def float_test(self, scope: Scope) -> str:
        a, b = (f"weights[t ^ {self.random.randrange(8)}u].{self.swizzle(1)}" for _ in range(2))
        a = self.random.choice((a, a, f"abs({a})", f"-{a}", f"min({a}, {b})", f"{a} * 2.0"))
        b = self.random.choice((b, b, *self.random.sample(FLOAT_CONSTANTS, 2)))
        test = f"({a} {self.random.choice(('<', '<=', '>', '>=', '!='))} {b})"
        return f"(!{test})" if self.chance(0.2) else test

    # Structs and references

    def record(self, scope: Scope) -> str:
        if name := self.variable(scope, "Record", 0.6):
            return name
        if "uniform buffers" in self.features and self.chance(0.5):
            return "standard"
        cells = ", ".join(self.leaf(scope, UINT) for _ in range(4))
        return f"Record({self.integer(scope, 1)}, {self.vector(scope, 1)}, uint[]({cells}))"

    def cursor(self, scope: Scope) -> str:
        return self.variable(scope, "Cursor", 0.5) or f"Cursor({self.node(scope)}, {self.integer(scope, 1)})"

    def node(self, scope: Scope, depth: int = 1) -> str:
        if depth <= 0 or self.chance(0.4):
            if name := self.variable(scope, "Node", 0.6):
                return name
            return "root" if self.chance(0.4) else f"nodes[{self.subscript(scope, 8)}]"
        base, roll = self.node(scope, depth - 1), self.random.random()
        if roll < 0.5:
            return f"{base}.next" if roll < 0.35 else f"{base}.links[t]"
        if roll < 0.75:
            return f"Node(uint64_t({base}) + {NODE_SIZE}ul * uint64_t({self.plain_value(scope)} & 3u))"
        other = self.node(scope, depth - 1)
        condition = f"uint64_t({base}) != uint64_t(root)" if self.chance(0.3) else self.condition(scope, 0)
        return f"({condition} ? {base} : {other})"
