"""Derived inputs as a script writes them: x^2, x*y, x/y, log(x), sin(x) and cos(x)."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import InputError
from ..language import tr, tr_as
from ..messages import listed, quoted
from .column import Column
from .conform import places_by_name
from .deriving import derive
from .table import Table

_SIGNS = {"*": "product", "×": "product", "/": "ratio"}
_FUNCTIONS = {"log": "log", "ln": "log", "sin": "sine", "cos": "cosine"}
_CALL = re.compile(rf"({'|'.join(_FUNCTIONS)})([ (].*)", re.IGNORECASE | re.DOTALL)
_SQUARE = re.compile(r"(.+?)\s*(?:²|\^\s*2|\*\*\s*2)", re.DOTALL)
_MOST_SIGNS = 40


class _Step(NamedTuple):
    operation: str
    operands: tuple["_Step | Column", ...]


def with_derived(table: Table, *formulas: str) -> Table:
    """The table with an input for each formula. Those within another become ignored columns."""
    for formula in formulas:
        table, _ = _made(table, _parsed(table, formula), is_input=True)
    return table


def _made(table: Table, step: "_Step | Column", is_input: bool) -> tuple[Table, Column]:
    if isinstance(step, Column):
        return table, table.column(step.id)
    sources = []
    for operand in step.operands:
        table, source = _made(table, operand, is_input=False)
        sources.append(source)
    return derive(table, step.operation, sources, is_input)


def _parsed(table: Table, formula: str) -> _Step:
    """A name may itself hold signs and brackets, so each way to part the text is tried."""

    @functools.cache
    def operand(text: str) -> _Step | Column | None:
        exact = next((column for column in table.columns if column.name == text), None)
        if found := exact or step(text):
            return found
        # Matched loosely, x² would be x2.
        alike = places_by_name([text], table.columns) if "²" not in text else {}
        return next(iter(alike), None) or (
            operand(text[1:-1].strip()) if _is_bracketed(text) else None
        )

    def step(text: str) -> _Step | None:
        for operation, parts in _partings(text):
            operands = [found for part in parts if (found := operand(part.strip()))]
            if len(operands) == len(parts):
                return _Step(operation, tuple(operands))
        return None

    is_text = isinstance(formula, str)
    if is_text and len(re.findall(r"[*×/²^(]|log|ln|sin|cos", formula.lower())) <= _MOST_SIGNS:
        text = formula.strip()
        if isinstance(found := step(text) or operand(text), _Step):
            return found
    names = [c.name for c in table.columns if c.kind == "number" and c.role != "standard"]
    columns = listed(names) or tr_as("of number columns", "there are none")
    raise InputError(
        tr(
            "Cannot derive {formula}. Write x^2, x*y, x/y, log(x), sin(x) or cos(x), with the "
            "names of number columns: {columns}.",
            formula=quoted(str(formula)),
            columns=columns,
        )
    )


def _partings(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The operation that binds least comes first."""
    for at in reversed(range(1, len(text) - 1)):
        if text[at] in _SIGNS:
            yield _SIGNS[text[at]], (text[:at], text[at + 1 :])
    call, square = _CALL.fullmatch(text), _SQUARE.fullmatch(text)
    ways = [(_FUNCTIONS[call[1].lower()], (call[2],))] if call else []
    if square:  # log(x)^2 is the square of a log, and log x^2 the log of a square.
        ways.insert(len(ways) * (not square[1].endswith(")")), ("square", (square[1],)))
    yield from ways


def _is_bracketed(text: str) -> bool:
    return text.startswith("(") and text.endswith(")")
