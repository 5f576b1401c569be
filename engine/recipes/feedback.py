"""How `auto` trains a network with feedback. docs/feedback.md has the reasons."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..encoding.split import FEWEST_TO_SPLIT
from ..optimisers import OPTIMISERS
from ..settings import Settings
from ..table import Table
from .sizing import (
    FEWEST_TO_STOP_ON,
    affordable_cycles,
    cycles_to_wait,
    encoded_width,
    rows_with_standards,
)

_BATCH = 16
_PATIENT_UPDATES = 1_500  # A memory is often found only after a long plateau.
_WORK_FOR_FLOAT32 = 3e7


def chosen_feedback(table: Table, overrides: Mapping[str, Any]) -> str:
    """A GRU for a table of sequences, unless the user's choices rule it out."""
    optimiser = OPTIMISERS.get(overrides.get("optimiser", ""))
    is_possible = table.sequence is not None and not (optimiser and optimiser.solves)
    return overrides.get("feedback", "gru" if is_possible else "none")


def feedback_training(table: Table, settings: Settings) -> dict[str, Any]:
    """`settings` has the kind of feedback, and the user's own choices."""
    lengths, inputs = table.sequences.lengths, table.in_role("input")
    known, encoded = rows_with_standards(table), encoded_width(inputs)
    size = 8 if known < FEWEST_TO_SPLIT else 16 if known * len(inputs) < 20_000 else 32
    pieces = max(int((-(-lengths // settings.truncation)).sum()), 1)
    # The pieces of one sequence cannot go side by side, so they gain nothing from a batch.
    batch = int(np.clip(len(lengths) // 4, 1, _BATCH if pieces < 5_000 else 2 * _BATCH))
    is_descent = settings.optimiser == "descent"
    updates = math.ceil(pieces / batch) if OPTIMISERS[settings.optimiser].has_rate else 1
    wait = cycles_to_wait(_PATIENT_UPDATES, updates)
    work = max(len(table), 1) * 3 * size * (size + encoded)
    ending = {"stall_limit": 2 * wait, "least_gain": 0.02}
    if known * settings.validation >= FEWEST_TO_STOP_ON:
        ending = {"patience": wait, "least_gain": 0.001}
    return ending | {
        "hidden": (size,),
        "activation": ("tanh",),
        "rate": 0.1 if is_descent else 0.03 if settings.feedback == "gru" else 0.01,
        "momentum": 0.9 * is_descent,
        "batch_size": batch,
        # A slight penalty favours the simple rule, which holds for longer sequences too.
        "l2": 0.0001,
        "cycles": affordable_cycles(20 * wait, work),
        "precision": 0.0003,
        "grow": False,
        "validation": 0.1 * (known >= FEWEST_TO_SPLIT),
        "numbers": "float32" if work >= _WORK_FOR_FLOAT32 else "float64",
    }
