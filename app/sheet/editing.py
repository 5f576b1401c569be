"""What typing, pasting and filling do to a table. Each gives a new one or raises an InputError."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...engine import Table
from ...engine.arrays import Integers
from ...engine.progress import Progress, unwatched
from ...engine.table import Column, is_date, is_missing

_CELLS_FOR_A_KIND = 5_000


class Block(NamedTuple):
    rows: Integers
    columns: Sequence[Column]


def write_block(
    table: Table,
    at: Block,
    cells: Sequence[Sequence[str]],
    mark: str | None = None,
    progress: Progress = unwatched,
) -> Table:
    """Write columns of text. The table grows by the rows and columns that `at` lacks.

    `mark` is their decimal mark, if it is known.
    """
    rows, ids = at.rows, [column.id for column in at.columns]
    if (lacking := len(cells[0]) - len(rows)) > 0:
        rows = np.concatenate([rows, np.arange(len(table), len(table) + lacking)])
        table = with_new_rows(table, len(table), lacking)
    while len(ids) < len(cells):
        role = at.columns[-1].role if at.columns[-1].role in ("standard", "ignored") else "input"
        name = table.unused_name("y" if role == "standard" else "x")
        table = table.insert_column(len(table.columns), name, role)
        ids.append(table.columns[-1].id)
    changed = []
    for place, column_id in enumerate(ids):
        progress(place / len(ids))
        changed.append(_written(table.column(column_id), rows, cells[place], mark))
    return table.with_columns(*changed)


def with_new_rows(table: Table, at: int, count: int) -> Table:
    """They join the sequence of the row that they push down, or else that of the last."""
    grown = table.insert_rows(at, count)
    if (sequence := table.sequence) is None or not len(table):
        return grown
    sources = np.insert(np.arange(len(table)), at, np.full(count, min(at, len(table) - 1)))
    return grown.with_columns(sequence.take(sources))


def fill_blocks(table: Table, blocks: Sequence[Block], text: str, mark: str | None = None) -> Table:
    """The same text in every cell; an empty one clears them."""
    for rows, columns in blocks:
        current = [table.column(column.id) for column in columns]
        table = table.with_columns(
            *(_written(column, rows, [text], mark) for column in current if len(rows))
        )
    return table


def fill_down(table: Table, blocks: Sequence[Block]) -> Table:
    """Each block's first row into its others."""
    for rows, columns in blocks:
        if len(rows) > 1:
            sources = np.arange(len(table))
            sources[rows] = rows[0]
            table = table.with_columns(*(table.column(c.id).take(sources) for c in columns))
    return table


def _written(column: Column, rows: Integers, texts: Sequence[str], mark: str | None) -> Column:
    """An empty column takes the kind of what is first put in it."""
    from ...engine.table import with_texts

    if column.kind == "number" and column.missing.all():
        first = list(itertools.islice(_present(texts), _CELLS_FOR_A_KIND))
        if first and all(map(is_date, first)):
            column = column.as_kind("date")
        elif first and all(text[0].isalpha() for text in _present(texts)):
            column = column.as_kind("category")
    return with_texts(column, rows, texts, mark)


def _present(texts: Sequence[str]) -> Iterator[str]:
    return (text.strip() for text in texts if not is_missing(text))
