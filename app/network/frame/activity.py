"""What the selected sample does to each neuron."""

from dataclasses import dataclass

import numpy as np

from ....engine import Model, Table
from ....engine.arrays import Floats
from ....engine.encoding import CategoryCode, NumberCode, spans
from ....engine.table import Column
from ...charts.input_pictures import picture_cells
from ...number_text import as_in_column, compact, significant

_LONGEST_NUMBER = 9


@dataclass(frozen=True, eq=False)
class EncodedSample:
    """One row, encoded. It stays the same from cycle to cycle."""

    inputs: Floats
    numbers: Floats  # Each input column's cell.
    cells: list[str]  # The same, as text.
    wanted: list[str]  # For each output: its standard, or nothing.

    @classmethod
    def of(cls, model: Model, table: Table, row: int) -> "EncodedSample":
        encoder, wanted = model.encoder, []
        for code, column in zip(encoder.standards, table.in_role("standard"), strict=True):
            text = _text(column, row)
            if isinstance(code, CategoryCode) and code.width > 1:
                wanted += ["standard" if name == text else "" for name in code.classes]
            else:
                wanted.append(text and f"standard {text}")
        return cls(
            encoder.encode_inputs(table, np.array([row]))[0],
            picture_cells(table, row),
            [_text(column, row) or "missing" for column in table.in_role("input")],
            wanted,
        )


def layer_values(model: Model, sample: EncodedSample) -> list[Floats]:
    return [layer[0] for layer in model.layer_values(sample.inputs[None])]


def output_notes(
    model: Model, sample: EncodedSample, outputs: Floats, are_shown_inside: bool
) -> list[list[str]]:
    """Each output in the user's units, unless its neuron shows just that, and then its standard."""
    codes, own = model.encoder.standards, []
    for code, head, span in zip(codes, model.schema.standards, spans(codes), strict=True):
        if isinstance(code, NumberCode) and not code.is_as_typed:
            value = float(code.decode(outputs[None, span])[0])
            own.append(as_in_column(value, head.notation, significant))
        else:
            own += ["" if are_shown_inside else compact(value) for value in outputs[span].tolist()]
    return [list(filter(None, pair)) for pair in zip(own, sample.wanted, strict=True)]


def _text(column: Column, row: int) -> str:
    """A long number is rounded, so that it need never be cut."""
    text, number = column.text(row), float(column.numbers[row])
    if len(text) > _LONGEST_NUMBER and column.kind == "number" and number == number:
        return as_in_column(number, column.notation, significant)
    return text.replace("-", "−") if column.kind == "number" else text
