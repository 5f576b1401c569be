"""How one column's cells are written, which it remembers for every later cell."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..grammar import MISSING_WORDS, NumberError, class_key, numeral, read_number
from ..language import tr
from ..messages import quoted
from .cells import format_number
from .date_spelling import order_of, spell_time

if TYPE_CHECKING:
    from .date_reading import Times

# Nearly every cell is like this, and Python may give millions.
_PLAIN = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]+)?")


@dataclass(frozen=True)
class Notation:
    decimal: str | None = None  # None where nothing has shown which mark it is.
    unit: str = ""  # What may stand beside the numbers, such as "kg".
    in_percent: bool = False  # The bare numbers are percentages: 5 is 5%.
    missing: tuple[str, ...] = ()  # Words and codes such as -999, beside the usual words.
    dates: str = ""  # In a date column, the pattern that its times are written in.

    @cached_property
    def missing_words(self) -> frozenset[str]:
        return frozenset(MISSING_WORDS | {word.strip().lower() for word in self.missing})

    @cached_property
    def missing_numbers(self) -> tuple[float, ...]:
        numbers = []
        for word in self.missing:
            with suppress(ValueError):
                numbers.append(read_number(word, self.decimal, self.unit, self.in_percent))
        return tuple(numbers)

    @property
    def shows_percent(self) -> bool:
        """Whether 0.05 is best shown as 5%."""
        return self.unit == "%" and not self.in_percent

    def is_missing(self, word: str) -> bool:
        """-999 marks a missing cell also where it is written -999.0."""
        return word.strip().lower() in self.missing_words or (
            bool(self.missing_numbers)
            and class_key(word) in map(format_number, self.missing_numbers)
        )

    def number(self, text: str) -> float:
        """NaN for a missing cell. Raises if the text is no number of this column."""
        if self.dates:
            return self._time(text)
        if _PLAIN.fullmatch(text) and (self.decimal != "," or text[-4:-3] != "."):  # As in 1.234
            number = float(text)
        elif text.strip().lower() in self.missing_words:
            return math.nan
        else:
            try:
                number = read_number(text, self.decimal, self.unit, self.in_percent)
            except NumberError as error:
                raise InputError(_why_no_number(quoted(text), error)) from None
        return math.nan if number in self.missing_numbers else number

    def _time(self, text: str) -> float:
        from .date_notes import why_no_time

        times = self.times([text], order_of(self.dates))
        if math.isnan(times.seconds[0]) and times.codes[0]:
            raise InputError(why_no_time(text, self.dates))
        return float(times.seconds[0])

    def times(self, texts: Iterable[str], order: str | None = None) -> "Times":
        """Without an `order`, the texts may show another than the column's own."""
        from .arrow import texts_of  # Arrow takes a while to load.
        from .date_reading import read_times

        cells = ["" if self.is_missing(text) else text.strip() for text in texts]
        return read_times(texts_of(cells), order, self.dates)

    def without_codes(self, numbers: Floats) -> Floats:
        if self.dates or not self.missing_numbers:
            return numbers
        return np.where(np.isin(numbers, self.missing_numbers), np.nan, numbers)

    def spell(self, number: float) -> str:
        """A text that this column reads back as exactly this number."""
        if self.dates:
            return spell_time(number, self.dates)
        text = format_number(number)
        if self.shows_percent and text and "e" not in text:
            whole, _, rest = text.removeprefix("-").partition(".")
            digits = f"{int(whole + rest[:2].ljust(2, '0'))}.{rest[2:]}".removesuffix(".")
            text = f"{'-' if number < 0 else ''}{digits}%"
        return self.with_own_mark(text)

    def spell_rounded(self, number: float) -> str:
        """For a message, without the noise in a float's last digits."""
        return self.spell(round(number, 0) if self.dates else float(f"{number:.10g}"))

    def with_own_mark(self, text: str) -> str:
        return text.replace(".", self.decimal or ".")

    def but(self, decimal: str | None = None, missing: Iterable[str] = ()) -> Self:
        """For cells from a source that has a decimal mark or missing words of its own."""
        words = tuple(dict.fromkeys([*self.missing, *missing]))
        return replace(self, decimal=decimal or self.decimal, missing=words)


def parse_number(text: str) -> float:
    """A number that belongs to no column, such as a setting. NaN if it is missing."""
    return _USUAL.number(text)


def marks_shown(texts: Iterable[str]) -> Iterable[str]:
    """The decimal mark of each cell that allows only one. "1,234" shows nothing."""
    return (p.marks for text in texts if (p := numeral(text)) and len(p.marks) == 1)


def common_mark(texts: Iterable[str]) -> str | None:
    """The mark that cells from one source agree on. It outranks their columns' own."""
    marks = set(marks_shown(texts))
    return marks.pop() if len(marks) == 1 else None


def as_read(text: str, mark: str) -> str:
    """A numeral such as 1,234, which allows both marks, as it is read by this one."""
    return text.replace(",", ".") if mark in text else re.sub("[.,]", "", text)


def _why_no_number(text: str, error: NumberError) -> str:
    match error.args:
        case "other unit", unit, own:
            return tr(
                "{text} is in {unit}, but the column is in {own}.", text=text, unit=unit, own=own
            )
        case ("unit",):
            return tr("{text} is not a number, or has a unit that the column lacks.", text=text)
        case "mark", whole, fraction:
            return tr(
                "{text} could be {whole} or {fraction}.", text=text, whole=whole, fraction=fraction
            )
        case "size", limit:
            return tr("{text} is larger than the limit of {limit:g}.", text=text, limit=limit)
    return tr("{text} is not a number.", text=text)


_USUAL = Notation()
