"""A run at one cycle, frozen, so that it can cross threads."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Integers
from ..model import Model
from ..table import Column
from .history import Curves
from .quantities import lone_amount, loss_label, loss_name
from .state import RunState

OF_VALIDATION = ("validation_error", "validation_loss", "validation_own_error")
MEASURED = ("error", "mean_error", "max_error", "best", "loss", "own_error", *OF_VALIDATION)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Losses and errors are those that `model`'s weights earn; NaN until measured.

    A committee's are its median member's, and each member validates on its own fold.
    """

    stage: RunState
    model: Model
    validation_rows: Integers
    cycle: int
    error: float  # The mean or the max error, as the settings choose.
    mean_error: float
    max_error: float
    validation_error: float
    best: float
    loss: float  # The mean over the training rows, without penalties or dropout.
    validation_loss: float
    own_error: float  # The mean |standard − answer| in the units of `amount`; NaN without one.
    validation_own_error: float
    stall_count: int
    curves: Curves
    member: int = 0  # Of a committee, the one that is `model.network`.

    @property
    def validates(self) -> bool:
        return len(self.validation_rows) > 0 or self.stage.settings.is_committee

    @property
    def loss_name(self) -> str:
        return loss_name(self.model.network.shape, self.stage.settings)

    @property
    def loss_label(self) -> str:
        return loss_label(self.model.network.shape, self.stage.settings)

    @property
    def amount(self) -> Column | None:
        """The only standard, if it is a number."""
        code = lone_amount(self.stage.encoder)
        return code and self.stage.table.column(code.column_id)

    @property
    def first_comparable_bucket(self) -> int:
        """The first of the curves' buckets that lies wholly after the last edit or new attempt."""
        marks = self.stage.marks
        return (marks[-1].cycle >> self.curves.shift) + 1 if marks and marks[-1].cycle else 0

    @property
    def lowest_validation_loss(self) -> tuple[int, float] | None:
        """Its cycle, to within a bucket, and its value, among the comparable buckets."""
        first = self.first_comparable_bucket
        losses = self.curves.series("loss").validation_range[first:, 0]
        if np.isnan(losses).all():
            return None
        place = int(np.nanargmin(losses))
        return int(self.curves.cycles[first + place]), float(losses[place])
