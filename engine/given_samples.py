"""What a script hands over as samples, made into a table: files, frames, arrays and keywords."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from .errors import InputError, ReadingNote
from .language import tr, tr_as
from .messages import quoted, sentences
from .project import Project
from .readers import read_like, read_table
from .table import Column, Table, find_column, time_for_lags, with_time
from .table.build import cells_of, is_frame, named_values, table_of
from .table.choices import name_key, with_choices
from .table.missing_codes import with_codes_missing

_COLUMN_CHOICES = ("standards", "ignore", "kinds", "time", "sequence", "group", "known_ahead")


def as_test_table(test: Any, table: Table) -> Table | None:
    if isinstance(test, str | os.PathLike):
        test = read_like(test, table.columns)
    elif test is not None and not isinstance(test, Table):
        named = named_values(test, "x", tr_as("what Python was given", "test rows"))
        used = {name_key(c.name) for c in table.in_use if not c.derivation}
        test = Table.of(cells_of(name, named[name]) for name in named if name_key(name) in used)
    return test


def source_of(
    source: Any, second: Any, settings: dict[str, Any], finds_time: bool = True
) -> tuple[Table | Project, Any]:
    """What to learn, and any start weights. Takes the choices of columns out of `settings`."""
    for key in _COLUMN_CHOICES:
        if settings.get(key) is None:
            settings.pop(key, None)
    ignore = settings.get("ignore", ())
    if not isinstance(source, Table | Project):
        source, second = _as_table(source, second, settings)
    if choices := {key: settings.pop(key) for key in ("group", "ignore") if key in settings}:
        source = _with_choices(source, choices)
    if finds_time and settings.get("lags"):
        source = _with_dates_as_time(source, [ignore] if isinstance(ignore, str) else ignore)
    return source, second


def _as_table(source: Any, second: Any, settings: dict[str, Any]) -> tuple[Table, Any]:
    """The table, and the start weights. Takes the keywords that choose columns from `settings`."""
    choices = {key: settings.pop(key) for key in _COLUMN_CHOICES if key in settings}
    is_start = isinstance(second, list) and bool(second) and isinstance(second[0], dict)
    if second is not None and not is_start:
        if isinstance(second, str):
            choices["standards"] = [second]
            return read_table(source, **choices), None
        table, notes = table_of(source, second), []
        table = table.with_columns(*with_codes_missing(table.columns, (), notes)[0])
        for note in notes:
            hint = tr("To keep such numbers, write train(table_of(x, y)).")
            warnings.warn(sentences(note, hint), ReadingNote, stacklevel=4)
        return with_choices(table, **choices), None
    if isinstance(source, list | tuple | np.ndarray) and np.ndim(source) == 1:
        return Table.of([Column.of_numbers("y", source, "standard")]), second
    if not (is_frame(source) or isinstance(source, str | os.PathLike)):
        raise InputError(tr("Give the standards too, as in train(x, y)."))
    table = read_table(source, **choices)
    if (
        "standards" not in choices
        and len(table.columns) > 1 + table.is_series
        and (standards := table.in_role("standard"))
    ):
        name = standards[0].name
        hint = tr(
            "Learning {name}. To choose, write train(frame, standards=[{literal!r}]).",
            name=quoted(name),
            literal=name,
        )
        warnings.warn(hint, ReadingNote, stacklevel=4)
    return table, second


def _with_choices(source: Table | Project, choices: dict[str, Any]) -> Table | Project:
    return _with_table(source, with_choices(_table_in(source), **choices))


def _table_in(source: Table | Project) -> Table:
    return source.table if isinstance(source, Project) else source


def _with_table(source: Table | Project, table: Table) -> Table | Project:
    if isinstance(source, Table):
        return table
    return replace(source, table=table, preset=source.recipe_choices())


def _with_dates_as_time(source: Table | Project, ignore: Iterable[str | int]) -> Table | Project:
    if isinstance(source, Project) and source.settings.lags:  # It goes on as the series that it is.
        return source
    time = time_for_lags(table := _table_in(source))
    if time is None or time in [find_column(table, choice) for choice in ignore]:
        return source
    hint = tr(
        "With lags the rows are a series, so {name} is taken as its time.", name=quoted(time.name)
    )
    warnings.warn(hint, ReadingNote, stacklevel=4)
    return _with_table(source, with_time(table, time))
