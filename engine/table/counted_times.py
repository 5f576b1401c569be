"""Times that are written as plain numbers."""

import numpy as np

from ..arrays import Floats
from .date_spelling import DAY, SHEET_EPOCH


def counted_times(numbers: Floats) -> Floats | None:
    """A spreadsheet's days since 1900, or seconds or milliseconds since 1970, by their size."""
    low, high = (pick.reduce(numbers, initial=np.nan) for pick in (np.fmin, np.fmax))
    if low >= 10_000 and high < 100_000:
        return np.round((numbers - SHEET_EPOCH) * DAY, 3)
    if low >= 1e8 and high < 1.9e9:  # From there on they may be like 1900123118.
        return numbers
    return numbers / 1000 if low >= 3e11 and high < 1e13 else None
