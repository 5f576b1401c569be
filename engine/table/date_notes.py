"""What to say of dates that could not be read, or were read on an assumption."""

from collections.abc import Iterator

import numpy as np

from ..language import tr, tr_as
from ..messages import quoted
from .arrow import Texts, texts_of
from .date_reading import Times, read_times, seconds_of
from .date_spelling import ISO_DAY, SHORT_YEARS, fields_of, is_clock, order_of, spell_time

_IN_WORDS = tr_as("the pattern of a date in words", "%-d %B %Y")
_NOT_IN_ORDER = {
    "dmy": tr("{text} is not written day first, like the column's other dates."),
    "mdy": tr("{text} is not written month first, like the column's other dates."),
    "ymd": tr("{text} is not written year first, like the column's other dates."),
}


def ways_to_read(text: str, pattern: str) -> list[str]:
    """The date in words, with the day first and with the month first, where it can be so."""
    cell = texts_of([text.strip()])
    found = (read_times(cell, each, pattern).seconds[0] for each in ("dmy", "mdy"))
    return [spell_time(each, _IN_WORDS) for each in found if not np.isnan(each)]


def why_no_time(text: str, pattern: str) -> str:
    """A sentence on a text that a column in this pattern cannot read."""
    order, ways, text = order_of(pattern), ways_to_read(text, pattern), quoted(text)
    if len(set(ways)) > 1 and not order:
        return tr(
            "{text} could be {one} or {other}; choose the order of day and month, or write it "
            "like 2020-12-31.",
            text=text,
            one=ways[0],
            other=ways[1],
        )
    if ways and order:
        return _NOT_IN_ORDER[order].format(text=text)
    if ways:
        return tr("{text} is not written like the column's other dates.", text=text)
    if is_clock(pattern):
        example = spell_time(18.5 * 3600, pattern)
        return tr("{text} is not a time of day like {example}.", text=text, example=example)
    example = spell_time(
        seconds_of("2020-12-31" if "d" in fields_of(pattern) else "2020-01-01"), pattern
    )
    return tr("{text} is not a date like {example}.", text=text, example=example)


def what_was_assumed(name: str, times: Times, texts: Texts) -> Iterator[str]:
    if times.doubtful and times.order:
        seconds = read_times(texts_of([times.doubtful]), times.order).seconds[0]
        taken = spell_time(seconds, "%H:%M:%S" if times.order == "clock" else _IN_WORDS)
        yield (
            tr(
                "In column {name}, took {text} as {date}; if that is wrong, choose the order of "
                "day and month.",
                name=quoted(name),
                text=quoted(times.doubtful),
                date=taken,
            )
        )
    elif times.doubtful:
        fault = why_no_time(times.doubtful, ISO_DAY)
        yield tr("In column {name}, {fault}", name=quoted(name), fault=fault)
    elif "y" in fields_of(times.pattern):
        row = int(np.isnan(times.seconds).argmin())
        yield (
            tr(
                "In column {name}, took {text} as {date}: years of two digits run from {first} to "
                "{last}.",
                name=quoted(name),
                text=quoted(texts[row].as_py()),
                date=spell_time(times.seconds[row], _IN_WORDS),
                first=SHORT_YEARS[0],
                last=SHORT_YEARS[-1],
            )
        )
