"""Runs that are kept to compare with."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..errors import InputError
from ..settings import Settings
from ..table import Table
from ..table.sameness import have_same_samples, uses_of
from ..training.history import Curves
from .saved_run import SavedRun


@dataclass(frozen=True, eq=False)
class Pin:
    settings: Settings
    curves: Curves
    run: SavedRun | None = None  # None once a column that its weights need has been deleted.

    @classmethod
    def of(cls, run: SavedRun) -> Self:
        return cls(run.stage.settings, run.curves, run)

    def within(self, table: Table) -> Self:
        """With no row, column or cell that this table no longer has."""
        if self.run is None or (old := self.run.stage.table) is table:
            return self
        if (own := arranged_like(table, old)) is None:
            return replace(self, run=None)
        if not (is_kept := np.isin(own.row_ids, old.row_ids)).all():
            own = own.take(np.flatnonzero(is_kept))
        if have_same_samples(own, old):
            points = (replace(p, stage=replace(p.stage, table=own)) for p in self.run.checkpoints)
            return replace(self, run=replace(self.run, checkpoints=tuple(points)))
        try:
            return replace(self, run=self.run.with_table(own))
        except InputError:
            return replace(self, run=None)


def arranged_like(table: Table, old: Table) -> Table | None:
    """The table's cells with an older one's roles, kinds and order, if it has what was used."""
    own = {column.id: column for column in table.columns}
    used = [column for column in old.columns if column.role != "ignored"]
    if any(column.id not in own for column in used):
        return None
    if uses_of(table) == uses_of(old):
        return table
    in_order = (
        replace(own[c.id].as_kind(c.kind).as_role(c.role), known_ahead=c.known_ahead) for c in used
    )
    ids = {column.id for column in used}
    columns = (next(in_order) if c.id in ids else c.as_role("ignored") for c in table.columns)
    return replace(table, columns=tuple(columns))
