"""What can be had with no network at all."""

import numpy as np

from ..arrays import Floats, Integers

MOST_LINE_INPUTS = 1_000
_ROWS_AT_ONCE = 4_096


def commonest_answer(truths: list[Integers]) -> list[int]:
    """The combination of classes that most rows have."""
    combined = np.zeros(len(truths[0]), np.int64)
    for truth in truths:
        combined = np.unique(combined * (truth.max() + 2) + truth + 1, return_inverse=True)[1]
    row = np.argmax(combined == np.bincount(combined).argmax())
    return [int(truth[row]) for truth in truths]


def straight_line(inputs: Floats, standards: Floats) -> tuple[Floats, Floats]:
    """The slopes and intercepts of least squares, without a copy of all the inputs."""
    middle, level = inputs.mean(axis=0), standards.mean(axis=0)
    squares = np.zeros((inputs.shape[1], inputs.shape[1]))
    products = np.zeros((inputs.shape[1], standards.shape[1]))
    for first in range(0, len(inputs), _ROWS_AT_ONCE):
        block = inputs[first : first + _ROWS_AT_ONCE] - middle
        squares += block.T @ block
        products += block.T @ (standards[first : first + _ROWS_AT_ONCE] - level)
    spread = np.sqrt(np.diag(squares))[:, None]
    # What is left of a constant input is rounding, and would get a huge slope.
    spread[spread <= 1e-12 * len(inputs) ** 0.5 * np.abs(middle)[:, None]] = np.inf
    inverse = np.linalg.pinv(squares / spread / spread.T, rcond=1e-12, hermitian=True)
    slopes = inverse @ (products / spread) / spread
    return slopes, level - middle @ slopes
