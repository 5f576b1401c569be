"""How well chances tell one class from the rest: ROC, precision and recall, and calibration."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats, Integers, Mask, evenly

_MOST_POINTS = 400
_SIDES = ("left", "right")
_FEWEST_ROWS_IN_A_BIN = 20
_FINER = np.array([0.01, 0.02, 0.05])
_SPREADS = 1.959963984540054  # Either side of a 95% interval.


class Curve(NamedTuple):
    """At each threshold, from the highest down, a chance above it answers with the class."""

    thresholds: Floats
    recall: Floats
    false_alarms: Floats  # The share of the other rows that are given the class.
    precision: Floats  # NaN where no row is given the class.


class Calibration(NamedTuple):
    """Rows of like chance, in bins: what was said, and the share that were of the class."""

    chance: Floats
    share: Floats
    low: Floats  # Wilson's 95% interval for the share.
    high: Floats
    rows: Integers
    edges: Floats  # A bin holds the chances above its own edge, up to the next one.

    @property
    def error(self) -> float:
        """The mean gap between chance and share, over the rows."""
        return float(np.average(np.abs(self.chance - self.share), weights=self.rows))


@dataclass(frozen=True, eq=False)
class Ranking:
    """The chances that one class was given, in rising order: by its own rows, and by the others.

    A measure is NaN where it needs rows that there are none of.
    """

    own: Floats
    others: Floats

    @classmethod
    def of(cls, is_own: Mask, chances: Floats) -> Self:
        return cls(np.sort(chances[is_own]), np.sort(chances[~is_own]))

    @property
    def has_both(self) -> bool:
        return bool(len(self.own) and len(self.others))

    @property
    def share(self) -> float:
        """Of the rows that are of the class, which is the precision of guessing."""
        return len(self.own) / (len(self.own) + len(self.others))

    @cached_property
    def roc_auc(self) -> float:
        """How often a row of the class outranks another row. A tie counts half."""
        if not self.has_both:
            return math.nan
        beaten = sum(int(np.searchsorted(self.others, self.own, s).sum()) for s in _SIDES)
        return beaten / (2 * len(self.own) * len(self.others))

    @cached_property
    def average_precision(self) -> float:
        """The area under the precision-recall curve, taken in steps."""
        if not self.has_both:
            return math.nan
        found, mistaken = (len(each) - np.searchsorted(each, self.own) for each in self._sides)
        return float(np.mean(found / (found + mistaken)))

    @cached_property
    def brier(self) -> float:
        """The mean square of what the chances miss by."""
        squares = np.sum((1 - self.own) ** 2) + np.sum(self.others**2)
        return float(squares) / (len(self.own) + len(self.others))

    def at(self, thresholds: Floats) -> Curve:
        found, mistaken = (
            len(each) - np.searchsorted(each, thresholds, "right") for each in self._sides
        )
        with np.errstate(invalid="ignore"):
            shares = found / len(self.own), mistaken / len(self.others), found / (found + mistaken)
        return Curve(thresholds, *shares)

    @cached_property
    def curve(self) -> Curve:
        """From no row given the class to all. With many rows, only some of its corners."""
        some = [each[::-1][evenly(len(each), _MOST_POINTS)] for each in self._sides]
        return self.at(np.unique(np.concatenate([*some, [-math.inf]]))[::-1])

    @cached_property
    def calibration(self) -> Calibration:
        """In tenths of chance. A bin with too few rows to judge by is joined to the next.

        The tenth that holds nearly every row of a rare class's chances is divided further.
        """
        finer = _FINER if self.share < 0.1 else 1 - _FINER if self.share > 0.9 else []
        edges = np.sort(np.r_[-math.inf, np.arange(1, 11) / 10, finer])
        own, others = (np.searchsorted(each, edges, "right") for each in self._sides)
        below, kept = own + others, [0]
        for place in range(1, len(edges) - 1):
            rows, rest = below[place] - below[kept[-1]], below[-1] - below[place]
            if min(rows, rest) >= _FEWEST_ROWS_IN_A_BIN:
                kept.append(place)
        kept.append(len(edges) - 1)
        sums = np.r_[0, np.cumsum(self.own)][own] + np.r_[0, np.cumsum(self.others)][others]
        rows = np.diff(below[kept])
        share = np.diff(own[kept]) / rows
        chance = np.diff(sums[kept]) / rows
        middle, reach = wilson(share, _SPREADS**2 / rows)
        low, high = np.maximum(middle - reach, 0), np.minimum(middle + reach, 1)
        return Calibration(chance, share, low, high, rows, edges[kept])

    def histogram(self, bins: int) -> tuple[Integers, Integers]:
        """The class's own rows, and the others, in equal steps of chance."""
        edges = np.r_[-math.inf, np.arange(1, bins + 1) / bins]
        own, others = (np.diff(np.searchsorted(each, edges, "right")) for each in self._sides)
        return own, others

    @property
    def balancing_threshold(self) -> float:
        """The one, in thousandths, at which the class and the rest are best found alike."""
        curve = self.at(np.arange(1, 1000) / 1000)
        gains = np.nan_to_num(curve.recall - curve.false_alarms)
        best = curve.thresholds[gains == gains.max()]
        return float(best[len(best) // 2])

    @property
    def _sides(self) -> tuple[Floats, Floats]:
        return self.own, self.others


def wilson(share: Floats, pull: Floats) -> tuple[Floats, Floats]:
    """The middle of Wilson's interval, and half its width. `pull` is z² over the rows."""
    middle = (share + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return middle, reach
