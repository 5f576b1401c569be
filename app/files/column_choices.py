"""What the user has chosen for a file's columns, which outlasts reading it another way."""

from dataclasses import replace

from ...engine import InputError, Table
from ...engine.readers import ReadOptions
from ...engine.table import Column, Notation, order_of


class ColumnChoices:
    def __init__(self) -> None:
        self._chosen: dict[str, Column] = {}  # By the name that the file gives.

    def note(self, before: Table, after: Table) -> None:
        for old, new in zip(before.columns, after.columns, strict=True):
            if _choices_of(old) != _choices_of(new):
                as_read = next(
                    (name for name, own in self._chosen.items() if own.id == new.id), old.name
                )
                self._chosen[as_read] = new

    def forget_date_orders(self) -> None:
        self._chosen = {n: replace(c, notation=Notation()) for n, c in self._chosen.items()}

    def applied_to(self, table: Table, options: ReadOptions) -> Table:
        """For the columns that it still has."""
        self._chosen = {
            name: own
            for name, own in self._chosen.items()
            if not table.columns or any(c.name == name for c in table.columns)
        }
        changed = []
        for found in table.columns:
            if (own := self._chosen.get(found.name)) is not None:
                order = order_of(own.notation.dates) or options.dates
                cells = found.as_dates(order) if own.kind == "date" else found.as_kind(own.kind)
                changed.append(
                    replace(cells, name=own.name, role=own.role, known_ahead=own.known_ahead)
                )
                self._chosen[found.name] = changed[-1]
        try:
            return table.with_columns(*changed)
        except InputError:  # A new name is now another column's.
            return table


def _choices_of(column: Column) -> tuple[object, ...]:
    return column.name, column.kind, column.role, column.known_ahead, column.notation.dates
