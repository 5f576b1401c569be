"""Filling a sheet's last row down, in the finished file.

XlsxWriter parses every formula that it is given, which takes ten times as long as all the rest.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import NamedTuple

ROW = "§"  # In a formula of the row, or as its result, it stands for each copy's own number.

_MOST_PLAIN_BYTES = 2**30  # A larger part needs the zip format's extension.


class Repeat(NamedTuple):
    rows: int  # In all. The row must hold no text of the user's.
    on_row: Callable[[], object] = lambda: None


def with_repeats(packed: io.BytesIO, repeats: dict[str, Repeat]) -> io.BytesIO:
    """`repeats` are by the name of the sheet's part in the archive."""
    filled = io.BytesIO()
    with zipfile.ZipFile(packed) as old, zipfile.ZipFile(filled, "w") as new:
        for part in old.infolist():
            content = old.read(part)
            if not (repeat := repeats.get(part.filename)):
                new.writestr(part, content)
                continue
            is_large = (len(content) - content.rindex(b"<row ")) * repeat.rows > _MOST_PLAIN_BYTES
            with new.open(part, "w", force_zip64=is_large) as stream:
                for text in _filled_down(content.decode(), repeat):
                    stream.write(text.encode())
    return filled


def _filled_down(sheet: str, repeat: Repeat) -> Iterator[str]:
    start, end = sheet.rindex("<row "), sheet.rindex("</sheetData>")
    row, first = sheet[start:end], int(sheet[start:].split('"', 2)[1])
    last = first + repeat.rows - 1
    yield re.sub(r'(<dimension ref="\w+:[A-Z]+)\d+', rf"\g<1>{last}", sheet[:start], count=1)
    row = re.sub(r"<(row|c|f) [^>]*>", lambda tag: _with_open_row(tag[0]), row)
    row = re.sub(f' t="str"(><f>[^<]*</f><v>{ROW}</v>)', r"\1", row)  # It will be a number.
    pieces = row.split(ROW)
    for number in range(first, last + 1):
        repeat.on_row()
        yield str(number).join(pieces)
    yield sheet[end:]


def _with_open_row(tag: str) -> str:
    return re.sub(r' r(ef)?="[^"]*"', lambda place: re.sub(r"\d+", ROW, place[0]), tag)
