"""Columns that look like a time, a sequence or a group, for the user to be asked about."""

from collections.abc import Iterator

import numpy as np

from .column import Column
from .default_roles import names_an_identifier
from .names import GROUP_WORDS, YEAR_WORDS, names_classes, words_in
from .ordering import with_time
from .table import Table
from .traits import MIN_ROWS_TO_TELL, holds_whole_numbers, present

_TIME_WORDS = YEAR_WORDS | {"time", "t", "day", "week", "month", "quarter", "period"}
_IN_ORDER = 0.95  # The share of steps that go one way. A clock may be put back.
_SUBJECT_WORDS = {
    *("patient", "subject", "participant", "person", "user", "customer", "device", "machine"),
    *("sequence", "seq", "run", "trial", "episode", "session", "recording", "trajectory"),
}
_FEWEST_RUNS, _SHORTEST_RUN = 5, 3
_FEWEST_GROUPS, _ROWS_FOR_GROUPS = 12, 50_000  # Fewer are rather kinds, and new rows have them too.


def likely_time(table: Table) -> Column | None:
    """The column by which an ordinary table looks like a series of numbers, if any."""
    return next(_likely_times(table), None)


def time_for_lags(table: Table) -> Column | None:
    """The dates that become the time when an ordinary table is given lags, if any."""
    return next((column for column in _likely_times(table) if column.kind == "date"), None)


def likely_sequence(table: Table) -> Column | None:
    """A column that is named like an identifier, and has one run of rows for each value."""
    for column in filter(_names_a_subject, _candidates(table)):
        if column.missing.any() or len(runs := column.sequences) < _FEWEST_RUNS:
            continue
        if (np.diff(runs.of_row) >= 0).all() and np.median(runs.lengths) >= _SHORTEST_RUN:
            return column
    return None


def likely_group(table: Table) -> Column | None:
    """A column that is named like an identifier or a batch, and whose many values recur."""
    for column in _candidates(table):
        if not (_names_a_subject(column) or _names_a_group(column)):
            continue
        values = present(column.take(slice(_ROWS_FOR_GROUPS)))
        if _FEWEST_GROUPS <= len(np.unique(values)) <= len(values) / 2:
            return column
    return None


def _candidates(table: Table) -> list[Column]:
    if table.is_series or table.sequence or table.group:
        return []
    return [c for c in table.columns if c.role != "standard" and not names_classes(c.name)]


def _names_a_subject(column: Column) -> bool:
    return names_an_identifier(column.name) or words_in(column.name)[-1] in _SUBJECT_WORDS


def _names_a_group(column: Column) -> bool:
    """Numbers need the bare word, since "sqft_lot" is an amount."""
    words = [word for word in words_in(column.name) if word not in ("name", "code", "ref")]
    if not words or (words[-1] not in GROUP_WORDS and words[-1] not in _SUBJECT_WORDS):
        return False
    return not column.holds_numbers or (len(words) == 1 and holds_whole_numbers(column))


def _likely_times(table: Table) -> Iterator[Column]:
    standards = table.in_role("standard")
    is_divided = table.sequence or table.group
    if table.is_series or is_divided or not any(c.kind == "number" for c in standards):
        return
    for column in table.columns:
        is_named = column.kind == "number" and " ".join(words_in(column.name)) in _TIME_WORDS
        if column.role != "standard" and (is_named or column.kind == "date"):
            time = with_time(table, column).time
            assert time is not None
            steps = np.diff(time.instants[~np.isnan(time.numbers)])
            one_way = max(np.count_nonzero(steps > 0), np.count_nonzero(steps < 0))
            if len(steps) >= MIN_ROWS_TO_TELL and one_way >= _IN_ORDER * len(steps):
                yield column
