"""An amount as Ask says it: with no more digits than its interval supports."""

import math

from ...engine.language import tr
from ...engine.number_text import as_in_column, significant
from ...engine.table import Notation

_LOPSIDED = 1.3  # Times as far to one end as to the other.


def with_interval(value: float, low: float, high: float, notation: Notation) -> str:
    """Such as "70 ± 8", or "70 (64 to 85)"."""
    half = (high - low) / 2
    if not 1e-12 * abs(value) < half < math.inf:
        return as_in_column(value, notation, significant)
    # One digit of the margin, or two where one would change it by more than a seventh.
    power = math.floor(math.log10(half / 3.5))
    near, far = sorted((value - low, high - value))
    middle, margin, first, last = (_to(power, each, notation) for each in (value, half, low, high))
    if far > _LOPSIDED * near and far - near > 10.0**power:
        return tr("{value} ({low} to {high})", value=middle, low=first, high=last)
    return f"{middle} ± {margin}"


def without_interval(value: float, width: float, notation: Notation) -> str:
    """To about a thousandth of the `width` of the standard's range."""
    return _to(math.floor(math.log10(width * 0.003)), value, notation)


def _to(power: int, value: float, notation: Notation) -> str:
    power += 2 * notation.shows_percent

    def write(number: float) -> str:
        if not (abs(number) < 1e12 and power > -10):
            digits = (
                math.floor(math.log10(abs(number))) - power if 0 < abs(number) < math.inf else 0
            )
            return significant(number, min(max(digits + 1, 1), 15))
        return f"{round(number, -power):z,.{max(-power, 0)}f}".replace("-", "−")

    return as_in_column(value, notation, write)
