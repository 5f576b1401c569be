"""What is left over: how residuals run along some other number, and how they are spread."""

import math
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats, Integers

_MOST_BINS, _FEWEST_ROWS_IN_A_BIN = 12, 15
_MOST_BARS = 41
_FAR_OUT = 6  # Gaps between the quartiles, beyond which a residual is put in an end bar.


class Trend(NamedTuple):
    """Rows in bins of about equal size, each with its mean position and its residuals."""

    position: Floats
    mean: Floats
    low: Floats  # A tenth of the bin's residuals lie below, and a tenth above `high`.
    high: Floats

    @classmethod
    def of(cls, positions: Floats, residuals: Floats, by_value: bool = False) -> Self:
        """`by_value` gives each position a bin, for categories. Equal ones are never parted."""
        known = np.flatnonzero(np.isfinite(positions) & np.isfinite(residuals))
        order = known[np.argsort(positions[known])]
        xs, ys = positions[order], residuals[order]
        starts = np.flatnonzero(np.diff(xs)) + 1
        if not by_value and len(starts):
            count = min(_MOST_BINS, round(math.sqrt(len(xs)) / 2), len(xs) // _FEWEST_ROWS_IN_A_BIN)
            even = np.arange(1, count) * len(xs) / max(count, 1)
            starts = np.unique(starts[np.searchsorted(starts, even).clip(max=len(starts) - 1)])
        bins = zip(np.split(xs, starts), np.split(ys, starts), strict=True)
        found = [(x.mean(), y.mean(), *np.quantile(y, (0.1, 0.9))) for x, y in bins if len(y) >= 5]
        return cls(*np.array(found).reshape(-1, 4).T)


class Spread(NamedTuple):
    """A histogram with 0 in the middle of a bar. The end bars also hold all beyond them."""

    edges: Floats
    counts: Integers
    bars: Integers  # Each row's, or −1 if its residual is not a number.
    low: float  # Nine residuals in ten lie between this and `high`.
    high: float

    @classmethod
    def of(cls, residuals: Floats) -> Self:
        is_known = np.abs(residuals) < 1e150
        known = residuals[is_known] if is_known.any() else np.zeros(1)
        least, low, lower, upper, high, most = np.quantile(known, (0, 0.05, 0.25, 0.75, 0.95, 1))
        reach = _FAR_OUT * (upper - lower) or math.inf
        least = min(max(least, min(lower - reach, low)), 0)
        most = max(min(most, max(upper + reach, high)), 0)
        count = min(max(round(2.5 * len(known) ** (1 / 3)), 5), _MOST_BARS)
        width = (most - least) / count if most - least > 1e-150 else 1.0
        first, last = round(least / width), round(most / width)
        places = np.clip(np.rint(np.where(is_known, residuals, 0) / width), first, last) - first
        bars = np.where(is_known, places, -1).astype(np.int64)
        counts = np.bincount(bars[is_known], minlength=last - first + 1)
        return cls((np.arange(first, last + 2) - 0.5) * width, counts, bars, low, high)
