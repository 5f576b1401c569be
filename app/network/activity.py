"""What the selected sample does to each neuron."""

from dataclasses import dataclass

import numpy as np

from ...engine import Model, Table
from ...engine.arrays import Floats
from ...engine.encoding import CategoryCode, NumberCode
from ..number_text import as_in_column, significant


@dataclass(frozen=True, eq=False)
class EncodedSample:
    """One row, encoded. It stays the same from cycle to cycle."""

    inputs: Floats
    input_notes: list[str]  # The cell as typed, where the neuron shows another number.
    wanted: list[str]  # For each output: its standard, or nothing.

    @classmethod
    def of(cls, model: Model, table: Table, row: int) -> "EncodedSample":
        encoder, rows = model.encoder, np.array([row])
        inputs, notes, wanted = encoder.encode_inputs(table, rows)[0], [], []
        for code, column in zip(encoder.inputs, table.in_role("input"), strict=True):
            is_scaled = isinstance(code, NumberCode) and not code.is_as_typed
            text = column.text(row)
            note = "missing" if not text else text if is_scaled else ""
            notes += [note, *[""] * (code.width - 1)] if is_scaled else [note] * code.width
        for code, column in zip(encoder.standards, table.in_role("standard"), strict=True):
            text = column.text(row)
            if isinstance(code, CategoryCode) and code.width > 1:
                wanted += ["standard" if name == text else "" for name in code.classes]
            else:
                wanted.append(text and f"standard {text}")
        return cls(inputs, notes, wanted)


def layer_values(model: Model, sample: EncodedSample) -> list[Floats]:
    return [layer[0] for layer in model.layer_values(sample.inputs[None])]


def output_notes(model: Model, sample: EncodedSample, outputs: Floats) -> list[str]:
    """Each standard, after the output in the user's units where that is another number."""
    notes, unit = list(sample.wanted), 0
    for code, head in zip(model.encoder.standards, model.schema.standards, strict=True):
        if isinstance(code, NumberCode) and not code.is_as_typed:
            value = float(code.decode(outputs[None, unit:])[0])
            own = as_in_column(value, head.notation, significant)
            notes[unit] = "\n".join(filter(None, (own, notes[unit])))
        unit += code.width
    return notes
