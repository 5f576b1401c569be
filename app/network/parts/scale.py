"""From a weight's size to the strength with which it is drawn."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from ....engine.arrays import Floats
from ....engine.network import Shape
from ....engine.number_text import round_up
from ...theme import colours, faded

LEVELS = 24  # Edges of one sign and level share a pen, and are drawn in one call.

_LEAST_MIDDLE = 1e-13  # So that rounding noise is not drawn as if it mattered.


@dataclass(frozen=True)
class Scale:
    middle: float  # The size that is drawn at half strength.
    power: float = 1.0  # Under 1 for numbers that span several powers of ten.

    @classmethod
    def for_weights(cls, shape: Shape, has_matrices: bool) -> Self:
        """By the layers alone, so that an edge thickens as it learns and runs can be compared.

        The more sources a neuron has, the smaller its weights need be.
        """
        usual = (1.3 if has_matrices else 3) / math.sqrt(max(shape.sizes[:-1]))
        return cls(min(round_up(usual), 2))

    def following(self, largest: float) -> Self:
        """For gradients and changes. It rises at once but falls only late, so cannot flicker."""
        wanted = min(max(largest / 10, _LEAST_MIDDLE), 1e300)
        is_kept = self.middle / 8 < wanted <= self.middle
        return self if is_kept else type(self)(round_up(wanted), self.power)

    @property
    def examples(self) -> Floats:
        """For the legend."""
        small, large = (1, 5) if self.power == 1 else (0.1, 10)
        return np.array([-large, -small, small, large]) * self.middle

    def strengths(self, values: Floats) -> Floats:
        """Between −1 and 1."""
        sizes = np.fmin(np.abs(values) / self.middle, 1e9) ** self.power
        return np.copysign(sizes / (sizes + 1), values)


def edge_colour(strength: float) -> QColor:
    theme = colours()
    return theme.faint if strength == 0 else theme.positive if strength > 0 else theme.negative


def edge_pen(strength: float, widest: float, opacity: float = 1.0) -> QPen:
    colour = faded(edge_colour(strength), min(0.3 + 0.8 * abs(strength), 0.95) * opacity)
    return QPen(colour, max(1.0, widest * abs(strength) ** 1.25), c=Qt.PenCapStyle.FlatCap)
