"""All that a search starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import has_standards
from ..errors import InputError
from ..language import tr
from ..model import Model
from ..responses import Limit
from ..table import Table
from ..training.state import RunState
from .goal import Goal


@dataclass(frozen=True, eq=False)
class Request:
    model: Model
    stage: RunState  # Its table has the samples to keep near.
    question: Table  # One row.
    goal: Goal
    limits: Mapping[int, Limit] = field(default_factory=dict)  # By column id.
    memory: Floats | None = None  # With feedback, what the question meets.
    count: int = 3  # The most answers.
    leeway: float = 1.0  # Multiplies how far from the samples an answer may lie.
    seed: int = 0


def sample_rows(stage: RunState) -> Integers:
    """The real rows that the network has learned or been judged on."""
    is_used = has_standards(stage.table) & (stage.table.row_ids >= 0)
    for cells in stage.wild_cells:
        is_used[cells.rows] = False
    if is_used.sum() < 2:
        raise InputError(
            tr(
                "Finding inputs needs samples to keep near. This project was saved without them, "
                "or has only one."
            )
        )
    return np.flatnonzero(is_used)
