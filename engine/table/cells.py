"""The plainest text of a cell."""

import math

from ..grammar import MISSING_WORDS


def is_missing(text: str) -> bool:
    return text.strip().casefold() in MISSING_WORDS


def format_number(number: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return "" if math.isnan(number) else repr(float(number) + 0.0).removesuffix(".0")
