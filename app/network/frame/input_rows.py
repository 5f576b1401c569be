"""The rows of the first layer. A column with several neurons is one row until it is opened."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Self

import numpy as np

from ....engine import Model
from ....engine.arrays import Integers
from ....engine.encoding import CategoryCode, spans
from .activity import MISSING, EncodedSample


@dataclass(frozen=True, eq=False)
class InputRows:
    """A closed row shows the one neuron that the sample lights, and so the weights that act."""

    neurons: Integers
    names: tuple[str, ...]
    notes: list[str]  # The cell, or the class that a closed row stands for.
    is_plain: list[bool]  # The note is the very number that the neuron holds.
    groups: list[int | None]  # The column's id, where it has several neurons.

    @classmethod
    def of(
        cls, model: Model, sample: EncodedSample | None, opened: Set[int], wanted: int | None
    ) -> Self:
        """A closed row shows the `wanted` neuron instead, if that is one of its own."""
        codes, full_names, rows = model.encoder.inputs, model.input_labels, []
        cells = sample.cells if sample else [""] * len(codes)
        for code, head, span, cell in zip(
            codes, model.input_heads, spans(codes), cells, strict=True
        ):
            is_category = isinstance(code, CategoryCode)
            if code.width == 1:
                is_plain = not is_category and code.is_as_typed and cell != MISSING
                note = "" if is_category and cell != MISSING else cell
                rows.append((span.start, full_names[span.start], note, is_plain, None))
                continue
            if is_category:
                notes = list(map(code.name_of, range(code.width)))
                lit = int(sample.inputs[span].argmax()) if sample else 0
            else:
                notes = [cell, *(name.removeprefix(head.name) for name in full_names[span][1:])]
                lit = 0
            neurons = range(span.start, span.stop)
            if code.column_id in opened:
                names = [full_names[span.start], *(f"= {note}" for note in notes[1:])]
                names = names if is_category else full_names[span]
                rows += [(at, names[at - span.start], "", False, code.column_id) for at in neurons]
            else:
                at = wanted if wanted is not None and wanted in neurons else neurons[lit]
                note = notes[at - span.start] if sample or at == wanted else ""
                rows.append((at, head.name, note, False, code.column_id))
        neurons, names, *rest = zip(*rows, strict=True)
        return cls(np.array(neurons), names, *map(list, rest))

    def row_of(self, neuron: int) -> int:
        """Or the nearest row above it, for one that a closed row does not show."""
        return max(int(np.searchsorted(self.neurons, neuron, "right")) - 1, 0)
