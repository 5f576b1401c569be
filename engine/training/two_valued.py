"""Which samples a perceptron can be given."""

import numpy as np

from ..encoding import Samples
from ..encoding.encoder import spans
from ..errors import InputError
from ..messages import quoted
from .state import RunState


def check_two_valued(stage: RunState, samples: Samples) -> None:
    """The perceptron rule would never rest on a standard that a step cannot give."""
    if not stage.settings.is_perceptron:
        return
    codes, standards = stage.encoder.standards, samples.standards[: len(samples.training)]
    for code, span in zip(codes, spans(codes), strict=True):
        if len(faults := np.flatnonzero(~np.isin(standards[:, span], (0, 1)).all(axis=1))):
            column, row = stage.table.column(code.column_id), int(samples.training[faults[0]])
            if len(np.unique(standards[:, span])) > 2:
                raise InputError(
                    f"A step gives only two answers, but {quoted(column.name)} has more values. "
                    "Make it a category, or choose another recipe."
                )
            remedy = "Reset" if stage.settings.scale_standards else "Turn on Scale standards"
            raise InputError(
                f"A step cannot answer {column.text(row)}, which row {row + 1:,} of "
                f"{quoted(column.name)} wants. {remedy} to fit its two answers to the column."
            )
