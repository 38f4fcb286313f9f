"""Tests the real matcher, the folds in plain C and the evaluator, through the program of exercise.c.

An expression of one 8-bit value is checked for all 256 values, and one 8-bit constant takes all 256 too. More
constants take edge values; with HONE_THOROUGH=1 in the environment, two take all 65,536.
"""

import ast
import itertools
import os
import subprocess
import sys
import unittest
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "source" / "reduce" / "rules"))
import generate
import harness
import language

DEFAULT, STRICT, FAST = 0, 1, 2
NO_RULE = 99999
MANY, SOME, FEW = (65536, 4096, 1024) if os.environ.get("HONE_THOROUGH") else (400, 60, 24)

COMPARES = [name for name, signature in language.SIGNATURES.items() if signature == "II>B"]
FLOAT_COMPARES = [name for name, signature in language.SIGNATURES.items() if signature == "FF>B"]
BINARY = [name for name, signature in language.SIGNATURES.items() if signature in ("II>I", "IJ>I")]
UNARY = [name for name, signature in language.SIGNATURES.items() if signature == "I>I"]
STEPS = [f"{name}(x, C)" for name in BINARY] + [f"{name}(x)" for name in UNARY]
STEPS += [f"{name}(C, x)" for name in BINARY if name not in language.COMMUTATIVE]


@dataclass
class Exercise:
    text: str
    tokens: str
    trials: int
    lanes: int = 1
    mode: int = DEFAULT
    rule: int = NO_RULE
    keeps_nan: bool = False
    fired: int = 0
    shrank: int = 0

    def line(self) -> str:
        return f"{self.mode} {self.lanes} {self.trials} {self.rule} {int(self.keeps_nan)} {self.tokens}\n"


def spell(node: language.Node, width: int, signs: Iterator[str], sign: str | None = None) -> str:
    """Tokens for a tree. Integers take their signedness from `signs` in turn, wherever SPIR-V leaves it free."""
    kind = node.type.kind or "int"
    sign = sign or next(signs)
    cast = ""
    if sign == "s" and node.opcode in ("UDiv", "UMod", "ConvertFToU"):
        cast, sign = f"OpBitcast:s{width} ", "u"
    suffix = {"bool": "b1", "int": f"{sign}{width}", "float": f"f{max(width, 32)}"}[kind]
    if node.form == "literal":
        return "#" + {"true": "1", "false": "0"}.get(node.text, node.text) + f":{suffix}"
    if node.form != "operation":
        return f"{node.text}:{suffix}"
    shared = sign if node.opcode in generate.EXACTLY_TYPED else None
    operands = " ".join(spell(operand, width, signs, shared) for operand in node.operands)
    return f"{cast}{generate.c_opcode(node.opcode)}:{suffix} {operands}"


def tokens_of(text: str, width: int = 8, signs: str = "u") -> str:
    """`guard: expression` puts the expression under the guard."""
    reader = language.TreeReader()
    trees = [reader.read(ast.parse(part.strip(), mode="eval").body) for part in text.split(":")]
    return "Given:b1 " * (len(trees) - 1) + " ".join(spell(tree, width, itertools.cycle(signs)) for tree in trees)


def variants(text: str, trials: int = MANY, **options: Any) -> list[Exercise]:
    """Scalars of 8 bits, vectors of mixed signedness, and 64 bits."""
    return [
        Exercise(text, tokens_of(text), trials, **options),
        Exercise(text, tokens_of(text, 16, "sus"), min(trials, FEW), lanes=2, **options),
        Exercise(text, tokens_of(text, 64, "s"), min(trials, FEW), **options),
    ]


def run_batch(exercises: list[Exercise]) -> list[str]:
    lines = "".join(exercise.line() for exercise in exercises)
    output = subprocess.run(
        [harness.program("exercise-rules")], input=lines, capture_output=True, text=True, check=True
    )
    faults = []
    for exercise, answer in zip(exercises, output.stdout.splitlines(), strict=True):
        fault, fired, shrank = answer.split("|")
        exercise.fired, exercise.shrank = int(fired), int(shrank)
        if fault:
            faults.append(f"{exercise.text}{fault}, as {exercise.line()}")
    return faults


