"""What is asked: one row of inputs, which begins as the selected sample."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ...engine import Table
from ...engine.arrays import Floats
from ...engine.responses import Sweep
from ...engine.table import with_texts

_FIRST = np.array([0])


def question_from(table: Table, row: int) -> Table:
    """Without its standards, and with a word among numbers as a missing cell."""
    sample = table.take(slice(row, row + 1))
    blank = [*sample.in_role("standard"), *(c for c in sample.given if len(c.stray_rows))]
    return sample.with_columns(*(with_texts(column, _FIRST, [""]) for column in blank))


def with_positions(question: Table, moves: Iterable[tuple[Sweep, float]]) -> Table:
    return question.with_columns(
        *(
            sweep.column_at(question.column(sweep.code.column_id), np.array([position], float))
            for sweep, position in moves
        )
    )


def with_drawing(question: Table, cells: Floats) -> Table:
    pairs = zip(question.in_role("input"), cells[:, None], strict=True)
    return question.with_columns(
        *(replace(column, numbers=cell, codes=_FIRST.astype(np.int32)) for column, cell in pairs)
    )
