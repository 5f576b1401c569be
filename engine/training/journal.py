"""What is needed to rebuild any past cycle: the changes, and checkpoints to replay them from."""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..kernels import TrainerState
from ..settings import Settings
from ..table import Table
from .edits import LayerChange, WeightChange
from .state import RunState

CHECKPOINT_BYTES = 128 * 2**20
EDIT_BYTES = 256 * 2**20  # Of columns that edits have replaced.
_MOST_CHECKPOINTS = 2_000
_FIRST_SPACING = 0.004  # Seconds of training between checkpoints, which bounds a replay.


class FreshLimits(NamedTuple):
    """Train was asked to go on after the run had ended."""

    aims_lower: bool = True  # Past a precision that has been met.


Change = Table | Settings | WeightChange | LayerChange | FreshLimits


@dataclass(frozen=True, eq=False)
class Checkpoint:
    stage: RunState
    trainer: TrainerState
    changes_done: int = 0

    @property
    def cycle(self) -> int:
        return self.trainer.counters["cycle"]


@dataclass
class Journal:
    checkpoints: list[Checkpoint]
    changes: list[tuple[int, Change]] = field(default_factory=list)
    spacing: float = _FIRST_SPACING
    edit_bytes: int = 0
    # A reopened run knows its checkpoints up to this cycle, but not the changes between them.
    reopened_at: int = 0
    verdicts: dict[int, bool] = field(default_factory=dict)  # Whether each leads to the next.

    @property
    def seconds_apart(self) -> float:
        """A committee's checkpoints cost as many times more as it has members."""
        return self.spacing * (1 + len(self.checkpoints[-1].trainer.others))

    @classmethod
    def reopened(cls, checkpoints: Sequence[Checkpoint]) -> "Journal":
        points = [replace(point, changes_done=0) for point in checkpoints]
        return cls(points, reopened_at=points[-1].cycle)

    def add_change(self, cycle: int, change: Change, table_before: Table) -> None:
        self.changes.append((cycle, change))
        if isinstance(change, Table):
            before, after = (
                {id(array): array.nbytes for c in table.columns for array in (c.numbers, c.codes)}
                for table in (table_before, change)
            )
            self.edit_bytes += sum(before[key] for key in before.keys() - after.keys())

    def add_checkpoint(self, checkpoint: Checkpoint) -> None:
        """When there are too many, every other one goes and they are taken half as often."""
        self.checkpoints.append(checkpoint)
        room = min(_MOST_CHECKPOINTS, CHECKPOINT_BYTES // checkpoint.trainer.nbytes)
        if len(self.checkpoints) > max(room, 1):
            # Those that came from a file stay: nothing could take their place.
            own = bisect.bisect_right(self.checkpoints, self.reopened_at, key=lambda p: p.cycle)
            del self.checkpoints[own if self.reopened_at else 1 :: 2]
            self.spacing *= 2

    def ending_at(self, checkpoint: Checkpoint) -> "Journal":
        """A copy that a run can go on from."""
        return replace(
            self,
            checkpoints=[*self.checkpoints, checkpoint],
            changes=[*self.changes],
            verdicts={**self.verdicts},
        )

    def up_to(self, cycle: int) -> tuple["Journal", list[tuple[int, Change]]]:
        """The journal as it stood at the last checkpoint by `cycle`, and the changes since."""
        count = bisect.bisect_right(self.checkpoints, cycle, key=lambda point: point.cycle)
        done = self.checkpoints[count - 1].changes_done
        pending = [entry for entry in self.changes[done:] if entry[0] <= cycle]
        reopened_at = min(self.reopened_at, self.checkpoints[count - 1].cycle)
        past = Journal(
            self.checkpoints[:count], self.changes[:done], self.spacing, reopened_at=reopened_at
        )
        return past, pending
