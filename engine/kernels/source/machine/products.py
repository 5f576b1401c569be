"""Matrix views and their product: the one place where the method depends on sizes and steps."""

from typing import NamedTuple

from .jit import Record, inlined, routine
from .lanes import at, padded
from .loops import span
from .tiles import Steps, dot_tile, spread_tile, turn_strip
from .variant import BY_NEURON, LANES, SIZE

_PANEL_BYTES = 256 * 1024  # Of the right matrix at a time, so that it stays in the second cache.


class Matrix(NamedTuple):
    """One of its steps is 1. Along that way it has room for whole vectors, padded with zeros."""

    address: int
    rows: int
    columns: int
    row_step: int
    column_step: int


@inlined
def transposed(m: Matrix) -> Matrix:
    return Matrix(m.address, m.columns, m.rows, m.column_step, m.row_step)


@inlined
def product_plus(space: Record, out: Matrix, a: Matrix, b: Matrix, start: Matrix) -> None:
    """out = a·b + start. A step of 0 repeats `start`, and it may be `out` itself."""
    if BY_NEURON and out.column_step != 1:
        out, a, b, start = transposed(out), transposed(b), transposed(a), transposed(start)
    right, right_step, depth, columns = b.address, b.row_step, a.columns, out.columns
    by_dots = b.column_step != 1
    if by_dots:
        right_step = b.column_step
        dots = out.rows * columns * (depth + 4 * LANES)
        turning = padded(columns) * depth * (out.rows + 6)
        if out.rows >= 8 and (turning < dots or not BY_NEURON):
            transpose(space.room, padded(columns), right, right_step, columns, depth, 0)
            right, right_step, by_dots = space.room, padded(columns), False
    sizes = (out.rows, columns, depth, out.row_step, start.row_step, a.row_step, right_step)
    if by_dots:
        _by_dots(out.address, start.address, a.address, right, *sizes, start.column_step)
        return
    alongs = start.column_step, a.column_step
    if out.rows >= 6 and depth >= 6:
        _by_panels(out.address, start.address, a.address, right, *sizes, *alongs)
    else:  # Too small to pay for a call.
        steps = (*sizes[2:], *alongs)
        _by_short_tiles(
            out.address, start.address, a.address, right, steps, 0, out.rows, 0, padded(columns)
        )


@inlined
def product_by_rows(out: Matrix, a: Matrix, b: Matrix, start: Matrix) -> None:
    """The same where `out` and `b` lie row by row. It is one call, and so is quickly compiled."""
    sizes = (out.rows, out.columns, a.columns, out.row_step, start.row_step, a.row_step, b.row_step)
    alongs = start.column_step, a.column_step
    _by_panels(out.address, start.address, a.address, b.address, *sizes, *alongs)


@routine
def transpose(
    target: int, step: int, source: int, source_step: int, rows: int, columns: int, order: int
) -> None:
    """Rows become columns, up to whole vectors both ways. `order` may name the rows to take."""
    for row in span(0, rows, LANES):
        strip, names = (source, order + 8 * row) if order else (at(source, row * source_step), 0)
        turn_strip(at(target, row), step, strip, source_step, columns, rows - row, names)


_8_by_1, _6_by_2 = spread_tile(8, 1), spread_tile(6, 2)
_4_by_3, _4_by_2, _4_by_1 = spread_tile(4, 3), spread_tile(4, 2), spread_tile(4, 1)
_1_by_8, _1_by_4, _1_by_3 = spread_tile(1, 8), spread_tile(1, 4), spread_tile(1, 3)
_1_by_2, _1_by_1 = spread_tile(1, 2), spread_tile(1, 1)


@inlined
def _from_row(out: int, start: int, left: int, steps: Steps, row: int) -> tuple[int, int, int]:
    return at(out, row * steps[1]), at(start, row * steps[2]), at(left, row * steps[3])