class Folds(unittest.TestCase):
    def check(self, exercises: list[Exercise]) -> None:
        faults = list(itertools.chain(*harness.parallel_map(run_batch, [exercises[::2], exercises[1::2]])))
        self.assertFalse(faults, "\n" + "".join(faults[:40]))

    def check_shrinking(self, exercises: list[Exercise]) -> None:
        """All are right, and each expression shrinks for some constants."""
        self.check(exercises)
        self.assertEqual({each.text for each in exercises} - {each.text for each in exercises if each.shrank}, set())

    def test_the_matcher_is_current(self) -> None:
        self.assertTrue(generate.OUTPUT.read_text() == generate.generate(language.read_rules()), "run generate.py")

    def test_every_rule_fires_and_is_right(self) -> None:
        rules, exercises = language.read_rules(), []
        for index, rule in enumerate(rules):
            own_mode = FAST if rule.takes_fast_math() else DEFAULT if rule.needs else STRICT
            for mode in {own_mode, DEFAULT, STRICT} if rule.has_floats() else [own_mode]:
                keeps_nan = rule.needs == ["nsz"]
                exercises += variants(rule.pattern.text, mode=mode, rule=index, keeps_nan=keeps_nan)
        self.check(exercises)
        fired = {each.rule for each in exercises if each.fired}
        self.assertEqual([rule.name for index, rule in enumerate(rules) if index not in fired], [])
        self.assertEqual(
            [each.text for each in exercises if each.fired and each.mode == STRICT and rules[each.rule].needs], []
        )

    def test_constants_are_evaluated(self) -> None:
        texts = [
            f"{name}({', '.join('CDE'[: signature.index('>')])})" for name, signature in language.SIGNATURES.items()
        ]
        exercises = [each for text in texts for each in variants(text)]
        for name in ("OpBitCount", "GlslFindILsb", "GlslFindUMsb", "GlslFindSMsb"):
            exercises.append(Exercise(name, f"{name}:u32 C:u32", MANY))
        for name in ("OpBitFieldUExtract", "OpBitFieldSExtract"):
            exercises.append(Exercise(name, f"{name}:u8 C:u8 D:u8 E:u8", 20 * MANY))
        self.check_shrinking(exercises)

    def test_a_compare_with_a_constant_is_solved(self) -> None:
        self.check([each for test in COMPARES for step in STEPS for each in variants(f"{test}({step}, D)")])

    def test_a_shifted_constant_never_stays_under_an_equality(self) -> None:
        shifts = [name for name in BINARY if name.startswith("Shift")]
        texts = [f"{test}({shift}(C, x), D)" for test in ("IEqual", "INotEqual") for shift in shifts]
        exercises = [Exercise(text, tokens_of(text), 65536 if text[1] == "E" else MANY) for text in texts]
        self.check(exercises)
        self.assertEqual([each.shrank for each in exercises], [each.trials for each in exercises])

    def test_ranges_hold(self) -> None:
        """Two operations on bounded values, under a compare that their range may decide."""
        bounds = itertools.cycle(["BitwiseAnd(x, E)", "UMin(x, E)", "SMax(x, E)", "BitwiseOr(x, E)", "SRem(x, E)"])
        tests = itertools.cycle(COMPARES[:7])
        inner = [step.replace("x,", next(bounds) + ",").replace("x)", next(bounds) + ")") for step in STEPS * 3]
        inner += [
            f"{name}({next(bounds)}, {next(bounds).replace('x,', 'y,').replace('E)', 'C)')})" for name in BINARY * 4
        ]
        inner += [f"{name}({next(bounds)}, C, F)" for name in ("UClamp", "SClamp") * 3]
        self.check([each for text in inner for each in variants(f"{next(tests)}({text}, D)") + variants(text, SOME)])

    def test_packed_fields_are_taken_out(self) -> None:
        texts = [f"BitwiseAnd({name}(ShiftLeftLogical(x, C), y), D)" for name in ("BitwiseOr", "BitwiseXor", "IAdd")]
        self.check_shrinking([each for text in texts for each in variants(text)])

    def test_conversions_are_shortened_and_undone(self) -> None:
        exercises = []
        for outer, inner, types in itertools.product(
            "US", "US", itertools.permutations(("u8", "u16", "s32", "u64"), 3)
        ):
            for result in (types[0], types[2]):
                if (outer, result) != ("U", "s32") and (inner, types[1]) != ("U", "s32"):
                    tokens = f"Op{outer}Convert:{result} Op{inner}Convert:{types[1]} x:{types[2]}"
                    exercises.append(Exercise("chain", tokens, 1))
        for test, sign in itertools.product(COMPARES, "US"):
            exercises.append(Exercise(test + sign, f"Op{test}:b1 Op{sign}Convert:u16 x:u8 C:u16", MANY))
            exercises.append(Exercise("chain", f"Op{test}:b1 Op{sign}Convert:u8 OpSRem:u16 x:u16 D:u16 C:u8", MANY))
        exercises.append(Exercise("floats", "OpFConvert:f32 OpFConvert:f64 x:f32", 1, mode=STRICT))
        exercises.append(Exercise("floats", "OpFConvert:f64 OpFConvert:f32 x:f64", 1))
        self.check_shrinking(exercises)

    def test_compares_are_negated_and_joined(self) -> None:
        exercises = []
        for tests in (COMPARES, FLOAT_COMPARES):
            for test in tests:
                for text in ("LogicalNot({}(x, y))", "Select({}(x, y), false, p)", "Select({}(x, y), p, true)"):
                    exercises += variants(text.format(test), mode=STRICT)
            for join, a, b in itertools.product(("LogicalAnd", "LogicalOr"), tests, tests):
                exercises += variants(f"{join}({a}(x, y), {b}(y, x))", mode=STRICT)[:1]
                exercises += variants(f"{join}({a}(x, C), {b}(x, D))", SOME, mode=STRICT)[:2]
        for a, b in itertools.product(COMPARES, COMPARES):
            exercises += variants(f"LogicalAnd(LogicalAnd(p, {a}(IAdd(x, E), C)), {b}(x, D))", SOME)[:1]
            exercises += variants(f"LogicalAnd({a}(x, 0), {b}(x, BitwiseAnd(y, C)))", FEW)[:1]
        self.check(exercises)

    def test_a_choice_of_constants_is_folded(self) -> None:
        texts = [f"{name}(Select(p, C, D), E)" for name in COMPARES + BINARY + FLOAT_COMPARES + ["FMul", "FAdd"]]
        self.check_shrinking([each for text in texts for each in variants(text, SOME)])

    def test_a_branch_decides_what_it_guards(self) -> None:
        exercises = []
        for tests in (COMPARES, FLOAT_COMPARES):
            for a, b in itertools.product(tests, tests):
                exercises += variants(f"{a}(x, C): {b}(x, D)", SOME, mode=STRICT)[:2]
                exercises += variants(f"{a}(x, y): {b}(y, x)", mode=STRICT)[:1]
                exercises += variants(f"LogicalAnd({a}(x, y), {b}(y, z)): {a}(x, z)", mode=STRICT)[:1]
        for (a, b), step in zip(itertools.product(COMPARES, COMPARES), itertools.cycle(STEPS)):
            exercises += variants(f"{a}(ISub(x, E), F): {b}({step}, D)", SOME)[:1]
            exercises += variants(f"{a}(x, BitwiseAnd(y, C)): {b}(x, D)", SOME)[:1]
            exercises += variants(f"{a}(x, D): {step}", SOME)[:1]
        self.check(exercises)
        self.assertTrue(all(each.shrank for each in exercises if each.text == "SLessThan(x, C): SLessThan(x, D)"))


if __name__ == "__main__":
    harness.unittest_main()
