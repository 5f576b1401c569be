"""The table without the wild cells that training skips, for the ranges of axes."""

from dataclasses import replace

import numpy as np

from ...engine import Table
from .state import DocumentState


class TameTable:
    def __init__(self, state: DocumentState) -> None:
        self._state = state
        self._made: tuple[Table, object, Table] | None = None  # From a table and its wild cells.

    def get(self) -> Table:
        """The same object for as long as it holds, so that views can tell when it changes."""
        table, snapshot = self._state.shown_table, self._state.report.snapshot
        wild_cells = snapshot.stage.wild_cells if snapshot else ()
        if not wild_cells:
            self._made = None
            return table
        if not (self._made and self._made[0] is table and self._made[1] is wild_cells):
            # By value, since the table may be an edit ahead of the report, with its rows moved.
            skipped = {wild.column.id: wild.column.numbers[wild.rows] for wild in wild_cells}
            columns = (
                replace(c, numbers=np.where(np.isin(c.numbers, skipped[c.id]), np.nan, c.numbers))
                for c in table.columns
                if c.id in skipped
            )
            self._made = table, wild_cells, table.with_columns(*columns)
        return self._made[2]
