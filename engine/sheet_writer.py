"""Writing worksheets row by row, with exact numbers and with text that stays text."""

import io
import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError, FileSizeError
from xlsxwriter.worksheet import Worksheet

from .limits import check_limit
from .messages import quoted

MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384
_LONGEST_TEXT = 32_767
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # In points.

_HEADING = {"bold": True, "bg_color": "#E8ECF2", "bottom": 1, "bottom_color": "#9AA5B5"}
_BOX = {"border": 1, "border_color": "#C9CFD9", "align": "right", "text_wrap": True}
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16},
    "note": {"font_color": "#667085"},
    "remark": {"font_color": "#667085", "indent": 1},
    "warning": {"font_color": "#B54708", "indent": 1},
    "heading": _HEADING,
    "indented heading": _HEADING | {"indent": 1},
    "number heading": _HEADING | {"align": "right"},
    "typed number": _BOX | {"bg_color": "#FFF8DB"},
    "typed percent": _BOX | {"bg_color": "#FFF8DB", "num_format": "0.0##%"},
    # Typing 50% gives 0.5, and this shows what that then counts as.
    "typed in percent": _BOX | {"bg_color": "#FFF8DB", "num_format": '0.0##"%"'},
    # As text, "007", "1-2" and "=A" stay what was typed.
    "typed class": _BOX | {"bg_color": "#FFF8DB", "num_format": "@"},
    "prediction": _BOX | {"bg_color": "#DDEBFF", "bold": True},
    "date": {"num_format": "yyyy-mm-dd"},
    "clock": {"num_format": "hh:mm:ss"},
    "date and clock": {"num_format": "yyyy-mm-dd hh:mm:ss"},
    "lines": {"text_wrap": True},
    "output": {"num_format": "0.0000"},
}


class Formula(NamedTuple):
    text: str
    result: float | str  # Stored with it, for viewers that do not calculate.


class Styled(NamedTuple):
    content: float | str | Formula | None
    style: str


Cell = float | str | Formula | Styled | None
Row = list[Cell]


class _ExactNumber(float):
    """XlsxWriter formats numbers to 16 digits, and some need 17."""

    def __format__(self, _spec: str) -> str:
        return float.__repr__(self)


class _PlainText(str):
    """XlsxWriter stores a result that equals "#REF!", or the like, as that error."""

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


class Book:
    def __init__(self, workbook: Workbook) -> None:
        self._workbook = workbook
        self._formats = {name: workbook.add_format(style) for name, style in _STYLES.items()}

    def add_sheet(
        self, name: str, widths: Sequence[float], rows: Iterable[Sequence[Cell]]
    ) -> Worksheet:
        sheet = self._workbook.add_worksheet(name)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        for row, cells in enumerate(rows):
            texts = [cell for cell in cells if isinstance(cell, str)]
            if breaks := max((text.count("\n") for text in texts), default=0):
                # LibreOffice would let the lines overlap the row above.
                sheet.set_row(row, min(_LINE_HEIGHT * (breaks + 1), _TALLEST_ROW))
            for column, cell in enumerate(cells):
                self._write(sheet, row, column, cell)
        return sheet

    def _write(self, sheet: Worksheet, row: int, column: int, cell: Cell) -> None:
        style = None
        if isinstance(cell, Styled):
            cell, style = cell.content, self._formats[cell.style]
        elif isinstance(cell, str) and "\n" in cell:
            style = self._formats["lines"]
        if isinstance(cell, float | int):
            sheet.write_number(row, column, _ExactNumber(cell), style)
        elif isinstance(cell, Formula):
            sheet.write_formula(row, column, cell.text, style, _stored(cell.result))
        elif cell:
            sheet.write_string(row, column, _fitting(cell), style)
        else:
            sheet.write_blank(row, column, None, style)


@contextmanager
def new_book(stream: BinaryIO) -> Iterator[Book]:
    # The archive is made apart from the stream: one that fails there writes again when freed.
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        workbook = Workbook(packed, {"constant_memory": True, "tmpdir": scratch})
        try:
            yield Book(workbook)
            workbook.close()
        except (FileCreateError, FileSizeError) as error:
            raise OSError(str(error)) from error
        finally:
            for sheet in workbook.worksheets():
                if sheet.row_data_fh:
                    sheet.row_data_fh.close()
    stream.write(packed.getbuffer())


def _stored(result: float | str) -> Any:
    if isinstance(result, str):
        return _PlainText(_fitting(result))
    return result if math.isfinite(result) else "#NUM!"


def _fitting(text: str) -> str:
    length = len(text.encode("utf-16-le", "replace")) // 2  # Excel counts an emoji as two.
    if length > _LONGEST_TEXT:
        check_limit(length, _LONGEST_TEXT, f"The cell for {quoted(text)}", "characters")
    return text.encode(errors="replace").decode()


def headings(first: str, *others: str) -> Row:
    return [Styled(first, "heading"), *(Styled(text, "number heading") for text in others)]
