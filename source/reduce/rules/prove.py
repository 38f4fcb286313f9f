#!/usr/bin/env python3
"""Proves each integer and boolean rule with Z3, at 8, 16, 32 and 64 bits.

The claim is that wherever the guard holds and the pattern is defined, the result is defined and equal to it.
A rule's `unproved` lists the widths that take the solver too long; those are tried only with --all.
"""

import argparse
import itertools
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from formulas import SMT, SMT_PRELUDE, Speller
from language import Node, Rule, RuleError, Type, read_rules

WIDTHS = (8, 16, 32, 64)
# In the solver's own steps, so that the verdict does not depend on the machine. Other versions get room.
STEP_LIMIT = 10_000_000
# Multiplying sums out settles the ring identities, which are hopeless bit by bit.
TACTIC = "(then simplify propagate-values solve-eqs (using-params simplify :som true) bit-blast sat)"

NONZERO, IN_WIDTH = "(distinct {1} {zero})", "(bvult {wide1} (_ bv{width} 64))"
NO_OVERFLOW = f"(and {NONZERO} (not (and (= {{0}} {{least}}) (= {{1}} (bvnot {{zero}})))))"
UMIN, UMAX = "(ite (bvult {0} {1}) {0} {1})", "(ite (bvult {0} {1}) {1} {0})"
SMIN, SMAX = UMIN.replace("bvu", "bvs"), UMAX.replace("bvu", "bvs")

MEANINGS = {
    "SNegate": "(bvneg {0})", "IAdd": "(bvadd {0} {1})", "ISub": "(bvsub {0} {1})", "IMul": "(bvmul {0} {1})",
    "UDiv": "(bvudiv {0} {1})", "SDiv": "(bvsdiv {0} {1})", "UMod": "(bvurem {0} {1})",
    "SRem": "(bvsrem {0} {1})", "SMod": "(bvsmod {0} {1})",
    "Not": "(bvnot {0})", "BitwiseAnd": "(bvand {0} {1})", "BitwiseOr": "(bvor {0} {1})",
    "BitwiseXor": "(bvxor {0} {1})", "BitReverse": "(reverse{width} {0})",
    "ShiftLeftLogical": "(bvshl {0} {amount})", "ShiftRightLogical": "(bvlshr {0} {amount})",
    "ShiftRightArithmetic": "(bvashr {0} {amount})",
    "IEqual": "(= {0} {1})", "INotEqual": "(distinct {0} {1})",
    "ULessThan": "(bvult {0} {1})", "ULessThanEqual": "(bvule {0} {1})",
    "UGreaterThan": "(bvugt {0} {1})", "UGreaterThanEqual": "(bvuge {0} {1})",
    "SLessThan": "(bvslt {0} {1})", "SLessThanEqual": "(bvsle {0} {1})",
    "SGreaterThan": "(bvsgt {0} {1})", "SGreaterThanEqual": "(bvsge {0} {1})",
    "LogicalNot": "(not {0})", "LogicalAnd": "(and {0} {1})", "LogicalOr": "(or {0} {1})",
    "LogicalEqual": "(= {0} {1})", "LogicalNotEqual": "(xor {0} {1})", "Select": "(ite {0} {1} {2})",
    "UMin": UMIN, "UMax": UMAX, "SMin": SMIN, "SMax": SMAX,
    "UClamp": UMIN.format(UMAX, "{2}"), "SClamp": SMIN.format(SMAX, "{2}"),
    "SAbs": "(ite (bvslt {0} {zero}) (bvneg {0}) {0})",
    "SSign": "(ite (bvslt {0} {zero}) (bvnot {zero}) (ite (= {0} {zero}) {zero} (_ bv1 {width})))",
}  # fmt: skip
DOMAINS = {
    "UDiv": NONZERO, "UMod": NONZERO, "SDiv": NO_OVERFLOW, "SRem": NO_OVERFLOW, "SMod": NO_OVERFLOW,
    "ShiftLeftLogical": IN_WIDTH, "ShiftRightLogical": IN_WIDTH, "ShiftRightArithmetic": IN_WIDTH,
    "UClamp": "(bvule {1} {2})", "SClamp": "(bvsle {1} {2})",
}  # fmt: skip
REVERSALS = "".join(
    f"(define-fun reverse{width} ((x (_ BitVec {width}))) (_ BitVec {width}) "
    f"(concat {' '.join(f'((_ extract {bit} {bit}) x)' for bit in range(width))}))\n"
    for width in WIDTHS
)


