"""Whether a table is still the one that an example's words describe."""

import numpy as np

from ...engine import Table


def has_same_columns(described: Table, table: Table) -> bool:
    one, other = (
        [(c.id, c.kind, c.role) for c in each.columns if c.role != "ignored"]
        for each in (described, table)
    )
    return one == other


def has_same_standards(described: Table, table: Table) -> bool:
    """In the rows that both have. The columns must be the same."""
    pairs = zip(described.in_role("standard"), table.in_role("standard"), strict=True)
    if not (edited := [(old, new) for old, new in pairs if old is not new]):
        return True
    _, then, now = np.intersect1d(described.row_ids, table.row_ids, return_indices=True)
    return all(
        np.array_equal(old.numbers[then], new.numbers[now], equal_nan=True)
        and np.array_equal(old.codes[then], new.codes[now])
        for old, new in edited
    )
