"""The text of one cell: dates, formulas, and its place in a message."""

import itertools
import math
import re
from collections.abc import Sequence

import numpy as np

from ..arrays import Integers
from ..grammar import MISSING_WORDS, numeral

_FORMULA = re.compile(r"'*([=@]|[+-].)", re.DOTALL)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = "|".join(
    [
        r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{4}|\d\d)",
        r"(19|20)\d\d[-/ ]?q[1-4]|(19|20)\d\d[-/]\d\d?|\d\d?/(19|20)\d\d",
        rf"(\d\d?(st|nd|rd|th|\.)?[- ]?)?{_MONTH},?[- ]?(\d{{4}}|\d\d)",
        rf"{_MONTH} \d\d?(st|nd|rd|th)?,? \d{{4}}|\d\d?[- ]{_MONTH}",
        r"\d{4}年\d\d?月(\d\d?日)?",
    ]
)
_TIME = r"\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\d\d(:?\d\d)?)?"
_DATE = re.compile(rf"([a-z]{{3,9}},? )?({_DAY})(,?[ t]{_TIME})?|{_TIME}", re.IGNORECASE)


def is_missing(text: str) -> bool:
    return text.strip().casefold() in MISSING_WORDS


def is_date(text: str) -> bool:
    """Whether this is a date or a time of day. Which one never matters: dates stay text."""
    return _DATE.fullmatch(text) is not None


def format_number(number: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return "" if math.isnan(number) else repr(float(number) + 0.0).removesuffix(".0")


def quoted(text: str) -> str:
    """A user's text, made fit for a message of one line."""
    line = " ".join(text.split())
    return f"'{line[:39]}…'" if len(line) > 40 else f"'{line}'"


def listed(texts: Sequence[str], most: int = 8) -> str:
    """Several of a user's texts, made fit for a message of one line."""
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def numbered(noun: str, numbers: Integers, most: int = 12) -> str:
    """Such as "rows 2, 3, 7–12 and 40 more". The numbers are in order."""
    starts = np.flatnonzero(np.diff(numbers, prepend=-2) != 1)[: most + 1].tolist()
    runs = [numbers[first:end] for first, end in itertools.pairwise([*starts, len(numbers)])][:most]
    parts = [
        part
        for run in runs
        for part in ([f"{run[0]}–{run[-1]}"] if len(run) > 5 else map(str, run.tolist()))
    ]
    if rest := len(numbers) - sum(map(len, runs)):
        parts.append(f"{rest:,} more")
    return f"{noun}{'s' * (len(numbers) > 1)} " + " and ".join(
        filter(None, [", ".join(parts[:-1]), parts[-1]])
    )


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run when it opens a CSV file."""
    return f"'{text}" if _FORMULA.match(text) and not numeral(text) else text


def unescape_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and escape_formula(text[1:]) == text else text
