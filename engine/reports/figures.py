"""Numbers as a report writes them."""

import math
from typing import Any

from numpy.typing import ArrayLike

from ..number_text import DASH, as_in_column, fixed, rounded, with_minus
from ..pages import Axis
from ..table import Column


def percent(share: float | None) -> str:
    """Never rounded up to all, or down to none."""
    if share is None or not math.isfinite(share):
        return DASH
    if share in (0, 1):
        return f"{share:.0%}"
    return ">99.9%" if share > 0.9995 else "<0.1%" if share < 0.0005 else f"{share:.1%}"


def ratio(value: float | None) -> str:
    """An R² or an area."""
    return DASH if value is None else ">0.999" if 0.9995 <= value < 1 else fixed(value, 3)


def amount(value: float, column: Column, digits: int = 3) -> str:
    return rounded(value, column.notation, digits)


def cell(value: float, column: Column) -> str:
    """One of a column's own values."""
    if column.kind == "date":
        return column.notation.spell_rounded(value)

    def write(number: float) -> str:
        if abs(number) < 1e15 and (number % 1 == 0 or abs(number) >= 10_000):
            return with_minus(f"{number:z{',' * (abs(number) >= 10_000)}.0f}")
        return with_minus(f"{number:z.5g}")

    return as_in_column(value, column.notation, write)


def axis_of(column: Column, *values: ArrayLike, **options: Any) -> Axis:
    kind = {"is_share": column.notation.shows_percent, "is_date": column.kind == "date"}
    return Axis.over(*values, **kind, **options)
