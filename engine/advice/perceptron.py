"""Why a perceptron has not settled."""

import numpy as np

from ..arrays import evenly
from ..encoding import Samples
from ..language import tr, tr_as
from ..messages import quoted, row_numbers
from ..training.snapshot import Snapshot
from .advice import Advice
from .separation import separation

CYCLES_TO_JUDGE = 20
_MOST_ROWS, _MOST_OUTPUTS, _MOST_ROWS_NAMED = 5_000, 12, 6


def why_unsettled(snapshot: Snapshot, samples: Samples) -> Advice | None:
    """It depends only on the samples and the settings."""
    settings, count = snapshot.stage.settings, len(samples.training)
    some = evenly(count, _MOST_ROWS)
    inputs, rows = samples.inputs[some], samples.training[some]
    names = snapshot.model.output_labels
    columns = list(zip(names, samples.standards[some].T, strict=True))[:_MOST_OUTPUTS]
    is_proven = count <= _MOST_ROWS and len(names) <= _MOST_OUTPUTS
    simplest = {1: tr_as("boundary", "threshold"), 2: tr_as("boundary", "straight line")}
    line = simplest.get(inputs.shape[1], tr_as("boundary", "flat boundary"))
    for name, standards in columns:
        is_possible, witnesses = separation(inputs, standards, has_biases=True)
        is_proven = is_proven and is_possible
        if is_possible is False:
            named = row_numbers(np.sort(rows[witnesses]) + 1)
            which = named if len(witnesses) <= _MOST_ROWS_NAMED else tr("these rows")
            text = tr(
                "No {boundary} separates {rows} by {standard}. A perceptron draws only one, so "
                "its rule can never settle.",
                boundary=line,
                rows=which,
                standard=quoted(name),
            )
            return Advice("inseparable", text, tr("Use a Hidden Layer"), {"recipe": "auto"})
    if not settings.biases:
        # A row of zeros gives 0 whatever the weights, which is right or wrong for good.
        for _, standards in columns:
            counts = inputs.any(axis=1) | (standards > 0)
            if counts.any() and separation(inputs[counts], standards[counts], False)[0] is False:
                text = tr(
                    "Without a bias the {boundary} must pass through zero, and no such one fits.",
                    boundary=line,
                )
                return Advice("no-bias", text, tr("Add Biases"), {"biases": True})
    if not is_proven:
        return None
    text = tr(
        "A {boundary} does separate these samples, so the rule will settle, given more cycles.",
        boundary=line,
    )
    if settings.scale_inputs:
        return Advice("separable", text, "")
    return Advice("separable", text, tr("Scale the Inputs"), {"scale_inputs": True})
