"""How far an answer for an amount may be out. It holds curves and quantiles, and no sample."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..encoding import NumberCode
from ..errors import InputError
from ..language import tr

WIDEST_INTERVAL = 0.999
# The errors' quantiles are kept at the shares that lie below these points of a normal curve.
NORMAL_POINTS = np.linspace(-3.3, 3.3, 67)
OUTPUT = -1  # In place of an input's number, for a term that follows the answer itself.


class Bounds(NamedTuple):
    """In the standard's own units, one for each row."""

    low: Floats
    high: Floats


class Term(NamedTuple):
    """What one encoded input adds to the log of the spread. Level beyond the outer knots."""

    source: int
    knots: tuple[float, ...]
    values: tuple[float, ...]


@dataclass(frozen=True)
class Margin:
    """An encoded error is the spread for its row, times a draw from the quantiles."""

    terms: tuple[Term, ...]
    quantiles: tuple[float, ...]
    floor: float = -math.inf  # In the standard's own units.
    ceiling: float = math.inf
    widest: float = math.inf  # Of the spreads. Two causes of error seldom multiply in full.

    def spreads(self, inputs: Floats, outputs: Floats) -> Floats:
        return np.minimum(spread_of(self.terms, inputs, outputs), self.widest)

    def bounds(self, code: NumberCode, inputs: Floats, outputs: Floats, interval: float) -> Bounds:
        """`outputs` holds this standard's own column."""
        point, answers = normal_point(interval), code.decode(outputs)
        below, above = np.interp([-point, point], NORMAL_POINTS, self.quantiles)
        spread = self.spreads(inputs, outputs[:, 0])[:, None]
        low = code.decode(outputs + min(below, 0) * spread)
        high = code.decode(outputs + max(above, 0) * spread)
        # An answer far beyond a limit says that the limit no longer holds.
        is_within = (high >= self.floor) & (low <= self.ceiling)
        return Bounds(
            np.where(is_within, np.clip(self.floor, low, answers), low),
            np.where(is_within, np.clip(self.ceiling, answers, high), high),
        )


def spread_of(terms: tuple[Term, ...], inputs: Floats, outputs: Floats) -> Floats:
    logs = np.zeros(len(outputs))
    for source, knots, values in terms:
        logs += np.interp(outputs if source == OUTPUT else inputs[:, source], knots, values)
    return np.exp(logs)


def check_interval(interval: float) -> None:
    if normal_point(interval) > normal_point(WIDEST_INTERVAL):
        raise InputError(
            tr("Held-out rows cannot vouch for an interval above {most}.", most=WIDEST_INTERVAL)
        )


def normal_point(interval: float) -> float:
    """The middle `interval` of a normal curve lies within this many standard deviations."""
    from statistics import NormalDist

    if not (isinstance(interval, Real) and 0 < interval < 1):
        given = f"{interval:g}" if isinstance(interval, Real) else repr(interval)
        raise InputError(
            tr("The interval must lie between 0 and 1, such as 0.9, not {given}.", given=given)
        )
    return NormalDist().inv_cdf((1 + interval) / 2)
