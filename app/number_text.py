"""Numbers as the window shows them."""

import math

from ..engine.number_text import DASH, alike, as_in_column, compact, fixed, short, significant

__all__ = ["DASH", "alike", "as_in_column", "compact", "fixed", "round_up", "short", "significant"]


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20 and so on."""
    unit = 10.0 ** math.floor(math.log10(value))
    return float(f"{next(step * unit for step in (1, 2, 5, 10, 20) if step * unit >= value):.3g}")
