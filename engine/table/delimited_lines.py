"""Columns as the lines of a CSV file or of the clipboard. Arrow spells and joins them."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import numpy as np

from ..arrays import Floats
from ..progress import Progress
from .arrow import THREADS, Texts, blank, bytes_of, ends_of, pa, pc, texts_of, with_decimal_commas
from .column import Column
from .decimal_words import labels_with_mark
from .notation import Notation

_CELLS_AT_A_TIME, _FEWEST_ROWS_AT_A_TIME = 500_000, 1_000
# Between these, Arrow and Python write a number alike: in its fewest digits, with no exponent.
_LEAST_PLAIN, _MOST_PLAIN = 1e-4, 1e10


def delimited_lines(
    columns: Sequence[Column],
    notations: Sequence[Notation],
    separator: str,
    escape: Callable[[str], str],
    progress: Progress,
) -> Iterator[bytes]:
    """Many lines at a time, in UTF-8. Each column is spelled by the notation in its place."""
    writers = [
        _ColumnWriter(column, notation, separator, escape)
        for column, notation in zip(columns, notations, strict=True)
    ]
    count = len(columns[0]) if columns else 0
    step = max(_FEWEST_ROWS_AT_A_TIME, _CELLS_AT_A_TIME // max(len(columns), 1))
    with ThreadPoolExecutor(THREADS) as pool:
        for start in range(0, count, step):
            progress(start / count)
            rows = slice(start, start + step)
            cells = list(pool.map(_ColumnWriter.texts, writers, repeat(rows)))
            if len(cells) == 1:  # An empty line would be no row.
                cells[0] = pc.if_else(blank(cells[0]), '""', cells[0])
            cells[-1] = pc.binary_join_element_wise(cells[-1], "\n", "")
            lines = pc.binary_join_element_wise(*cells, separator)
            yield bytes_of(lines)[: ends_of(lines)[-1]].tobytes()


class _ColumnWriter:
    def __init__(
        self, column: Column, notation: Notation, separator: str, escape: Callable[[str], str]
    ) -> None:
        self._column, self._notation, self._separator = column, notation, separator
        labels = labels_with_mark(column, notation.decimal)
        # A zone such as +01:00 never begins a cell.
        words = set(column.codes[column.stray_rows].tolist()) if column.kind == "date" else None
        self._labels = texts_of(
            [escape(x) if words is None or at in words else x for at, x in enumerate(labels)]
        )

    def texts(self, rows: slice) -> Texts:
        column, codes = self._column, self._column.codes[rows]
        if not column.holds_numbers:
            return self._quoted(self._labels.take(codes))
        texts = spelled(column.numbers[rows], self._notation)
        if column.kind == "date":
            return self._quoted(pc.binary_join_element_wise(texts, self._labels.take(codes), ""))
        if codes.any():
            return self._quoted(pc.if_else(codes > 0, self._labels.take(codes), texts))
        return texts

    def _quoted(self, texts: Texts) -> Texts:
        needs_quotes = pc.match_substring_regex(texts, f'["\r\n{self._separator}]')
        if not pc.any(needs_quotes).as_py():
            return texts
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
        return pc.if_else(needs_quotes, quoted, texts)


def spelled(numbers: Floats, notation: Notation) -> Texts:
    """What `notation.spell` gives for each."""
    if notation.dates or notation.shows_percent:
        return _spelled_one_by_one(numbers, notation)
    sizes = np.abs(numbers)
    is_rare = (sizes >= _MOST_PLAIN) | ((sizes > 0) & (sizes < _LEAST_PLAIN))
    texts = pa.array(numbers + 0.0, mask=np.isnan(numbers)).cast(pa.string()).fill_null("")
    if notation.decimal == ",":
        texts = with_decimal_commas(texts)
    if is_rare.any():
        return pc.replace_with_mask(texts, is_rare, _spelled_one_by_one(numbers[is_rare], notation))
    return texts


def _spelled_one_by_one(numbers: Floats, notation: Notation) -> Texts:
    values, places = np.unique(numbers, return_inverse=True)
    return texts_of(list(map(notation.spell, values.tolist()))).take(places)
