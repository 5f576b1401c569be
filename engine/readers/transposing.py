"""Files in which each column is a sample."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..errors import InputError
from ..language import tr, tr_as
from ..limits import MAX_CELLS, MAX_COLUMNS, check_column_count, check_limit
from ..messages import counted, sentences
from ..table import Table
from ..table.choices import name_key
from ..table.traits import present
from .headers import Row
from .layout import skipping_note
from .options import TRANSPOSABLE, ReadOptions, Request
from .records import usual_width
from .rows import Line, Merge, Rows

_ADVICE = tr("If each column is a sample, read it with the transpose option.")


def is_transposed(head: Sequence[Row], request: Request) -> bool:
    """Whether the user says so, or the first column has the name of every expected input."""
    if request.options.transpose or not request.expected:
        return request.options.transpose
    inputs = {name_key(column.name) for column in request.expected if column.role == "input"}
    labels = {name_key(label) for column in request.expected for label in column.labels[:1000]}
    firsts = {name_key(row[0]) for row in head if row[0][:1].isalpha()} - labels
    return len(inputs) > 1 and inputs <= firsts and not _has_row_of(inputs, head)


def transposed(lines: Iterable[Line], request: Request, merges: Sequence[Merge] = ()) -> Rows:
    """The columns of a file as rows, without its titles, comments and blank lines."""
    kept: list[Line] = []
    cells = 0
    for line, row in lines:
        if any(row):
            kept.append((line, row))
            cells += len(row)
            check_limit(
                len(kept),
                MAX_COLUMNS,
                tr("Transposed, the table"),
                tr_as("limited", "columns or more"),
            )
            check_limit(
                cells,
                MAX_CELLS,
                tr_as("what is too large", "The table"),
                tr_as("limited", "cells or more"),
            )
    width = usual_width([row for _, row in kept])
    notes = [] if request.options.transpose else [tr("Took each column as a sample, by the names.")]
    titles = 0 if request.options.skip_rows is not None else _count_titles(kept, width)
    above = kept[titles][0] - 1 if titles else request.options.skip_rows or 0
    if above:
        notes.append(skipping_note(above, kept[0][1] if titles else None))
    kept = [(n, row) for n, row in kept[titles:] if len(row) == width or row[0][:1] != "#"]
    rows = [_of_width(row, line, width, line == kept[0][0]) for line, row in kept]
    places = {line: at for at, (line, _) in enumerate(kept)}
    turned = [
        Merge(merge.left + 1, merge.right + 1, places[merge.top], places[merge.top])
        for merge in merges
        if merge.top in places
    ]
    columns = enumerate(map(list, zip(*rows, strict=True)), 1)
    return Rows((line for line in columns if any(line[1])), len(rows), turned, above, notes)


def check_width(width: int) -> None:
    try:
        check_column_count(width)
    except InputError as error:
        raise InputError(sentences(str(error), _ADVICE)) from None


def doubt_about_direction(table: Table, options: ReadOptions) -> list[str]:
    """A note, if a table is wider than it is long and nothing shows its rows to be samples."""
    rows, width = len(table), len(table.columns)
    if options.transpose or options.format not in TRANSPOSABLE or rows < 2:
        return []
    first = table.columns[0]
    has_row_names = first.kind != "number" and len(np.unique(present(first))) == rows
    if has_row_names:
        is_wide = width > max(rows + 1, 5)
    else:
        is_numbered = all(column.name[-1].isdecimal() for column in table.columns)
        is_wide = is_numbered and width > max(2 * rows, 7)
    has_classes = any(
        column.kind == "category" and rows >= 3 * (len(column.labels) - 1)
        for column in table.in_role("standard")
    )
    if not is_wide or has_classes:
        return []
    doubt = tr(
        "With {columns:,} columns and {rows:,} rows, the file may be transposed.",
        columns=width,
        rows=rows,
    )
    return [sentences(doubt, _ADVICE)]


def _has_row_of(inputs: set[str], head: Sequence[Row]) -> bool:
    return any(len(inputs.intersection(map(name_key, row))) > 1 for row in head)


def _count_titles(lines: Sequence[Line], width: int) -> int:
    """Comments, and lines that are far emptier than the last."""
    last = sum(map(bool, lines[-1][1]))
    for at, (_, row) in enumerate(lines[:-1]):
        filled = sum(map(bool, row))
        is_lone = filled == 1 and last > 2
        is_short = len(row) < width - 1 and filled <= 2
        if not (is_lone or is_short or (row[0].startswith("#") and len(row) != width)):
            return at
    return len(lines) - 1


def _of_width(row: Row, line: int, width: int, is_first: bool) -> Row:
    # R leaves out the corner above its row names.
    if is_first and len(row) == width - 1 and row[0][:1].isalpha() and row[-1][:1].isalpha():
        return ["", *row]
    if len(row) < width or any(row[width:]):
        raise InputError(
            tr(
                "Line {line:,} has {cells}, but the others have {columns:,}.",
                line=line,
                cells=counted(len(row), "cell"),
                columns=width,
            )
        )
    return row[:width]
