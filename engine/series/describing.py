"""A series' set-up in words."""

import numpy as np

from ..messages import counted, quoted, row_numbers
from ..settings import Settings
from ..table import Table
from .timeline import timeline_of

_YEARS = (1500, 2200)


def describe_series(table: Table, settings: Settings) -> str:
    parts = [
        f"a value every {_step_name(table)}",
        f"a season of {settings.season:,}" if settings.season > 1 else "no season",
        counted(settings.lags, "lag"),
        *["logarithms"] * settings.log_series,
    ]
    return " ".join([f"Series: {', '.join(parts)}.", *without_logarithm(table, settings)])


def without_logarithm(table: Table, settings: Settings) -> list[str]:
    """A sentence for each standard of a logged series that has a value of 0 or less."""
    rows = np.sort(timeline_of(table).rows)
    return [
        f"A value of 0 or less has no logarithm, so in {row_numbers(found + 1, 3)} "
        f"{quoted(column.name)} counts as half the least training value. Scores use the true one."
        for column in table.in_role("standard") * settings.log_series
        if len(found := rows[column.numbers[rows] <= 0])
    ]


def _step_name(table: Table) -> str:
    timeline = timeline_of(table)
    calendar = timeline.calendar
    if table.time and calendar.unit == "number" and calendar.step % 1 == 0:
        times = table.time.numbers[timeline.rows]
        if _YEARS[0] <= times.min() and times.max() <= _YEARS[1]:
            return counted(int(calendar.step), "year").removeprefix("1 ")
    return calendar.step_name
