"""Which number inputs get a second neuron that says where they are missing."""

import functools
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Integers
from ..table import Table
from .codes import Code, NumberCode
from .encoder import Encoder
from .line import left_by_a_line, some_of

_FEWEST = 2
_PLENTY = 50  # From so many rows, what a gap means is learned well even if it means nothing.
_STANDARD_ERRORS = 3


def with_gap_marks(encoder: Encoder, table: Table, rows: Integers) -> Encoder:
    """A few gaps are marked only where their standards differ from what the inputs suggest."""

    @functools.cache
    def evidence() -> tuple[Integers, Floats]:
        columns = (table.column(code.column_id).numbers[rows] for code in encoder.inputs)
        few = [rows[gaps] for gaps in map(np.isnan, columns) if gaps.sum() < _PLENTY]
        some = functools.reduce(np.union1d, few, some_of(rows))
        return some, left_by_a_line(encoder, table, some, encoder.encode_standards(table, some))

    def marked(code: Code) -> Code:
        if type(code) is not NumberCode:
            return code
        numbers = table.column(code.column_id).numbers
        count = int(np.isnan(numbers[rows]).sum())
        if min(count, len(rows) - count) < _FEWEST:
            return code
        if count < _PLENTY:
            some, left = evidence()
            gaps, others = left[np.isnan(numbers[some])], left[~np.isnan(numbers[some])]
            error = np.sqrt(np.maximum(gaps.var(axis=0), others.var(axis=0)) / count) + 1e-9
            if (np.abs(gaps.mean(axis=0) - others.mean(axis=0)) < _STANDARD_ERRORS * error).all():
                return code
        return replace(code, marks_gaps=True)

    return replace(encoder, inputs=tuple(map(marked, encoder.inputs)))
