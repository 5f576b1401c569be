"""Writing times. A time is the seconds since 1970 on the clock where it was written.

A pattern is like strftime's, but the same on every system and in every locale. %-d has no leading
zero, %q is the quarter, and %3f is three digits of a second.
"""

import math
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache

from ..arrays import Floats

DAY = 86_400
SHEET_EPOCH = 25_569  # The number that a spreadsheet has for 1 January 1970.
ISO_DAY = "%Y-%m-%d"
EPOCH = datetime(1970, 1, 1)
EARLIEST, LATEST = ((end - EPOCH).total_seconds() for end in (datetime.min, datetime(9999, 12, 31)))
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
FIELD = re.compile(r"%([-1-6]?)([a-zA-Z])")
SHORT_YEARS = range(1940, 2040)  # What two digits stand for.

_NUMBERS: dict[str, Callable[[datetime], int]] = {
    "y": lambda time: time.year % 100,
    "m": lambda time: time.month,
    "d": lambda time: time.day,
    "H": lambda time: time.hour,
    "I": lambda time: time.hour % 12 or 12,
    "M": lambda time: time.minute,
    "S": lambda time: time.second,
}
_WORDS: dict[str, Callable[[datetime], str]] = {
    "Y": lambda time: f"{time.year:04}",
    "f": lambda time: f"{time.microsecond:06}",
    "q": lambda time: str((time.month + 2) // 3),
    "b": lambda time: MONTHS[time.month - 1][:3],
    "B": lambda time: MONTHS[time.month - 1],
    "a": lambda time: WEEKDAYS[time.weekday()][:3],
    "A": lambda time: WEEKDAYS[time.weekday()],
    "p": lambda time: "AM" if time.hour < 12 else "PM",
}


@lru_cache(256)
def fields_of(pattern: str) -> str:
    """The letter of each field, in order."""
    return "".join(letter for _, letter in FIELD.findall(pattern))


def is_pattern(pattern: str) -> bool:
    return set(fields_of(pattern)) <= {*_NUMBERS, *_WORDS}


def is_clock(pattern: str) -> bool:
    """Whether it is a time of day, with no date."""
    return bool(pattern) and "y" not in fields_of(pattern).lower()


def order_of(pattern: str) -> str | None:
    """Which of day, month and year comes first, where only a habit can tell."""
    order = "".join(field for field in fields_of(pattern) if field in "dmyY")
    return order.lower() if order in ("dmy", "dmY", "mdy", "mdY", "ymd") else None


def iso_pattern(seconds: Floats) -> str:
    """With a time of day only if one of these times has any."""
    return f"{ISO_DAY} %H:%M:%S" if (seconds % DAY > 0).any() else ISO_DAY


def as_datetime(seconds: float) -> datetime:
    return EPOCH + timedelta(seconds=min(max(seconds, EARLIEST), LATEST + DAY - 1))


def spell_time(seconds: float, pattern: str) -> str:
    """In that pattern, or in a fuller one where it would leave something out."""
    if math.isnan(seconds):
        return ""
    time = as_datetime(seconds)
    template, fields = _template(_full_enough(pattern, time))
    return template.format(*[field(time) for field in fields])


@lru_cache(256)
def _template(pattern: str) -> tuple[str, list[Callable[[datetime], object]]]:
    def slot(match: re.Match[str]) -> str:
        flag, letter = match.groups()
        if letter == "f":
            return f"{{:.{flag.strip('-') or 6}}}"
        return "{}" if flag or letter in _WORDS else "{:02}"

    template = FIELD.sub(slot, pattern.replace("{", "{{").replace("}", "}}"))
    return template, [(_NUMBERS | _WORDS)[letter] for letter in fields_of(pattern)]


def _full_enough(pattern: str, time: datetime) -> str:
    fields = fields_of(pattern)
    if time.year not in SHORT_YEARS:
        pattern = pattern.replace("%y", "%Y")
    has_clock = time.hour or time.minute or time.second or time.microsecond
    if is_clock(pattern):
        if time.date() != EPOCH.date():
            pattern = f"{ISO_DAY} {pattern}"
    elif "d" not in fields:
        months = 3 if "q" in fields else 1 if set(fields) & set("mbB") else 12
        if time.day > 1 or has_clock or (time.month - 1) % months:
            pattern, fields = ISO_DAY, "Ymd"
    if has_clock and "M" not in fields:
        pattern = f"{ISO_DAY if '%m%d' in pattern else pattern} %H:%M"
    if (time.second or time.microsecond) and "S" not in fields:
        pattern = pattern.replace("%M", "%M:%S")
    digits = len(f"{time.microsecond:06}".rstrip("0"))
    if digits and "f" not in fields:
        return pattern.replace("%S", f"%S.%{digits}f")
    return (
        re.sub(r"%(\d)f", lambda m: f"%{max(int(m[1]), digits)}f", pattern) if digits else pattern
    )