@inlined
def _by_short_tiles(
    out: int,
    start: int,
    left: int,
    right: int,
    steps: Steps,
    row: int,
    rows: int,
    first: int,
    end: int,
) -> None:
    while rows - row >= 4:
        (o, s, a), column = _from_row(out, start, left, steps, row), first
        # Four vectors go as two and two: a tile of one waits on its own sums.
        while end - column >= 3 * LANES and end - column != 4 * LANES:
            _4_by_3(o, s, a, right, steps, column)
            column += 3 * LANES
        while end - column >= 2 * LANES:
            _4_by_2(o, s, a, right, steps, column)
            column += 2 * LANES
        if column < end:
            _4_by_1(o, s, a, right, steps, column)
        row += 4
    while row < rows:
        (o, s, a), column = _from_row(out, start, left, steps, row), first
        while end - column >= 8 * LANES:
            _1_by_8(o, s, a, right, steps, column)
            column += 8 * LANES
        if end - column >= 4 * LANES:
            _1_by_4(o, s, a, right, steps, column)
            column += 4 * LANES
        if end - column == 3 * LANES:
            _1_by_3(o, s, a, right, steps, column)
        elif end - column == 2 * LANES:
            _1_by_2(o, s, a, right, steps, column)
        elif column < end:
            _1_by_1(o, s, a, right, steps, column)
        row += 1


@routine
def _by_panels(
    out: int,
    start: int,
    left: int,
    right: int,
    rows: int,
    columns: int,
    depth: int,
    out_row: int,
    start_row: int,
    left_row: int,
    right_row: int,
    start_along: int,
    left_along: int,
) -> None:
    """In float64 each sum is added up in the order of its terms, whatever tile it falls in."""
    steps = (depth, out_row, start_row, left_row, right_row, start_along, left_along)
    columns, panel = padded(columns), padded(columns)
    if rows > 6 and depth * columns * SIZE > _PANEL_BYTES:
        panel = max(_PANEL_BYTES // (depth * SIZE * 6 * LANES), 1) * 6 * LANES
    for first in span(0, columns, panel):
        end, row = min(first + panel, columns), 0
        while end - first == LANES and rows - row >= 8:
            _8_by_1(*_from_row(out, start, left, steps, row), right, steps, first)
            row += 8
        while (end - first) % (2 * LANES) == 0 and rows - row >= 6 and rows - row != 8:
            for column in span(first, end, 2 * LANES):
                _6_by_2(*_from_row(out, start, left, steps, row), right, steps, column)
            row += 6
        _by_short_tiles(out, start, left, right, steps, row, rows, first, end)


_dots_3_by_4, _dots_1_by_4 = dot_tile(3, 4), dot_tile(1, 4)
_dots_4_by_1, _dots_1_by_1, _dots_of_a_vector = dot_tile(4, 1), dot_tile(1, 1), dot_tile(1, LANES)


@inlined
def _by_dots(
    out: int,
    start: int,
    left: int,
    right: int,
    rows: int,
    columns: int,
    depth: int,
    out_row: int,
    start_row: int,
    left_row: int,
    right_row: int,
    start_along: int,
) -> None:
    """For a right matrix that is stored transposed. A level `start` must be zero."""
    steps = (depth, out_row, start_row, left_row, right_row, start_along, 1)
    whole, row = columns // 4 * 4, 0
    while row < rows:
        o, s, a = at(out, row * out_row), at(start, row * start_row), at(left, row * left_row)
        if not BY_NEURON:
            for column in span(0, columns, LANES):
                _dots_of_a_vector(o, s, a, right, steps, column)
            row += 1
        elif rows - row >= 3:
            for column in span(0, whole, 4):
                _dots_3_by_4(o, s, a, right, steps, column)
            row += 3
        else:
            for column in span(0, whole, 4):
                _dots_1_by_4(o, s, a, right, steps, column)
            row += 1
    row = 0
    while BY_NEURON and row < rows and whole < columns:
        o, s, a = at(out, row * out_row), at(start, row * start_row), at(left, row * left_row)
        for column in span(whole, columns, 1):
            if rows - row >= 4:
                _dots_4_by_1(o, s, a, right, steps, column)
            else:
                _dots_1_by_1(o, s, a, right, steps, column)
        row += 4 if rows - row >= 4 else 1
