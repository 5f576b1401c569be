"""What the selected sample does to each neuron."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ....engine import InputError, Model, Table
from ....engine.arrays import Floats
from ....engine.encoding import CategoryCode, NumberCode, spans
from ....engine.language import tr
from ....engine.number_text import as_in_column, compact, significant
from ....engine.table import Column, parse_number
from ...charts.input_pictures import input_cells
from .smoothing import answer_lines

if TYPE_CHECKING:
    from ....engine.model import Parts

MISSING = tr("missing")
_LONGEST_NUMBER = 9


@dataclass(frozen=True, eq=False)
class EncodedSample:
    """One row, encoded. It stays the same from cycle to cycle."""

    table: Table
    row: int
    inputs: Floats
    numbers: Floats  # Each input column's cell.
    cells: list[str]  # The same, as text.
    wanted: list[str]  # For each output: its standard, or nothing.

    @classmethod
    def of(cls, model: Model, table: Table, row: int) -> "EncodedSample":
        encoder, wanted = model.encoder, []
        for code, column in zip(encoder.standards, table.in_role("standard"), strict=True):
            text = cell_text(column, row)
            if isinstance(code, CategoryCode) and code.width > 1:
                wanted += [tr("standard") if name == text else "" for name in code.classes]
            else:
                wanted.append(text and tr("standard {value}", value=text))
        cells = [cell_text(column, row) or MISSING for column in table.in_role("input")]
        return cls(
            table,
            row,
            model.inputs_for(table, np.array([row]))[0],
            input_cells(table, row),
            [*map(_rounded, model.series.cells(table, row))] if model.series else cells,
            wanted,
        )


def layer_values(model: Model, sample: EncodedSample, memory: Floats | None) -> list[Floats]:
    inputs = sample.inputs[None]
    if model.series:  # After its last value, the inputs are the network's own forecasts.
        inputs = model.inputs_for(sample.table, np.array([sample.row]))
    return [layer[0] for layer in model.layer_values(inputs, memory)]


def output_notes(
    model: Model,
    sample: EncodedSample,
    outputs: Floats,
    are_shown_inside: bool,
    parts: "list[Parts]",
) -> list[list[str]]:
    """Each output in the user's units, unless its neuron shows just that, and then its standard."""
    if parts:
        heads = model.schema.standards
        return [
            [*answer_lines(each, head.notation), *filter(None, [wanted])]
            for each, head, wanted in zip(parts, heads, sample.wanted, strict=True)
        ]
    if model.committee:  # The neurons show only one member's.
        outputs, are_shown_inside = model.pass_through(sample.inputs[None])[0], False
    codes, own = model.encoder.standards, []
    for code, head, span in zip(codes, model.schema.standards, spans(codes), strict=True):
        if isinstance(code, NumberCode) and not code.is_as_typed:
            value = float(code.decode(outputs[None, span])[0])
            own.append(as_in_column(value, head.notation, significant))
        else:
            own += ["" if are_shown_inside else compact(value) for value in outputs[span].tolist()]
    own = [tr("committee {value}", value=each) for each in own] if model.committee else own
    return [list(filter(None, pair)) for pair in zip(own, sample.wanted, strict=True)]


def cell_text(column: Column, row: int) -> str:
    """A long number is rounded, so that it need never be cut."""
    text, number = column.text(row), float(column.numbers[row])
    if len(text) > _LONGEST_NUMBER and column.kind == "number" and number == number:
        return as_in_column(number, column.notation, significant)
    return text.replace("-", "−") if column.kind == "number" else text


def _rounded(cell: str) -> str:
    with suppress(InputError):
        return significant(parse_number(cell)) if len(cell) > _LONGEST_NUMBER else cell
    return cell
