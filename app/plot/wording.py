"""What the plot says of the quantity on show."""

import numpy as np

from ...engine import Settings
from ...engine.language import tr
from ...engine.number_text import as_in_column, significant
from ...engine.table import Notation
from ...engine.training import Quantity, Snapshot


def title(quantity: Quantity, settings: Settings) -> str:
    error = tr("Max error") if settings.measure == "max" else tr("Mean error")
    return {"loss": tr("Loss"), "error": error, "own_error": tr("Error in units")}[quantity]


def caption(quantity: Quantity, snapshot: Snapshot) -> str:
    if quantity == "own_error" and snapshot.amount:
        return tr("mean, in {column}", column=" ".join(snapshot.amount.name.split()))
    return snapshot.loss_label if quantity == "loss" else tr("by cycle")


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
        tr("Cycle {cycle:,}", cycle=round(found)),
        f"{title(quantity, snapshot.stage.settings)} {text(series.last[bucket])}",
    ]
    if snapshot.validates:
        low, high = map(text, series.validation_range[bucket])
        lines.append(
            tr("Validation {value}", value=low)
            if low == high
            else tr("Validation {low} to {high}", low=low, high=high)
        )
    if curves.members:
        own = curves.members[snapshot.member].series(quantity).validation_range[bucket, 0]
        lines[0] = tr("Cycle {cycle:,}, the median member", cycle=round(found))
        lines.append(
            tr("Member {number} validates at {value}", number=snapshot.member + 1, value=text(own))
        )
    elif quantity == "error":
        lines.append(tr("Best {value}", value=text(curves.best[bucket])))
    for mark in [mark for mark in snapshot.stage.marks if abs(mark.cycle - cycle) <= reach][-3:]:
        lines.append(
            tr("New attempt, {sizes} hidden", sizes=mark.text) if mark.is_attempt else mark.text
        )
    return found, lines
