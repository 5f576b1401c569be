"""Names for the array types used throughout, and looking at only some rows."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]
# A choice of rows: their positions, or a slice.
Rows = Integers | slice


def evenly(count: int, most: int, first: int = 0) -> slice:
    """About `most` of so many rows from the `first` on, at even steps."""
    return slice(first, first + count, count // most + 1)
