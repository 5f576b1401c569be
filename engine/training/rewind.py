"""Going back: to a past cycle of a run, or to a run that was put aside."""

import bisect
from dataclasses import dataclass
from typing import Self

import numpy as np

from .history import Curves, History
from .journal import Checkpoint, Journal
from .run import Run

_ROUNDING = 1e-9  # Another machine or release may add in another order.


def rebuild(run: Run, cycle: int, at_least: int = 0) -> Run | None:
    """A new run that stands where this one stood, after any changes made at that cycle.

    Where the cycle cannot be rebuilt exactly, it stands at the nearest checkpoint from `at_least`
    on. None if that is the present.
    """
    journal = run.journal
    cycle = max(cycle, journal.checkpoints[0].cycle)
    if cycle < journal.reopened_at and not _replays_truly(run, cycle):
        known = (point.cycle for point in journal.checkpoints if point.cycle >= at_least)
        cycle = min(known, key=lambda other: abs(other - cycle), default=run.cycle)
    return run.at(cycle) if cycle < run.cycle else None


def _replays_truly(run: Run, cycle: int) -> bool:
    """A reopened run may have been edited between its checkpoints, or come from another machine."""
    journal = run.journal
    after = bisect.bisect_right(journal.checkpoints, cycle, key=lambda point: point.cycle)
    start, end = journal.checkpoints[after - 1 : after + 1]
    if start.cycle not in journal.verdicts:
        journal.verdicts[start.cycle] = _leads_to(run.at(start.cycle), end)
    return journal.verdicts[start.cycle]


def _leads_to(replay: Run, end: Checkpoint) -> bool:
    replay.reach(end.cycle)
    if (replay.cycle, replay.trainer.shape) != (end.cycle, end.trainer.shape):
        return False
    weights = replay.trainer.network().parameters
    return np.allclose(weights, end.trainer.arrays[0], _ROUNDING, _ROUNDING)


@dataclass(frozen=True, eq=False)
class SuspendedRun:
    """A run as it stood, with all its past but without its encoded samples."""

    journal: Journal
    curves: Curves

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls(run.journal.ending_at(run.checkpoint()), run.snapshot().curves)

    @property
    def size(self) -> int:
        """Bytes, at the most."""
        points = self.journal.checkpoints
        return self.curves.buckets.nbytes + len(points) * points[-1].trainer.arrays.nbytes

    def resume(self) -> Run:
        return Run(self.journal, History.from_curves(self.curves, self.curves.last_cycle))
