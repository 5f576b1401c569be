"""Ticks at round dates and times."""

import numpy as np

from .table import DAY

# Each is a unit of numpy's, how many of it lie between ticks, and the part of its ISO text shown.
_SPACINGS = [
    *(("s", count, slice(11, 19)) for count in (1, 5, 15, 30)),
    *(("m", count, slice(11, 16)) for count in (1, 5, 15, 30, 60, 180, 360, 720)),
    *(("D", count, slice(None)) for count in (1, 2, 7, 14)),
    *(("M", count, slice(None)) for count in (1, 2, 3, 6)),
    *(("Y", count, slice(None)) for count in (1, 2, 5, 10, 20, 50, 100, 500, 5000)),
]
_SECONDS = {"s": 1, "m": 60, "D": DAY, "M": 30.44 * DAY, "Y": 365.25 * DAY}
_LAST_SECOND = 2.5e11  # Before the year 10000.


def date_ticks(first: float, last: float, most: int) -> list[tuple[float, str]]:
    if max(-first, last) >= _LAST_SECOND:
        return []
    fits = (each for each in _SPACINGS if _SECONDS[each[0]] * each[1] * most >= last - first)
    unit, count, shown = next(fits, _SPACINGS[-1])
    low, high = np.array([first, last]).astype("M8[s]").astype(f"M8[{unit}]").astype(np.int64)
    start = low - (low + 1970 * (unit == "Y")) % count
    dates = np.arange(start, high + 1, count).astype(f"M8[{unit}]")
    seconds = dates.astype("M8[s]").astype(float).tolist()
    return [
        # Among times of day, midnight says which day it is.
        (time, str(date)[slice(5, 10) if shown.start and time % DAY == 0 else shown])
        for time, date in zip(seconds, dates, strict=True)
        if first <= time <= last
    ]
