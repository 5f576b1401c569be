"""What a single cell looks like, before anything is known about its column."""

from ..grammar import numeral
from ..table.date_forms import is_date


def is_numeral(cell: str) -> bool:
    """Whether this is a bare number in any country's spelling. "1 234" may be two."""
    parts = numeral(cell)
    return parts is not None and not (parts.unit or "/" in cell or " " in cell)


def is_value(cell: str) -> bool:
    """Whether this is a number, a number with a unit or a date, and so hardly a column's name."""
    return numeral(cell) is not None or is_date(cell)
