"""Numbers as the window shows them."""

import math

from ..engine.number_text import DASH, alike, as_in_column, fixed, short, significant, with_minus

__all__ = ["DASH", "alike", "as_in_column", "compact", "fixed", "round_up", "short", "significant"]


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


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20 and so on."""
    unit = 10.0 ** math.floor(math.log10(value))
    return float(f"{next(step * unit for step in (1, 2, 5, 10, 20) if step * unit >= value):.3g}")
