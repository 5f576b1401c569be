"""Workbooks and databases, whose cells come as Python values and not as text."""

from collections.abc import Callable, Iterable, Sequence

from ..errors import InputError
from ..table.cells import format_number, listed, quoted
from .arrow import texts_of
from .decimals import guess_decimal


def choose_sheet(
    names: Sequence[str], wanted: str | None, noun: str, size: Callable[[str], tuple[int, int]]
) -> str:
    """The sheet asked for, else the first whose rows and columns are more than a note."""
    if wanted is not None:
        alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
        if not alike:
            raise InputError(f"There is no {noun} {quoted(wanted)}; choose from {listed(names)}.")
        return wanted if wanted in names else alike[0]
    sizes = {}
    for name in names:
        sizes[name] = size(name)
        if min(sizes[name]) > 1:
            return name
    if not any(rows for rows, _ in sizes.values()):
        raise InputError(f"No {noun} has any rows.")
    return max(sizes, key=lambda name: sizes[name][0])


def decimal_of_text_cells(rows: Iterable[Sequence[object]], notes: list[str]) -> str:
    """The decimal mark of any numbers that are stored as text."""
    cells = [cell.strip() for row in rows for cell in row if isinstance(cell, str)]
    return guess_decimal(texts_of(cells), None, notes) or "."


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
