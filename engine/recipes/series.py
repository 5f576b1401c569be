"""How `auto` trains a network that corrects a series' smoothing. See docs/forecasts.md."""

from collections.abc import Mapping
from typing import Any

from ..encoding.split import has_standards
from ..table import Table

_LONG = 200  # Rows, from which a network can be trusted with more than a nudge.


def series_training(table: Table, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """`chosen` has the series' own settings, and the user's."""
    rows = max(int(has_standards(table).sum()), 1) if table.in_role("standard") else 1
    common = {"activation": ("tanh",), "log_standards": False, "skip_wild": False, "grow": False}
    common |= {"precision": 0.0, "least_gain": 0.001, "rate": 0.003}
    if rows < _LONG and chosen.get("trend") != "none":
        # A few held-out rows would choose the weights by luck, so the penalty alone restrains
        # them. A bias would only learn back the half of the trend that the smoothing leaves out.
        return common | {
            "hidden": (8,),
            "biases": False,
            "batch_size": 0,
            "l2": float(f"{30 / rows:.2g}"),
            "relative_penalty": True,
            "rate": 0.01,
            "cycles": 400,
        }
    batch_size = 64 if chosen.get("feedback", "none") == "none" else 1  # A piece of the sequence.
    updates = -(-rows // 64)
    patience = min(max(10, 3_000 // updates), 500)
    return common | {
        "hidden": (16,),
        "batch_size": batch_size,
        "l2": float(f"{20 / rows:.2g}"),
        "relative_penalty": True,
        "patience": patience,
        "cycles": 10 * patience,
    }
