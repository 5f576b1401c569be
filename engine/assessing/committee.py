"""A committee's held-out answers, which its own folds give at no cost."""

import numpy as np

from ..arrays import Floats
from ..kernels import outputs
from ..scores import HeldOut
from ..training.committee import Committee
from ..training.members import seats
from ..training.run import Run
from .folds import units_of

_MOST_ROWS = 4_000
_MOST_GAIN = 0.75


def from_committee(run: Run, committee: Committee) -> HeldOut:
    stage, rows, answers = run.stage, run.samples.training, committee.out_of_fold()
    blended, folds = answers.blended(), np.unique(answers.folds, return_inverse=True)[1]
    units = units_of(stage.table, rows, stage.settings)
    return HeldOut("committee", stage.table, rows, blended, folds, units, _averaging(run, blended))


def _averaging(run: Run, blended: Floats) -> float:
    """The squared error of an average is that of its parts, less their variance about it."""
    model, settings, samples = run.model, run.stage.settings, run.samples
    if not model.amount_places:
        return 0.0
    inputs = samples.inputs[:: len(blended) // _MOST_ROWS + 1]
    by_fold = np.zeros((settings.folds, len(inputs), blended.shape[1]))
    for seat, (network, share) in zip(seats(settings), model.committee, strict=True):
        if share:
            by_fold[seat.fold] += settings.folds * share * outputs(network, inputs)
    variances, errors = (
        np.hstack([model.encoder.split_outputs(each)[at] for at in model.amount_places]).mean()
        for each in (by_fold.var(axis=0), (blended - samples.standards) ** 2)
    )
    return min(float(variances / errors), _MOST_GAIN) if errors > 0 else 0.0
