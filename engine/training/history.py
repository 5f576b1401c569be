"""The losses and errors of a whole run, in constant memory."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats
from ..kernels import records
from ..settings import Settings
from .members import seats
from .quantities import Quantity

BUCKETS = 2048
_COLUMNS = {"error": records.ERROR, "loss": records.LOSS, "own_error": records.OWN_ERROR}
_LOWS = [low for each in _COLUMNS.values() for low in (each.least, each.least_validation)]
_HIGHS = [low + 1 for low in _LOWS]


@dataclass(eq=False)
class History:
    """Bucket n covers 2**shift cycles from n << shift. The kernels write it; NaN is unwritten.

    A bucket keeps its least and greatest values, so no spike is lost when two are merged.
    """

    buckets: Floats = field(
        default_factory=lambda: np.full((BUCKETS, records.HISTORY_COLUMNS), np.nan)
    )
    shift: int = 0
    members: tuple["History", ...] = ()  # A committee's. It has no buckets of its own.

    @classmethod
    def for_run(cls, settings: Settings) -> Self:
        return cls(members=tuple(cls() for _ in seats(settings)))

    @property
    def last_cycle_with_room(self) -> int:
        return (BUCKETS << self.shift) - 1

    def make_room(self, cycle: int) -> None:
        for member in self.members:
            member.make_room(cycle)
        while cycle > self.last_cycle_with_room:
            early, late = self.buckets[0::2], self.buckets[1::2]
            merged = np.where(np.isnan(late), early, late)
            merged[:, _LOWS] = np.fmin(early, late)[:, _LOWS]
            merged[:, _HIGHS] = np.fmax(early, late)[:, _HIGHS]
            self.buckets[: len(merged)], self.buckets[len(merged) :] = merged, np.nan
            self.shift += 1

    def curves(self, cycle: int) -> "Curves":
        if self.members:
            return Curves.of_members([member.curves(cycle) for member in self.members])
        buckets = self.buckets[: (cycle >> self.shift) + 1].copy()
        buckets.flags.writeable = False
        return Curves(buckets, self.shift, cycle)

    @classmethod
    def from_curves(cls, curves: "Curves", cycle: int) -> Self:
        """A history to go on from `cycle`."""
        history, count = cls(shift=curves.shift), (cycle >> curves.shift) + 1
        history.buckets[:count] = curves.buckets[:count]
        history.members = tuple(cls.from_curves(each, cycle) for each in curves.members)
        if curves.shift and cycle < curves.last_cycle:  # Its extremes may be of later cycles.
            history.buckets[count - 1, _LOWS + _HIGHS] = np.nan
        return history


class Series(NamedTuple):
    """One quantity, bucket by bucket. It is NaN wherever it was not measured."""

    last: Floats
    training_range: Floats  # (buckets, 2): the least and the greatest
    validation_range: Floats


@dataclass(frozen=True, eq=False)
class Curves:
    """A fixed copy of the history up to `last_cycle`. Each array has one value a bucket."""

    buckets: Floats
    shift: int
    last_cycle: int
    members: tuple["Curves", ...] = ()  # A committee's. Its own buckets are the median member's.

    @classmethod
    def of_members(cls, members: Sequence["Curves"]) -> Self:
        median = np.sort([member.buckets for member in members], axis=0)[len(members) // 2].copy()
        median.flags.writeable = False
        return cls(median, members[0].shift, members[0].last_cycle, tuple(members))

    @property
    def cycles(self) -> Floats:
        """Each bucket's last cycle, to which `loss`, `error` and `best` belong."""
        return np.minimum(
            np.arange(1.0, len(self.buckets) + 1) * 2**self.shift - 1, self.last_cycle
        )

    def series(self, quantity: Quantity) -> Series:
        buckets, (least, last, validation) = self.buckets, _COLUMNS[quantity]
        return Series(
            buckets[:, last], buckets[:, least : least + 2], buckets[:, validation : validation + 2]
        )

    @property
    def loss(self) -> Floats:
        return self.series("loss").last

    @property
    def error(self) -> Floats:
        return self.series("error").last

    @property
    def best(self) -> Floats:
        return self.buckets[:, records.BEST]

    @property
    def error_range(self) -> Floats:
        return self.series("error").training_range

    @property
    def validation_range(self) -> Floats:
        return self.series("error").validation_range
