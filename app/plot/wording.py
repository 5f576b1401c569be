"""What the plot says of the quantity on show."""

import numpy as np

from ...engine import Settings
from ...engine.table import Notation
from ...engine.training import Quantity, Snapshot
from ..number_text import as_in_column, significant


def title(quantity: Quantity, settings: Settings) -> str:
    error = f"{settings.measure.capitalize()} error"
    return {"loss": "Loss", "error": error, "own_error": "Error in units"}[quantity]


def caption(quantity: Quantity, snapshot: Snapshot) -> str:
    if quantity == "own_error" and snapshot.amount:
        return f"mean, in {' '.join(snapshot.amount.name.split())}"
    return snapshot.loss_label if quantity == "loss" else "by cycle"


def notation(quantity: Quantity, snapshot: Snapshot | None) -> Notation:
    amount = snapshot.amount if snapshot and quantity == "own_error" else None
    return amount.notation if amount else Notation()


def hover_lines(
    snapshot: Snapshot, quantity: Quantity, cycle: float, reach: float
) -> tuple[float, list[str]]:
    """The nearest recorded cycle and what to say of it, with the marks within `reach` cycles."""

    def text(value: float) -> str:
        return as_in_column(value, notation(quantity, snapshot), significant)

    curves, series = snapshot.curves, snapshot.curves.series(quantity)
    bucket = int(np.abs(curves.cycles - cycle).argmin())
    found = float(curves.cycles[bucket])
    lines = [
        f"Cycle {found:,.0f}",
        f"{title(quantity, snapshot.stage.settings)} {text(series.last[bucket])}",
    ]
    if snapshot.validates:
        low, high = map(text, series.validation_range[bucket])
        lines.append(f"Validation {low}" + f" to {high}" * (low != high))
    if curves.members:
        own = curves.members[snapshot.member].series(quantity).validation_range[bucket, 0]
        lines[0] += ", the median member"
        lines.append(f"Member {snapshot.member + 1} validates at {text(own)}")
    elif quantity == "error":
        lines.append(f"Best {text(curves.best[bucket])}")
    for mark in [mark for mark in snapshot.stage.marks if abs(mark.cycle - cycle) <= reach][-3:]:
        lines.append(f"New attempt, {mark.text} hidden" if mark.kind == "attempt" else mark.text)
    return found, lines
