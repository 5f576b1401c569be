"""Times that look mistyped: a few that break the step which all the others keep."""

import numpy as np

from ..arrays import Floats, Integers, Mask
from ..table import DAY, Column
from .calendar import find_calendar

_FEWEST_TIMES = 9
_MOST_STRAYS = 0.02  # Of the times. One is always allowed.
_FAR = 12  # Steps.


def stray_rows(time: Column, has_values: Mask) -> Integers:
    rows = np.flatnonzero(~np.isnan(time.numbers))
    times = time.instants[rows]
    if (count := len(np.unique(times))) < _FEWEST_TIMES:
        return rows[:0]
    most = max(1, int(_MOST_STRAYS * count))
    is_far, is_misplaced = _far(times, most, time.kind == "date"), _misplaced(times, most)
    if is_far.any() and find_calendar(time, rows)[0].unit != "uneven":
        is_far &= has_values[rows]  # A blank row may ask for a distant forecast.
    is_stray = is_far | is_misplaced
    if not is_stray.any() or find_calendar(time, rows[~is_stray])[0].unit == "uneven":
        return rows[:0]
    return rows[is_stray]


def _far(times: Floats, most: int, are_dates: bool) -> Mask:
    """The few at either end that a year, or half the others' span, parts from the others."""
    different = np.unique(times)
    gaps, span = np.diff(different), different[-1 - most] - different[most]
    is_wide = (gaps > _FAR * np.median(gaps)) & (
        gaps > min(span / 2, 365 * DAY if are_dates else np.inf)
    )
    first = max(np.flatnonzero(is_wide[:most]) + 1, default=0)
    last = max(np.flatnonzero(is_wide[::-1][:most]) + 1, default=0)
    return (times < different[first]) | (times > different[-1 - last])


def _misplaced(times: Floats, most: int) -> Mask:
    """In rows that are otherwise in order, those that stand where a time is missing."""
    times = times * np.sign(np.median(np.diff(times)))
    before, own, after = times[:-2], times[1:-1], times[2:]
    different = np.unique(times)
    step = np.median(np.diff(different)) if len(different) > 1 else np.inf
    is_hole = np.searchsorted(different, after) - np.searchsorted(different, before) == 1
    is_off = (own < before - step) | (own > after + step)
    found = np.r_[False, is_off & is_hole & (after - before > 1.5 * step), False]
    return found & (found.sum() <= most and bool((np.diff(times[~found]) >= 0).all()))
