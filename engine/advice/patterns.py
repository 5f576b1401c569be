"""Whether samples show any pattern at all, and how much of one a network has caught."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats

_FEWEST_ROWS = 40
_BEYOND_CHANCE = 3.0  # Standard errors.


class Skill(NamedTuple):
    """How a network's outputs compare with always answering with the training rows' mean."""

    explained: float  # The share of that baseline's squared error that they remove.
    agreement: float  # Their correlation with the standards, in standard errors of chance.

    @classmethod
    def of(cls, outputs: Floats, standards: Floats, means: Floats) -> "Skill":
        blind = np.sum((standards - means) ** 2)
        explained = 1 - np.sum((standards - outputs) ** 2) / blind if blind else 1.0
        return cls(float(explained), _agreement(outputs, standards))


def shows_pattern(inputs: Floats, standards: Floats) -> bool:
    """Whether a row's nearest neighbours or a straight line tell its standards, beyond chance.

    With too few rows to know, they are taken to.
    """
    if len(inputs) < _FEWEST_ROWS:
        return True
    spreads = inputs.std(axis=0)
    x = (inputs - inputs.mean(axis=0)) / np.where(spreads > 0, spreads, 1)
    products = x @ x.T
    distances = np.diag(products) - 2 * products
    np.fill_diagonal(distances, np.inf)
    nearest = np.argpartition(distances, range(5), axis=1)
    # In parity, neighbours always differ. Two rows are often each other's, and then count twice.
    for guesses in (standards[nearest[:, 0]], standards[nearest[:, :5]].mean(axis=1)):
        if abs(_agreement(guesses, standards)) > _BEYOND_CHANCE * math.sqrt(2):
            return True
    # Ridge regression, with each row left out of its own fit.
    centred = standards - standards.mean(axis=0)
    inverse = np.linalg.inv(products + max(x.shape[1], 1) * np.eye(len(x)))
    guesses = centred - inverse @ centred / np.diag(inverse)[:, None]
    return _agreement(guesses, standards) > _BEYOND_CHANCE


def _agreement(guesses: Floats, standards: Floats) -> float:
    """That of the output which agrees most, whichever way."""
    a, b = guesses - guesses.mean(axis=0), standards - standards.mean(axis=0)
    sizes = np.sqrt(np.sum(a * a, axis=0) * np.sum(b * b, axis=0))
    each = np.sum(a * b, axis=0) / np.where(sizes > 0, sizes, np.inf)
    return float(each[np.abs(each).argmax()] * math.sqrt(len(a)))
