"""Telling a header from a sample, and reading one that takes several rows."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..language import tr
from ..messages import quoted
from ..table import Kind, Role
from ..table.cells import is_missing
from ..table.date_forms import is_date
from .single_cells import is_numeral, is_value

Row = list[str]

# How much of the table a guess looks at.
ROWS, _COLUMNS = 60, 40
_MOST_FURTHER_ROWS = 4
_LEADING_NUMBER = re.compile(r"-?\d+([.,]\d+)?([eE][+-]?\d+)?")


@dataclass(frozen=True)
class Header:
    names: Row
    # How many non-blank rows it takes, and the line on which it ends.
    height: int
    last_line: int
    notes: list[str] = field(default_factory=list)
    # What it declares, by position.
    kinds: dict[int, Kind] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)


def is_header(row: Row, body: Sequence[Row]) -> bool:
    """Each column votes: is its first cell unlike the cells below it?"""
    if not body:
        return not any(map(is_value, row))
    values = [cell for cell in row if is_value(cell)]
    numbered = _are_numbered_names(values, body) or _is_scale(row, body)
    votes = 0.0
    for first, cells in _columns(row, body):
        if is_missing(first) or not cells:
            continue
        if is_value(first):
            votes += 0.5 if numbered else -1
        elif are_values(cells):
            votes += 1
        elif first in cells:
            votes -= 1
        else:
            votes += 0.5 if len(set(cells)) < len(cells) else 0.1
    return votes > 0


def read_header(rows: Sequence[Row], lines: Sequence[int]) -> Header:
    """The header that begins with the first of these rows, with any rows of units or the like."""
    below = rows[1 : 1 + _MOST_FURTHER_ROWS]
    wordy = list(itertools.takewhile(lambda row: not any(map(is_value, row)), below))
    body = rows[1 + len(wordy) :]
    has_index = bool(wordy and body) and _names_an_index(wordy, body)
    if has_index:
        further = wordy[:-1]
    else:
        further = list(itertools.takewhile(lambda row: _describes(row, body), wordy))
    names = _joined([rows[0], *further])
    if has_index:
        names = [wordy[-1][0], *names[1:]]
    height = 1 + len(further) + has_index
    notes = [
        tr(
            "Skipped line {line:,}, a further row of the header: {text}.",
            line=lines[at],
            text=quoted(" ".join(rows[at])),
        )
        for at in range(1, height)
    ]
    return Header(names, height, lines[height - 1], notes)


def are_values(cells: Row) -> bool:
    return 2 * sum(map(is_value, cells[:12])) >= len(cells[:12])


def _describes(row: Row, body: Sequence[Row]) -> bool:
    """Whether a row has words, such as units or types, over several columns of numbers or dates."""
    columns = _columns(row, body)
    over_numbers = [
        first
        for first, cells in columns
        if first and cells and all(is_numeral(cell) or is_date(cell) for cell in cells)
    ]
    is_sample = any(first in cells for first, cells in columns)
    # A lone word may be a slip in a sample, unless brackets show it to be a unit.
    enough = len(over_numbers) > 1 or any(word[0] + word[-1] in "()[]" for word in over_numbers)
    return len(body) > 1 and enough and not is_sample and not any(map(is_missing, over_numbers))


def _names_an_index(wordy: Sequence[Row], body: Sequence[Row]) -> bool:
    """pandas ends a header of several rows with one that names the first column alone."""
    *levels, (name, *rest) = wordy
    firsts = [row[0] for row in body[:ROWS]]
    if any(rest) or not rest or is_missing(name) or name in firsts:
        return False
    if not levels:
        return all(map(is_date, firsts))
    return all(
        any(not is_missing(word) and cells and are_values(cells) for word, cells in columns[1:])
        for columns in (_columns(level, body) for level in levels)
    )


def _joined(levels: Sequence[Row]) -> Row:
    """The top row, or where its names recur, each with the words below that tell them apart."""
    top, *lower = levels
    named = [name for name in top if name]
    telling = [level for level in lower if len(level) == len(top) and len(set(level[1:])) > 1]
    if len(set(named)) == len(named) or not telling:
        return top
    # Such as one ticker above all its prices.
    is_caption = len(top) > 2 and bool(top[0]) and len(set(top[1:])) == 1
    joined = zip(*([] if is_caption else [top]), *telling, strict=True)
    return [" ".join(filter(None, words)) for words in joined]


def _are_numbered_names(cells: Row, body: Sequence[Row]) -> bool:
    """Whether these are years in a row, or the 0, 1, 2… that pandas gives unnamed columns."""
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
        return False
    first = int(cells[0])
    if cells != [str(first + step) for step in range(len(cells))]:
        return False
    below = [cell for row in body[:ROWS] for cell in row[:_COLUMNS] if is_numeral(cell)]
    if first == 0:
        return len(cells) > 2 and bool(below) and not any(cell.isdecimal() for cell in below)
    return 1900 <= first <= 2100 and not any(len(c) == 4 and c.isdecimal() for c in below)


def _is_scale(row: Row, body: Sequence[Row]) -> bool:
    """Whether a row's numbers run one way, as wavelengths do, and are unlike those below."""
    marks = _numbers(row[:_COLUMNS])
    steps = [after - before for before, after in itertools.pairwise(marks)]
    if len(body) < 3 or not steps or not (min(steps) > 0 or max(steps) < 0):
        return False
    columns = _columns(row, body)
    # A word that is no class of its column, and no name in a column of names.
    has_name = any(
        not (is_missing(first) or is_value(first) or first in cells)
        and (are_values(cells) or 2 * len(set(cells)) <= len(cells))
        for first, cells in columns
        if cells
    )
    is_even = _is_even(marks)
    if all(_lies_apart(first, cells) for first, cells in columns if _numbers([first])):
        return has_name or is_even or len(marks) > 4
    is_alone = not any(_is_even(_numbers(other[:_COLUMNS])) for other in body[:ROWS])
    return is_even and is_alone and min(marks) >= 100 and (has_name or len(marks) > 4)


def _is_even(marks: Sequence[float]) -> bool:
    steps = [after - before for before, after in itertools.pairwise(marks)]
    return len(steps) > 1 and max(steps) - min(steps) < 0.1 * abs(steps[0])


def _lies_apart(first: str, cells: Row) -> bool:
    """Whether a number is further from those below it than they are from each other."""
    (mark,), numbers = _numbers([first]), _numbers(cells)
    if not numbers:
        return False
    spread = max(numbers) - min(numbers)
    return not min(numbers) - 2 * spread <= mark <= max(numbers) + 2 * spread


def _numbers(cells: Row) -> list[float]:
    """Roughly, since the decimal mark is not known yet."""
    found = (_LEADING_NUMBER.match(cell) for cell in cells if is_value(cell) and not is_date(cell))
    return [float(match[0].replace(",", ".")) for match in found if match]


def _columns(row: Row, body: Sequence[Row]) -> list[tuple[str, Row]]:
    """Each cell of a row, with the cells below it that are not missing."""
    return [
        (first, [r[at] for r in body[:ROWS] if at < len(r) and not is_missing(r[at])])
        for at, first in enumerate(row[:_COLUMNS])
    ]
