"""Going back: to a past cycle of a run, or to a run that was put aside."""

from dataclasses import dataclass
from typing import Self

from .history import Curves, History
from .journal import Journal
from .run import Run


def rebuild(run: Run, cycle: int, at_least: int = 0) -> Run | None:
    """A new run that stands where this one stood, after any changes made at that cycle.

    Where the cycle cannot be rebuilt exactly, it stands at the nearest checkpoint from `at_least`
    on. None if that is the present.
    """
    cycle = run.nearest_known(max(cycle, run.journal.checkpoints[0].cycle), at_least)
    return run.at(cycle) if cycle < run.cycle else None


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
        return self.curves.buckets.nbytes + len(points) * points[-1].trainer.nbytes

    def resume(self) -> Run:
        return Run(self.journal, History.from_curves(self.curves, self.curves.last_cycle))
