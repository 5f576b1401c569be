"""Names for the array types used throughout."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]
# A choice of rows: their positions, or a slice.
Rows = Integers | slice

_ROWS_AT_ONCE = 4_096


def moments(inputs: Floats, standards: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Both means, and XᵀX and XᵀY about them, without a copy of all the inputs."""
    middle, level = inputs.mean(axis=0), standards.mean(axis=0)
    squares = np.zeros((inputs.shape[1], inputs.shape[1]))
    products = np.zeros((inputs.shape[1], standards.shape[1]))
    for first in range(0, len(inputs), _ROWS_AT_ONCE):
        block = inputs[first : first + _ROWS_AT_ONCE] - middle
        squares += block.T @ block
        products += block.T @ (standards[first : first + _ROWS_AT_ONCE] - level)
    return middle, level, squares, products
