"""A series with its smoothing run along it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Integers, Mask
from .smoothing import DAMPING, Smoothing, first_level
from .state import SeriesState


@dataclass(frozen=True, eq=False)
class Track:
    """The smoothing is fitted to the first `fitted` steps, and only follows the later ones."""

    values: Floats  # (steps, K), NaN in a gap. Logarithms if the series is logged.
    others: Floats  # (steps or more, W): the other inputs, encoded.
    is_ahead: Mask
    fitted: int
    season: int
    trend: str
    lags: int
    input_lags: int

    def states(self, positions: Integers) -> SeriesState:
        """Just before each of these steps, from 0 to the one after the last value."""
        parts, (season, level, slope, plain) = self._smoothings, self._course
        drift, alpha, beta = np.array([(p.drift, p.alpha, p.beta) for p in parts]).T
        back = positions[:, None] - np.arange(max(self.lags, self.input_lags))
        others, usual = self._others_course
        return SeriesState(
            season,
            drift,
            alpha,
            beta,
            positions,
            level[positions],
            slope[positions],
            plain[np.maximum(back[:, : self.lags], 0)],
            others[np.maximum(back[:, : self.input_lags], 0)],
            usual[positions],
            np.empty((len(positions), 0)),
        )

    def others_at(self, positions: Integers) -> Floats:
        """Past the table's end they stay as they last were."""
        return self.others[np.minimum(positions, len(self.others) - 1)]

    @cached_property
    def _smoothings(self) -> list[Smoothing]:
        causes, values = self.others[: self.fitted, self.is_ahead], self.values[: self.fitted]
        return [Smoothing.fit(own, self.season, self.trend, causes) for own in values.T]

    @cached_property
    def _course(self) -> tuple[Floats, Floats, Floats, Floats]:
        """The season; and before each step the level, the slope and the last plain value."""
        parts = self._smoothings
        length = max(len(part.season) for part in parts)
        season = np.column_stack([np.resize(part.season, length) for part in parts])
        states = [part.states(values) for part, values in zip(parts, self.values.T, strict=True)]
        level, slope = np.array(states).transpose(1, 2, 0)
        expected = (level + [part.drift for part in parts] + DAMPING * slope)[:-1]
        plain = self.values - season[np.arange(len(self.values)) % length]
        plain = np.where(np.isnan(plain), expected, plain)
        return season, level, slope, np.vstack([level[:1], plain])

    @cached_property
    def _others_course(self) -> tuple[Floats, Floats]:
        """Before each step: the last of the other inputs, and their usual values."""
        others = self.others[: len(self.values)]
        usual = np.tile(others[: self.fitted].mean(axis=0), (len(others) + 1, 1))
        if others.size and (pace := np.mean([part.alpha for part in self._smoothings])):
            usual[0] = first_level(others[: self.fitted], np.array(pace, float))
            for step, now in enumerate(others):
                usual[step + 1] = usual[step] + pace * (now - usual[step])
        return np.vstack([usual[:1], others]), usual
