"""Giving a table its time, its sequences or its groups."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from .column import Column
from .date_spelling import fields_of, is_clock, order_of
from .guess import holds_dates, names_an_identifier
from .names import GROUP_WORDS, YEAR_WORDS, names_classes, words_in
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
_FIRST_STRAYS = 20  # The first may be like 01/01/2024, which is the same both ways.


def with_time(table: Table, column: Column) -> Table:
    """The table as a series. A date and a time of day that stand side by side go together."""
    table = without_time(table)
    column = _as_time(table.column(column.id))
    partner = _partner(table, column)
    table = table.with_columns(*(c.as_role("time") for c in (column, partner) if c is not None))
    # Counts that were taken for classes are amounts here.
    amounts = (c.as_kind("number") for c in table.in_role("standard") if holds_whole_numbers(c))
    return table.with_columns(*amounts, *(replace(c, known_ahead=True) for c in _ahead(table)))


def without_time(table: Table) -> Table:
    """Dates are then ignored, and a number such as a year is an input again."""
    parts = table.in_role("time")
    return table.with_columns(
        *(c.as_role("input" if c.kind == "number" else "ignored") for c in parts)
    )


def with_sequence(table: Table, column: Column) -> Table:
    if column.role == "time":
        raise InputError(
            tr("Column {name} cannot be both the time and the sequence.", name=quoted(column.name))
        )
    old = (c.as_role("ignored") for c in table.in_role("sequence"))
    return table.with_columns(*old, column.as_role("sequence"))


def with_group(table: Table, column: Column) -> Table:
    if column.role == "time":
        raise InputError(
            tr("Column {name} cannot be both the time and the group.", name=quoted(column.name))
        )
    old = (c.as_role("ignored") for c in table.in_role("group"))
    return table.with_columns(*old, column.as_role("group"))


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


def awaits_order(column: Column) -> bool:
    """Whether it has dates that are unread for not showing which is the day."""
    if column.kind != "date" or not len(column.stray_rows) or order_of(column.notation.dates):
        return False
    from .date_notes import ways_to_read  # Arrow takes a while to load.

    texts = map(column.text, column.stray_rows[:_FIRST_STRAYS].tolist())
    return any(len(set(ways_to_read(text, column.notation.dates))) > 1 for text in texts)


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


def _as_time(column: Column) -> Column:
    """Dates where they can be read, and else numbers, such as years or a count of days."""
    if column.kind == "date":
        return column
    if not holds_dates(column) and len((numbered := column.as_kind("number")).known_numbers):
        return numbered
    dated = column.as_kind("date")
    return column if column.kind == "number" and len(dated.stray_rows) else dated


def _ahead(table: Table) -> list[Column]:
    """The inputs that are filled in for all the times after the last standard."""
    time, standards = table.time, table.in_role("standard")
    if time is None or not standards:
        return []
    is_known = ~np.all([column.missing for column in standards], axis=0)
    is_later = time.numbers > np.fmax.reduce(time.numbers[is_known], initial=-np.inf)
    # A few last rows may only be a gap in one instrument's record, as there were before.
    if not is_later.any() or not (is_known | is_later).all():
        return []
    return [c for c in table.in_role("input") if not c.missing[is_later].any()]


def _partner(table: Table, column: Column) -> Column | None:
    def part(each: Column) -> str | None:
        fields = fields_of(each.notation.dates)
        if is_clock(each.notation.dates):
            return "clock"
        return "day" if "d" in fields and "M" not in fields else None

    at = table.position(column)
    beside = (*table.columns[at + 1 : at + 2], *table.columns[max(at - 1, 0) : at])
    return next((c for c in beside if {part(c), part(column)} == {"day", "clock"}), None)
