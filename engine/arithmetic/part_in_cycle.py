"""What one row does in its cycle, in words."""

from collections.abc import Iterator

from ..language import tr
from ..messages import counted, sentences
from .update import Update
from .worked import Worked


def part_in_cycle(worked: Worked) -> str:
    row = worked.row + 1
    if worked.update:
        return sentences(*_part_in_update(worked, worked.update))
    if worked.standards is None:
        return tr("Row {row} has no standard, so it changes no weight.", row=row)
    return tr("Row {row} is held out for validation, so it changes no weight.", row=row)


def _part_in_update(worked: Worked, update: Update) -> Iterator[str]:
    row = worked.row + 1
    if update.batch_size > 1:
        yield tr(
            "Row {row} is one of N = {batch_size:,} samples that change the weights together.",
            row=row,
            batch_size=update.batch_size,
        )
    else:
        yield tr("Row {row} changes the weights on its own.", row=row)
    if update.earlier:
        yield tr(
            "It comes after {updates} in this cycle, so it meets weights that have already moved.",
            updates=counted(update.earlier, "update"),
        )
    if worked.trace.gates:
        yield tr(
            "Dropout gives each hidden neuron a gate: 0 by a chance of {dropout:g}, and otherwise "
            "1 / (1 − {dropout:g}).",
            dropout=worked.settings.dropout,
        )
    if worked.lookback and worked.settings.in_force("dropout"):
        yield tr("Its own numbers are shown with no neuron dropped. The batch's sums have dropout.")
    if worked.settings.in_force("numbers") == "float32":
        yield tr(
            "Training is in float32, so the changes agree to about seven digits of the weight."
        )
