"""What can be had with no network at all."""

import numpy as np

from ..arrays import Floats, Integers

MOST_LINE_INPUTS = 1_000
_ROWS_AT_ONCE = 4_096
_RIDGES = np.logspace(-14, 3, 69)  # For each row.
_AS_LIKELY = 4.0  # Twice the logarithm of the odds.


def commonest_answer(truths: list[Integers]) -> list[int]:
    """The combination of classes that most rows have."""
    combined = np.zeros(len(truths[0]), np.int64)
    for truth in truths:
        combined = np.unique(combined * (truth.max() + 2) + truth + 1, return_inverse=True)[1]
    row = np.argmax(combined == np.bincount(combined).argmax())
    return [int(truth[row]) for truth in truths]


def straight_line(inputs: Floats, standards: Floats) -> tuple[Floats, Floats]:
    """The slopes and intercepts of least squares."""
    middle, level, squares, products = _moments(inputs, standards)
    spread = np.sqrt(np.diag(squares))[:, None]
    # What is left of a constant input is rounding, and would get a huge slope.
    spread[spread <= 1e-12 * len(inputs) ** 0.5 * np.abs(middle)[:, None]] = np.inf
    inverse = np.linalg.pinv(squares / spread / spread.T, rcond=1e-12, hermitian=True)
    slopes = inverse @ (products / spread) / spread
    return slopes, level - middle @ slopes


def steady_line(inputs: Floats, standards: Floats) -> tuple[Floats, Floats]:
    """Least squares, with the least ridge penalty under which the standards are likely.

    That is none for exact samples, and keeps many inputs from fitting the noise of few rows.
    """
    middle, mean, squares, products = _moments(inputs, standards)
    sizes, axes = np.linalg.eigh(squares)
    is_used = sizes > 1e-11 * sizes[-1]
    sizes, axes = sizes[is_used], axes[:, is_used]
    along, ridges = axes.T @ products, len(inputs) * _RIDGES[:, None]
    whole = np.sum((standards - mean) ** 2, axis=0)
    left = np.maximum(whole - (1 / (sizes + ridges)) @ along**2, 1e-13 * whole + 1e-300)
    surprise = (len(inputs) - 1) * np.log(left) + np.log1p(sizes / ridges).sum(1, keepdims=True)
    is_likely = surprise < surprise.min(axis=0) + _AS_LIKELY
    slopes = axes @ (along / (sizes[:, None] + ridges[is_likely.argmax(axis=0), 0]))
    return slopes, mean - middle @ slopes


def _moments(inputs: Floats, standards: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Both means, and XᵀX and XᵀY about them, without a copy of all the inputs."""
    middle, level = inputs.mean(axis=0), standards.mean(axis=0)
    squares = np.zeros((inputs.shape[1], inputs.shape[1]))
    products = np.zeros((inputs.shape[1], standards.shape[1]))
    for first in range(0, len(inputs), _ROWS_AT_ONCE):
        block = inputs[first : first + _ROWS_AT_ONCE] - middle
        squares += block.T @ block
        products += block.T @ (standards[first : first + _ROWS_AT_ONCE] - level)
    return middle, level, squares, products
