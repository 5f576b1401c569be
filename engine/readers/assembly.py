"""From a grid to a table with names, kinds and roles."""

import itertools
from dataclasses import replace

import numpy as np

from ..language import tr, tr_count
from ..messages import listed, quoted
from ..table import Column, Kind, Table
from ..table.arrow import blank
from ..table.default_roles import as_standards, with_unfit_ignored
from ..table.missing_codes import with_codes_missing
from ..table.role_notes import RoleNote, notes_true_of
from ..table.standard_guess import StandardGuess, guess_standard
from .columns import ColumnReader
from .date_columns import as_plain_series
from .grid import Grid
from .options import Reading, ReadOptions, Request
from .totals import label_of_totals, totals_note
from .transposing import doubt_about_direction
from .word_columns import with_spellings_merged


def assemble(grid: Grid, request: Request) -> Reading:
    _drop_blank_rows(grid)
    grid.refuse_if_empty()
    drop_margins(grid)
    if label := label_of_totals(grid):
        grid.notes.append(totals_note(label))
        grid.drop_rows(np.arange(len(grid)) == len(grid) - 1)
    reader = ColumnReader(grid, request.options)
    kinds: list[Kind | None] = [grid.kinds.get(at) for at in range(len(grid.columns))]
    columns = reader.read_all(column_names(grid), kinds, request.progress)
    decimal = reader.decimal if grid.options.format == "text" else grid.options.decimal
    table = _with_roles(grid, columns)
    return as_reading(table, grid, request.options, replace(grid.options, decimal=decimal), reader)


def as_reading(
    table: Table, grid: Grid, asked: ReadOptions, guessed: ReadOptions, reader: ColumnReader
) -> Reading:
    """With codes for missing cells found, and a standard chosen if the source names none."""
    in_use = [column for column in table.columns if column.role != "ignored"]
    columns, codes = with_codes_missing(in_use, asked.not_missing, grid.notes)
    table = table.with_columns(*columns)
    table = as_plain_series(table, grid.notes)
    guess = StandardGuess() if table.in_role("standard") else guess_standard(table)
    table = table.with_columns(*as_standards(guess.standards))
    notes = (
        *doubt_about_direction(table, guessed),
        *notes_true_of(table, grid.notes),
        *guess.notes,
    )
    candidates = tuple(c.name for c in (*guess.standards, *guess.rivals)) if guess.rivals else ()
    options = replace(
        guessed,
        missing=asked.missing,
        not_missing=asked.not_missing,
        dates=asked.dates or reader.date_order,
    )
    return Reading(
        table, options, grid.sheets, notes, guess.notes, candidates, codes, reader.doubts_dates
    )


def column_names(grid: Grid) -> list[str]:
    """A name for each column, no two alike."""
    if grid.names is None:
        count = list(grid.roles.values()).count("standard")
        inputs = [f"x{at + 1}" for at in range(len(grid.columns) - count)]
        return inputs + (["y"] if count == 1 else [f"y{at + 1}" for at in range(count)])
    given = [" ".join(name.split()) or f"unnamed {at + 1}" for at, name in enumerate(grid.names)]
    names: dict[str, None] = {}
    taken = set(given)
    for name in given:
        if name in names:
            others = (f"{name} ({count})" for count in itertools.count(2))
            taken.add(other := next(other for other in others if other not in taken))
            grid.notes.append(
                tr(
                    "Renamed a second column {name} to {other}.",
                    name=quoted(name),
                    other=quoted(other),
                )
            )
            name = other
        names[name] = None
    return list(names)


def drop_margins(grid: Grid) -> None:
    """Drop the columns with no name and no cells. Without a header, inner ones hold a place."""
    if grid.options.format not in ("text", "workbook") and (grid.kinds or grid.roles):
        return
    names = grid.names or [""] * len(grid.columns)
    kept = [at for at, texts in enumerate(grid.columns) if names[at] or not blank(texts).all()]
    if grid.names:
        grid.names = [names[at] for at in kept]
    elif kept:
        kept = range(kept[0], kept[-1] + 1)
    grid.columns = [grid.columns[at] for at in kept]
    grid.kinds = {new: grid.kinds[at] for new, at in enumerate(kept) if at in grid.kinds}
    grid.roles = {new: grid.roles[at] for new, at in enumerate(kept) if at in grid.roles}


def _drop_blank_rows(grid: Grid) -> None:
    if count := int((rows := grid.blank_rows()).sum()):
        grid.notes.append(
            tr_count("Skipped {count:,} empty row.", "Skipped {count:,} empty rows.", count)
        )
        grid.drop_rows(rows)


def _with_roles(grid: Grid, columns: list[Column]) -> Table:
    """The roles that the file gives, and the unfit among the other columns ignored."""
    marked = {at: columns[at].as_role(role) for at, role in grid.roles.items()}
    if ignored := [column for column in marked.values() if column.role == "ignored"]:
        grid.notes.append(RoleNote.of(ignored, "ignored", _set_apart_note))
    # Orange's header tells classes from numbers. FANN and libsvm have only numbers.
    standards = [
        column
        for at, column in marked.items()
        if column.role == "standard" and not (grid.options.header and at in grid.kinds)
    ]
    table = Table.of(columns).with_columns(*marked.values(), *as_standards(standards))
    if grid.options.format in ("fann", "libsvm"):
        return table
    # A format that declares a category knows better than a guess.
    declared = {table.columns[at] for at, kind in grid.kinds.items() if kind == "category"}
    table = with_unfit_ignored(table, grid.notes, declared, has_names=grid.names is not None)
    guessed = [c for c in table.columns if c.kind == "category" and c not in declared]
    return table.with_columns(*(with_spellings_merged(c, grid.notes) for c in guessed))


def _set_apart_note(names: list[str]) -> str:
    return tr("Ignored {names}, which the file sets apart from its data.", names=listed(names))
