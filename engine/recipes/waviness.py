"""Whether a standard goes up and down over its few inputs more often than a gentle curve can."""

import itertools

import numpy as np

from ..arrays import Integers
from ..table import Table

_MOST_INPUTS = 3
_FEWEST_ROWS, _MOST_ROWS = 40, 600
_DEGREE = 4


def is_wavy(table: Table, rows: Integers) -> bool:
    """Then each row's nearest neighbour tells its standard well, and a polynomial does not."""
    inputs, standards = table.in_role("input"), table.in_role("standard")
    if len(inputs) > _MOST_INPUTS or any(c.kind != "number" for c in (*inputs, *standards)):
        return False
    cells = np.column_stack([column.numbers[rows[:_MOST_ROWS]] for column in (*inputs, *standards)])
    cells = cells[~np.isnan(cells).any(axis=1)]
    # Repeated inputs would be each other's neighbours, however plain the curve.
    cells = cells[np.unique(cells[:, : len(inputs)], axis=0, return_index=True)[1]]
    if len(cells) < _FEWEST_ROWS or not (spreads := cells.std(axis=0)).all():
        return False
    x, y = np.hsplit((cells - cells.mean(axis=0)) / spreads, [len(inputs)])
    distances = sum((each[:, None] - each) ** 2 for each in x.T) + np.diag(np.full(len(x), np.inf))
    by_neighbour = np.mean((y - y[distances.argmin(axis=1)]) ** 2, axis=0)
    powers = [
        p for p in itertools.product(range(_DEGREE + 1), repeat=len(inputs)) if sum(p) <= _DEGREE
    ]
    terms = np.column_stack([np.prod(x**power, axis=1) for power in powers])
    by_polynomial = np.mean((y - terms @ np.linalg.lstsq(terms, y)[0]) ** 2, axis=0)
    return bool((by_polynomial > np.maximum(0.4, 1.5 * by_neighbour)).any())
