"""The points of a plot that has one for each row."""

from typing import NamedTuple

import numpy as np

from ....engine.arrays import Floats, Integers
from ....engine.scores import Trend
from ...charts.axes import Axis


class Cloud(NamedTuple):
    x: Axis
    y: Axis
    xs: Floats
    ys: Floats
    drawn: Integers
    trend: Trend | None = None

    def in_sight(self, places: Integers | slice = np.s_[:]) -> tuple[Floats, Floats]:
        """One beyond the axes stands at their edge."""
        x, y = self.x, self.y
        return np.clip(self.xs[places], x.low, x.high), np.clip(self.ys[places], y.low, y.high)

    def ways_out(self, places: Integers) -> Floats:
        """(places, 2): the way on the screen to each that is beyond the axes, and else 0."""
        xs, ys = self.in_sight(places)
        return np.nan_to_num(np.sign(np.column_stack([self.xs[places] - xs, ys - self.ys[places]])))
