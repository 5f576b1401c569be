"""Classes and kept texts that are all numbers, such as 2.5: to a German sheet, a day in May."""

import re
from collections.abc import Iterable, Sequence

from .column import Column

_DECIMAL = {
    mark: re.compile(rf"[-+]?([0-9]+[{mark}]?[0-9]*|[{mark}][0-9]+)([eE][-+]?[0-9]+)?%?")
    for mark in ".,"
}


def labels_with_mark(column: Column, decimal: str | None) -> Sequence[str]:
    """The labels as they go to a spreadsheet that has this decimal mark."""
    own = _mark_to_change(column, decimal)
    return _changed(column.labels, own, decimal) if own and decimal else column.labels


def with_own_mark(column: Column, words: Sequence[str], decimal: str | None) -> Sequence[str]:
    """Words that come back from there, as the column has them."""
    own = _mark_to_change(column, decimal)
    return _changed(words, decimal, own) if own and decimal else words


def _mark_to_change(column: Column, decimal: str | None) -> str | None:
    own = column.notation.decimal or "."
    if column.holds_numbers or decimal in (None, own):
        return None
    is_number, is_missing = _DECIMAL[own].fullmatch, column.notation.is_missing
    are_numbers = all(is_number(label) or is_missing(label) for label in column.labels)
    return own if are_numbers and any(own in label for label in column.labels) else None


def _changed(words: Iterable[str], old: str, new: str) -> list[str]:
    return [word.replace(old, new) if _DECIMAL[old].fullmatch(word) else word for word in words]
