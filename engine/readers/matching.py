"""Reading a grid as the columns of another table, for predictions and test scores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..errors import InputError
from ..language import tr, tr_count
from ..messages import counted, listed
from ..table import Column, Table
from ..table.cells import is_missing
from ..table.choices import ColumnChoice, find_column
from ..table.classes import spelling_key
from ..table.column import UNASKED
from ..table.conform import are_made_up, conformed, order_for, places_by_name, refuse_strays
from .assembly import column_names, drop_margins
from .columns import ColumnReader
from .grid import Grid
from .options import Request
from .single_cells import is_value
from .totals import ends_in_its_sum, label_of_totals, totals_note


@dataclass(frozen=True)
class Matched:
    """A later file's rows, twice over."""

    table: Table  # With the expected columns that it has.
    written: Table  # The columns that were to be kept, exactly as they are written.


def match_columns(
    grid: Grid, request: Request, keep: Iterable[ColumnChoice] | bool, adds_classes: bool
) -> Matched:
    expected = request.expected
    # Bare separators between samples are a sample with every cell missing; below them, padding.
    grid.drop_rows(np.logical_and.accumulate(grid.blank_rows()[::-1])[::-1])
    grid.refuse_if_empty()
    if grid.names is None and request.options.header is None and _has_other_header(grid, expected):
        grid.names = [texts[0].as_py() for texts in grid.columns]
        grid.drop_rows(np.arange(len(grid)) == 0)
    names, places = _places(grid, expected)
    cells, total = grid.columns, label_of_totals(grid)
    heads = Table.of(Column.of_words(name, [], "ignored", "text") for name in names)
    if isinstance(keep, bool):
        keep = names * keep
    kept = list(dict.fromkeys(find_column(heads, choice) for choice in keep))
    models = [column for column in expected if column in places]
    grid.columns = [cells[places[model]] for model in models]
    grid.columns += [cells[heads.position(column)] for column in kept]
    if adds_classes:  # The rows become samples, so even dates that are not in use are read.
        models = [
            m.as_role("time") if m.kind == "date" and m.role in UNASKED else m for m in models
        ]
    reader = ColumnReader(grid, replace(request.options, not_missing=()), [*models, *kept])
    read = reader.read_as_models(request.progress)
    # Each row is owed a prediction, so the label alone is not enough.
    if total and any(map(ends_in_its_sum, read)):
        grid.notes.append(totals_note(total))
        read = [column.take(slice(-1)) for column in read]
    columns = [
        # What the network does not use stays as it is written.
        replace(column, role="ignored", id=model.id)
        if model.role in UNASKED
        else conformed(model, column, adds_classes=adds_classes)
        for model, column in zip(models, read, strict=False)
    ]
    refuse_strays(column for column in columns if column.role == "input")
    return Matched(Table.of(columns), Table.of(read[len(models) :]))


def _places(grid: Grid, expected: Sequence[Column]) -> tuple[list[str], dict[Column, int]]:
    """A name for each of the grid's columns, and where the expected ones are."""
    if grid.names is not None:
        drop_margins(grid)
        names = column_names(grid)
        places = places_by_name(names, expected)
        absent = [c.name for c in expected if c.role == "input" and c not in places]
        if not places and are_made_up(expected):
            return names, _by_position(grid, expected)
        if absent or not places:
            raise InputError(
                tr_count(
                    "There is no column for the input {names}; the header has {header}.",
                    "There is no column for the inputs {names}; the header has {header}.",
                    max(len(absent), 1),
                    names=listed(absent),
                    header=listed(grid.names),
                )
            )
        return names, places
    places = _by_position(grid, expected)
    return [column.name for column in places], places


def _by_position(grid: Grid, expected: Sequence[Column]) -> dict[Column, int]:
    if (order := order_for(len(grid.columns), expected)) is None:
        drop_margins(grid)
    if (order := order or order_for(len(grid.columns), expected)) is None:
        inputs = [column.name for column in expected if column.role == "input"]
        raise InputError(
            tr(
                "There is no header to match by name, and {columns} cannot be the {inputs} "
                "{names}, or all {count:,} columns.",
                columns=counted(len(grid.columns), "column"),
                inputs=counted(len(inputs), "input"),
                names=listed(inputs),
                count=len(expected),
            )
        )
    return {column: at for at, column in enumerate(order)}


def _has_other_header(grid: Grid, expected: Sequence[Column]) -> bool:
    """Whether the first row, which has none of the expected names, cannot be a sample either."""
    first = [texts[0].as_py() for texts in grid.columns]
    if len(grid) < 2 or not any(first) or any(map(is_value, first)):
        return False
    order = order_for(len(first), expected)
    if order is None:
        return any(column.kind == "number" and column.role == "input" for column in expected)
    cells = [(c, cell) for c, cell in zip(order, first, strict=True) if c.role not in UNASKED]
    if any(cell and cell in column.labels for column, cell in cells):
        return False
    if over_numbers := [cell for column, cell in cells if column.kind == "number"]:
        return not any(map(is_missing, over_numbers))
    # Among categories alone, a header is a row of unknown words above a row of known ones.
    known = {spelling_key(label) for column, _ in cells for label in column.labels}
    unknown = all(spelling_key(cell) not in known for _, cell in cells)
    below = all(spelling_key(texts[1].as_py()) in known for texts in grid.columns)
    return len(cells) > 1 and unknown and below
