"""Pairs of numbers of which one is at most the other in the samples, as built and sold are."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Integers, Mask
from ..responses import Sweep

_FEWEST_ROWS = 10  # Fewer would show an order by chance.
_MOST_ORDERS, _FIRST_ROWS, _FIRST_SLIPS = 500, 64, 4
# Real tables have slips. An order bears one in so many rows, if chance would give many more.
_ROWS_PER_SLIP, _TIMES_BY_CHANCE = 100, 10


class Orders:
    """`lows` and `highs` are each input's limits. An order that they rule out is given up."""

    def __init__(
        self, sweeps: Sequence[Sweep], samples: Floats, lows: Floats, highs: Floats
    ) -> None:
        self._lows, self._highs = lows, highs
        lesser, greater = _ordered_pairs(sweeps, samples)
        is_open = (lows[lesser] <= highs[greater]) & (highs[lesser] > lows[greater])
        self._lesser, self._greater = lesser[is_open], greater[is_open]

    def broken(self, points: Floats) -> Integers:
        """How many each point breaks."""
        return self._is_broken(points).sum(axis=1)

    def mended(self, points: Floats, random: np.random.Generator) -> Floats:
        """In place. By chance either number gives way first, as far as its limits let it."""
        if len(self._lesser):
            rises_first = random.random((len(points), 1)) < 0.5
            self._raise(points, rises_first)
            rows, pairs = np.nonzero(self._is_broken(points))
            lesser, wanted = self._lesser[pairs], points[rows, self._greater[pairs]]
            np.minimum.at(points, (rows, lesser), np.maximum(wanted, self._lows[lesser]))
            self._raise(points, ~rises_first)
        return points

    def _raise(self, points: Floats, is_chosen: Mask) -> None:
        rows, pairs = np.nonzero(self._is_broken(points) & is_chosen)
        greater, wanted = self._greater[pairs], points[rows, self._lesser[pairs]]
        np.maximum.at(points, (rows, greater), np.minimum(wanted, self._highs[greater]))

    def _is_broken(self, points: Floats) -> Mask:
        return points[:, self._lesser] > points[:, self._greater]


def _ordered_pairs(sweeps: Sequence[Sweep], samples: Floats) -> tuple[Integers, Integers]:
    """Those whose ranges overlap. Of very many, those that lie closest together."""
    numbers = np.flatnonzero([not sweep.is_category for sweep in sweeps])
    is_date = np.array([bool(sweeps[at].notation.dates) for at in numbers.tolist()], bool)
    columns = np.ascontiguousarray(samples[:, numbers].T)
    least, most = np.fmin.reduce(columns, axis=1), np.fmax.reduce(columns, axis=1)
    some = columns[:, :: len(samples) // _FIRST_ROWS + 1]  # These rule out most pairs cheaply.
    shuffled = np.random.default_rng(0).permutation(len(samples))
    first_slips = min(len(samples) // _ROWS_PER_SLIP, _FIRST_SLIPS)
    found: list[tuple[float, int, int]] = []
    for at, own in enumerate(columns):
        may_be = (is_date == is_date[at]) & (least < most[at]) & (most >= least[at])
        may_be[at] = False
        others = np.flatnonzero(may_be & ((some < some[at]).sum(axis=1) <= first_slips))
        rivals = columns[others]
        slips, by_chance = ((rivals < each).sum(axis=1) for each in (own, own[shuffled]))
        is_rare = slips * _ROWS_PER_SLIP <= (np.isfinite(rivals) & np.isfinite(own)).sum(axis=1)
        others = others[is_rare & (slips * _TIMES_BY_CHANCE <= by_chance)]
        gaps = columns[others] - own
        counts = np.isfinite(gaps).sum(axis=1)
        sizes = np.nansum(gaps, axis=1) / np.maximum(counts, 1) / (most[at] - least[others])
        is_sure = counts >= _FEWEST_ROWS
        found += [(s, at, other) for s, other in zip(sizes[is_sure], others[is_sure], strict=True)]
    pairs = np.array([pair[1:] for pair in sorted(found)[:_MOST_ORDERS]], np.int64).reshape(-1, 2)
    return numbers[pairs[:, 0]], numbers[pairs[:, 1]]
