"""Whether a standard is better learned as its logarithm."""

import numpy as np

from ..arrays import Floats

_FEWEST_ROWS = 20
_LEAST_SKEW = 1.5
_LEAST_SPREAD = 20  # Between the cells at 5% and at 95%.
_MOST_ZEROS = 0.25


def is_skewed(cells: Floats) -> bool:
    """Never negative, and spread over orders of magnitude with a long tail."""
    if len(cells) < _FEWEST_ROWS or cells.min() < 0 or np.mean(cells == 0) > _MOST_ZEROS:
        return False
    low, high = np.quantile(cells[cells > 0], (0.05, 0.95))
    sizes = cells / cells.max()  # The cube of a cell itself might overflow.
    is_lopsided = np.mean((sizes - sizes.mean()) ** 3) > _LEAST_SKEW * sizes.std() ** 3
    return bool(high > _LEAST_SPREAD * low and is_lopsided)


def log_shift(cells: Floats, inputs: Floats, some: Floats) -> float | None:
    """What to add to skewed cells before taking their logarithm, or None to take none.

    `some` are the cells of the rows whose encoded `inputs` are given.
    """
    shift = 0.0 if cells.all() else float(np.quantile(cells[cells > 0], 0.05))
    logs = np.log(some + shift)
    # Box and Cox's test: which is nearer a straight line, with the logs in the cells' own units.
    # A sum of skewed inputs is skewed too, and a logarithm would only bend it.
    lines = np.column_stack([np.ones(len(some)), inputs])
    both = np.column_stack([some, logs * np.exp(logs.mean())])
    as_given, as_logs = np.abs(both - lines @ np.linalg.lstsq(lines, both)[0]).mean(axis=0)
    return shift if as_logs < 0.5 * as_given else None
