"""What a column's cells say about it."""

import re

import numpy as np

from ..arrays import Floats
from .column import Column

# In fewer rows, values may well all differ by chance.
MIN_ROWS_TO_TELL = 8


def present(column: Column) -> Floats:
    """The numbers of a column that holds any, or else its codes, without the missing cells."""
    if column.holds_numbers:
        return column.known_numbers
    return column.codes[column.codes > 0].astype(np.float64)


def whole_numbers(column: Column) -> Floats:
    """The column's numbers if all of them are whole, else none."""
    numbers = column.known_numbers
    return numbers if (numbers == np.rint(numbers)).all() else numbers[:0]


def holds_whole_numbers(column: Column) -> bool:
    """Whether all its words are plain whole numbers, as those of numbered classes are."""
    return all(re.fullmatch(r"0|-?[1-9]\d{0,14}", label) for label in column.labels[1:])


def are_steps(numbers: Floats) -> bool:
    return bool((np.diff(numbers) == 1).all())


def counts_rows(column: Column) -> bool:
    """Whether a column runs 0, 1, 2… or 1, 2, 3… for too long to be chance."""
    numbers = column.numbers
    return len(numbers) >= MIN_ROWS_TO_TELL and numbers[0] in (0, 1) and are_steps(numbers)


def is_mostly_empty(column: Column) -> bool:
    return 2 * int(column.missing.sum()) > len(column)
