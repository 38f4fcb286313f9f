#!/usr/bin/env python3
"""Turns the .rules files into the C matcher.

Each rule becomes a function, and each opcode a switch on the kinds of its operands. vocabulary.h holds all
that they call.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "support"))

from formulas import C, Speller
from generation import parse_arguments, write_or_check
from language import COMMUTATIVE, FOLDER, FREEDOMS, GLSL, Node, Rule, RuleError, mirror_of, read_rules

OUTPUT = FOLDER.parent / "generated" / "rules.c"

LITERAL_KINDS = {
    "0": "KIND_ZERO", "0.0": "KIND_ZERO", "false": "KIND_ZERO", "-0.0": "KIND_MINUS_ZERO",
    "1": "KIND_ONE", "1.0": "KIND_ONE", "true": "KIND_ONE", "-1": "KIND_MINUS_ONE", "-1.0": "KIND_MINUS_ONE",
}  # fmt: skip
# These take operands of exactly their result's type. The others ignore signedness.
EXACTLY_TYPED = {"Select", "UDiv", "UMod", "BitReverse"}
UNSIGNED_RESULT = {"UDiv", "UMod"}
# What GLSL ES 1.00 lacks. A rule asks must_stay_legacy() if its result has a group that its pattern has not.
BEYOND_LEGACY_GLSL = ("U[A-Z].*|Convert.*U.*|Not|Bit.*|Shift.*", "SMin|SMax|SClamp|SAbs|SSign", "NMin|NMax|Is.*")


def c_opcode(opcode: str) -> str:
    return ("Glsl" if opcode in GLSL else "Op") + opcode


def kinds_of(node: Node) -> list[str]:
    if node.form == "literal":
        return [LITERAL_KINDS[node.text]]
    return [c_opcode(opcode) for opcode in (node.opcode, mirror_of(node.opcode)) if opcode]


def kind_test(node: Node, kind: str) -> str:
    if node.form == "constant":
        return f"{kind} >= KIND_CONSTANT"
    return "(" + " || ".join(f"{kind} == {wanted}" for wanted in kinds_of(node)) + ")"


def legacy_gaps(tree: Node) -> set[str]:
    opcodes = [node.opcode for node in tree.walk() if node.form == "operation"]
    return {group for group in BEYOND_LEGACY_GLSL if any(re.fullmatch(group, opcode) for opcode in opcodes)}


class RuleWriter:
    """Writes one rule's function. The dispatch has tested the kinds of the root's operands."""

    def __init__(self, index: int, rule: Rule) -> None:
        self.index, self.rule = index, rule
        self.lines: list[str] = []
        self.depth, self.give_up = 1, "return NO_INST"
        self.names = {node: f"v{number}" for number, node in enumerate(rule.pattern.walk())}
        self.names[rule.pattern] = "match->root"
        self.bound: dict[str, Node] = {}
        self.matched = {node.text: node for node in rule.pattern.walk() if node.form == "operation"}
        self.speller = Speller(C, lambda name: f"{name}[lane]", lambda name: self.width_of(self.bound[name]))
        self.lane_steps: list[str] = []
        self.requirements: list[str] = []
        self.builds: list[str] = []
        self.kept: set[Node] = set()

    def say(self, line: str) -> None:
        self.lines.append("    " * self.depth + line)

    def require(self, condition: str) -> None:
        self.say(f"if (!({condition})) {self.give_up};")

    def type_of(self, node: Node) -> str:
        """Of the first matched node that shares this one's type."""
        model = next(other for other in self.rule.pattern.walk() if other.type is node.type)
        return f"type_id_of(module, {self.names[model]})"

    def width_of(self, node: Node) -> str:
        return f"type_at(module, {self.type_of(node)})->width"

    def bind(self, node: Node) -> None:
        first = self.bound.setdefault(node.text, node)
        if first is node:
            return
        name, earlier = self.names[node], self.names[first]
        has_casts = node.form == "constant" or any(other.opcode in EXACTLY_TYPED for other in self.matched.values())
        self.require(f"is_same_value(module, {name}, {earlier})" if has_casts else f"{name} == {earlier}")

    def match_operands(self, node: Node) -> None:
        for operand in node.operands:
            if operand.form in ("value", "constant"):
                self.bind(operand)
        for operand in node.operands:
            if operand.form == "operation":
                self.match_operation(operand)

    def match_operation(self, node: Node) -> None:
        name, swap = self.names[node], f"swap_{self.names[node]}"
        swaps = node.opcode in COMMUTATIVE or mirror_of(node.opcode)
        if node.opcode in COMMUTATIVE:
            self.say(f"for (uint32_t {swap} = 0; {swap} < 2; {swap}++) {{")
            self.depth, self.give_up = self.depth + 1, "continue"
        elif swaps:
            self.say(f"uint32_t {swap} = opcode_of(module, {name}) != {c_opcode(node.opcode)};")
        for position, operand in enumerate(node.operands):
            place = f"{position} ^ {swap}" if swaps and position < 2 else position
            self.say(f"InstId {self.names[operand]} = operand(module, {name}, {place});")
            if operand.form != "value":
                self.require(kind_test(operand, f"kind_of(module, {self.names[operand]})"))
        self.match_operands(node)

    def make_constant(self, node: Node, wanted: str) -> str:
        lanes = f"k{len(self.lane_steps)}"
        self.say(f"uint64_t {lanes}[MAX_LANES];")
        formula = self.speller.spell(node.syntax)
        if node.type.kind == "float":
            self.lane_steps.append(f"holds &= encode_ordinary({formula}, {self.width_of(node)}, &{lanes}[lane]);")
        else:
            self.lane_steps.append(f"{lanes}[lane] = {formula};")
        return f"make_lanes(match->module, {wanted}, {lanes})"

    def make_operands(self, node: Node, wanted: str) -> str:
        if node.opcode in GLSL:
            self.requirements.append("module->is_structured")
        if node.opcode in UNSIGNED_RESULT:
            self.requirements.append(f"!type_at(module, {wanted})->is_signed")
        names = []
        for position, operand in enumerate(node.operands):
            is_exact = node.opcode in EXACTLY_TYPED and (node.opcode, position) != ("Select", 0)
            value = self.make(operand, wanted if operand.type is node.type else self.type_of(operand), is_exact)
            # One statement each, because C leaves the order of arguments open.
            names.append(f"r{len(self.builds)}")
            self.builds.append(f"InstId {names[-1]} = {value};")
        return ", ".join(names)

    def make(self, node: Node, wanted: str, is_exact: bool) -> str:
        found = self.bound.get(node.text) or self.matched.get(node.text)
        is_exact = is_exact and node.type.kind in ("int", None)
        if found and not (is_exact and node.form == "constant" and node.type.kind):
            self.kept.add(found)
            if is_exact:
                self.requirements.append(f"type_id_of(module, {self.names[found]}) == {wanted}")
            return self.names[found]
        if node.form != "operation":
            return self.make_constant(node, wanted)
        return f"BUILD_PART(match, {c_opcode(node.opcode)}, {wanted}, {self.make_operands(node, wanted)})"

    def make_result(self) -> str:
        result, wanted = self.rule.result, self.type_of(self.rule.pattern)
        if result.form == "operation" and result.text not in self.matched:
            return f"REWRITE_ROOT(match, {c_opcode(result.opcode)}, {self.make_operands(result, wanted)})"
        return f"replace_root(match, {self.make(result, wanted, result.form == 'constant')})"

    def freed(self, node: Node) -> str:
        """How many matched instructions under this one go when it goes."""
        inner = [operand for operand in node.operands if operand.form == "operation" and operand not in self.kept]
        terms = [f"(dies_with(module, {self.names[n]}, match->root) ? 1 + {self.freed(n)} : 0)" for n in inner]
        return " + ".join(terms) or "0"

    def require_no_growth(self) -> None:
        # An operation on constants alone is folded as it is built.
        operations = [node for node in self.rule.new_nodes() if node.form == "operation"]
        built = sum(any(leaf.form == "value" for leaf in node.walk()) for node in operations)
        if (owed := built - 1 + self.rule.shrinks) > 0:
            self.require(f"{self.freed(self.rule.pattern)} >= {owed}")

    def require_equal_lanes(self) -> None:
        """A select's condition may be a scalar. That is harmless as long as it only becomes another's."""
        selects = [node for node in self.matched.values() if node.opcode == "Select"]
        under = [node for select in selects for node in select.operands[0].walk()]
        conditions = [node.operands[0] for node in self.rule.result.walk() if node.opcode == "Select"]
        uses = [node for node in self.rule.result.walk() if node.text in {other.text for other in under}]
        if any(node.form == "constant" for node in under) or any(node not in conditions for node in uses):
            for select in selects:
                self.require(f"type_of(module, {self.names[select.operands[0]]})->lanes == match->lanes")

    def run_lanes(self) -> None:
        if self.rule.guard:
            self.lane_steps.insert(0, f"holds &= {self.speller.spell(self.rule.guard)};")
        if not self.lane_steps:
            return
        for name, node in self.bound.items():
            if any(f"{name}[lane]" in step for step in self.lane_steps):
                is_float = node.type.kind == "float"
                self.say(f"{'double' if is_float else 'uint64_t'} {name}[MAX_LANES];")
                self.require(f"{'float' if is_float else 'constant'}_lanes(module, {self.names[node]}, {name})")
        self.say("bool holds = true;")
        self.say(f"FOR_EACH_LANE(lane, match) {{ {' '.join(self.lane_steps)} }}")
        self.require("holds")

    def commit(self) -> None:
        inner = [self.names[node] for node in self.rule.pattern.walk() if node.form == "operation"]
        needs = ["MAY_ASSUME_IEEE"] * self.rule.has_floats() + [FREEDOMS[word] for word in self.rule.needs]
        self.require(f"COMMIT(match, {self.index}, {' | '.join(needs) or 0}, {', '.join(inner)})")

    def write(self) -> str:
        pattern = self.rule.pattern
        # Every other opcode fixes the kind of its type, and so of all below it.
        if pattern.opcode == "Select" and pattern.type.kind:
            self.require(f"type_of(module, match->root)->scalar_kind == TYPE_{pattern.type.kind.upper()}")
        self.match_operands(pattern)
        self.require_equal_lanes()
        answer = self.make_result()
        self.require_no_growth()
        for requirement in dict.fromkeys(self.requirements):
            self.require(requirement)
        self.run_lanes()
        if legacy_gaps(self.rule.result) - legacy_gaps(pattern):
            self.require("!must_stay_legacy(module, match->root)")
        self.commit()
        for line in [*self.builds, f"return {answer};"]:
            self.say(line)
        while self.depth > 1:
            self.depth -= 1
            self.say("}")
        if self.give_up == "continue":
            self.say("return NO_INST;")
        words = re.findall(r"\w+", " ".join(self.lines))
        unread = tuple(f"InstId {name} =" for name in self.names.values() if words.count(name) == 1)
        body = "\n".join(line for line in self.lines if not line.lstrip().startswith(unread))
        names = [self.names[operand] for operand in self.rule.pattern.operands]
        unused = "".join(f" (void){name};" for name in [*names, "module"] if not re.search(rf"(?<!>)\b{name}\b", body))
        head = f"RULE rule_{self.rule.name}(Match *match, InstId {', InstId '.join(names)})"
        return f"/* {self.rule.text} */\n{head} {{\n    const Module *module = match->module;{unused}\n{body}\n}}\n"


