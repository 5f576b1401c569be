"""A series' set-up in words."""

import numpy as np

from ..language import tr, tr_as, tr_count
from ..messages import counted, quoted, row_numbers, sentences
from ..settings import Settings
from ..table import Table
from .timeline import timeline_of

_YEARS = (1500, 2200)


def describe_series(table: Table, settings: Settings) -> str:
    parts = [
        _how_often(*_span(table)),
        tr("a season of {steps:,}", steps=settings.season)
        if settings.season > 1
        else tr("no season"),
        counted(settings.lags, "lag"),
        *[tr_as("of a series", "logarithms")] * settings.log_series,
    ]
    facts = tr_as("between the facts of a series", ", ").join(parts)
    return sentences(tr("Series: {facts}.", facts=facts), *without_logarithm(table, settings))


def without_logarithm(table: Table, settings: Settings) -> list[str]:
    """A sentence for each standard of a logged series that has a value of 0 or less."""
    rows = np.sort(timeline_of(table).rows)
    return [
        tr(
            "A value of 0 or less has no logarithm, so in {rows} {name} counts as half the least "
            "training value. Scores use the true one.",
            rows=row_numbers(found + 1, 3),
            name=quoted(column.name),
        )
        for column in table.in_role("standard") * settings.log_series
        if len(found := rows[column.numbers[rows] <= 0])
    ]


def _span(table: Table) -> tuple[int, str]:
    timeline = timeline_of(table)
    calendar = timeline.calendar
    if table.time and calendar.unit == "number" and calendar.step % 1 == 0:
        times = table.time.numbers[timeline.rows]
        if _YEARS[0] <= times.min() and times.max() <= _YEARS[1]:
            return int(calendar.step), "year"
    return calendar.span


def _how_often(count: int, unit: str) -> str:
    return {
        "year": tr_count("a value every year", "a value every {count:,} years", count),
        "month": tr_count("a value every month", "a value every {count:,} months", count),
        "week": tr_count("a value every week", "a value every {count:,} weeks", count),
        "day": tr_count("a value every day", "a value every {count:,} days", count),
        "hour": tr_count("a value every hour", "a value every {count:,} hours", count),
        "minute": tr_count("a value every minute", "a value every {count:,} minutes", count),
        "second": tr_count("a value every second", "a value every {count:,} seconds", count),
        "quarter": tr("a value every quarter"),
        "weekday": tr("a value every weekday"),
        "step": tr("a value every step"),
    }[unit]
