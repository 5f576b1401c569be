"""A sheet of an xlsx, xls or ods workbook."""

import functools
import io
import itertools
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..errors import InputError
from ..language import tr, tr_as
from ..limits import MAX_CELLS, check_cell_count, check_limit
from ..messages import listed, quoted
from .grid import Grid
from .options import ReadOptions, Request
from .percent_cells import with_percent_signs
from .records import HEAD_ROWS
from .rows import Merge, Rows, grid_of_rows
from .sheets import GLANCE_ROWS, Glance, choose_sheet
from .transposing import check_width, is_transposed, transposed
from .value_cells import decimal_of_text_cells, spell_row

# A cell takes some 40 bytes of XML, so no table within the limits unpacks to more.
_MAX_UNPACKED_BYTES = 60 * MAX_CELLS
_ODS_ROW_SPAN = re.compile(rb'number-rows-spanned="(?!1")')


def read_workbook(data: bytes, request: Request) -> Grid:
    options, notes = request.options, []
    name, sheet, sheets = _open_sheet(data, options.sheet)
    if not sheet.end:
        raise InputError(tr("Sheet {name} is empty.", name=quoted(name)))
    check_cell_count(sheet.height * sheet.width)
    if options.sheet is None and len(sheets) > 1:
        notes.append(
            tr("Read sheet {name}, one of {count:,} sheets.", name=quoted(name), count=len(sheets))
        )
    last_line = sheet.end[0] + 1

    def filled_rows() -> Iterator[tuple[int, list]]:
        for line, row in _filled_rows(sheet):
            if line % 500 == 0:
                request.progress(min(1, line / last_line))
            if line > (options.skip_rows or 0):
                yield line, row

    found = filled_rows()
    head = list(itertools.islice(found, HEAD_ROWS))
    if not head:
        raise InputError(tr("Sheet {name} has no rows to read.", name=quoted(name)))
    decimal = options.decimal or decimal_of_text_cells(
        (row for _, row in head), notes, request.expected
    )
    found = itertools.chain(head, found)
    if in_percent := [column.name for column in request.expected if column.notation.in_percent]:
        if (
            data.startswith(b"PK")
            and "mimetype" not in zipfile.ZipFile(io.BytesIO(data)).namelist()
        ):
            margin = sheet.start[1] if sheet.start else 0
            rows_read = list(found)  # So that a cancelled read is not taken for damage.
            with _faults_explained():
                found = list(with_percent_signs(rows_read, data, name, margin, decimal))
        else:
            notes.append(
                tr(
                    "{names} counts 50% as 50, but here a cell formatted as 50% is read as 0.5. "
                    "If there are such cells, save the file as xlsx or CSV.",
                    names=listed(in_percent, 3),
                )
            )
    lines = ((line, spell_row(row, decimal)) for line, row in found)
    merges = _merges(sheet, data, notes)
    if is_transposed([spell_row(row[:HEAD_ROWS], decimal) for _, row in head], request):
        rows = transposed(lines, request, merges)
    else:
        check_width(sheet.width)
        rows = Rows(lines, sheet.width, merges)
    grid = grid_of_rows(rows, ReadOptions("workbook", decimal=decimal, sheet=name), request)
    grid.notes, grid.sheets = notes + grid.notes, sheets
    return grid


def _filled_rows(sheet: CalamineSheet) -> Iterator[tuple[int, list]]:
    """Each with its line from 1. A row begins at the sheet's first column in use."""
    for line, row in enumerate(sheet.iter_rows(preserve_errors=True) if sheet.end else (), 1):
        if any(cell != "" and str(cell).strip() for cell in row):
            yield line, row


def _merges(sheet: CalamineSheet, data: bytes, notes: list[str]) -> list[Merge]:
    try:
        ranges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        with _faults_explained():
            content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
        if _ODS_ROW_SPAN.search(content):
            notes.append(
                tr(
                    "The file has merged cells, and in ods each counts for its first row only. "
                    "Save it as xlsx to have them count for all their rows."
                )
            )
        return []
    margin = sheet.start[1] if sheet.start else 0
    return [
        Merge(top + 1, bottom + 1, left - margin, right - margin)
        for (top, left), (bottom, right) in ranges
        if 0 <= left - margin < sheet.width
    ]


def _open_sheet(data: bytes, wanted: str | None) -> tuple[str, CalamineSheet, tuple[str, ...]]:
    with _faults_explained():
        if data.startswith(b"PK"):
            size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            check_limit(
                size, _MAX_UNPACKED_BYTES, tr("Unpacked, the workbook"), tr_as("limited", "bytes")
            )
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))

        # The sheet that is chosen is mostly one of the last two that were looked at.
        @functools.lru_cache(maxsize=2)
        def load(name: str) -> CalamineSheet:
            try:
                return book.get_sheet_by_name(name, load_merged_cells=True)
            except MergedCellsNotSupported:
                return book.get_sheet_by_name(name, load_merged_cells=False)

        def glance(name: str) -> Glance:
            sheet = load(name)
            rows = itertools.islice(_filled_rows(sheet), GLANCE_ROWS)
            return Glance(sheet.height, sheet.width, [row for _, row in rows], name in hidden)

        sheets = [s for s in book.sheets_metadata if s.typ != SheetTypeEnum.ChartSheet]
        hidden = {sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible}
        names = tuple(sorted((sheet.name for sheet in sheets), key=hidden.__contains__))
        name = choose_sheet(names, wanted, glance)
        return name, load(name), names


@contextmanager
def _faults_explained() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError:
        raise InputError(tr("The workbook has a password. Save a copy without one.")) from None
    # A panic of the library's Rust code is not an Exception, and has no class to import.
    except BaseException as error:
        if claim := re.search(r"Cell limit exceeded \((\d+)", str(error)):
            check_limit(
                int(claim[1]),
                MAX_CELLS,
                tr("From corner to corner, the sheet"),
                tr_as("limited", "cells"),
            )
        raise InputError(
            tr("This is not a workbook, or it is damaged: {cause}.", cause=quoted(str(error)))
        ) from error