def write_attempt(rule: Rule, key: int | None) -> str:
    operands = rule.pattern.operands
    tests = [kind_test(node, f"kind{i}") for i, node in enumerate(operands) if i != key and node.form != "value"]
    tests += [
        f"v{i} == v{j}"
        for i, first in enumerate(operands)
        for j, second in enumerate(operands)
        if i < j and first.form == "value" and first.text == second.text
    ]
    if rule.takes_fast_math():
        tests.insert(0, "match->is_fast")
    call = f"(answer = rule_{rule.name}(match{''.join(f', v{i}' for i in range(len(operands)))}))"
    return f"if ({' && '.join([*tests, call])}) return answer;"


def write_dispatch(opcode: str, rules: list[Rule]) -> str:
    """Files each rule under the kind of one operand. Literals go first, because their rules gain most."""
    count = len(rules[0].pattern.operands)
    cases: list[dict[str, list[str]]] = [defaultdict(list) for _ in range(count)]
    others = []
    for rule in rules:
        forms = [operand.form for operand in rule.pattern.operands]
        key = next((forms.index(form) for form in ("literal", "operation") if form in forms), None)
        if key is None:
            others.append("    " + write_attempt(rule, key))
            continue
        for kind in kinds_of(rule.pattern.operands[key]):
            cases[key][kind].append("        " + write_attempt(rule, key))
    parameters = "".join(f", InstId v{i}, Kind kind{i}" for i in range(count))
    lines = [f"static inline InstId match_{opcode}(Match *match{parameters}) {{", "    InstId answer;"]
    lines.append("   " + "".join(f" (void)kind{i};" for i in range(count)))
    for position in reversed(range(count)):
        if cases[position]:
            lines.append(f"    switch (kind{position}) {{")
            for kind, attempts in cases[position].items():
                lines += [f"    case {kind}:", *attempts, "        break;"]
            lines += ["    default: break;", "    }"]
    return "\n".join([*lines, *others, "    return NO_INST;", "}\n"])


