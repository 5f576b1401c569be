"""A quick straight line through the samples, as evidence for how to encode them."""

import numpy as np

from ..arrays import Floats, Integers, evenly
from ..table import Table
from .encoder import Encoder

_MOST_ROWS, _MOST_INPUTS = 2_000, 300


def some_of(rows: Integers) -> Integers:
    return rows[evenly(len(rows), _MOST_ROWS)]


def left_by_a_line(encoder: Encoder, table: Table, rows: Integers, values: Floats) -> Floats:
    """What least squares on the encoded inputs leaves of each column of these rows' values."""
    inputs = encoder.encode_inputs(table, rows)[:, : min(len(rows) // 4, _MOST_INPUTS)]
    terms = np.column_stack([np.ones(len(rows)), inputs])
    return values - terms @ np.linalg.lstsq(terms, values)[0]
