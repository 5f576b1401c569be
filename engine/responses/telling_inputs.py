"""Which inputs, each by itself, tell most about the first standard."""

import numpy as np

from ..arrays import Floats, evenly
from ..table import Column, Table

_MOST_ROWS = 1_000


def telling(table: Table, columns: list[Column]) -> Floats:
    """For each number column, the share of variance that it and the standard have in common."""
    rows, standard = evenly(len(table), _MOST_ROWS), table.in_role("standard")[0]
    cells = _centred(np.column_stack([column.numbers[rows] for column in columns]))
    if standard.kind == "number":
        wanted = _centred(standard.numbers[rows, None])
    else:
        wanted = (standard.codes[rows, None] == np.unique(standard.codes[rows])).astype(float)
    lengths = np.outer(*((each**2).sum(axis=0) for each in (cells, wanted)))
    return ((cells.T @ wanted) ** 2 / np.maximum(lengths, 1e-300)).sum(axis=1)


def _centred(cells: Floats) -> Floats:
    """A gap counts as the mean, and the largest size is 1."""
    is_known = ~np.isnan(cells)
    means = np.nansum(cells, axis=0) / np.maximum(is_known.sum(axis=0), 1)
    offsets = np.where(is_known, cells - means, 0)
    return offsets / np.maximum(np.abs(offsets).max(axis=0, initial=0), 1e-300)
