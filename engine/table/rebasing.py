"""Carrying an edit over from an old version of a table to the present one."""

from dataclasses import replace

import numpy as np

from ..arrays import Integers
from .column import Column
from .following import free_name
from .sameness import differing_rows
from .table import Table


def rebased(edited: Table, old: Table, present: Table) -> Table:
    """The present table with all that `edited` changed in `old`. Rows that it added come last."""
    was, kept = {c.id: c for c in old.columns}, {c.id: c for c in edited.columns}
    deleted = np.setdiff1d(old.row_ids, edited.row_ids)
    table = present.delete_rows(np.flatnonzero(np.isin(present.row_ids, deleted)))
    table = table.delete_columns([c for c in old.columns if c.id not in kept])
    in_old, in_table = (_places(edited.row_ids, each.row_ids) for each in (old, table))
    in_table[in_old < 0] = len(table) + np.arange(np.count_nonzero(in_old < 0))
    table = table.insert_rows(len(table), int((in_old < 0).sum()))

    columns = {column.id: column for column in table.columns}
    for column in edited.columns:
        before, is_changed = was.get(column.id), np.ones(len(edited), bool)
        if before is None and (twin := _twin(column, table)):
            columns[twin.id] = twin.as_role(column.role)
            continue
        if before is None:
            own = column.take(slice(0)).with_blanks(0, len(table))
            own = replace(own, name=free_name(own.name, {c.name for c in columns.values()}))
        elif (own := columns.get(column.id)) is None:
            continue
        else:
            own = own.as_kind(column.kind) if column.kind != before.kind else own
            names = (
                name
                for name in ("name", "role", "known_ahead")
                if getattr(column, name) != getattr(before, name)
            )
            own = replace(own, **{name: getattr(column, name) for name in names})
            if len(old):
                is_changed = differing_rows(column, before.as_kind(column.kind).take(in_old)) | (
                    in_old < 0
                )
        rows = np.flatnonzero(is_changed & (in_table >= 0))
        columns[column.id] = _written(own, in_table[rows], column.take(rows).as_kind(own.kind))
    is_moved = list(kept) != [column_id for column_id in was if column_id in kept]
    order = dict.fromkeys([*kept, *columns] if is_moved else columns)
    return replace(table, columns=tuple(columns[each] for each in order if each in columns))


def _twin(column: Column, table: Table) -> Column | None:
    """The present table may have derived the same since."""
    return next((each for each in table.derived if each.derivation == column.derivation), None)


def _places(ids: Integers, among: Integers) -> Integers:
    """Where each id is among the others, or −1."""
    places = np.full(max(ids.max(initial=0), among.max(initial=0)) + 1, -1)
    places[among] = np.arange(len(among))
    return places[ids]


def _written(column: Column, rows: Integers, cells: Column) -> Column:
    sources = np.arange(len(column))
    sources[rows] = len(column) + np.arange(len(rows))
    return column.followed_by(cells).take(sources)
