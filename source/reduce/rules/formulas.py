"""Guards and formulas, in C and in SMT-LIB. One table spells each word in both, so they mean the same.

Integer formulas compute in 64 unsigned bits, on zero-extended constants. Float formulas compute in double.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from language import RuleError

C, SMT = 0, 1

WORDS = {
    "Add": ("({0} + {1})", "(bvadd {0} {1})"),
    "Sub": ("({0} - {1})", "(bvsub {0} {1})"),
    "Mult": ("({0} * {1})", "(bvmul {0} {1})"),
    "USub": ("(-{0})", "(bvneg {0})"),
    "BitAnd": ("({0} & {1})", "(bvand {0} {1})"),
    "BitOr": ("({0} | {1})", "(bvor {0} {1})"),
    "BitXor": ("({0} ^ {1})", "(bvxor {0} {1})"),
    "Invert": ("(~{0})", "(bvnot {0})"),
    "LShift": ("shift_left({0}, {1})", "(bvshl {0} {1})"),
    "RShift": ("shift_right({0}, {1})", "(bvlshr {0} {1})"),
    "Eq": ("({0} == {1})", "(= {0} {1})"),
    "NotEq": ("({0} != {1})", "(distinct {0} {1})"),
    "Lt": ("({0} < {1})", "(bvult {0} {1})"),
    "LtE": ("({0} <= {1})", "(bvule {0} {1})"),
    "Gt": ("({0} > {1})", "(bvugt {0} {1})"),
    "GtE": ("({0} >= {1})", "(bvuge {0} {1})"),
    "And": ("({0} && {1})", "(and {0} {1})"),
    "Or": ("({0} || {1})", "(or {0} {1})"),
    "is_power_of_two": ("is_power_of_two({0})", "(is_power_of_two {0})"),
    "log2": ("(uint64_t)trailing_zeros({0})", "(trailing_zeros {0})"),
    # These take a variable, and {1} is its width.
    "width": ("(uint64_t){1}", "(_ bv{1} 64)"),
    "ones": ("width_mask({1})", "(ones (_ bv{1} 64))"),
    "unsigned": ("{0}", "{0}"),
    "signed": ("({0} ^ sign_bit({1}))", "(bvxor {0} (sign_bit (_ bv{1} 64)))"),
    # These are for floats, which the solver is not asked about.
    "Div": ("({0} / {1})", ""),
    "abs": ("fabs({0})", ""),
    "is_ordinary": ("isfinite({0})", ""),
    "is_binary_scale": ("is_binary_scale({0})", ""),
}

SMT_PRELUDE = (
    "(define-sort Word () (_ BitVec 64))\n"
    "(define-fun ones ((w Word)) Word (bvsub (bvshl (_ bv1 64) w) (_ bv1 64)))\n"
    "(define-fun sign_bit ((w Word)) Word (bvshl (_ bv1 64) (bvsub w (_ bv1 64))))\n"
    "(define-fun is_power_of_two ((x Word)) Bool\n"
    "  (and (distinct x (_ bv0 64)) (= (bvand x (bvsub x (_ bv1 64))) (_ bv0 64))))\n"
    "(define-fun trailing_zeros ((x Word)) Word "
    + "".join(f"(ite (= ((_ extract {bit} {bit}) x) #b1) (_ bv{bit} 64) " for bit in range(64))
    + "(_ bv64 64)"
    + ")" * 65
)


@dataclass
class Speller:
    language: int
    value_of: Callable[[str], str]
    width_of: Callable[[str], str]

    def word(self, name: str | ast.AST, *arguments: str) -> str:
        key = name if isinstance(name, str) else type(name).__name__
        if not WORDS.get(key, ("", ""))[self.language]:
            raise RuleError(f"a formula cannot use {key}")
        return WORDS[key][self.language].format(*arguments)

    def spell(self, syntax: ast.expr) -> str:
        match syntax:
            case ast.Name(id="true" | "false"):
                return self.spell(ast.Constant(int(syntax.id == "true")))
            case ast.Name(id=name):
                return self.value_of(name)
            case ast.Constant(value=float(number)):
                return repr(number)
            case ast.Constant(value=int(number)):
                return f"UINT64_C({number})" if self.language == C else f"(_ bv{number} 64)"
            case ast.UnaryOp(op=operator, operand=operand):
                return self.word(operator, self.spell(operand))
            case ast.BinOp(left=left, op=operator, right=right):
                return self.word(operator, self.spell(left), self.spell(right))
            case ast.Compare(left=left, ops=[operator], comparators=[right]):
                return self.word(operator, self.spell(left), self.spell(right))
            case ast.BoolOp(op=operator, values=[first, *rest]):
                others = ast.BoolOp(operator, rest) if len(rest) > 1 else rest[0]
                return self.word(operator, self.spell(first), self.spell(others))
            case ast.Call(func=ast.Name(id=function), args=[argument]):
                width = self.width_of(argument.id) if isinstance(argument, ast.Name) else ""
                return self.word(function, self.spell(argument), width)
        raise RuleError(f"cannot read the formula {ast.unparse(syntax)}")
