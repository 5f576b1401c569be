"""Giving a table its time, or its sequences."""

from .column import Column
from .date_spelling import fields_of, is_clock
from .table import Table


def with_time(table: Table, column: Column) -> Table:
    """The table as a series. A date and a time of day that stand side by side go together."""
    table = table.with_columns(*(old.as_role("ignored") for old in table.in_role("time")))
    column = table.column(column.id)
    if column.kind not in ("number", "date"):
        column = column.as_kind("date")
    partner = _partner(table, column)
    return table.with_columns(*(c.as_role("time") for c in (column, partner) if c is not None))


def with_sequence(table: Table, column: Column) -> Table:
    old = (c.as_role("ignored") for c in table.in_role("sequence"))
    return table.with_columns(*old, column.as_role("sequence"))


def _partner(table: Table, column: Column) -> Column | None:
    def part(each: Column) -> str | None:
        fields = fields_of(each.notation.dates) if each.kind == "date" else ""
        if fields and is_clock(each.notation.dates):
            return "clock"
        return "day" if "d" in fields and "M" not in fields else None

    at = table.position(column)
    beside = (*table.columns[at + 1 : at + 2], *table.columns[max(at - 1, 0) : at])
    return next((c for c in beside if {part(c), part(column)} == {"day", "clock"}), None)
