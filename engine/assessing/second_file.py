"""Whether a test file's rows are new ones."""

import numpy as np

from ..arrays import Integers
from ..encoding.row_groups import first_alike, firsts_among
from ..encoding.split import usable_rows
from ..errors import InputError
from ..scores import in_step
from ..table import Table

_MOST_ROWS_COMPARED = 5_000
_MOST_COPIES = 0.1


def usable_test(table: Table, test: Table | None) -> Table | None:
    """None if it cannot be scored, or if it has rows that were trained on."""
    if test is None:
        return None
    try:
        test = in_step(test, table)
    except InputError:
        return None
    some = np.random.default_rng(0).permutation(usable_rows(test))[:_MOST_ROWS_COMPARED]
    theirs = _keys(test, some, table)
    own = _keys(table, rows := usable_rows(table), table)
    # In a coarse table new rows are copies too, as often as its own rows are of each other.
    alike = first_alike(table.in_use, rows)
    repeats = 1 - np.sum(np.bincount(alike)[firsts_among(alike)] == 1) / len(rows)
    return test if np.isin(theirs, own).mean() <= repeats + _MOST_COPIES else None


def _keys(source: Table, rows: Integers, table: Table) -> np.ndarray:
    """A number for each row's cells, the same in any table."""
    keys = np.zeros(len(rows), np.uint64)
    for column in (source.column(each.id) for each in table.in_use):
        if column.holds_numbers:
            bits = np.nan_to_num(column.numbers[rows] + 0.0, nan=np.inf).view(np.uint64)
        else:
            bits = np.array([hash(label) for label in column.labels]).view(np.uint64)
            bits = bits[column.codes[rows]]
        keys = (keys ^ bits ^ (bits >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys
