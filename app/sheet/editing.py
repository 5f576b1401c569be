"""What typing, pasting and filling do to a table. Each gives a new one or raises an InputError."""

import csv
import io
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...engine import Table
from ...engine.arrays import Integers
from ...engine.progress import Progress, unwatched
from ...engine.table import Column, common_mark, escape_formula, is_date, is_missing

_CELLS_FOR_A_MARK = 5_000


class Block(NamedTuple):
    rows: Integers
    columns: Sequence[Column]


def write_block(
    table: Table,
    at: Block,
    cells: Sequence[Sequence[str]],
    progress: Progress = unwatched,
) -> Table:
    """Write rows of text. The table grows by the rows and columns that `at` lacks."""
    rows, ids = at.rows, [column.id for column in at.columns]
    if (lacking := len(cells) - len(rows)) > 0:
        rows = np.concatenate([rows, np.arange(len(table), len(table) + lacking)])
        table = with_new_rows(table, len(table), lacking)
    while len(ids) < len(cells[0]):
        role = at.columns[-1].role if at.columns[-1].role in ("standard", "ignored") else "input"
        name = table.unused_name("y" if role == "standard" else "x")
        table = table.insert_column(len(table.columns), name, role)
        ids.append(table.columns[-1].id)
    are_numbers = [table.column(column_id).kind == "number" for column_id in ids]
    lines = cells[:: len(cells) * len(ids) // _CELLS_FOR_A_MARK + 1]
    mark = common_mark(text for line in lines for text in itertools.compress(line, are_numbers))
    changed = []
    for place, column_id in enumerate(ids):
        progress(place / len(ids))
        changed.append(
            _written(table.column(column_id), rows, [line[place] for line in cells], mark)
        )
    return table.with_columns(*changed)


def with_new_rows(table: Table, at: int, count: int) -> Table:
    """They join the sequence of the row that they push down, or else that of the last."""
    grown = table.insert_rows(at, count)
    if (sequence := table.sequence) is None or not len(table):
        return grown
    sources = np.insert(np.arange(len(table)), at, np.full(count, min(at, len(table) - 1)))
    return grown.with_columns(sequence.take(sources))


def fill_blocks(table: Table, blocks: Sequence[Block], text: str) -> Table:
    """The same text in every cell; an empty one clears them."""
    for rows, columns in blocks:
        current = [table.column(column.id) for column in columns]
        table = table.with_columns(
            *(_written(column, rows, [text]) for column in current if len(rows))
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


def as_clipboard_text(columns: Sequence[Sequence[str]]) -> str:
    stream = io.StringIO()
    csv.writer(stream, delimiter="\t", lineterminator="\n").writerows(zip(*columns, strict=True))
    return stream.getvalue()


def copied_texts(column: Column, rows: Integers) -> list[str]:
    is_plain = column.kind == "date" or column.notation.spell(0.5) == "0.5"
    texts = column.texts(rows) if is_plain else list(map(column.text, rows.tolist()))
    return list(map(escape_formula, texts)) if len(column.labels) > 1 else texts


def _written(
    column: Column, rows: Integers, texts: Sequence[str], mark: str | None = None
) -> Column:
    """An empty column takes the kind of what is first put in it."""
    if column.kind == "number" and column.missing.all():
        present = [text.strip() for text in texts if not is_missing(text)]
        if present and all(map(is_date, present[:_CELLS_FOR_A_MARK])):
            column = column.as_kind("date")
        elif present and all(text[0].isalpha() for text in present):
            column = column.as_kind("category")
    return column.with_texts(rows, texts, mark)
