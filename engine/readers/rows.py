"""From rows of equal length, those of a sheet or of a transposed file, to a grid."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..language import tr
from .grid import Grid, gather_columns
from .headers import Row
from .layout import find_layout, may_be_other_header
from .options import ReadOptions, Request
from .records import HEAD_ROWS

DOUBLE_SPACED = tr("Every other line is empty, so empty lines were not taken as rows.")

Line = tuple[int, Row]  # A row, with its number from 1.


class Merge(NamedTuple):
    """Cells that were merged: lines from 1 and places in a row from 0, both ends included."""

    top: int
    bottom: int
    left: int
    right: int


@dataclass(frozen=True)
class Rows:
    lines: Iterator[Line]  # Without the blank ones.
    width: int
    merges: Sequence[Merge] = ()
    # Of a transposed file: how many of its lines stand above the table. None for any other.
    lines_above: int | None = None
    notes: list[str] = field(default_factory=list)


def grid_of_rows(rows: Rows, guessed: ReadOptions, request: Request) -> Grid:
    is_transposed = rows.lines_above is not None
    if is_transposed:
        request = replace(request, options=replace(request.options, skip_rows=0))
    head = list(itertools.islice(rows.lines, HEAD_ROWS))
    if not head:
        raise InputError(tr("There are no rows to read."))
    cells = [row for _, row in head]
    layout = find_layout(cells, [line for line, _ in head], request)
    top, header, notes = head[layout.top][0], layout.header, rows.notes + layout.notes

    # The last line above the samples. Blank rows below it are owed a prediction too.
    names, above = None, top - 1
    if header:
        names, bottom = _with_merged_names(header.names, top, head, rows.merges)
        above = max(header.last_line, bottom)
    elif request.expected and rows.width == 1 and not (layout.top or may_be_other_header(cells)):
        above = request.options.skip_rows or 0
    numbers = [line for line, _ in head if top <= line <= above]
    samples = itertools.chain((line for line in head if line[0] > above), rows.lines)
    samples = _with_blank_rows(samples, above, rows.width, numbers)
    merges = [merge for merge in rows.merges if above < merge.top < merge.bottom]
    columns = gather_columns(_filled_down(samples, merges, bool(request.expected)), rows.width)

    skip_rows = rows.lines_above if is_transposed else layout.skip_rows
    guessed = replace(guessed, header=bool(header), skip_rows=skip_rows, transpose=is_transposed)
    grid = Grid(columns, names, guessed, notes)
    if header:
        grid.kinds, grid.roles = header.kinds, header.roles
    if request.expected and is_double_spaced(numbers):
        notes.append(DOUBLE_SPACED)
        grid.drop_rows(~np.isin(np.arange(len(grid)) + above + 1, numbers))
    return grid


def is_double_spaced(filled_lines: Iterable[int]) -> bool:
    """Whether every other line is empty. A single empty line is rather a blank row."""
    gaps = 0
    for before, after in itertools.pairwise(filled_lines):
        if after != before + 2:
            return False
        gaps += 1
    return gaps > 1


def _with_merged_names(
    names: Row, top: int, head: Sequence[Line], merges: Sequence[Merge]
) -> tuple[Row, int]:
    """The names and last line of a header that tall cells join to the rows above or below."""
    tall = [merge for merge in merges if merge.top <= top <= merge.bottom]
    rows, names = dict(head), list(names)
    for merge in tall:
        if merge.top in rows:
            names[merge.left] = names[merge.left] or rows[merge.top][merge.left]
    bottom = max((merge.bottom for merge in tall), default=top)
    # The lowest word names a column, and those above it its group.
    for line, row in head:
        if top < line <= bottom:
            names = [cell or name for cell, name in zip(row, names, strict=True)]
    return names, bottom


def _with_blank_rows(
    lines: Iterable[Line], above: int, width: int, numbers: list[int]
) -> Iterator[Line]:
    """Every line below `above`, down to the last given. Those given are added to `numbers`."""
    for line, row in lines:
        yield from ((blank, [""] * width) for blank in range(above + 1, line))
        yield line, row
        numbers.append(above := line)


def _filled_down(lines: Iterable[Line], merges: Sequence[Merge], fills_all: bool) -> Iterator[Row]:
    """A merged cell counts for each of its rows, but makes no sample of one that is blank."""
    starting: dict[int, list[Merge]] = defaultdict(list)
    for merge in merges:
        starting[merge.top].append(merge)
    running: dict[int, tuple[int, str]] = {}
    for line, row in lines:
        if running:
            running = {at: rest for at, rest in running.items() if rest[0] >= line}
            if fills_all or any(row):
                for at, (_, cell) in running.items():
                    row[at] = cell
        for merge in starting.get(line, ()):
            running[merge.left] = merge.bottom, row[merge.left]
        yield row
