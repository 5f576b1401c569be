"""Weighing the evidence for which column is the standard."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..language import tr, tr_as
from ..messages import listed, quoted, sentences
from . import names
from .column import Column
from .names import series_of, words_in
from .standard_signs import (
    LIKELY_NAME,
    TELLING_NAME,
    are_like_years,
    is_constant,
    is_key,
    is_year,
    names_each_row,
    points_for_name,
    why_no_standard,
)
from .table import Table
from .traits import is_mostly_empty, present, whole_numbers

# Points. Being last is the measure of the others.
_LAST, _LAST_OF_THE_REST = 10, 7
_FLAG_AFTER_ID, _LONE_CLASSES, _HINT = 13, 6, 3
# A lead of fewer points is a toss-up.
_CLEAR_LEAD = 5

MOST_RIVALS = 3
_MOST_CLASSES = 50
# From this many like-named columns on, the last is just one more pixel or wavelength.
_LONG_SERIES, _HUNDREDS = 20, 100
# How much of a large table is compared.
_ROWS, _COLUMNS = 2_000, 40


@dataclass(frozen=True)
class StandardGuess:
    standards: tuple[Column, ...] = ()
    # In a toss-up, the other candidates, best first.
    rivals: tuple[Column, ...] = ()
    notes: tuple[str, ...] = ()


def guess_standard(table: Table) -> StandardGuess:
    """Which of a table's inputs should be learned, and why if it is not simply the last."""
    inputs = table.in_role("input")
    if not inputs:
        return StandardGuess()
    if outputs := _numbered_outputs(inputs):
        note = tr(
            "Took {names} as the standards, by their names.",
            names=listed([c.name for c in outputs]),
        )
        return StandardGuess(outputs, notes=(note,))
    candidates = _Candidates(table)
    best, *others = candidates.ranking()
    rivals = [c for c in others if candidates.points[best] - candidates.points[c] < _CLEAR_LEAD]
    rivals = rivals[:MOST_RIVALS]
    notes = []
    if best is not inputs[-1]:
        choice = tr(
            "Took {name} as the standard, since {reason}.",
            name=quoted(best.name),
            reason=candidates.reasons[best],
        )
        fault = candidates.faults.get(inputs[-1]) or tr(
            "Passed over {name}.", name=quoted(inputs[-1].name)
        )
        notes.append(sentences(choice, fault))
    if rivals:
        either = tr_as("between quoted names", " or ").join(
            quoted(column.name) for column in rivals
        )
        notes.append(
            tr(
                "The standard may be {others} instead of {name}.",
                others=either,
                name=quoted(best.name),
            )
        )
    return StandardGuess((best,), tuple(rivals), tuple(notes))


