"""Each row's output and error for one standard, as the table shows them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import CategoryCode, Code
from ..table import Column, Table

if TYPE_CHECKING:
    from ..model import SeriesModel


@dataclass(frozen=True, eq=False)
class RowResults:
    """Errors are NaN where a row has no standard."""

    outputs: Floats | Integers  # Numbers in the user's units, or places among `code.classes`.
    strengths: Floats | None  # For classes: the output of the class that was chosen.
    errors: Floats  # standard − output; for classes, 1 − the output of the right class.
    encoded_errors: Floats


def row_results(
    code: Code, column: Column, rows: Integers, outputs: Floats, threshold: float | None = None
) -> RowResults:
    """`outputs` holds this standard's own columns, for these rows."""
    if not isinstance(code, CategoryCode):
        values = code.decode(outputs, threshold)
        errors = column.numbers[rows] - code.decode(outputs)
        return RowResults(values, None, errors, code.scaled(column.numbers[rows]) - outputs[:, 0])
    strengths, truth = code.strengths(outputs), code.indices(column, rows)
    errors = np.where(truth < 0, np.nan, 1 - strengths[np.arange(len(rows)), truth])
    answers = code.decode(outputs, threshold)
    return RowResults(answers, strengths[np.arange(len(rows)), answers], errors, errors)


def series_results(
    model: "SeriesModel", table: Table, rows: Integers, outputs: Floats
) -> dict[int, tuple[Code, RowResults]]:
    """By each standard's id: forecasts of one step, and for rows after the last value, of more."""
    values = model.amounts(table, rows, outputs)
    encoded = model.encoder.encode_standards(table, rows) - outputs
    results = {}
    for code, own, errors in zip(model.encoder.standards, values.T, encoded.T, strict=True):
        cells = table.column(code.column_id).numbers[rows]
        results[code.column_id] = code, RowResults(own, None, cells - own, errors)
    return results
