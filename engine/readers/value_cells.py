"""Workbooks and databases, whose cells come as Python values and not as text."""

from collections.abc import Iterable, Sequence

from ..grammar import class_key
from ..table.arrow import texts_of
from ..table.cells import format_number
from ..table.column import Column, learned_mark
from .decimals import guess_decimal


def decimal_of_text_cells(
    rows: Iterable[Sequence[object]], notes: list[str], expected: Sequence[Column]
) -> str:
    """The decimal mark of any numbers that are stored as text."""
    cells = [cell.strip() for row in rows for cell in row if isinstance(cell, str)]
    if classes := {class_key(x) for c in expected if c.kind == "category" for x in c.labels}:
        cells = [cell for cell in cells if class_key(cell) not in classes]
    return guess_decimal(texts_of(cells), None, notes, learned_mark(expected)) or "."


def spell_row(row: Sequence[object], decimal: str) -> list[str]:
    """Real numbers take the mark of those stored as text, so that one rule reads them all."""
    return [
        format_number(cell).replace(".", decimal) if type(cell) is float else _spell(cell)
        for cell in row
    ]


def _spell(cell: object) -> str:
    match cell:
        case str():
            return cell.strip()
        case None:
            return ""
        case bool():
            return "TRUE" if cell else "FALSE"
        case bytes():
            return "(binary data)"
    # A spreadsheet's error, such as #DIV/0!, carries its text as a value.
    return str(getattr(cell, "value", cell))
