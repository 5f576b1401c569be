"""Cutting delimited text into rows of cells, and guessing where to cut."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import InputError
from ..language import tr
from ..progress import Progress
from .options import SPACES
from .single_cells import is_numeral, is_value

HEAD_ROWS = 200

# Text that was twice given Windows line ends has two returns in each.
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n?|\n)|[^\r\n]+")
_SPACED_CELL = re.compile(r""""((?:[^"]|"")*)"(?!\S)|'([^']*)'(?!\S)|([^ \t\r\n]+)""")
_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[\r\n]', re.IGNORECASE)
# In order of preference: spaces come last, since they also occur within cells.
_CANDIDATES = ("\t", ";", ",", "|", SPACES)
_HEAD_CHARACTERS = 50_000


class Record(NamedTuple):
    cells: list[str]
    # Where it begins: the line, from 1, and the place in the text.
    line: int
    start: int
    last_line: int


def numbered_lines(text: str, progress: Progress | None = None) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, trimmed, each with its number from 1."""
    for number, line in enumerate(_LINE.finditer(text), 1):
        if progress and number % 500 == 0:
            progress(line.start() / len(text))
        if content := line[0].strip():
            yield number, content


def read_records(text: str, separator: str, skip_lines: int = 0) -> Iterator[Record]:
    """Every row, blank ones included. A quoted cell may hold line breaks."""
    lines = itertools.islice(_LINE.finditer(text), min(skip_lines, len(text)), None)
    if separator == SPACES:
        for number, line in enumerate(lines, skip_lines + 1):
            yield Record(_split_at_spaces(line[0]), number, line.start(), number)
        return
    starts: list[int] = []

    def feed() -> Iterator[str]:
        for line in lines:
            starts.append(line.start())
            yield line[0]
        starts.append(-1)

    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True)
    number = skip_lines + 1
    try:
        for cells in reader:
            # The reader asks for a line past the end only while it is inside quotes.
            if starts[-1] < 0:
                raise InputError(
                    tr("Line {line:,}: a quotation mark is never closed.", line=number)
                )
            yield Record(cells, number, starts[0], number + len(starts) - 1)
            number += len(starts)
            starts.clear()
    except csv.Error:
        raise InputError(
            tr(
                "Line {line:,}: a cell is too long, or a quotation mark is never closed.",
                line=number,
            )
        ) from None


def read_head(text: str, separator: str, skip_lines: int = 0) -> list[Record]:
    """Enough of the first rows, trimmed, to guess from. A fault in them is left for later."""
    head: list[Record] = []
    try:
        for cells, *place in read_records(text, separator, skip_lines):
            if any(cells := [cell.strip() for cell in cells]):
                head.append(Record(cells, *place))
                enough = head[-1].start - head[0].start > _HEAD_CHARACTERS and len(head) > 10
                if enough or len(head) == HEAD_ROWS:
                    break
    except InputError:
        pass
    return head


def usual_width(rows: Sequence[Sequence[str]]) -> int:
    """The row length that accounts for most cells, so that many title lines do not outvote it."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width] - 0.5) * width, default=0)


def fitted(cells: list[str], width: int, separator: str) -> list[str]:
    """A row without the surplus empty cells of a trailing separator or of tabs used to align."""
    if len(cells) <= width:
        return cells
    if separator == "\t" and len(filled := [cell for cell in cells if cell.strip()]) == width:
        return filled
    return cells if "".join(cells[width:]).strip() else cells[:width]


def guess_separator(text: str, skip_lines: int = 0) -> str:
    """The separator that gives rows of one length and cells that need no more cutting."""
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    lines = [row.cells for row in read_head(text, "\t", skip_lines)]
    if _is_column_of_comma_numbers(lines):
        return ";"
    scores = {mark: _score(text, mark, skip_lines) for mark in _CANDIDATES}
    best = max(scores, key=lambda mark: scores[mark])
    if scores[best] > 0:
        return best
    # A single column, which any separator that it lacks will leave whole.
    return next((mark for mark in ",;\t|" if mark not in text), "\t")


def _split_at_spaces(line: str) -> list[str]:
    if line.isascii() and '"' not in line and "'" not in line:
        return line.split()
    cells = _SPACED_CELL.findall(line)
    return [double.replace('""', '"') or single or bare for double, single, bare in cells]


def _is_column_of_comma_numbers(lines: list[list[str]]) -> bool:
    """Lines such as "1,5" are one column if a header or whole numbers have no comma."""
    if any(len(line) > 1 for line in lines) or not all(is_numeral(line[0]) for line in lines[1:]):
        return False
    plain = ["," not in line[0] for line in lines]
    if all(plain) or not (plain[0] or is_numeral(lines[0][0])):
        return False
    return any(plain) and not any("." in line[0].partition(",")[2] for line in lines[1:])


def _score(text: str, separator: str, skip_lines: int) -> float:
    rows = [record.cells for record in read_head(text, separator, skip_lines)]
    rows = [row for row in rows if not row[0].startswith("#")] or rows
    width = usual_width(rows)
    if width < 2:
        return 0
    rows = [fitted(row, width, separator) for row in rows]
    regular = [row for row in rows if len(row) == width]
    cells = [cell for row in regular[-20:] for cell in row[:30]]
    # Spaces split a column of names or dates too, and any mark a few cells of prose.
    if separator == SPACES and not all(any(map(is_numeral, row)) for row in regular[1:][-5:]):
        if width < 3 or len(regular) < len(rows):
            return 0
    elif len(regular) < len(rows) / 4:
        return 0
    uncut = sum(_needs_cutting(cell, separator) for cell in cells) / len(cells)
    return len(regular) / len(rows) * (1 - 0.9 * uncut) * (0.9 if separator == SPACES else 1)


def _needs_cutting(cell: str, separator: str) -> bool:
    if is_value(cell):
        return False
    if "\t" in cell or ";" in cell or (separator == SPACES and "," in cell):
        return True
    pieces = cell.replace(",", " ").split()[:10]
    return sum(map(is_numeral, pieces)) > max(1, len(pieces) / 2)
