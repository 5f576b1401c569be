"""Writing CSV, xlsx and copied cells, so that spreadsheets and our readers get the same cells."""

import csv
import itertools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TextIO

from ..atomic import write_atomically, write_csv_text
from ..errors import InputError
from ..language import tr, tr_as
from ..limits import check_limit
from ..messages import quoted
from ..progress import Progress, unwatched
from .column import Column
from .date_spelling import DAY, SHEET_EPOCH, fields_of, is_clock
from .escaping import escape_formula
from .notation import Notation
from .table import Table

if TYPE_CHECKING:
    from ..sheet_writer import Cell

_CELLS_AT_A_TIME = 20_000
# A sign before one word, such as "-ve" or "+1", can neither call a function nor reach outside.
_SIGNED_WORD = re.compile(r"[+-]+[\w. -]*")
# What a spreadsheet would show just as it is written, unlike 007, 1.50 or a 19-digit key.
_SAME_AS_A_NUMBER = re.compile(r"(?!-0$)-?(?=.{1,15}$)(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")


def write_table(
    table: Table,
    path: str | PathLike[str],
    progress: Progress | None = None,
    *,
    decimal: str | None = None,
) -> None:
    """Write a .csv or .xlsx file. `progress` is told the fraction done, and may raise to cancel.

    `decimal` is the mark of the spreadsheet that a CSV file is for.
    """
    path = Path(path)
    if path.suffix.lower() == ".csv":
        with write_csv_text(path) as text:
            _write_rows(table, text, escape_formula, decimal, progress or unwatched)
    elif path.suffix.lower() == ".xlsx":
        with write_atomically(path) as stream:
            _write_workbook(table, stream, progress)
    else:
        raise InputError(
            tr("Cannot write {path}: a table's file name ends in .csv or .xlsx.", path=path)
        )


def write_csv(table: Table, stream: TextIO) -> None:
    """Write CSV for another program, which must get class names such as "-ve" unchanged."""

    def escape(text: str) -> str:
        return text if _SIGNED_WORD.fullmatch(text) else escape_formula(text)

    _write_rows(table, stream, escape, None, unwatched)


def clipboard_lines(
    columns: Sequence[Column], decimal: str, progress: Progress = unwatched
) -> Iterator[bytes]:
    """The cells as their columns show them, but with this mark: parted by tabs, in UTF-8."""
    from .delimited_lines import delimited_lines

    notations = [column.notation.but(decimal) for column in columns]
    return delimited_lines(columns, notations, "\t", escape_formula, progress)


def copied_table(table: Table, decimal: str, progress: Progress = unwatched) -> bytes:
    """Every cell, under its column's name."""
    names = [Column.of_words(column.name, [column.name], kind="text") for column in table.columns]
    lines = clipboard_lines(names, decimal), clipboard_lines(table.columns, decimal, progress)
    return b"".join(itertools.chain(*lines))


def csv_separator(decimal: str | None) -> str:
    """Spreadsheets part cells by semicolons where the comma is the decimal mark."""
    if decimal not in (None, ".", ","):
        raise InputError(
            tr("The decimal mark is '.' or ',', not {mark}.", mark=quoted(str(decimal)))
        )
    return ";" if decimal == "," else ","


def _write_rows(
    table: Table,
    stream: TextIO,
    escape: Callable[[str], str],
    decimal: str | None,
    progress: Progress,
) -> None:
    from .delimited_lines import delimited_lines

    columns, separator = table.columns, csv_separator(decimal)
    header = (escape(column.name) for column in columns)
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerow(header)
    notations = [Notation(decimal, dates=column.notation.dates) for column in columns]
    for lines in delimited_lines(columns, notations, separator, escape, progress):
        stream.write(lines.decode())


def _write_workbook(table: Table, stream: BinaryIO, progress: Progress | None) -> None:
    from ..sheet_writer import MOST_ROWS, Styled, new_book

    check_limit(
        len(table) + 1, MOST_ROWS, tr_as("what is too large", "The sheet"), tr_as("limited", "rows")
    )
    header = [Styled(column.name, "heading") for column in table.columns]
    blocks = (
        zip(*(_cells(column, rows) for column in table.columns), strict=True)
        for rows in _blocks(table, progress)
    )
    # A date that does not fit is shown as ###.
    widths = [20 if column.kind == "date" else 8.43 for column in table.columns]
    with new_book(stream) as book:
        book.add_sheet(
            "Samples", widths, itertools.chain([header], itertools.chain.from_iterable(blocks))
        ).freeze_panes(1, 0)


def _cells(column: Column, rows: slice) -> Sequence["Cell"]:
    """Numbers, and words that are plain ones, as numbers; "" for a missing cell."""
    if column.kind == "date":
        return _dates(column, rows)
    if column.kind != "number":
        return [float(t) if _SAME_AS_A_NUMBER.fullmatch(t) else t for t in column.texts(rows)]
    pairs = zip(column.codes[rows].tolist(), column.numbers[rows].tolist(), strict=True)
    return [column.labels[code] if math.isnan(number) else number for code, number in pairs]


def _dates(column: Column, rows: slice) -> list["Cell"]:
    """As a spreadsheet's own, which know no zone, no fraction of a second and no old year."""
    from ..sheet_writer import Styled

    pattern, seconds = column.notation.dates, column.numbers[rows]
    days = seconds / DAY + (0 if is_clock(pattern) else SHEET_EPOCH)
    fit = (column.codes[rows] == 0) & (seconds % 1 == 0) & (is_clock(pattern) | (days > 60))
    has_clock = "H" in fields_of(pattern) or (seconds % DAY > 0).any()
    style = "clock" if is_clock(pattern) else "date and clock" if has_clock else "date"
    cells = zip(days.tolist(), fit.tolist(), column.texts(rows), strict=True)
    return [Styled(day, style) if fits else text for day, fits, text in cells]


def _blocks(table: Table, progress: Progress | None) -> Iterator[slice]:
    step = max(1, _CELLS_AT_A_TIME // max(1, len(table.columns)))
    for start in range(0, len(table), step):
        if progress:
            progress(start / len(table))
        yield slice(start, start + step)
