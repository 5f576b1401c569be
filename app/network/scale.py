"""From a weight's size to the strength with which it is drawn."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from ...engine.arrays import Floats
from ..number_text import round_up
from ..theme import colours, faded

LEVELS = 24  # Edges of one sign and level share a pen, and are drawn in one call.


class WeightScale:
    """`limit` is a round number that rises at once but falls only late, so it cannot flicker."""

    def __init__(self, bend: float = 4.0, least: float = 0.01) -> None:
        self._least = least  # So that rounding noise is not drawn as if it mattered.
        self.bend = bend  # The more, the better small numbers are seen beside a few huge ones.
        self.limit = 1.0
        self.eased_limit = 1.0  # On its way to `limit`, so that edges do not jump.

    def fit(self, largest: float, at_once: bool = False) -> bool:
        """Returns whether the limit changed."""
        before = self.limit
        largest = min(max(largest, self._least), 1e300)
        if at_once or not self.limit / 8 < largest <= self.limit:
            self.limit = round_up(largest)
        if at_once:
            self.eased_limit = self.limit
        return self.limit != before

    def strengths(self, values: Floats) -> Floats:
        """From −1 to 1."""
        shares = np.minimum(np.abs(values), self.eased_limit) / self.eased_limit
        return np.copysign(np.log1p(self.bend * shares) / np.log1p(self.bend), values)


def edge_pen(strength: float, widest: float, opacity: float = 1.0) -> QPen:
    theme, size = colours(), abs(strength)
    colour = theme.faint if strength == 0 else theme.positive if strength > 0 else theme.negative
    pen = QPen(faded(colour, (0.2 + 0.72 * size) * opacity), max(1.0, 0.5 + size * (widest - 0.5)))
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen
