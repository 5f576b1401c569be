"""Where a series left off, as the plain numbers from which an export goes on."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats
from ..encoding import NumberCode
from ..model import Ending, SeriesModel
from ..table.following import with_sources

INTERVAL = 0.9


@dataclass(frozen=True, eq=False)
class ForecastPlan:
    model: SeriesModel
    ending: Ending
    season: Floats  # (steps of a cycle, standards), beginning with the next step.
    offsets: Floats  # Of the input neurons, as are the scales.
    scales: Floats
    widths: Floats  # (steps, standards): half of the band.
    widening: Floats  # Beyond those steps, the band grows as this power of the step.

    @classmethod
    def of(cls, model: SeriesModel) -> Self:
        ending, count = model.ending, len(model.ending.spreads)
        codes = [code for code in model.series.inputs if isinstance(code, NumberCode)]
        widths = model.half_widths(2 * count, INTERVAL)
        with np.errstate(all="ignore"):
            widening = np.nan_to_num(np.log2(widths[-1] / widths[count - 1]))
        return cls(
            model,
            ending,
            np.roll(ending.state.season, -ending.position, axis=0),
            np.array([code.offset for code in codes]),
            np.array([code.scale for code in codes]),
            widths[:count],
            widening,
        )

    @property
    def is_floored(self) -> list[bool]:
        """For each standard: whether it is never forecast below zero."""
        return np.isfinite(self.ending.floor).tolist()

    @property
    def memory(self) -> list[list[float]]:
        """The values of each hidden layer that feeds back."""
        shape = self.model.network.shape
        if not shape.has_feedback:
            return []
        layers = np.split(np.ravel(self.ending.state.memory), np.cumsum(shape.sizes[1:-2]))
        return [values.tolist() for values in layers]

    @property
    def planned(self) -> Floats:
        """(steps, numbers): the other inputs that the table has for the steps to come."""
        return self.ending.others if self.model.series.is_ahead.any() else self.ending.others[:0]

    @property
    def known_ahead(self) -> list[str]:
        """The names of the columns whose future a forecast can use."""
        schema = self.model.schema
        needed = with_sources((head for head in schema.inputs if head.known_ahead), schema.columns)
        return [head.name for head in needed if not head.derivation]
