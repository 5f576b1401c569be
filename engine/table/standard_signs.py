"""What one column's name and cells say for or against its being the standard."""

import numpy as np

from ..language import tr
from ..messages import quoted
from . import names
from .column import Column
from .names import series_of, words_in
from .traits import MIN_ROWS_TO_TELL, counts_rows, is_mostly_empty, present, whole_numbers

# Points, of which being the last column earns 10.
PLAIN_NAME, TELLING_NAME, LIKELY_NAME = 25, 13, 6
_ROWS = 2_000  # How much of a large table is looked at.


def points_for_name(words: list[str]) -> int:
    plain = names.CLASS_WORDS | names.TARGET_WORDS
    core = [word for word in words if word not in ("is", "id", "variable", "var", "value")]
    if len(core) == 1 and core[0] in names.OUTCOME_WORDS:
        return PLAIN_NAME
    if core and plain.issuperset(core):
        # Beside "outcome" or "survived", "class" is rather an input.
        return PLAIN_NAME - names.CLASS_WORDS.issuperset(core)
    # "Ticket class" is mostly an input. GT stands for ground truth.
    if words[-1] in names.TARGET_WORDS or words[-1] in ("label", "gt", "truth"):
        return TELLING_NAME
    is_likely = words[-1] in names.LIKELY_WORDS or words[-1] in plain or words[0] in plain
    return LIKELY_NAME if is_likely else 0


def why_no_standard(column: Column, width: int) -> str | None:
    name = quoted(column.name)
    if is_constant(column):
        return tr("Passed over {name}, which has one value throughout.", name=name)
    if is_mostly_empty(column):
        return tr("Passed over {name}, which is mostly empty.", name=name)
    if _holds_years(column):
        return tr("Passed over {name}, which holds years.", name=name)
    # With one other column, 1, 2, 3… is one side of a curve.
    if width > 2 and counts_rows(column) and not points_for_name(words_in(column.name)):
        return tr("Passed over {name}, which numbers the rows.", name=name)
    return None


def is_constant(column: Column) -> bool:
    values = present(column)
    is_full = len(values) == len(column) or column.kind == "number"
    return len(values) > 2 and is_full and values.min() == values.max()


def names_each_row(column: Column) -> bool:
    """A "label" may also be a caption. An alphabet, though, has one sample for each class."""
    if column.kind == "number" or all(len(label) <= 1 for label in column.labels):
        return False
    return len(column.labels) > len(column) >= MIN_ROWS_TO_TELL


def is_key(column: Column) -> bool:
    """Whether no value recurs in an ignored id, or in a nameless column of long numbers."""
    if column.role == "ignored":
        values = present(column)[:_ROWS]
        has_digits = any(map(series_of, column.labels[1:2]))
        is_id = column.holds_numbers or has_digits or "id" in words_in(column.name)
    else:
        values = whole_numbers(column)[:_ROWS]
        is_id = series_of(column.name) is not None and values.min(initial=np.inf) >= 1000
    return is_id and len(np.unique(values)) == len(values) >= MIN_ROWS_TO_TELL


def _holds_years(column: Column) -> bool:
    """Values alone never tell: rents and weights may also lie between 1900 and 2100."""
    words = words_in(column.name)
    if words[-1] in names.YEAR_WORDS and (len(words) == 1 or column.kind != "number"):
        return True
    if names.YEAR_WORDS.intersection(words) and "per" not in words:
        numbers = whole_numbers(column)
        return len(numbers) > 0 and numbers.max() <= (99 if numbers.max() < 1000 else 2100)
    return bool(names.DATING_WORDS.intersection(words)) and are_like_years(column)


def are_like_years(column: Column) -> bool:
    numbers = whole_numbers(column)
    return len(numbers) > 0 and numbers.min() >= 1800 and numbers.max() <= 2100


def is_year(name: str) -> bool:
    return name.isdecimal() and len(name) == 4 and 1900 <= int(name) <= 2050
