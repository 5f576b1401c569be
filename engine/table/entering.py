"""Typing or pasting texts into a column's cells."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError
from ..language import tr
from ..messages import quoted
from .cells import is_missing
from .classes import KnownClasses
from .column import Column, at_cell
from .date_spelling import order_of
from .decimal_words import with_own_mark
from .labels import code_words
from .notation import Notation
from .text_cells import TextCells


def with_texts(
    column: Column, rows: Integers, texts: Sequence[str], decimal: str | None = None
) -> Column:
    """Put one text into each row, or the same text into all. Refuses a non-number.

    `decimal` is the mark of the texts' source, if it is known.
    """
    if reason := column.why_read_only:
        raise InputError(reason)
    if column.kind == "date":
        return _with_times(column, rows, texts)
    if column.kind == "number":
        numbers, codes = column.numbers.copy(), column.codes
        numbers[rows] = _numbers(column, rows, texts, column.notation.but(decimal))
        if len(column.labels) > 1:
            codes = codes.copy()
            codes[rows] = 0
        return replace(column, numbers=numbers, codes=codes)
    return _with_words(column, rows, texts, decimal)


def _numbers(column: Column, rows: Integers, texts: Sequence[str], notation: Notation) -> Floats:
    """A pasted column is read at once, as a file's is. What is left goes cell by cell."""
    if isinstance(texts, TextCells):
        numbers, unread = texts.numbers(notation)
    else:
        numbers, unread = np.empty(len(texts)), np.ones(len(texts), bool)
    for at in map(int, np.flatnonzero(unread)):
        numbers[at] = _number(column, int(rows[at]), texts[at], notation)
    return numbers


def _with_words(
    column: Column, rows: Integers, texts: Sequence[str], decimal: str | None
) -> Column:
    places, words = _distinct(texts)
    words, codes = with_own_mark(column, words, decimal), column.codes.copy()
    if column.kind == "category":
        codes[rows] = 0  # A spelling that is being typed over has no say.
        others = replace(column, codes=codes.copy()).used_labels
        known = KnownClasses([*others, *filter(is_missing, column.labels[1:])], column.notation)
        names = map(known.entered, words)
    else:
        names = ("" if is_missing(word) else word.strip() for word in words)
    new_codes, labels = code_words(names, column.labels)
    codes[rows] = new_codes[places]
    return replace(column, codes=codes, labels=labels)


def _with_times(column: Column, rows: Integers, texts: Sequence[str]) -> Column:
    """A column with no dates yet takes its spelling from the first."""
    has_dates = not np.isnan(column.numbers).all()
    notation = column.notation if has_dates else replace(column.notation, dates="")
    times = notation.times(texts, order_of(column.notation.dates))
    if (is_unread := np.isnan(times.seconds) & (times.codes > 0)).any():
        at = int(is_unread.argmax())
        _number(column, int(rows[at]), texts[at], column.notation)
        fault = tr("{text} is not written like the other dates.", text=quoted(texts[at]))
        raise InputError(at_cell(int(rows[at]), column.name, fault))
    is_new = not has_dates and not np.isnan(times.seconds).all()
    notation = replace(notation, dates=times.pattern) if is_new else column.notation
    numbers, codes = column.numbers.copy(), column.codes.copy()
    zones, labels = code_words(times.labels, column.labels)
    numbers[rows], codes[rows] = times.seconds, zones[times.codes]
    return replace(column, numbers=numbers, codes=codes, labels=labels, notation=notation)


def _distinct(texts: Sequence[str]) -> tuple[Integers, Sequence[str]]:
    return texts.distinct() if isinstance(texts, TextCells) else code_words(texts, ())


def _number(column: Column, row: int, text: str, notation: Notation) -> float:
    try:
        return notation.number(text)
    except InputError as error:
        raise InputError(at_cell(row, column.name, str(error))) from None
