"""Times with several rows, which may really be several series."""

import numpy as np

from ..arrays import Integers
from ..errors import InputError
from ..language import tr, tr_as
from ..messages import quoted
from ..table import Table

_FEWEST_REPEATS, _LEAST_SHARE = 4, 0.1  # Fewer are slips, and not the table's shape.
_LEAST_TOLD_APART = 0.9


def rows_at_a_time(steps: Integers) -> str:
    """Such as "2" or "up to 12", where repeats are common. Otherwise ""."""
    counts = np.unique(steps, return_counts=True)[1]
    if np.sum(counts > 1) < max(_FEWEST_REPEATS, _LEAST_SHARE * len(counts)):
        return ""
    most = f"{counts.max():,}"
    return tr_as("rows at a time", "up to {count}", count=most) if np.ptp(counts) else most


def refuse_several_series(table: Table, rows: Integers, steps: Integers) -> None:
    """If an input of a few values, such as a shop or a month, tells the repeats apart."""
    if not (count := rows_at_a_time(steps)):
        return
    counts = np.bincount(steps)
    for column in table.in_role("input"):
        groups = column.take(rows).sequences.of_row
        if (kinds := int(groups.max()) + 1) > 2 * counts.max():
            continue
        met = np.bincount(np.unique(steps * kinds + groups) // kinds)
        if np.mean(met[counts > 1] > 1) >= _LEAST_TOLD_APART:
            name = quoted(column.name)
            raise InputError(
                tr(
                    "A series has one row for each time, but here a time has {count} rows, which "
                    "{name} tells apart. Keep the rows of one {name}; or if it is part of the "
                    "time, write the whole date in one column; or ignore it, to forecast the "
                    "rows' mean.",
                    count=count,
                    name=name,
                )
            )
