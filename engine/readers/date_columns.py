"""Which columns hold dates, and whether they make a file a series."""

from dataclasses import replace

import numpy as np

from ..language import tr
from ..messages import quoted
from ..table import Column, Notation, Table, is_clock, with_time
from ..table.arrow import Texts, as_list
from ..table.date_forms import form_of, is_date
from ..table.date_reading import Times
from ..table.default_roles import holds_dates
from ..table.role_notes import RoleNote
from ..table.traits import MIN_ROWS_TO_TELL

_FIRST_CELLS, _FIRST_WORDS = 2_000, 50


def look_like_dates(texts: Texts, notation: Notation) -> bool:
    """By the first cells. Rarer forms may be classes, so they count only if none recurs."""
    head = texts[:_FIRST_CELLS]
    words = [w for w in as_list(head.unique()[:_FIRST_WORDS]) if not notation.is_missing(w)]
    if 2 * sum(map(is_date, words)) > len(words):
        return True
    all_differ = len(head.unique()) == len(head) >= MIN_ROWS_TO_TELL
    return all_differ and bool(words) and all(map(_is_rarer_date, words))


def are_dates(times: Times) -> bool:
    """Scores and version numbers may look like dates, but many of them are none."""
    unread = np.isnan(times.seconds)
    return bool(np.count_nonzero(~unread) >= max(1, 4 * np.count_nonzero(times.codes[unread])))


def date_column(name: str, times: Times, notation: Notation) -> Column:
    notation = replace(notation, dates=times.pattern)
    return Column(name, "date", "input", times.seconds, times.codes, times.labels, notation)


def as_plain_series(table: Table, notes: list[str]) -> Table:
    """One number with nothing to learn it from can only be forecast."""
    if len(table.in_use) != 1 or (value := table.in_use[0]).kind != "number":
        return table
    standing = table.with_columns(value.as_role("standard"))
    dated = [c for c in table.columns if c is not value and holds_dates(c)]
    if not dated:
        return standing if standing.is_series else table
    time = min(dated, key=lambda column: is_clock(column.notation.dates))
    series = with_time(standing, time)
    if series.time is None or (series.time.kind == "date" and not _may_be_read(series.time)):
        return table
    notes.append(RoleNote.of([time], "time", _series_note))
    return series


def _series_note(names: list[str]) -> str:
    return tr("Took the rows as a series, with {name} as its time.", name=quoted(names[0]))


def _may_be_read(time: Column) -> bool:
    """Dates that wait for the order of day and month may, unlike those that lack a year."""
    return len(time.known_numbers) > 0 or all(map(form_of, time.used_labels[:_FIRST_WORDS]))


def _is_rarer_date(word: str) -> bool:
    return not word.replace(".", "", 1).isdecimal() and form_of(word) is not None