class _Candidates:
    """The points of each candidate. A reason is a clause, and a fault a sentence."""

    def __init__(self, table: Table) -> None:
        self._table, self._inputs = table, table.in_role("input")
        self.points: Counter[Column] = Counter()
        self.reasons: dict[Column, str] = {}
        self.faults: dict[Column, str] = {}
        self._series = Counter(series_of(column.name) for column in self._inputs)
        # At random, since every tenth row may well be of one class.
        count = min(len(table), _ROWS)
        self._rows = np.random.default_rng(0).choice(len(table), count, replace=False)
        last = next((c for c in reversed(self._inputs) if self._is_fit(c)), None)
        # Of two columns, a constant one would be no better as the only input.
        if last is None or (len(self._inputs) == 2 and is_constant(self._inputs[-1])):
            self._add(self._inputs[-1], _LAST, tr("it is the last column"))
            return
        first = next(c for c in self._inputs if self._is_fit(c))
        self._weigh_names()
        self._weigh_flag_after_id()
        self._weigh_first(first, last)
        self._weigh_last(last)
        self._weigh_doubts()

    def ranking(self) -> list[Column]:
        """Of equals the earlier wins, since a standard that is not last is mostly first."""
        return sorted((c for c in self._inputs if c in self.points), key=lambda c: -self.points[c])

    def _add(self, column: Column, points: int, reason: str) -> None:
        if points > self.points[column] or column not in self.reasons:
            self.reasons[column] = reason
        self.points[column] += points

    def _is_fit(self, column: Column) -> bool:
        if fault := why_no_standard(column, len(self._inputs)):
            self.faults[column] = fault
        return not fault

    def _weigh_names(self) -> None:
        whole = [" ".join(words_in(column.name)) for column in self._inputs]
        for at, column in enumerate(self._inputs):
            points = points_for_name(words_in(column.name))
            if whole[at] == "y" and whole[at - 1 : at] == ["x"]:
                points = 0  # A coordinate.
            elif whole[at] == "close" and "open" in whole:
                points = TELLING_NAME + _HINT  # A table of share prices.
            if not points or is_constant(column) or names_each_row(column):
                continue
            # Standards may be known for only a few rows.
            if points > 2 * _LAST or self._is_fit(column):
                self._add(column, points, tr("it is named like one"))

    def _weigh_flag_after_id(self) -> None:
        key, *rest = self._table.columns
        if len(rest) < 3 or not is_key(key) or (flag := rest[0]).role != "input":
            return
        is_lone = all(self._classes(other) != 2 for other in rest[1:_COLUMNS] + rest[-1:])
        if self._classes(flag) == 2 and is_lone and self._is_fit(flag):
            self._add(
                flag, _FLAG_AFTER_ID, tr("it is the only yes/no column, and follows an identifier")
            )

    def _weigh_first(self, first: Column, last: Column) -> None:
        if len(self._inputs) < 3 or first is last:
            return
        is_numbered = self._length_of_series(last) > max(2, len(self._inputs) / 2)
        if self._stands_apart(last):
            if is_numbered:
                self._add(first, _HINT, tr("it comes first"))
            return
        is_alone = len(self._inputs) > 4 and not any(map(self._classes, self._others(first)))
        if self._stands_apart(first) and (is_numbered or is_alone):
            is_wide = is_numbered and len(self._inputs) > 10
            self._add(
                first, _LONE_CLASSES + _HINT * is_wide, tr("it comes first and holds classes")
            )
        if is_numbered:
            is_outside = series_of(first.name) != series_of(last.name)
            self._add(first, _HINT * (1 + is_outside), tr("it comes first"))

    def _weigh_last(self, last: Column) -> None:
        count = self._length_of_series(last)
        is_spectrum = count >= 3 and series_of(last.name) == "#" and not is_year(last.name)
        if (count >= _LONG_SERIES or is_spectrum) and not self._stands_apart(last):
            series = series_of(last.name)
            others = [c for c in self._inputs if series_of(c.name) != series and self._is_fit(c)]
            has_label = count >= _HUNDREDS and self._stands_apart(self._inputs[0])
            if others or has_label:
                self.faults[last] = tr(
                    "Passed over {name}, which is one of {count:,} like columns.",
                    name=quoted(last.name),
                    count=count,
                )
                if not others:
                    return
                if count < _HUNDREDS and not is_spectrum:
                    self._add(last, LIKELY_NAME, tr("it is the last column"))
                last = others[-1]
        is_last = last is self._table.columns[-1]
        self._add(
            last, _LAST if is_last else _LAST_OF_THE_REST, tr("it is the last that could be one")
        )

    def _weigh_doubts(self) -> None:
        """Where the evidence against the last column is weak, the user should be asked."""
        last = self._inputs[-1]
        for column in list(self.points):
            if words_in(column.name)[-1] in names.BACKGROUND_WORDS:
                self.points[column] -= LIKELY_NAME
        may_be_meant = last.kind == "number" and is_mostly_empty(last) and not is_constant(last)
        if may_be_meant and last not in self.points:
            self._add(last, _HINT, tr("it is the last column"))
        if self.points[last] == _LAST and len(self._inputs) > 2 and are_like_years(last):
            self._add(self._inputs[-2], LIKELY_NAME, tr("it is the last before what may be years"))

    def _length_of_series(self, column: Column) -> int:
        series = series_of(column.name)
        return self._series[series] if series else 0

    def _classes(self, column: Column) -> int:
        """How many classes a column has, or 0 if its values are not like classes."""
        column = column.take(self._rows)
        values = whole_numbers(column) if column.kind == "number" else present(column)
        distinct = np.unique(values)
        if not 2 <= len(distinct) <= min(_MOST_CLASSES, len(values) // 3):
            return 0
        # Classes are numbered closely, unlike the few shades of a pixel at the edge.
        is_close = column.kind != "number" or np.ptp(distinct) <= 2 * (len(distinct) - 1)
        return len(distinct) if is_close else 0

    def _others(self, column: Column) -> list[Column]:
        step = max(1, len(self._inputs) // _COLUMNS)
        return [other for other in self._inputs[::step] if other is not column]

    def _stands_apart(self, column: Column) -> bool:
        """Whether a column holds classes, and few of the others are like it."""
        if not (count := self._classes(column)):
            return False
        others = self._others(column)
        alike = [c for c in others if c.kind == column.kind and self._classes(c) == count]
        return 4 * len(alike) <= len(others)


def _numbered_outputs(inputs: Sequence[Column]) -> tuple[Column, ...]:
    """Last columns such as Y1 and Y2, unless they pair with earlier ones as coordinates do."""
    series = series_of(inputs[-1].name)
    if series is None or series.rstrip("#_ ") not in ("y", "out", "output", "target", "label"):
        return ()
    outputs = tuple(column for column in inputs if series_of(column.name) == series)
    are_last = 1 < len(outputs) < len(inputs) and outputs == tuple(inputs[-len(outputs) :])
    return outputs if are_last else ()
