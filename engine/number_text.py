"""Numbers as the window and the report show them."""

import math
from collections.abc import Callable, Iterable

from .table import Notation

DASH = "–"


def significant(value: float, digits: int = 4) -> str:
    """Keeps trailing zeros, so that a changing number keeps its width."""
    if not math.isfinite(value):
        return DASH
    if value == 0:
        return "0"
    power = math.floor(math.log10(abs(value)))
    if -6 <= power < 7:
        return fixed(value, max(0, digits - 1 - power))
    return with_minus(f"{value:.{digits - 1}e}")


def alike(values: Iterable[float], digits: int) -> Callable[[float], str]:
    """Writes them all to the same decimals, which give the least of them so many digits."""
    least = min((abs(value) for value in values if value and math.isfinite(value)), default=1)
    power = int(f"{least:.{digits - 1}e}".split("e")[1])
    if -6 <= power < 7:
        return lambda value: fixed(value, max(0, digits - 1 - power))
    return lambda value: significant(value, digits)


def fixed(value: float, decimals: int) -> str:
    if not abs(value) < 1e12:
        return significant(value)
    return with_minus(f"{value:z.{decimals}f}")


def compact(value: float, keeps_small: bool = False) -> str:
    """About four characters, for the inside of a neuron."""
    size = abs(value)
    if keeps_small and 0 < size < 0.095:
        text = f"{value:.0e}" if size < 0.00095 else f"{value:.3f}"
        return with_minus(text.replace("0.", ".", 1).replace("e-0", "e-"))
    if size < 9999.5:
        return fixed(value, 2 if size < 9.995 else 1 if size < 99.95 else 0)
    return (
        with_minus(f"{value:.0e}".replace("e+0", "e").replace("e+", "e"))
        if size < math.inf
        else DASH
    )


def short(value: float) -> str:
    """No more digits than it has, for an axis or a legend."""
    return with_minus(f"{value:z,.6g}")


def as_in_column(value: float, notation: Notation, write: Callable[[float], str]) -> str:
    """With the column's decimal mark, and as a percentage if its cells are."""
    text = write(value * 100 if notation.shows_percent else value)
    if notation.decimal == ",":  # A comma between thousands would read as the decimal mark.
        text = notation.with_own_mark(text.replace(",", ""))
    return text + "%" * (notation.shows_percent and text != DASH)


def rounded(value: float, notation: Notation, digits: int = 3) -> str:
    """To so many digits, as the column writes its numbers: 28,300 or 0.0283."""

    def write(number: float) -> str:
        if 10 ** (digits - 1) <= abs(number) < 1e12:
            return with_minus(f"{float(f'{number:.{digits}g}'):,.0f}")
        return significant(number, digits)

    return as_in_column(value, notation, write)


def with_minus(text: str) -> str:
    return text.replace("-", "−")


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20 and so on."""
    unit = 10.0 ** math.floor(math.log10(value))
    return float(f"{next(step * unit for step in (1, 2, 5, 10, 20) if step * unit >= value):.3g}")
