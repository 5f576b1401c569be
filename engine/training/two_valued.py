"""Which samples a perceptron can be given."""

import numpy as np

from ..encoding import Samples
from ..encoding.encoder import spans
from ..errors import InputError
from ..language import tr
from ..messages import quoted, sentences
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
                    tr(
                        "A step gives only two answers, but {column} has more values. Make it a "
                        "category, or choose another recipe.",
                        column=quoted(column.name),
                    )
                )
            fault = tr(
                "A step cannot answer {value}, which row {row:,} of {column} wants.",
                value=column.text(row),
                row=row + 1,
                column=quoted(column.name),
            )
            remedy = (
                tr("Reset to fit its two answers to the column.")
                if stage.settings.scale_standards
                else tr("Turn on Scale standards to fit its two answers to the column.")
            )
            raise InputError(sentences(fault, remedy))