def write_entry(opcode: str, count: int, dispatched: dict[str, list[Rule]]) -> str:
    """Reads the operands once, and tries them in each order that says the same."""
    lines = [f"static InstId enter_{opcode}(Match *match, const Inst *root) {{"]
    for i in range(count):
        lines.append(f"    InstId v{i} = operand_of(match->module, root, {i});")
        lines.append(f"    Kind kind{i} = kind_of(match->module, v{i});")
    arguments = [f"v{i}, kind{i}" for i in range(count)]
    twin = opcode if opcode in COMMUTATIVE else mirror_of(opcode)
    lines.append("    InstId answer = NO_INST;")
    for target, order in ((opcode, arguments), (twin, arguments[1::-1] + arguments[2:])):
        if target in dispatched:
            lines.append(f"    if (!answer) answer = match_{target}(match, {', '.join(order)});")
    return "\n".join([*lines, "    return answer;", "}\n"])


def generate(rules: list[Rule]) -> str:
    by_opcode: dict[str, list[Rule]] = defaultdict(list)
    for rule in rules:
        by_opcode[rule.pattern.opcode].append(rule)
    roots = {
        opcode: len(rule.pattern.operands)
        for rule in rules
        for opcode in (rule.pattern.opcode, mirror_of(rule.pattern.opcode))
        if opcode
    }
    table = "".join(f"    [{c_opcode(opcode)}] = enter_{opcode},\n" for opcode in roots)
    return "\n".join(
        [
            "/* Generated from the .rules files by reduce/rules/generate.py. Do not edit. */\n/* clang-format off */",
            '#include "reduce/rules/vocabulary.h"\n',
            *(RuleWriter(index, rule).write() for index, rule in enumerate(rules)),
            *(write_dispatch(opcode, group) for opcode, group in by_opcode.items()),
            *(write_entry(opcode, count, by_opcode) for opcode, count in roots.items()),
            f"Matcher *const RULE_MATCHERS[OPCODE_COUNT] = {{\n{table}}};\n",
        ]
    )


def main() -> int:
    arguments = parse_arguments(__doc__)
    try:
        return write_or_check({OUTPUT: generate(read_rules())}, arguments)
    except RuleError as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
