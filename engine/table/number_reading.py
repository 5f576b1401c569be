"""Reading whole columns of numbers at once.

Cells that differ only in their digits have one form, such as "$1,111.11". The grammar is asked
about each form, and its answer is applied to all the cells of that form.
"""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ..arrays import Floats, Mask
from ..errors import InputError
from ..grammar import MAX_MAGNITUDE, Numeral, mark_and_power, numeral
from .arrow import (
    Texts,
    are_among,
    as_list,
    bytes_of,
    ends_in_digit,
    ends_of,
    holds,
    pa,
    pc,
    texts_from,
    texts_of,
    with_decimal_points,
    with_nulls,
)
from .notation import Notation

_PROBE_CELLS = 64
# No fraction, exponent or full-width digit: all that counts is its digits and its decimal mark.
_ONLY_DIGITS_COUNT = re.compile(r"[^0-9０-９]*[0-9][0-9.,'’\s]*[^0-9０-９]*")


class NumberForms:
    """The forms of a column's cells."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts = texts.fill_null("")
        data, ends = bytes_of(texts), ends_of(texts)
        self._is_digit = data - np.uint8(ord("0")) < 10
        # A zero that leads its digits stays, since "0,123" has no thousands.
        follows_digit = np.concatenate([[False], self._is_digit])
        follows_digit[ends] = False
        stays = ~self._is_digit | ((data == ord("0")) & ~follows_digit[:-1])
        forms = texts_from(ends, np.where(stays, data, np.uint8(ord("1")))).dictionary_encode()
        self._of_cell = forms.indices.to_numpy()
        self._forms = as_list(forms.dictionary)
        self._numerals = list(map(numeral, self._forms))

    def where(self, test: Callable[[Numeral], object]) -> Mask:
        """The cells that are numerals and pass this test."""
        return np.array([bool(p and test(p)) for p in self._numerals], bool)[self._of_cell]

    def units(self) -> Counter[str]:
        """How many numerals have each unit, or "" for none."""
        units: Counter[str] = Counter()
        for parts, count in zip(self._numerals, np.bincount(self._of_cell).tolist(), strict=True):
            if parts:
                units[parts.unit] += count
        return units

    def numbers(self, notation: Notation) -> Floats:
        """NaN where a cell is no number of such a column."""
        marks, signs = np.zeros(len(self._forms), np.uint8), np.zeros(len(self._forms))
        powers, is_rare = [""] * len(self._forms), np.zeros(len(self._forms), bool)
        for at, (form, parts) in enumerate(zip(self._forms, self._numerals, strict=True)):
            with suppress(ValueError):
                mark, power = mark_and_power(
                    parts, notation.decimal, notation.unit, notation.in_percent
                )
                if parts and _ONLY_DIGITS_COUNT.fullmatch(form):
                    marks[at], signs[at], powers[at] = ord(mark), parts.sign, f"e{power}"
                else:
                    is_rare[at] = True
        bare = self._digits_and_mark(marks[self._of_cell])
        if set(powers) - {"", "e0"}:
            bare = pc.binary_join_element_wise(bare, texts_of(powers).take(self._of_cell), "")
        numbers = _floats(with_nulls(bare, marks[self._of_cell] == 0)) * signs[self._of_cell]
        if (rare := is_rare[self._of_cell]).any():
            cells = self._texts.filter(rare).dictionary_encode()
            values = [_number_or_nan(text, notation) for text in as_list(cells.dictionary)]
            numbers[rare] = np.array(values)[cells.indices.to_numpy()]
        return numbers

    def _digits_and_mark(self, marks: np.ndarray) -> Texts:
        data, ends = bytes_of(self._texts), ends_of(self._texts)
        kept = self._is_digit.copy()
        kept[ends[0] : ends[-1]] |= data[ends[0] : ends[-1]] == np.repeat(marks, np.diff(ends))
        places = np.concatenate([[0], np.cumsum(kept, dtype=np.int32)], dtype=np.int32)
        return with_decimal_points(texts_from(places[ends], data[kept]))


def parse_plain(texts: Texts, decimal: str) -> Floats | None:
    """The fast way, for a column of nothing but bare numbers and nulls; else None."""
    if decimal == ",":
        if holds(texts, "."):
            return None
        texts = with_decimal_points(texts)
    with suppress(pa.ArrowInvalid):
        # A cast that fails is slow, so a few cells go first.
        texts[:_PROBE_CELLS].cast(pa.float64())
        return _floats(texts)
    return None


def read_numbers(texts: Texts, gaps: Mask, notation: Notation) -> Floats:
    """NaN for the gaps, and where a cell is no number of such a column."""
    cells = with_nulls(texts, gaps) if gaps.any() else texts
    numbers = parse_plain(cells, notation.decimal or ".")
    return NumberForms(cells).numbers(notation) if numbers is None else numbers


def gaps_among(texts: Texts, notation: Notation) -> Mask:
    """The cells that are empty or have a word for a missing one. Codes such as -999 are not."""
    gaps = ~ends_in_digit(texts)
    if gaps.any():
        gaps[gaps] = are_among(texts.filter(gaps), notation.missing_words)
    return gaps


def _number_or_nan(text: str, notation: Notation) -> float:
    with suppress(InputError):
        return notation.number(text)
    return np.nan


def _floats(texts: Texts) -> Floats:
    numbers = texts.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.abs(numbers) <= MAX_MAGNITUDE, numbers, np.nan)
