"""Arithmetic that is written once, as text, and rendered for kernels, exports and people.

A formula is a Python expression of numbers, names, + - * /, `a if b > c else d`, and the
functions below.
"""

import ast
import functools
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

# exp overflows beyond 709, which is an error in Python and in a spreadsheet.
SIGMOID = "1 / (1 + exp(min(-z, 700)))"

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "neg": np.negative,
    "exp": np.exp,
    "log": np.log,
    "tanh": np.tanh,
    "sin": np.sin,
    "cos": np.cos,
    "min": np.minimum,
    "max": np.maximum,
    "if_above": lambda a, b, then, otherwise: np.where(a > b, then, otherwise),
}
_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_SUM, _PRODUCT, _WHOLE = range(3)  # How tightly a piece of text holds together.
_SIGNS = {"add": ("+", _SUM), "sub": ("-", _SUM), "mul": ("*", _PRODUCT), "div": ("/", _PRODUCT)}

T = TypeVar("T")


def fold(
    formula: str,
    names: Mapping[str, T],
    number: Callable[[float], T],
    apply: Callable[..., T],
    sigmoid: str | None = SIGMOID,
) -> T:
    """Build a formula from its leaves up, by `apply(operation, *operands)`.

    `sigmoid` is the formula to put for that function, or None if `apply` knows it.
    """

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
            case ast.IfExp(ast.Compare(left, [ast.Gt()], [right]), then, otherwise):
                return apply("if_above", *map(visit, (left, right, then, otherwise)))
            case ast.Call(ast.Name("sigmoid"), [operand]) if sigmoid:
                return fold(sigmoid, {"z": visit(operand)}, number, apply)
            case ast.Call(ast.Name(function), operands):
                return apply(function, *map(visit, operands))
        raise ValueError(f"A formula cannot hold {ast.unparse(node)}.")

    return visit(_parsed(formula))


def evaluate(formula: str, **names: Any) -> Any:
    """With numpy, so the names may stand for numbers or for arrays."""
    return fold(formula, names, float, lambda name, *operands: _FUNCTIONS[name](*operands))


def names_in(formula: str) -> set[str]:
    return {node.id for node in ast.walk(_parsed(formula)) if isinstance(node, ast.Name)}


def spell(
    formula: str,
    names: Mapping[str, str],
    call: Callable[..., str],
    number: Callable[[float], str] = repr,
    sigmoid: str = SIGMOID,
    as_factor: bool = False,
) -> str:
    """The formula in another infix language, given its words for names, calls and numbers."""

    def bracketed(piece: tuple[str, int], least: int) -> str:
        return piece[0] if piece[1] >= least else f"({piece[0]})"

    def apply(name: str, *operands: tuple[str, int]) -> tuple[str, int]:
        if name in _SIGNS:
            sign, hold = _SIGNS[name]
            return f"{bracketed(operands[0], hold)} {sign} {bracketed(operands[1], hold + 1)}", hold
        if name == "neg":
            return f"-{bracketed(operands[0], _WHOLE)}", _SUM
        return call(name, *(text for text, _ in operands)), _WHOLE

    leaves = {name: (text, _SUM if text[0] == "-" else _WHOLE) for name, text in names.items()}
    whole = fold(formula, leaves, lambda value: (number(value), _WHOLE), apply, sigmoid)
    return bracketed(whole, _PRODUCT if as_factor else _SUM)


def plain_call(name: str, *operands: str) -> str:
    return f"{name}({', '.join(operands)})"


@functools.cache
def _parsed(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body
