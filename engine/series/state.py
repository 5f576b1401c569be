"""All that is known of a series just before a step, and how the step changes it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Floats, Integers, Mask
from .smoothing import DAMPING


@dataclass(frozen=True, eq=False)
class SeriesState:
    """For n moments at once, K standards and W numbers of other inputs.

    Values are logarithms if the series is logged, and have their season taken off.
    """

    season: Floats  # (steps of a cycle, K)
    drift: Floats  # (K,), as are the two gains.
    alpha: Floats
    beta: Floats
    position: Integers  # (n,): the step that comes next.
    level: Floats  # (n, K)
    slope: Floats  # (n, K)
    recent: Floats  # (n, lags, K), the newest first.
    earlier: Floats  # (n, input lags, W), the newest first.
    usual: Floats  # (n, W): the other inputs, smoothed as the level is.
    memory: Floats  # (n, hidden neurons) of a network with feedback, or else (n, 0).

    @property
    def trend(self) -> Floats:
        return self.drift + DAMPING * self.slope

    @property
    def expected(self) -> Floats:
        return self.level + self.trend

    @property
    def swing(self) -> Floats:
        """What the season adds to the next step."""
        return self.season[self.position % len(self.season)]

    @property
    def pace(self) -> float:
        """The level has taken in what the other inputs did, so only their news should count."""
        return float(self.alpha.mean())

    def inputs(self, others: Floats, is_ahead: Mask) -> Floats:
        """The network's, before scaling. Of the step's own `others`, those known ahead count."""
        parts = (
            self.recent - self.expected[:, None],
            (others - self.usual)[:, None, is_ahead],
            (self.earlier - self.usual[:, None])[:, :, ~is_ahead],
        )
        count = len(self.level)
        return np.hstack(
            [p.transpose(0, 2, 1).reshape(count, p.shape[1] * p.shape[2]) for p in parts]
        )

    def after(self, surprise: Floats, others: Floats, memory: Floats) -> Self:
        """A step later, if its value lay that far from what was expected."""
        return replace(
            self,
            position=self.position + 1,
            level=self.expected + self.alpha * surprise,
            slope=DAMPING * self.slope + self.beta * surprise,
            recent=_pushed(self.recent, self.expected + surprise),
            earlier=_pushed(self.earlier, others),
            usual=self.usual + self.pace * (others - self.usual),
            memory=memory,
        )


def _pushed(older: Floats, newest: Floats) -> Floats:
    return np.concatenate([newest[:, None], older], axis=1)[:, :-1]
