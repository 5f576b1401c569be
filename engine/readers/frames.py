"""A data frame, read with the guesses that a file gets."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import tr_as
from ..table import Column, Table
from ..table.arrow import texts_of
from ..table.build import cells_of, column_of, is_categorical, named_values
from ..table.default_roles import with_unfit_ignored
from .assembly import as_reading
from .columns import ColumnReader
from .grid import Grid
from .options import Reading, ReadOptions, Request
from .word_columns import with_spellings_merged


def assemble_frame(frame: Any, request: Request) -> Reading:
    named, options = (
        named_values(frame, "x", tr_as("what Python was given", "frame")),
        request.options,
    )
    columns = {name: _typed(name, values) for name, values in named.items()}
    worded = [c for c in columns.values() if c.kind == "number" and len(c.labels) > 1]
    # Strings are read as a text file's cells are, so "5%" and "?" mean the same in both.
    cells = [texts_of([text.strip() for text in column.texts()]) for column in worded]
    grid = Grid(cells, [c.name for c in worded], ReadOptions("text", decimal=options.decimal))
    reader = ColumnReader(grid, options)
    read = reader.read_all([c.name for c in worded], [None] * len(worded), request.progress)
    columns |= {
        c.name: with_spellings_merged(c, grid.notes) if c.kind == "category" else c for c in read
    }
    table = Table.of(_without_codes(column, options.missing) for column in columns.values())
    declared = {c for c in table.columns if is_categorical(named[c.name])}
    return as_reading(
        with_unfit_ignored(table, grid.notes, declared), grid, options, ReadOptions(), reader
    )


def _typed(name: str, values: Any) -> Column:
    if str(getattr(values, "dtype", "")).startswith("period"):
        values = values.astype(str).fillna("")
    try:
        return column_of(name, values) if is_categorical(values) else cells_of(name, values)
    except InputError:
        if np.ndim(values) != 1 or np.asarray(values).dtype.kind in "iuf":
            raise
        return Column.of_words(name, map(str, values), "ignored", "text")  # Such as lists.


def _without_codes(column: Column, missing: tuple[str, ...]) -> Column:
    notation = column.notation.but(missing=missing)
    return replace(column, numbers=notation.without_codes(column.numbers), notation=notation)
