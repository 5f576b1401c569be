"""What can be had with no network at all."""

import numpy as np

from ..arrays import Floats, Integers, moments

MOST_LINE_INPUTS = 1_000


def commonest_answer(truths: list[Integers]) -> list[int]:
    """The combination of classes that most rows have."""
    combined = np.zeros(len(truths[0]), np.int64)
    for truth in truths:
        combined = np.unique(combined * (truth.max() + 2) + truth + 1, return_inverse=True)[1]
    row = np.argmax(combined == np.bincount(combined).argmax())
    return [int(truth[row]) for truth in truths]


def straight_line(inputs: Floats, standards: Floats) -> tuple[Floats, Floats]:
    """The slopes and intercepts of least squares."""
    middle, level, squares, products = moments(inputs, standards)
    spread = np.sqrt(np.diag(squares))[:, None]
    # What is left of a constant input is rounding, and would get a huge slope.
    spread[spread <= 1e-12 * len(inputs) ** 0.5 * np.abs(middle)[:, None]] = np.inf
    inverse = np.linalg.pinv(squares / spread / spread.T, rcond=1e-12, hermitian=True)
    slopes = inverse @ (products / spread) / spread
    return slopes, level - middle @ slopes
