"""Whether a standard is better learned as its logarithm."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Integers
from ..table import Table
from .codes import CategoryCode, Code
from .encoder import Encoder
from .line import left_by_a_line, some_of

_FEWEST_ROWS = 20
_LEAST_SKEW = 1.5
_LEAST_SPREAD = 20  # Between the cells at 5% and at 95%.
_MOST_ZEROS = 0.25


def with_logs(encoder: Encoder, table: Table, rows: Integers) -> Encoder:
    codes = (_with_log(code, encoder, table, rows) for code in encoder.standards)
    return replace(encoder, standards=tuple(codes))


def _is_skewed(cells: Floats) -> bool:
    """Never negative, and spread over orders of magnitude with a long tail."""
    if len(cells) < _FEWEST_ROWS or cells.min() < 0 or np.mean(cells == 0) > _MOST_ZEROS:
        return False
    low, high = np.quantile(cells[cells > 0], (0.05, 0.95))
    sizes = cells / cells.max()  # The cube of a cell itself might overflow.
    is_lopsided = np.mean((sizes - sizes.mean()) ** 3) > _LEAST_SKEW * sizes.std() ** 3
    return bool(high > _LEAST_SPREAD * low and is_lopsided)


def _with_log(code: Code, encoder: Encoder, table: Table, rows: Integers) -> Code:
    if isinstance(code, CategoryCode) or code.is_as_typed:
        return code
    numbers = table.column(code.column_id).numbers
    if not _is_skewed(cells := numbers[rows]):
        return code
    some = some_of(rows)
    shift = 0.0 if cells.all() else float(np.quantile(cells[cells > 0], 0.05))
    logs = np.log(numbers[some] + shift)
    # Box and Cox's test: which is nearer a straight line, with the logs in the cells' own units.
    # A sum of skewed inputs is skewed too, and a logarithm would only bend it.
    both = np.column_stack([numbers[some], logs * np.exp(logs.mean())])
    as_given, as_logs = np.abs(left_by_a_line(encoder, table, some, both)).mean(axis=0)
    if as_logs >= 0.5 * as_given:
        return code
    logs = np.log(cells + shift)
    return replace(code, offset=float(logs.mean()), scale=float(logs.std()), log_shift=shift)
