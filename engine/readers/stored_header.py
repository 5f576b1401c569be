"""A sheet's row of units, which became a row of data when the sheet was stored."""

import numpy as np

from ..language import tr
from ..messages import quoted
from ..table.arrow import as_list
from .grid import Grid
from .headers import ROWS, read_header


def without_stored_header(grid: Grid) -> Grid:
    """For a format that has room for one row of names and no more."""
    head = (as_list(texts[:ROWS]) for texts in grid.columns)
    rows = [grid.names or [], *map(list, zip(*head, strict=True))]
    header = read_header(rows, range(len(rows)))
    grid.names = header.names
    grid.notes += [
        tr(
            "Skipped row {row:,}, a further row of the header: {text}.",
            row=at,
            text=quoted(" ".join(rows[at])),
        )
        for at in range(1, header.height)
    ]
    grid.drop_rows(np.arange(len(grid)) < header.height - 1)
    return grid
