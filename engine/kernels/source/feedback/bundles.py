"""Cutting sequences into pieces, and laying a bundle of pieces out as rows."""

from ..machine.jit import routine
from ..machine.lanes import at, read_whole, write_whole
from ..machine.loops import span
from ..sampling import fetch
from .elements import looped_at, piece_at, unrolled_at


@routine
def cut(unrolled: int, first: int, end: int, order: int, group: int, written: int) -> None:
    """Write these sequences' pieces from `written` on: for each group, its first ones first.

    The cuts are counted from the end, so a standard there looks back a whole window.
    """
    own = unrolled_at(unrolled, 0)
    for start in span(first, end, group):
        number, is_left = 0, True
        while is_left:
            is_left = False
            for turn in span(start, min(start + group, end), 1):
                sequence = read_whole(order, turn) if order else turn
                begin, stop = read_whole(own.starts, sequence), read_whole(own.starts, sequence + 1)
                later = (stop - begin - 1) // own.window - number
                if later < 0:
                    continue
                piece, stop = piece_at(own.pieces, written), stop - later * own.window
                piece.first = max(begin, stop - own.window)
                piece.length, piece.number = stop - piece.first, number
                carried = at(own.carried, (turn - start) * own.memory_size)
                given = at(own.given, sequence * own.given_step) if own.given else 0
                piece.recalled, piece.kept = carried if number else given, carried if later else 0
                written, is_left = written + 1, is_left or later > 0
            number += 1


@routine
def bundle(unrolled: int, first: int, end: int) -> int:
    """Take as many pieces as can go together, and fetch their inputs. Gives the next piece."""
    own, count = unrolled_at(unrolled, 0), 0
    number = piece_at(own.pieces, first).number
    while first < end and count < own.most_pieces and piece_at(own.pieces, first).number == number:
        place, length = count, piece_at(own.pieces, first).length
        while place and piece_at(own.pieces, read_whole(own.bundled, place - 1)).length < length:
            write_whole(own.bundled, place, read_whole(own.bundled, place - 1))
            place -= 1
        write_whole(own.bundled, place, first)
        first, count = first + 1, count + 1
    own.piece_count, own.longest = count, piece_at(own.pieces, read_whole(own.bundled, 0)).length
    rows = 0
    for step in span(0, own.longest, 1):
        while piece_at(own.pieces, read_whole(own.bundled, count - 1)).length <= step:
            count -= 1
        write_whole(own.offsets, step, rows)
        for place in span(0, count, 1):
            piece = piece_at(own.pieces, read_whole(own.bundled, place))
            write_whole(own.steps, rows + place, piece.first + step)
        rows += count
    write_whole(own.offsets, own.longest, rows)
    own.rows, inputs = rows, looped_at(own.layers, 0)
    fetch(inputs.passed, own.inputs, inputs, 0, rows, own.steps)
    return first
