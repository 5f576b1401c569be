"""What comes after a series' last value."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats
from ..encoding import SeriesEncoder, SeriesHistory
from ..errors import InputError
from ..language import tr
from ..limits import MAX_STEPS_AHEAD
from ..network import Network
from ..series import Calendar, SeriesState
from ..table import Column
from .bands import half_widths, past_spreads
from .stepping import ForecastStep, states_before, stepped


class Forecast(NamedTuple):
    """All but the times are (steps, standards), in the user's units."""

    times: Column
    values: Floats
    low: Floats
    high: Floats


class Parts(NamedTuple):
    """One step of one standard. They add up to the answer, or if `is_product` multiply to it."""

    level: float
    trend: float
    season: float
    network: float
    answer: float
    is_product: bool


@dataclass(frozen=True, eq=False)
class Ending:
    """All that a forecast needs of the samples: their last few values, and their smoothing."""

    calendar: Calendar
    time: Column  # With no cell.
    state: SeriesState  # Of one moment.
    floor: Floats
    spreads: Floats
    others: Floats  # (steps, numbers): the other inputs to come. The last row goes on for ever.
    steps_given: int  # For so many steps, every input that is known ahead is there.

    @classmethod
    def of(cls, encoder: SeriesEncoder, network: Network, history: SeriesHistory) -> Self:
        track, length = history.whole_track, len(history.values)
        return cls(
            history.timeline.calendar,
            history.timeline.time,
            states_before(encoder, network, history, track, np.array([length])),
            history.whole_floor,
            past_spreads(encoder, network, history),
            track.others[min(length, len(track.others) - 1) :],
            history.others_until - length,
        )

    @property
    def position(self) -> int:
        """The first step of the forecast."""
        return int(self.state.position[0])

    def times(self, steps: int) -> Column:
        numbers = self.calendar.times(self.position + np.arange(steps))
        return replace(self.time, numbers=numbers, codes=np.zeros(steps, np.int32), role="ignored")

    def steps(
        self, encoder: SeriesEncoder, network: Network | None, count: int
    ) -> list[ForecastStep]:
        others = self.others[np.minimum(np.arange(count), len(self.others) - 1), None]
        with np.errstate(over="ignore", invalid="ignore"):
            return list(stepped(encoder, network, self.state, others))

    def forecast(
        self, encoder: SeriesEncoder, network: Network | None, steps: int, interval: float
    ) -> Forecast:
        check_steps(steps)
        widths = half_widths(self.spreads, steps, interval)
        with np.errstate(over="ignore", invalid="ignore"):
            values = np.vstack([step.values for step in self.steps(encoder, network, steps)])
            lines = (values, values - widths, values + widths)
            return Forecast(self.times(steps), *(encoder.in_units(v, self.floor) for v in lines))


def check_steps(steps: object) -> None:
    if not isinstance(steps, Integral) or not 1 <= int(steps) <= MAX_STEPS_AHEAD:
        raise InputError(
            tr(
                "Steps must be a whole number from 1 to {most:,}, not {steps}.",
                most=MAX_STEPS_AHEAD,
                steps=steps,
            )
        )
