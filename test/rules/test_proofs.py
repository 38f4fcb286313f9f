"""Proves the rules, and checks that the prover and the rule reader refuse what they should."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "source" / "reduce" / "rules"))
import harness
import language
import prove


def faults_of(rules: list[language.Rule]) -> list[str]:
    return prove.prove(harness.tool("z3"), rules, tries_all=False)


class Proofs(unittest.TestCase):
    def test_every_integer_and_boolean_rule_is_proved(self) -> None:
        rules = [rule for rule in language.read_rules() if not rule.has_floats()]
        self.assertEqual([rule.name for rule in rules if 8 in rule.unproved], [])
        self.assertEqual(faults_of(rules), [])

    def test_the_steps_of_the_division_passes_are_proved(self) -> None:
        script = Path(__file__).with_name("divisions.smt2")
        lines = harness.run(harness.tool("z3"), script).stdout.splitlines()
        self.assertEqual(lines[1::2], ["unsat"] * script.read_text().count("(check-sat"))

    def test_false_rules_are_refuted(self) -> None:
        for text in (
            "wraps: ULessThan(IAdd(x, C), IAdd(y, C)) => ULessThan(x, y)",
            "rounds: SDiv(x, C) => ShiftRightArithmetic(x, log2(C)) if is_power_of_two(C)",
            "too_far: ShiftLeftLogical(ShiftLeftLogical(x, C), D) => ShiftLeftLogical(x, C + D)",
            "narrow_only: BitwiseAnd(x, C) => x if C == 255",
            "logic: LogicalOr(p, LogicalAnd(p, q)) => q",
        ):
            with self.subTest(text):
                self.assertIn("is false at", "".join(faults_of([language.parse_rule(text, "test")])))

    def test_malformed_rules_are_refused(self) -> None:
        for text, cause in (
            ("twice: IMul(x, C) => IAdd(x, x)", "twice"),
            ("unbound: IAdd(x, 0) => y", "does not bind"),
            ("kinds: IAdd(x, 0.0) => x", "is due"),
            ("arity: IAdd(x) => x", "takes 1 operands"),
            ("freedom: FAdd(x, 0.0) => x needs luck", "nnan"),
        ):
            with self.subTest(text), self.assertRaisesRegex(language.RuleError, cause):
                language.parse_rule(text, "test")


if __name__ == "__main__":
    harness.unittest_main()
