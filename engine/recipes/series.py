"""How `auto` trains a network that corrects a series' smoothing. See docs/forecasts.md."""

from collections.abc import Mapping
from typing import Any

from ..table import Table
from .sizing import (
    cycles_to_wait,
    rounded,
    rows_with_standards,
)

_LONG = 200  # Rows, from which a network can be trusted with more than a nudge.


def series_training(table: Table, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """`chosen` has the series' own settings, and the user's."""
    rows = max(rows_with_standards(table), 1)
    common = {"activation": ("tanh",), "log_standards": False, "skip_wild": False, "grow": False}
    common |= {"precision": 0.0, "least_gain": 0.001, "rate": 0.003}
    if rows < _LONG and chosen.get("trend") != "none":
        # A few held-out rows would choose the weights by luck, so the penalty alone restrains
        # them. A bias would only learn back the half of the trend that the smoothing leaves out.
        return common | {
            "hidden": (8,),
            "biases": False,
            "batch_size": 0,
            "l2": rounded(30 / rows),
            "relative_penalty": True,
            "rate": 0.01,
            "cycles": 400,
        }
    batch_size = 64 if chosen.get("feedback", "none") == "none" else 1  # A piece of the sequence.
    patience = cycles_to_wait(3_000, -(-rows // 64))
    return common | {
        "hidden": (16,),
        "batch_size": batch_size,
        "l2": rounded(20 / rows),
        "relative_penalty": True,
        "patience": patience,
        "cycles": 10 * patience,
    }
