"""Reads the .rules files into typed trees. docs/rules.md describes the language."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parent

# "operands>result", a letter for each type: B bool, I and J integers, F float, T anything.
CORE_SIGNATURES = {
    "I>I": "SNegate Not BitReverse",
    "II>I": "IAdd ISub IMul UDiv SDiv UMod SRem SMod BitwiseAnd BitwiseOr BitwiseXor",
    "IJ>I": "ShiftLeftLogical ShiftRightLogical ShiftRightArithmetic",
    "II>B": "IEqual INotEqual ULessThan ULessThanEqual UGreaterThan UGreaterThanEqual "
    "SLessThan SLessThanEqual SGreaterThan SGreaterThanEqual",
    "B>B": "LogicalNot",
    "BB>B": "LogicalAnd LogicalOr LogicalEqual LogicalNotEqual",
    "BTT>T": "Select",
    "F>F": "FNegate",
    "FF>F": "FAdd FSub FMul FDiv",
    "F>B": "IsNan IsInf",
    "FF>B": " ".join(
        f"F{order}{test}"
        for order in ("Ord", "Unord")
        for test in ("Equal", "NotEqual", "LessThan", "LessThanEqual", "GreaterThan", "GreaterThanEqual")
    ),
    "I>F": "ConvertSToF ConvertUToF",
    "F>I": "ConvertFToS ConvertFToU",
}
GLSL_SIGNATURES = {
    "I>I": "SAbs SSign",
    "II>I": "UMin UMax SMin SMax",
    "III>I": "UClamp SClamp",
    "F>F": "FAbs FSign Floor Ceil Trunc RoundEven Fract Sqrt InverseSqrt Exp Exp2 Log Log2",
    "FF>F": "FMin FMax NMin NMax Pow",
    "FFF>F": "FClamp FMix Fma",
}
SIGNATURES = {
    name: signature
    for table in (CORE_SIGNATURES, GLSL_SIGNATURES)
    for signature in table
    for name in table[signature].split()
}
GLSL = {name for names in GLSL_SIGNATURES.values() for name in names.split()}
KINDS = {"B": "bool", "I": "int", "J": "int", "F": "float", "T": None}
COMMUTATIVE = {
    "IAdd", "IMul", "BitwiseAnd", "BitwiseOr", "BitwiseXor", "IEqual", "INotEqual", "UMin", "UMax", "SMin", "SMax",
    "LogicalAnd", "LogicalOr", "LogicalEqual", "LogicalNotEqual",
    "FAdd", "FMul", "Fma", "FOrdEqual", "FOrdNotEqual", "FUnordEqual", "FUnordNotEqual",
}  # fmt: skip
LITERALS = {
    "0": "int", "1": "int", "-1": "int", "false": "bool", "true": "bool",
    "0.0": "float", "-0.0": "float", "1.0": "float", "-1.0": "float",
}  # fmt: skip
FREEDOMS = {
    "nnan": "MAY_IGNORE_NAN",
    "ninf": "MAY_IGNORE_INFINITY",
    "nsz": "MAY_IGNORE_ZERO_SIGN",
    "reassoc": "MAY_REASSOCIATE",
    "recip": "MAY_USE_RECIPROCAL",
}
RULE = re.compile(
    r"(?P<name>\w+):\s+(?P<pattern>.+?)\s+=>\s+(?P<result>.+?)(\s+if (?P<guard>.+?))?(\s+(?P<shrinks>shrinks))?"
    r"(\s+needs (?P<needs>[a-z ]+?))?(\s+unproved (?P<unproved>[\d ]+))?"
)


class RuleError(Exception):
    pass


def mirror_of(opcode: str) -> str | None:
    """The compare that says the same of swapped operands."""
    if "Less" in opcode:
        return opcode.replace("Less", "Greater")
    return opcode.replace("Greater", "Less") if "Greater" in opcode else None


class Type:
    """A type that nodes share, apart from its signedness. Unified types have one root."""

    def __init__(self, kind: str | None) -> None:
        self.kind = kind
        self.parent = self

    def root(self) -> "Type":
        return self if self.parent is self else self.parent.root()

    def unify(self, other: "Type") -> None:
        mine, theirs = self.root(), other.root()
        if mine.kind and theirs.kind and mine.kind != theirs.kind:
            raise RuleError(f"a {mine.kind} stands where a {theirs.kind} is due")
        theirs.kind = theirs.kind or mine.kind
        mine.parent = theirs


@dataclass(eq=False)
class Node:
    """An operation, a value such as x, a constant such as C, a literal, or a formula such as C + D."""

    form: str
    text: str
    syntax: ast.expr
    unresolved_type: Type
    opcode: str = ""
    operands: list["Node"] = field(default_factory=list)

    @property
    def type(self) -> Type:
        return self.unresolved_type.root()

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


@dataclass
class Rule:
    name: str
    place: str
    text: str
    pattern: Node
    result: Node
    guard: ast.expr | None
    shrinks: bool
    needs: list[str]
    unproved: list[int]

    def nodes(self) -> list[Node]:
        return [*self.pattern.walk(), *self.result.walk()]

    def new_nodes(self, node: Node | None = None) -> Iterator[Node]:
        """The result, less the operations that the pattern has matched: those are used again."""
        node = node or self.result
        if node.form != "operation" or all(node.text != matched.text for matched in self.pattern.walk()):
            yield node
            for operand in node.operands:
                yield from self.new_nodes(operand)

    def variables(self) -> dict[str, Node]:
        return {node.text: node for node in self.pattern.walk() if node.form in ("value", "constant")}

    def takes_fast_math(self) -> bool:
        return "reassoc" in self.needs or "recip" in self.needs

    def has_floats(self) -> bool:
        return any(node.type.kind == "float" for node in self.nodes())


class TreeReader:
    """Reads the two sides of one rule, which share their variables."""

    def __init__(self) -> None:
        self.types: dict[str, Type] = {}
        self.boolean = Type("bool")

    def new_type(self, kind: str | None) -> Type:
        return self.boolean if kind == "bool" else Type(kind)

    def read(self, syntax: ast.expr) -> Node:
        text = ast.unparse(syntax)
        if text in LITERALS:
            return Node("literal", text, syntax, self.new_type(LITERALS[text]))
        if re.fullmatch("[A-Za-z]", text):
            form = "constant" if text.isupper() else "value"
            return Node(form, text, syntax, self.types.setdefault(text, Type(None)))
        if isinstance(syntax, ast.Call) and text[0].isupper():
            return self.read_operation(syntax, text)
        return Node("formula", text, syntax, Type(None))

    def read_operation(self, syntax: ast.Call, text: str) -> Node:
        opcode = ast.unparse(syntax.func)
        letters, _, result = SIGNATURES.get(opcode, "").partition(">")
        if len(letters) != len(syntax.args):
            raise RuleError(f"no operation {opcode} takes {len(syntax.args)} operands")
        types = {letter: self.new_type(kind) for letter, kind in KINDS.items()}
        operands = [self.read(argument) for argument in syntax.args]
        for letter, operand in zip(letters, operands, strict=True):
            # The amount of a shift that we compute takes the type of what is shifted.
            operand.type.unify(types["I" if letter == "J" and operand.form == "formula" else letter])
        return Node("operation", text, syntax, types[result], opcode, operands)


def check_rule(rule: Rule) -> None:
    if rule.pattern.form != "operation" or any(node.form == "formula" for node in rule.pattern.walk()):
        raise RuleError("a pattern is an operation on operations, variables and literals")
    used = [node.text for node in rule.new_nodes() if node.form == "value"]
    if not set(used) <= set(rule.variables()):
        raise RuleError("the result uses a value that the pattern does not bind")
    if len(used) != len(set(used)):
        raise RuleError("the result uses a value twice, and each use of an undefined value may differ")
    if not set(rule.needs) <= set(FREEDOMS):
        raise RuleError(f"`needs` takes {', '.join(FREEDOMS)}")


def parse_rule(text: str, place: str) -> Rule:
    parts = RULE.fullmatch(text)
    if not parts:
        raise RuleError("expected `name: pattern => result`")
    reader = TreeReader()
    pattern, result = (reader.read(ast.parse(parts[side], mode="eval").body) for side in ("pattern", "result"))
    result.type.unify(pattern.type)
    guard = ast.parse(parts["guard"], mode="eval").body if parts["guard"] else None
    needs, unproved = (parts["needs"] or "").split(), [int(width) for width in (parts["unproved"] or "").split()]
    rule = Rule(parts["name"], place, text, pattern, result, guard, bool(parts["shrinks"]), needs, unproved)
    check_rule(rule)
    return rule


def read_family(line: str) -> list[dict[str, str]]:
    """`for A B in a1 b1, a2 b2:` gives the words to substitute in each copy of the indented rules."""
    names, _, rows = line.removeprefix("for ").removesuffix(":").partition(" in ")
    return [dict(zip(names.split(), row.split(), strict=True)) for row in rows.split(",")]


def instantiate(line: str, words: dict[str, str]) -> str:
    suffix = "_" + re.sub(r"\W", "", next(iter(words.values())).replace("-", "Minus")) if words else ""
    text = "".join(words.get(part, part) for part in re.split(r"(\w+)", " ".join(line.split())))
    return text.replace(":", suffix + ":", 1)


def read_file(path: Path) -> Iterator[Rule]:
    family: list[dict[str, str]] = [{}]
    for number, line in enumerate(path.read_text().splitlines(), 1):
        place = f"{path.name}:{number}"
        try:
            if line.startswith("for "):
                family = read_family(line)
            elif line.strip() and not line.lstrip().startswith("#"):
                for words in family if line.startswith(" ") else [{}]:
                    yield parse_rule(instantiate(line, words), place)
        except (RuleError, SyntaxError, ValueError) as error:
            raise RuleError(f"{place}: {error}") from error


def read_rules() -> list[Rule]:
    rules: dict[str, Rule] = {}
    for path in sorted(FOLDER.glob("*.rules")):
        for rule in read_file(path):
            if rules.setdefault(rule.name, rule) is not rule:
                raise RuleError(f"{rule.place}: {rules[rule.name].place} is also called {rule.name}")
    return list(rules.values())
