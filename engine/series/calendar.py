"""The step from one time of a series to the next."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats, Integers
from ..table import DAY, Column

# "number" is for times that are no dates, such as years. Where times keep no step, "uneven".
Unit = Literal["months", "weekdays", "seconds", "number", "uneven"]

_LEAST_ON_STEP = 0.95
_MOST_STEPS_A_TIME = 3  # With more, the series would be mostly gaps.
_SPANS = {"week": 7 * DAY, "day": DAY, "hour": 3600, "minute": 60, "second": 1}
_YEAR = 365.25 * DAY


@dataclass(frozen=True)
class Calendar:
    """Steps are numbered from 0, and step `last` is at `last_time`."""

    unit: Unit
    step: float
    last: int
    last_time: float
    is_month_end: bool = False

    def times(self, positions: Integers) -> Floats:
        onward = (positions - self.last) * self.step
        day, clock = _days(np.array(self.last_time)), self.last_time % DAY
        if self.unit == "months":
            month = day.astype("M8[M]")
            months = month + onward.astype(int)
            ends = (months + 1).astype("M8[D]") - 1
            days = np.minimum(months.astype("M8[D]") + (day - month), ends)
            return (ends if self.is_month_end else days).astype(float) * DAY + clock
        if self.unit == "weekdays":
            days = np.busday_offset(day, onward.astype(int), roll="backward")
            return days.astype(float) * DAY + clock
        return np.round(self.last_time + onward.astype(float), 9)

    @property
    def seasons(self) -> tuple[int, ...]:
        """The cycles that such a step is likely to have, in steps."""
        if self.unit == "weekdays":
            return (5, 261)
        spans = {"months": (12,), "seconds": (3600, DAY, 7 * DAY, _YEAR)}.get(self.unit, ())
        return tuple(round(span / self.step) for span in spans if span >= 2 * self.step)

    @property
    def usual_horizon(self) -> int:
        if self.unit == "months":
            return {1: 12, 3: 8}.get(int(self.step), 6)
        known = {DAY: 14, 7 * DAY: 13, 3600: 24} if self.unit == "seconds" else {}
        return known.get(int(self.step), 10)

    @property
    def span(self) -> tuple[int, str]:
        """The step as so many of a unit, such as (15, "minute")."""
        if self.unit == "months":
            return {3: (1, "quarter"), 12: (1, "year")}.get(
                int(self.step), (int(self.step), "month")
            )
        if self.unit == "seconds":
            for name, span in _SPANS.items():
                if self.step % span == 0:
                    return int(self.step // span), name
        return 1, "weekday" if self.unit == "weekdays" else "step"

    @property
    def step_name(self) -> str:
        """Such as "month" or "15 minutes". It is for exported code, so always in English."""
        count, unit = self.span
        return unit if count == 1 else f"{count:,} {unit}s"


def find_calendar(time: Column, rows: Integers) -> tuple[Calendar, Integers]:
    """The calendar of these rows' times, and each one's step."""
    instants, clocks = time.instants[rows], time.numbers[rows]
    last_time = float(clocks[instants.argmax()])
    different, ranks = np.unique(instants, return_inverse=True)
    usual = float(np.median(np.diff(different))) if len(different) > 1 else 1.0
    unit, counts, is_month_end = "number", instants, False
    if time.kind == "date":
        days = _days(clocks)
        # A day is a day on the wall clock, even one that summer time shortens.
        unit, counts = "seconds", clocks if usual > 0.9 * DAY else instants
        if usual >= 28 * DAY and len(np.unique(days.astype("M8[M]"))) == len(different):
            unit, counts = "months", days.astype("M8[M]").astype(float)
            is_month_end = bool(((days + 1).astype("M8[M]") != days.astype("M8[M]")).all())
        elif usual == DAY and np.ptp(clocks) >= 7 * DAY and np.is_busday(days).all():
            unit, counts = "weekdays", np.busday_count(days.min(), days).astype(float)
    step = _commonest_step(counts)
    places = (counts - counts.min()) / step
    is_even = np.mean(np.abs(places - np.rint(places)) < 0.2) >= _LEAST_ON_STEP
    if not is_even or places.max() > _MOST_STEPS_A_TIME * len(different):
        return Calendar("uneven", usual, len(different) - 1, last_time), ranks
    positions = np.rint(places).astype(np.int64)
    return Calendar(unit, step, int(positions.max()), last_time, is_month_end), positions


def _days(seconds: Floats) -> np.ndarray:
    return (seconds // DAY).astype(np.int64).astype("M8[D]")


def _commonest_step(counts: Floats) -> float:
    gaps = np.diff(np.unique(counts))
    if not len(gaps):
        return 1.0
    # Times that jitter, or were rounded, have no one gap in common.
    return float(
        f"{np.mean(gaps[np.abs(gaps / np.quantile(gaps, 0.4, method='lower') - 1) < 0.3]):.9g}"
    )
