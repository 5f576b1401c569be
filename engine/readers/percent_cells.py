"""Cells that a workbook shows as 50% and holds as 0.5, for a column that counts in percent."""

import io
import re
from collections.abc import Iterable, Iterator

from ..table import Notation

_LITERAL = re.compile(r'"[^"]*"|\\.')  # A sign in quotes is only decoration.
_AS_SHOWN = Notation(unit="%")


def with_percent_signs(
    rows: Iterable[tuple[int, list]], data: bytes, sheet: str, margin: int, decimal: str
) -> Iterator[tuple[int, list]]:
    """`rows` are an xlsx sheet's, with their lines, less `margin` columns at the left."""
    import openpyxl  # Far slower than calamine, which reads no formats.

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    book[sheet].reset_dimensions()  # pyright: ignore[reportAttributeAccessIssue]
    styled, notation = enumerate(book[sheet].iter_rows(), 1), _AS_SHOWN.but(decimal)
    for line, row in rows:
        cells = next(cells for at, cells in styled if at == line)[margin:]
        for at, (value, cell) in enumerate(zip(row, cells, strict=False)):
            if type(value) in (int, float) and "%" in _LITERAL.sub("", cell.number_format or ""):
                row[at] = notation.spell(value)
        yield line, row