@dataclass
class Query:
    rule: Rule
    width: int

    def width_of(self, node: Node) -> int:
        """An amount may have any width. The narrowest is the one that a formula could overflow."""
        return 8 if node.type in amount_types(self.rule) else self.width

    def widened(self, term: str, node: Node) -> str:
        return f"((_ zero_extend {64 - self.width_of(node)}) {term})"

    def speller(self) -> Speller:
        variables = self.rule.variables()
        return Speller(
            SMT, lambda name: self.widened(name, variables[name]), lambda name: str(self.width_of(variables[name]))
        )

    def term(self, node: Node, domains: list[str]) -> str:
        """Adds to `domains` what must hold for it to be defined."""
        width = self.width_of(node)
        if node.form in ("value", "constant") or node.text in ("true", "false"):
            return node.text
        if node.form != "operation":
            return f"((_ extract {width - 1} 0) {self.speller().spell(node.syntax)})"
        operands = [self.term(operand, domains) for operand in node.operands]
        wide = self.widened(operands[-1], node.operands[-1])
        words = {"width": width, "zero": f"(_ bv0 {width})", "least": f"(_ bv{1 << width - 1} {width})"}
        words |= {"wide1": wide, "amount": f"((_ extract {width - 1} 0) {wide})"}
        domains.append(DOMAINS.get(node.opcode, "true").format(*operands, **words))
        return MEANINGS[node.opcode].format(*operands, **words)

    def few_values(self) -> dict[str, list[str]]:
        """The variables that the assumptions leave few values. The solver is faster when given each in turn."""
        variables = self.rule.variables()
        shifts = [node for node in self.rule.pattern.walk() if node.opcode.startswith("Shift")]
        numbers = {node.operands[1].text: list(range(self.width)) for node in shifts}
        if power := re.search(r" if is_power_of_two\((\w)\)(?!.* or )", self.rule.text):
            numbers[power[1]] = [1 << bit for bit in range(self.width)]
        return {
            name: [f"(_ bv{n} {self.width_of(node)})" for n in numbers[name]] if name in numbers else ["false", "true"]
            for name, node in variables.items()
            if name in numbers or node.type.kind == "bool"
        }

    def script(self) -> str:
        """Asks for a counterexample."""
        variables = self.rule.variables()
        sorts = {
            name: "Bool" if node.type.kind == "bool" else f"(_ BitVec {self.width_of(node)})"
            for name, node in variables.items()
        }
        assumed = [self.speller().spell(self.rule.guard) if self.rule.guard else "true"]
        claimed: list[str] = []
        claimed.append(f"(= {self.term(self.rule.pattern, assumed)} {self.term(self.rule.result, claimed)})")
        is_refuted = f"(and {' '.join(assumed)} (not (and true {' '.join(claimed)})))"

        split = self.few_values()
        parameters = " ".join(f"({name} {sorts[name]})" for name in split)
        cases = [f"(refutes true {' '.join(choice)})" for choice in itertools.product(*split.values())]
        return "\n".join(
            [
                "(push)",
                *(f"(declare-const {name} {sorts[name]})" for name in variables if name not in split),
                f"(define-fun refutes ((unused Bool) {parameters}) Bool {is_refuted})",
                f"(assert (or false {' '.join(cases)})) (check-sat-using {TACTIC}) (pop)",
            ]
        )


def amount_types(rule: Rule) -> set[Type]:
    """The types that only say how far to shift, and so may have a width of their own."""
    shifts = [node for node in rule.pattern.walk() if node.opcode.startswith("Shift")]
    return {node.operands[1].type for node in shifts} - {node.type for node in shifts}


def queries_of(rule: Rule) -> Iterator[Query]:
    if all(node.type.kind == "bool" for node in rule.nodes()):
        yield Query(rule, 1)
        return
    for width in WIDTHS:
        yield Query(rule, width)


def solve(z3: str, queries: list[Query]) -> list[str]:
    script = "\n".join([f"(set-option :rlimit {STEP_LIMIT})", SMT_PRELUDE, REVERSALS, *map(Query.script, queries)])
    output = subprocess.run([z3, "-in"], input=script, capture_output=True, text=True, check=False).stdout
    verdicts: list[str] = re.findall(r"^(?:un)?sat$|^unknown$", output, re.MULTILINE)
    if len(verdicts) != len(queries):
        raise RuleError(f"Z3 did not answer every query:\n{output[-2000:]}")
    return verdicts


def prove(z3: str, rules: list[Rule], tries_all: bool) -> list[str]:
    """The faults."""
    queries = [query for rule in rules for query in queries_of(rule) if tries_all or query.width not in rule.unproved]
    batches = [queries[start : start + 50] for start in range(0, len(queries), 50)]
    with ThreadPoolExecutor(2) as pool:
        verdicts = itertools.chain.from_iterable(pool.map(lambda batch: solve(z3, batch), batches))
    return [
        f"{query.rule.place}: {query.rule.name} is {'false' if verdict == 'sat' else 'unproved'} at {query.width} bits"
        for query, verdict in zip(queries, verdicts, strict=True)
        if verdict == "sat" or (verdict == "unknown" and query.width not in query.rule.unproved)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the rules to prove; all by default")
    parser.add_argument("--z3", default="z3", help="the solver")
    parser.add_argument("--all", action="store_true", help="also try the widths that are listed as unproved")
    options = parser.parse_args()
    try:
        rules = [rule for rule in read_rules() if not rule.has_floats() and rule.name in (options.names or [rule.name])]
        faults = prove(options.z3, rules, options.all)
    except (RuleError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    for rule in rules:
        if rule.unproved:
            print(f"{rule.place}: {rule.name} is listed as unproved at {', '.join(map(str, rule.unproved))} bits")
    print("\n".join(faults) or f"{len(rules)} rules proved, at every width that is not listed above")
    return bool(faults) or not rules


if __name__ == "__main__":
    sys.exit(main())
