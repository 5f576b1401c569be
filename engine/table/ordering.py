"""Giving a table its time, its sequences or its groups."""

from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from .column import Column, Role
from .date_spelling import fields_of, is_clock, order_of
from .default_roles import holds_dates
from .table import Table
from .traits import holds_whole_numbers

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
    refusal = tr("Column {name} cannot be both the time and the sequence.")
    return _with_sole(table, column, "sequence", refusal)


def with_group(table: Table, column: Column) -> Table:
    refusal = tr("Column {name} cannot be both the time and the group.")
    return _with_sole(table, column, "group", refusal)


def _with_sole(table: Table, column: Column, role: Role, if_time: str) -> Table:
    if column.role == "time":
        raise InputError(if_time.format(name=quoted(column.name)))
    old = (each.as_role("ignored") for each in table.in_role(role))
    return table.with_columns(*old, column.as_role(role))


def awaits_order(column: Column) -> bool:
    """Whether it has dates that are unread for not showing which is the day."""
    if column.kind != "date" or not len(column.stray_rows) or order_of(column.notation.dates):
        return False
    from .date_notes import ways_to_read  # Arrow takes a while to load.

    texts = map(column.text, column.stray_rows[:_FIRST_STRAYS].tolist())
    return any(len(set(ways_to_read(text, column.notation.dates))) > 1 for text in texts)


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
