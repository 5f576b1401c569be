"""The arithmetic of an exported model, written once. Each format renders it in its own terms.

A formula is a Python expression of numbers, names, + - * / and the functions below.
"""

import ast
import functools
import math
import operator
from collections.abc import Callable, Mapping
from typing import TypeVar

from ..encoding.codes import LARGEST_LOG, NumberCode
from ..kernels.records import LEAK

ACTIVATIONS = {
    # exp overflows beyond 709, which is an error in Python and in a spreadsheet.
    "sigmoid": "1 / (1 + exp(min(-z, 700)))",
    "tanh": "tanh(z)",
    "relu": "max(z, 0)",
    "leaky-relu": f"max(z, {LEAK} * z)",
    "linear": "z",
}
# Softmax is each of these as a share of their total. Without the greatest sum, none overflows.
SOFTMAX_POWER = "exp(z - peak)"
ENCODE_NUMBER = "(x - offset) / scale"
DECODE_NUMBER = "y * scale + offset"
DECODE_LOG = f"max(exp(min({DECODE_NUMBER}, {LARGEST_LOG})) - shift, 0)"

_OPERATIONS: dict[str, Callable[..., float]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": lambda value: -value,
    "exp": math.exp,
    "tanh": math.tanh,
    "min": min,
    "max": max,
}
_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_SIGNS = {"add": "+", "sub": "-", "mul": "*", "div": "/"}

T = TypeVar("T")


def decoding(code: NumberCode) -> str:
    return DECODE_NUMBER if code.log_shift is None else DECODE_LOG


def fold(
    formula: str, names: Mapping[str, T], number: Callable[[float], T], apply: Callable[..., T]
) -> T:
    """Build a formula from its leaves up, by `apply(operation, *operands)`."""

    def visit(node: ast.expr) -> T:
        match node:
            case ast.Name(name):
                return names[name]
            case ast.Constant(int() | float() as value):
                return number(value)
            case ast.UnaryOp(ast.USub(), operand):
                return apply("neg", visit(operand))
            case ast.BinOp(left, sign, right):
                return apply(_OPERATORS[type(sign)], visit(left), visit(right))
            case ast.Call(ast.Name(function), operands):
                return apply(function, *map(visit, operands))
        raise ValueError(f"Exports cannot render {ast.unparse(node)}.")

    return visit(_parsed(formula))


def evaluate(formula: str, **names: float) -> float:
    return fold(formula, names, float, lambda name, *operands: _OPERATIONS[name](*operands))


def spell(
    formula: str,
    names: Mapping[str, str],
    function: Callable[[str], str],
    number: Callable[[float], str] = repr,
) -> str:
    """The formula in another infix language, given its words for names, functions and numbers."""

    def apply(name: str, *operands: tuple[str, bool]) -> tuple[str, bool]:
        """Text, and whether it needs brackets to be an operator's operand."""
        bracketed = [f"({text})" if is_loose else text for text, is_loose in operands]
        if name in _SIGNS:
            return f" {_SIGNS[name]} ".join(bracketed), True
        if name == "neg":
            return f"-{bracketed[0]}", True
        return f"{function(name)}({', '.join(text for text, _ in operands)})", False

    leaves = {name: (text, False) for name, text in names.items()}
    return fold(formula, leaves, lambda value: (number(value), False), apply)[0]


@functools.cache
def _parsed(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body
