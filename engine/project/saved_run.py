"""A run as it is kept: its history, and a few checkpoints to rewind from."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from ..model import Model
from ..table import Table
from ..training.carrying import carried_on
from ..training.history import Curves, History
from ..training.journal import Checkpoint, Journal
from ..training.run import Run
from ..training.state import RunState

if TYPE_CHECKING:
    from ..training.assessment import Assessment

_MOST_CHECKPOINTS = 64
_CHECKPOINT_BYTES = 16 * 2**20


@dataclass(frozen=True, eq=False)
class SavedRun:
    checkpoints: tuple[Checkpoint, ...]  # All on the last one's samples.
    curves: Curves

    @classmethod
    def of(cls, run: Run, most: int = _MOST_CHECKPOINTS) -> Self:
        """Keeps nothing from before the samples last changed: what was deleted stays deleted."""
        last = run.checkpoint()
        earlier = [
            point
            for point in run.journal.checkpoints
            if point.stage.table is last.stage.table
            and point.stage.encoder is last.stage.encoder
            and point.cycle < last.cycle
        ]
        room = min(most, _CHECKPOINT_BYTES // last.trainer.nbytes)
        kept = earlier[:: len(earlier) // room + 1] if room else []
        return cls((*kept, last), run.snapshot().curves)

    @property
    def stage(self) -> RunState:
        return self.checkpoints[-1].stage

    @property
    def model(self) -> Model:
        last = self.checkpoints[-1]
        return last.stage.model([each.network for each in last.trainer.members], last.cycle)

    def resume(self) -> Run:
        cycle = self.checkpoints[-1].cycle
        return Run(Journal.reopened(self.checkpoints), History.from_curves(self.curves, cycle))

    def with_assessment(self, assessment: "Assessment | None") -> Self:
        last = replace(self.checkpoints[-1], stage=replace(self.stage, assessment=assessment))
        return replace(self, checkpoints=(*self.checkpoints[:-1], last))

    def with_table(self, table: Table) -> Self:
        """Its last weights, to go on with on other rows. Raises if only a new run could."""
        cycle = self.checkpoints[-1].cycle
        stage = replace(self.stage.with_table(table, cycle), best_attempt=None)
        trainer = carried_on(self.checkpoints[-1].trainer, self.stage.encoder, stage.encoder)
        return replace(self, checkpoints=(Checkpoint(stage, trainer),))
