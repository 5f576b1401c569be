"""The selected sample, and the selected neuron or edge."""

from contextlib import suppress

import numpy as np
from PySide6.QtCore import QObject, Signal

from ...engine import InputError, Place, Table
from ...engine.arrays import Integers
from ...engine.series import timeline_of
from .state import DocumentState


class Selection(QObject):
    changed = Signal()
    rows_wanted = Signal(object)  # Positions of rows for the table to select.

    def __init__(self, state: DocumentState) -> None:
        super().__init__(state)
        self._state = state
        self.place: Place | None = None
        self._id = -1  # An id, so that the selection follows its row through edits.
        self._found: tuple[Table | None, int | None] = (None, None)

    def start_over(self, table: Table) -> None:
        self.place, self._found = None, (None, None)
        self._id = int(table.row_ids[_first_to_show(table)]) if len(table) else -1

    @property
    def row(self) -> int | None:
        """In the table on show. The first stands in for a row that is not there."""
        table = self._state.shown_table
        if self._found[0] is not table:
            rows = np.flatnonzero(table.row_ids == self._id)
            self._found = table, int(rows[0]) if len(rows) else 0 if len(table) else None
        return self._found[1]

    @property
    def row_id(self) -> int | None:
        return None if self.row is None else int(self._state.shown_table.row_ids[self.row])

    def select_row(self, row: int) -> None:
        if row != self.row:
            table = self._state.shown_table
            self._id, self._found = int(table.row_ids[row]), (table, row)
            self.changed.emit()

    def want_rows(self, rows: Integers) -> None:
        """Has the table select them. They may be from before an edit that removed some."""
        self.rows_wanted.emit(rows[rows < len(self._state.shown_table)])

    def select_place(self, place: Place | None) -> None:
        self.place = place
        self.changed.emit()


def _first_to_show(table: Table) -> int:
    """Where rows follow one another, the first has nothing behind it to show."""
    if table.is_series:
        with suppress(InputError):
            return int(timeline_of(table).rows[-1])
    return int(table.sequences.rows(0)[-1]) if table.sequence else 0
