"""Where each row of a series lies in time, and which rows are held out."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError, NothingToLearnError
from ..language import tr, tr_count
from ..messages import quoted, row_numbers
from ..settings import Settings
from ..table import Column, Table
from .calendar import Calendar, find_calendar
from .repeats import refuse_several_series, rows_at_a_time
from .strays import stray_rows

FEWEST_VALUES = 4
_FEWEST_TO_TRAIN_ON = 8
_NO_NUMBER = {
    "category": tr("Only numbers can be forecast, and {name} is a category."),
    "text": tr("Only numbers can be forecast, and {name} is a text."),
    "date": tr("Only numbers can be forecast, and {name} is a date."),
}


def is_series(table: Table, settings: Settings) -> bool:
    """Any table whose rows are in order becomes one when it is given lags."""
    return table.is_series or settings.lags > 0


@dataclass(frozen=True, eq=False)
class Timeline:
    calendar: Calendar
    time: Column  # With no cell. It names and spells the times.
    positions: Integers  # Each row's step, or −1 if it has no time or comes before any value.
    rows: Integers  # Those with a step and all their standards, oldest first.
    notes: tuple[str, ...]  # What was done about gaps, repeats and the like.

    @property
    def length(self) -> int:
        """The steps up to the last value."""
        return int(self.positions[self.rows[-1]]) + 1

    @property
    def averaging(self) -> str | None:
        """A sentence, if so many times repeat that no one row is being forecast."""
        if count := rows_at_a_time(self.positions[self.rows]):
            return tr(
                "What is forecast is the mean of {count} rows at each time: single rows may lie "
                "far outside its errors and its band.",
                count=count,
            )
        return None

    def first_held_out(self, share: float) -> int:
        """The step at which validation begins. `length` if there is none."""
        steps = np.unique(self.positions[self.rows])
        count = min(max(1, round(share * len(steps))), len(steps) - _FEWEST_TO_TRAIN_ON)
        return int(steps[-count]) if share and count > 0 else self.length

    def divide(self, share: float) -> tuple[Integers, Integers]:
        """Training rows, and the later ones that validate."""
        count = np.searchsorted(self.positions[self.rows], self.first_held_out(share))
        return self.rows[:count], self.rows[count:]

    def times(self, table: Table, count: int) -> Floats:
        """Of the first so many steps. Uneven times follow no calendar, so the table's own count."""
        times = self.calendar.times(np.arange(count))
        if table.time is not None:
            rows = np.flatnonzero((self.positions >= 0) & (self.positions < count))
            times[self.positions[rows]] = table.time.numbers[rows]
        return times

    def values(self, column: Column) -> Floats:
        """One for each step: the mean of its rows, or NaN in a gap."""
        steps = self.positions[self.rows]
        counts = np.bincount(steps)
        return np.bincount(steps, column.numbers[self.rows]) / np.where(counts, counts, np.nan)


_TIMELINES: WeakKeyDictionary[Table, Timeline] = WeakKeyDictionary()


def timeline_of(table: Table) -> Timeline:
    """Raises if the table cannot be forecast."""
    if (known := _TIMELINES.get(table)) is None:
        known = _TIMELINES[table] = _lay_out(table)
    return known


def _lay_out(table: Table) -> Timeline:
    _check_columns(table)
    time = table.time or Column.of_numbers(_step_name(table), 1 + np.arange(len(table)), "time")
    has_time = ~np.isnan(time.numbers)
    has_values = ~np.any([column.missing for column in table.in_role("standard")], axis=0)
    timeless, strays = np.flatnonzero(has_values & ~has_time), stray_rows(time, has_values)
    has_time[strays] = False
    if len(np.unique(time.numbers[has_time & has_values])) < FEWEST_VALUES:
        raise NothingToLearnError(
            tr("A series needs values at {count} different times or more.", count=FEWEST_VALUES)
        )
    timed = np.flatnonzero(has_time & (time.instants >= time.instants[has_time & has_values].min()))
    calendar, steps = find_calendar(time, timed)
    positions = np.full(len(table), -1)
    positions[timed] = steps
    rows = np.flatnonzero(has_time & has_values).astype(np.int32)
    refuse_several_series(table, rows, positions[rows])
    notes = _notes(calendar, time, positions, rows)
    if len(strays):
        notes.insert(
            0,
            tr(
                "Left out, for a time that looks mistyped: {rows}. {text} is far from the times "
                "around it.",
                rows=row_numbers(strays + 1, 4),
                text=quoted(time.text(int(strays[0]))),
            ),
        )
    if len(timeless):
        notes.append(tr("Left out, for lack of a time: {rows}.", rows=row_numbers(timeless + 1, 4)))
    rows = rows[np.argsort(positions[rows], kind="stable")]
    return Timeline(calendar, time.take(rows[:0]), positions, rows, tuple(notes))


def _step_name(table: Table) -> str:
    is_taken = any(column.name == "step" for column in table.columns)
    return table.unused_name("step") if is_taken else "step"


def _check_columns(table: Table) -> None:
    if not (standards := table.in_role("standard")):
        raise InputError(tr("No column has the role of standard."))
    for column in standards:
        if column.kind != "number":
            raise InputError(_NO_NUMBER[column.kind].format(name=quoted(column.name)))
    if table.sequence:
        raise InputError(
            tr(
                "A series is one sequence, but {name} divides the rows into several. Ignore that "
                "column, or use feedback with no time column and no lags.",
                name=quoted(table.sequence.name),
            )
        )
    if table.group:
        raise InputError(
            tr(
                "A series is held out by its time, not by the groups of {name}. Ignore that "
                "column, or use no time column and no lags.",
                name=quoted(table.group.name),
            )
        )
    for column in table.spoiled_columns():
        raise InputError(column.describe_stray(column.stray_rows[0]))


def _notes(calendar: Calendar, time: Column, positions: Integers, rows: Integers) -> list[str]:
    notes, steps = [], positions[rows]
    if (np.diff(steps) <= 0).all():
        notes.append(tr("The newest row comes first, so the rows are taken from the bottom up."))
    elif (np.diff(steps) < 0).any():
        notes.append(tr("The rows are out of order, and are taken in the order of their times."))
    if calendar.unit == "uneven":
        notes.append(tr("The times are unevenly spaced. Each counts as one step after the last."))
    counts = np.bincount(steps)
    if len(repeats := np.flatnonzero(counts > 1)):
        first = rows[steps == repeats[0]]
        notes.append(
            tr_count(
                "The rows of a repeated time are averaged: {count:,} time, first {time} in {rows}.",
                "The rows of a repeated time are averaged: {count:,} times, first {time} in "
                "{rows}.",
                len(repeats),
                time=time.text(int(first[0])),
                rows=row_numbers(first + 1, 3),
            )
        )
    if len(gaps := np.flatnonzero(counts == 0)):
        before = rows[steps == gaps[0] - 1][0]
        notes.append(
            tr_count(
                "Gaps are bridged by the smoothing, and not learned: {count:,} step, the first "
                "after {time}.",
                "Gaps are bridged by the smoothing, and not learned: {count:,} steps, the first "
                "after {time}.",
                len(gaps),
                time=time.text(int(before)),
            )
        )
    return notes
