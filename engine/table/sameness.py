"""Whether two tables hold the same samples."""

import numpy as np

from ..arrays import Mask
from .column import Column
from .table import Table


def have_same_samples(table: Table, other: Table) -> bool:
    """Whether a network would learn just the same from both."""
    if table is other:
        return True
    return (
        uses_of(table) == uses_of(other)
        and np.array_equal(table.row_ids, other.row_ids)
        and all(_is_same(table.column(used[0]), other.column(used[0])) for used in uses_of(table))
    )


def uses_of(table: Table) -> list[tuple[int, str, str, tuple[int, ...], bool]]:
    used = (
        *table.in_use,
        *table.in_role("time"),
        *table.in_role("sequence"),
        *table.in_role("group"),
    )
    return [(c.id, c.kind, c.role, c.source_ids, c.known_ahead) for c in used]


def _is_same(column: Column, other: Column) -> bool:
    if column.numbers is other.numbers and column.codes is other.codes:
        return column.labels == other.labels
    return not differing_rows(column, other).any()


def differing_rows(column: Column, other: Column) -> Mask:
    places = {label: code for code, label in enumerate(other.labels)}
    codes = np.array([places.get(label, -1) for label in column.labels])[column.codes]
    are_gaps = np.isnan(column.numbers) & np.isnan(other.numbers)
    return (codes != other.codes) | ((column.numbers != other.numbers) & ~are_gaps)
