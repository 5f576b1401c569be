"""A block of cells that is pasted over others."""

import itertools
import re
from collections.abc import Iterator, Sequence

from ..errors import InputError
from ..limits import check_table_size
from ..progress import Progress
from ..table.arrow import Texts, as_list, holds, texts_of
from ..table.escaping import unescape_formula
from ..table.text_cells import TextCells
from .grid import gather_columns
from .options import SPACES
from .records import HEAD_ROWS, guess_separator, numbered_lines, read_head, read_records
from .regular_rows import read_regular_rows
from .single_cells import is_numeral, is_value


def columns_of_block(text: str, is_from_sheet: bool, progress: Progress) -> list[Sequence[str]]:
    """Columns of equal length. An empty line is a row of empty cells, as in a spreadsheet."""
    separator = "\t" if is_from_sheet or "\t" in text else _separator_without_tabs(text)
    width = text.count(separator, 0, text.find("\n") + 1 or None) + 1
    # Before it is cut, so that a huge block is refused at once.
    check_table_size(text.count("\n"), width)
    columns = None
    # Arrow would take a doubled return for an empty line. The search for one alone is far faster.
    if separator != SPACES and not ("\r" in text and "\r\r" in text):
        columns = read_regular_rows(text, 0, separator, width, progress, keeps_empty_lines=True)
    return [TextCells(_unescaped(each)) for each in columns or _padded(text, separator, progress)]


def _padded(text: str, separator: str, progress: Progress) -> list[Texts]:
    def records() -> Iterator[list[str]]:
        for record in read_records(text, separator):
            if record.line % 500 == 0:
                progress(record.start / len(text))
            yield record.cells

    def lines() -> Iterator[list[str]]:
        return (line.split(separator) for line in text.splitlines())

    try:
        rows, width = records, max(1, *map(len, records()))
    except InputError:  # Spreadsheets leave a lone quotation mark unescaped.
        rows, width = lines, max(1, *map(len, lines()))
    return gather_columns((row + [""] * (width - len(row)) for row in rows()), width)


def _unescaped(texts: Texts) -> Texts:
    if not holds(texts, "'"):
        return texts
    encoded = texts.dictionary_encode()
    return texts_of(list(map(unescape_formula, as_list(encoded.dictionary)))).take(encoded.indices)


def _separator_without_tabs(text: str) -> str:
    """A tab, which leaves each line whole, unless the text is plainly a table of its own."""
    lines = [line for _, line in itertools.islice(numbered_lines(text), HEAD_ROWS)]
    if all(map(is_value, lines)):
        return "," if _are_pairs(lines) else "\t"
    separator = guess_separator(text)
    rows = [record.cells for record in read_head(text, separator)]
    if len({len(row) for row in rows}) != 1:
        return "\t"
    # "Smith, John" and "Flat 3" are one cell each.
    if separator == SPACES:
        return SPACES if all(map(is_numeral, rows[-1])) else "\t"
    is_prose = all(f"{separator} " in line for line in lines) and not any(map(is_numeral, rows[-1]))
    return "\t" if is_prose else separator


def _are_pairs(lines: list[str]) -> bool:
    """Whether lines such as "1,0" are the two cells of a truth table, not decimals."""
    if not all(line.count(",") == 1 for line in lines):
        return False
    bits = len(lines) > 1 and all(re.fullmatch("[01],[01]", line) for line in lines)
    return bits and any(line.endswith("0") for line in lines)
