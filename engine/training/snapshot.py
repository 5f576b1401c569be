"""A run at one cycle, frozen, so that it can cross threads."""

from dataclasses import dataclass

from ..arrays import Integers
from ..model import Model
from .history import Curves
from .state import RunState


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The errors are those that `model`'s weights earn, in encoded outputs; NaN until measured."""

    stage: RunState
    model: Model
    validation_rows: Integers
    cycle: int
    error: float  # The mean or the max error, as the settings choose.
    mean_error: float
    max_error: float
    validation_error: float
    best: float
    stall_count: int
    curves: Curves
