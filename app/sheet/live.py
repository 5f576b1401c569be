"""Outputs and errors, worked out only for the rows that are asked for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

import numpy as np

from ...engine import Model, Table
from ...engine.arrays import Floats, Integers
from ...engine.encoding import CategoryCode, Code, Encoder
from ...engine.progress import Progress, unwatched
from ...engine.scores import RowResults, row_results, series_results
from ...engine.table import Column
from .headings import Heading

if TYPE_CHECKING:
    from ...engine.model import SeriesModel
    from ...engine.scores import Scores

# For each repaint, as a count of multiplications: about two milliseconds.
_MOST_PRODUCTS, _COST_OF_A_STEP = 10**7, 500
_VALUES_AT_ONCE = 500_000


@dataclass(frozen=True)
class LiveCells:
    texts: list[str]
    values: list[float]
    sizes: list[float]  # Of the errors, from 0 to 1.
    wrong: Collection[int] = ()  # The places of the outputs that name the wrong class.


class LiveResults:
    def __init__(self) -> None:
        self.model: Model | None = None
        self.scores: Scores | None = None
        self._inputs: tuple[tuple[object, ...], Floats] = ((), np.empty(0))
        self._results: tuple[tuple[object, ...], dict[int, tuple[Code, RowResults]]] = ((), {})

    def cells(self, heading: Heading, table: Table, rows: Integers) -> LiveCells:
        if self.model is None or not len(rows):
            return LiveCells([""] * len(rows), [0.0] * len(rows), [0.0] * len(rows))
        code, results = self._for_rows(self.model, table, rows)[heading.column.id]
        values = (results.outputs if heading.part == "output" else results.errors).tolist()
        wrong: list[int] = []
        if heading.part == "output" and isinstance(code, CategoryCode):
            texts = [code.classes[int(place)] for place in values]
            truth = code.indices(heading.column, rows)
            wrong = np.flatnonzero((truth >= 0) & (truth != results.outputs)).tolist()
            if results.strengths is not None:
                shares = np.clip(np.nan_to_num(results.strengths), 0, 1).tolist()
                texts = [f"{text}\t{share:.0%}" for text, share in zip(texts, shares, strict=True)]
        else:
            texts = ["" if value != value else heading.shown_result(value) for value in values]
        sizes = np.minimum(np.nan_to_num(np.abs(results.encoded_errors)), 1)
        return LiveCells(texts, values, sizes.tolist(), wrong)

    def columns(
        self,
        headings: Sequence[Heading],
        table: Table,
        rows: Integers,
        progress: Progress = unwatched,
    ) -> list[Column]:
        """These outputs and errors with every digit, for the clipboard and screen readers."""
        values = np.full((len(headings), len(rows)), np.nan)
        classes: dict[int, Sequence[str]] = {}
        if (model := self.model) and headings:
            step = _VALUES_AT_ONCE // max(model.network.shape.sizes) + 1
            for first in range(0, len(rows), step):
                progress(first / len(rows))
                found = self._for_rows(model, table, rows[first : first + step])
                for at, heading in enumerate(headings):
                    code, results = found[heading.column.id]
                    is_output = heading.part == "output"
                    values[at, first:][:step] = results.outputs if is_output else results.errors
                    if is_output and isinstance(code, CategoryCode):
                        classes[at] = code.classes
        return [_column(h.column, values[at], classes.get(at)) for at, h in enumerate(headings)]

    def _for_rows(
        self, model: Model, table: Table, rows: Integers
    ) -> dict[int, tuple[Code, RowResults]]:
        key = (model.encoder, table, rows.tobytes())
        if self._results[0] != (model, self.scores, *key):
            outputs = self._outputs(model, table, rows, key)
            if model.series:
                results = series_results(cast("SeriesModel", model), table, rows, outputs)
            else:
                results = results_by_column(model.encoder, table, rows, outputs, model.threshold)
            self._results = (model, self.scores, *key), results
        return self._results[1]

    def _outputs(
        self, model: Model, table: Table, rows: Integers, key: tuple[object, ...]
    ) -> Floats:
        scores, feeds_back = self.scores, model.network.shape.has_feedback
        if feeds_back and scores and scores.table is table and scores.encoder == model.encoder:
            # Far down a long sequence, the training thread's last pass serves in place of another.
            sequences = table.sequences
            steps = sequences.steps[rows].max() * len(np.unique(sequences.of_row[rows]))
            if steps * (model.network.shape.count + _COST_OF_A_STEP) > _MOST_PRODUCTS:
                return scores.outputs[rows]
        if feeds_back or model.series:
            return model.outputs(table, rows)
        if self._inputs[0] != key:
            self._inputs = key, model.inputs_for(table, rows)
        return model.pass_through(self._inputs[1])


def _column(standard: Column, values: Floats, classes: Sequence[str] | None) -> Column:
    if classes is None:
        return replace(standard, kind="number", numbers=values, codes=np.zeros(len(values), int))
    codes, numbers = values.astype(int) + 1, np.full(len(values), np.nan)
    return replace(standard, kind="category", numbers=numbers, codes=codes, labels=("", *classes))


def results_by_column(
    encoder: Encoder, table: Table, rows: Integers, outputs: Floats, threshold: float | None
) -> dict[int, tuple[Code, RowResults]]:
    parts = zip(
        encoder.standards, table.in_role("standard"), encoder.split_outputs(outputs), strict=True
    )
    return {
        column.id: (code, row_results(code, column, rows, part, threshold))
        for code, column, part in parts
    }
