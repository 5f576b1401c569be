"""An axis of steps, whose ticks are at round dates."""

from dataclasses import dataclass, field

import numpy as np

from ...engine.arrays import Floats
from ...engine.date_ticks import date_ticks
from ..charts.axes import Axis


@dataclass(frozen=True, eq=False)
class TimeAxis(Axis):
    times: Floats = field(default_factory=lambda: np.zeros(1))  # Of each step.

    def ticks(self, most: int) -> list[tuple[float, str]]:
        steps = np.arange(len(self.times))
        first, last = np.interp([self.low, self.high], steps, self.times).tolist()
        if last <= first:
            return []
        if self.notation.dates:
            ticks = date_ticks(first, last, most)
        else:
            ticks = Axis("", first, last).ticks(most)
            ticks = [(time, f"{time:.12g}") for time, _ in ticks]  # A year takes no comma.
        return [(float(np.interp(time, self.times, steps)), text) for time, text in ticks]
