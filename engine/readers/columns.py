"""From a column of text to a column of numbers or of words."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats, Mask
from ..grammar import CURRENCIES
from ..language import tr
from ..messages import quoted
from ..progress import Progress
from ..table import DATE_ORDERS, Column, Kind, Notation
from ..table.arrow import (
    THREADS,
    Texts,
    are_among,
    pc,
    with_nulls,
)
from ..table.column import UNASKED
from ..table.date_notes import what_was_assumed
from ..table.date_reading import Times, read_times
from ..table.number_reading import NumberForms, gaps_among, parse_plain
from .date_columns import are_dates, date_column, look_like_dates
from .decimals import decimal_of_grid
from .grid import Grid
from .number_columns import FEW, are_numbers, may_hold_numbers
from .options import ReadOptions
from .units import are_numbered_words, read_with_unit, unit_of, with_percent_told
from .word_columns import as_written, note_errors, without_missing_words


class ColumnReader:
    """Reads the columns of one grid, and adds to its notes whatever it had to assume."""

    def __init__(
        self,
        grid: Grid,
        asked: ReadOptions,
        models: Sequence[Column] = (),
    ) -> None:
        """`models` are the columns of an earlier table that the grid's stand for, if any."""
        self._columns, self._notes, self._models = grid.columns, grid.notes, models
        self._is_text, self._not_missing = grid.options.format == "text", asked.not_missing
        missing, self._order = asked.missing, asked.dates
        # What the columns of dates were found to have, if their cells allow several orders.
        self.date_order: str | None = None
        self.doubts_dates = False
        shown = grid.options.decimal or (decimal_of_grid(grid, models) if self._is_text else None)
        self.decimal = shown or "."
        # A workbook's own numbers are spelled with a point, which says nothing of its user's.
        self._notation = Notation(shown if self._is_text or shown == "," else None, missing=missing)

    def read_all(
        self, names: Sequence[str], kinds: Iterable[Kind | None], progress: Progress
    ) -> list[Column]:
        """Each column as its given kind, or as the kind that its cells suggest."""
        return self._each(self._read_new, progress, names, kinds)

    def read_as_models(self, progress: Progress) -> list[Column]:
        """Numbers by their models' notation, and all else exactly as it is written."""
        return self._each(self._read_as, progress, self._models)

    def _each(self, read: Callable[..., Column], progress: Progress, *more: Any) -> list[Column]:
        notes: list[list[str]] = [[] for _ in self._columns]
        pool, done = ThreadPoolExecutor(THREADS), []
        try:
            for column in pool.map(read, self._columns, notes, *more):
                done.append(column)
                progress(len(done) / len(notes))
        finally:
            pool.shutdown(cancel_futures=True)
        self._notes += itertools.chain(*notes)
        return done

    def _read_as(self, texts: Texts, notes: list[str], model: Column) -> Column:
        notation = model.notation.but(self.decimal, self._notation.missing)
        if model.kind == "date" and model.role not in UNASKED:
            times = self._times(model.name, texts, notation, notes, model.notation.dates)
            notes += what_was_assumed(model.name, times, texts) if times.doubtful else ()
            return date_column(model.name, times, notation)
        if model.kind != "number" or model.role in UNASKED:
            notation = replace(notation, dates="")
            return replace(
                as_written(model.name, texts, self._is_text), kind="text", notation=notation
            )
        gaps = _gaps(model.name, texts, notation, notes)
        numbers = parse_plain(with_nulls(texts, gaps) if gaps.any() else texts, self.decimal)
        if numbers is None:
            forms = NumberForms(texts)
            unit = unit_of("", forms.units())
            if not notation.unit and unit not in ("", "%", *CURRENCIES):
                notation = replace(notation, unit=unit)
                notes.append(
                    tr(
                        "Took it that {name} was learned in {unit} too.",
                        name=quoted(model.name),
                        unit=quoted(unit),
                    )
                )
            numbers = forms.numbers(notation)
        return self._numbers(model.name, texts, np.where(gaps, np.nan, numbers), gaps, notation)

    def _read_new(self, texts: Texts, notes: list[str], name: str, kind: Kind | None) -> Column:
        notation = self._notation
        if kind == "date" or (kind is None and look_like_dates(texts, notation)):
            own_notes: list[str] = []
            times = self._times(name, texts, notation, own_notes)
            if are_dates(times) or times.is_undecided:
                notes += what_was_assumed(name, times, texts)
                self.doubts_dates |= bool(times.doubtful)
            if are_dates(times):
                notes += own_notes
                self.date_order = times.order if times.order in DATE_ORDERS else self.date_order
                return date_column(name, times, notation)
            kind = kind and "text"
        if kind not in (None, "number") or not (kind or may_hold_numbers(texts, notation)):
            return self._words(name, texts, kind or "category", notes)
        own_notes = []
        gaps = _gaps(name, texts, notation, own_notes)
        cells = with_nulls(texts, gaps) if gaps.any() else texts
        unlike = fractions = measured = np.zeros(len(texts), bool)
        if (numbers := parse_plain(cells, self.decimal)) is not None:
            notation = replace(notation, unit=unit_of(name, Counter()))
            notation = with_percent_told(notation, name, numbers, numbers[:0])
        else:
            forms = NumberForms(cells)
            if kind is None and are_numbered_words(cells, forms.units()):
                return self._words(name, texts, "category", notes)
            notation, numbers = read_with_unit(name, forms, notation, self.decimal, own_notes)
            # The file is new, so "1,5" among points may be a list of answers.
            unlike = forms.where(lambda parts: parts.marks and self.decimal not in parts.marks)
            fractions = forms.where(lambda parts: "/" in parts.digits)
            # 3 cm among mm is a number to mend, and no sign that the column holds words.
            measured = forms.where(lambda parts: parts.unit and notation.unit)
            numbers[unlike] = np.nan
        if unlike.any():
            notes.append(
                tr(
                    "Column {name} has {text}, but the file's decimal mark is {mark}.",
                    name=quoted(name),
                    text=quoted(texts.filter(unlike)[0].as_py()),
                    mark=quoted(self.decimal),
                )
            )
        column = self._numbers(name, texts, numbers, gaps, notation)
        # Fractions alone are more often dates, scores or blood pressures.
        words = ((column.codes > 0) & ~unlike) | fractions
        if len(np.unique(numbers)) > FEW:
            words &= ~measured
        values = np.where(fractions, np.nan, numbers) if fractions.any() else numbers
        if kind is None and not are_numbers(name, cells, values, words, unlike, notes):
            return self._words(name, texts, "category", notes)
        notes += own_notes
        return column

    def _times(
        self, name: str, texts: Texts, notation: Notation, notes: list[str], like: str = ""
    ) -> Times:
        gaps = (
            are_among(texts, notation.missing_words)
            if notation.missing
            else _gaps(name, texts, notation, notes)
        )
        cells = pc.if_else(gaps, "", texts) if gaps.any() else texts
        return read_times(cells, self._order, like, guesses=True)

    def _numbers(
        self, name: str, texts: Texts, numbers: Floats, gaps: Mask, notation: Notation
    ) -> Column:
        strays = np.isnan(numbers) & ~gaps
        if strays.any():
            strays[strays] = ~are_among(texts.filter(strays), notation.missing_words)
        codes, labels = np.zeros(len(numbers), np.int32), ("",)
        if strays.any():
            words = as_written(name, texts.filter(strays), self._is_text)
            codes[strays], labels = words.codes, words.labels
        numbers = notation.without_codes(numbers)
        return Column(name, "number", "input", numbers, codes, labels, notation)

    def _words(self, name: str, texts: Texts, kind: Kind, notes: list[str]) -> Column:
        column = replace(as_written(name, texts, self._is_text), kind=kind, notation=self._notation)
        return without_missing_words(column, texts, self._not_missing, notes)


def _gaps(name: str, texts: Texts, notation: Notation, notes: list[str]) -> Mask:
    if (gaps := gaps_among(texts, notation)).any():
        note_errors(name, texts.filter(gaps), notes)
    return gaps
