"""Why a perceptron has not settled."""

import numpy as np

from ..encoding import Samples
from ..messages import quoted, row_numbers
from ..training.snapshot import Snapshot
from .advice import Advice
from .separation import separation

CYCLES_TO_JUDGE = 20
_MOST_ROWS, _MOST_OUTPUTS, _MOST_ROWS_NAMED = 5_000, 12, 6


def why_unsettled(snapshot: Snapshot, samples: Samples) -> Advice | None:
    """It depends only on the samples and the settings."""
    settings, count = snapshot.stage.settings, len(samples.training)
    some = slice(0, count, count // _MOST_ROWS + 1)
    inputs, rows = samples.inputs[some], samples.training[some]
    names = snapshot.model.output_names
    columns = list(zip(names, samples.standards[some].T, strict=True))[:_MOST_OUTPUTS]
    is_proven = count <= _MOST_ROWS and len(names) <= _MOST_OUTPUTS
    line = {1: "threshold", 2: "straight line"}.get(inputs.shape[1], "flat boundary")
    for name, standards in columns:
        is_possible, witnesses = separation(inputs, standards, has_biases=True)
        is_proven = is_proven and is_possible
        if is_possible is False:
            named = row_numbers(np.sort(rows[witnesses]) + 1)
            which = named if len(witnesses) <= _MOST_ROWS_NAMED else "these rows"
            text = (
                f"No {line} separates {which} by {quoted(name)}. A perceptron draws only one, "
                "so its rule can never settle."
            )
            return Advice("inseparable", text, "Use a Hidden Layer", {"recipe": "auto"})
    if not settings.biases:
        # A row of zeros gives 0 whatever the weights, which is right or wrong for good.
        for _, standards in columns:
            counts = inputs.any(axis=1) | (standards > 0)
            if counts.any() and separation(inputs[counts], standards[counts], False)[0] is False:
                text = f"Without a bias the {line} must pass through zero, and no such one fits."
                return Advice("no-bias", text, "Add Biases", {"biases": True})
    if not is_proven:
        return None
    text = f"A {line} does separate these samples, so the rule will settle, given more cycles."
    if settings.scale_inputs:
        return Advice("separable", text, "")
    return Advice("separable", text, "Scale the Inputs", {"scale_inputs": True})
