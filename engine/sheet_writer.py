"""Writing worksheets row by row, with exact numbers and with text that stays text."""

import io
import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError, FileSizeError
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from .language import tr, tr_as
from .limits import check_limit
from .messages import is_wide, quoted
from .sheet_repeats import Repeat, with_repeats

MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384
_LONGEST_TEXT = 32_767
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # In points.

_HEADING = {"bold": True, "bg_color": "#E8ECF2", "bottom": 1, "bottom_color": "#9AA5B5"}
_LINED = {"border": 1, "border_color": "#C9CFD9", "align": "right"}
_BOX = _LINED | {"text_wrap": True}
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16},
    "note": {"font_color": "#667085"},
    "remark": {"font_color": "#667085", "indent": 1},
    "warning": {"font_color": "#B54708", "indent": 1},
    "alert": {"font_color": "#B54708", "bold": True},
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
    "typed heading": _HEADING | {"bg_color": "#FCEBA9", "align": "right", "num_format": "@"},
    "pasted number": _LINED | {"bg_color": "#FFF8DB"},
    "pasted class": _LINED | {"bg_color": "#FFF8DB", "num_format": "@"},
    "answer": _LINED | {"bg_color": "#DDEBFF", "bold": True},
    "aside": _LINED | {"bg_color": "#EEF4FF"},
    "date": {"num_format": "yyyy-mm-dd"},
    "clock": {"num_format": "hh:mm:ss"},
    "date and clock": {"num_format": "yyyy-mm-dd hh:mm:ss"},
    "lines": {"text_wrap": True},
    "output": {"num_format": "0.0000"},
}


class Formula(NamedTuple):
    text: str
    result: float | str  # Stored with it, for viewers that do not calculate.
    width: int = 0  # The cells across that it fills, if it is an array formula.


class Styled(NamedTuple):
    content: float | str | Formula | None
    style: str
    digits: str = ""  # A number format, in place of the style's own.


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
        self._formats: dict[tuple[str, str], Format] = {}
        self.repeats: dict[str, Repeat] = {}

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
                if cell is not None:
                    self._write(sheet, row, column, cell)
        return sheet

    def repeat_last_row(self, sheet: Worksheet, repeat: Repeat) -> None:
        self.repeats[f"xl/worksheets/sheet{self._workbook.worksheets().index(sheet) + 1}.xml"] = (
            repeat
        )

    def _format(self, style: str, digits: str = "") -> Format:
        if (style, digits) not in self._formats:
            own = {"num_format": digits} if digits else {}
            self._formats[style, digits] = self._workbook.add_format(_STYLES[style] | own)
        return self._formats[style, digits]

    def _write(self, sheet: Worksheet, row: int, column: int, cell: Cell) -> None:
        style = None
        if isinstance(cell, Styled):
            cell, style = cell.content, self._format(cell.style, cell.digits)
        elif isinstance(cell, str) and "\n" in cell:
            style = self._format("lines")
        if isinstance(cell, float | int):
            sheet.write_number(row, column, _ExactNumber(cell), style)
        elif isinstance(cell, Formula) and cell.width:
            last, result = column + cell.width - 1, _stored(cell.result)
            sheet.write_array_formula(row, column, row, last, cell.text, style, result)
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
            yield (book := Book(workbook))
            workbook.close()
        except (FileCreateError, FileSizeError) as error:
            raise OSError(str(error)) from error
        finally:
            for sheet in workbook.worksheets():
                if sheet.row_data_fh:
                    sheet.row_data_fh.close()
    if book.repeats:
        packed = with_repeats(packed, book.repeats)
    stream.write(packed.getbuffer())


def _stored(result: float | str) -> Any:
    if isinstance(result, str):
        return _PlainText(_fitting(result))
    return result if math.isfinite(result) else "#NUM!"


def _fitting(text: str) -> str:
    length = len(text.encode("utf-16-le", "replace")) // 2  # Excel counts an emoji as two.
    if length > _LONGEST_TEXT:
        check_limit(
            length,
            _LONGEST_TEXT,
            tr("The cell for {text}", text=quoted(text)),
            tr_as("limited", "characters"),
        )
    return text.encode(errors="replace").decode()


def text_width(texts: Iterable[str], least: int = 14, most: int = 40) -> int:
    """Room for the longest, within reason. A Chinese character takes that of two letters."""
    longest = max((len(text) + sum(map(is_wide, text)) for text in texts), default=0)
    return min(max(longest + 2, least), most)


def headings(first: str, *others: str) -> Row:
    return [Styled(first, "heading"), *(Styled(text, "number heading") for text in others)]
