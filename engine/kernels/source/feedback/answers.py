"""The dense output layer. It is given only those rows of a bundle that are asked about."""

from .. import dense
from ..machine.jit import Record, inlined, routine
from ..machine.lanes import at, read_whole, write_whole
from ..machine.loops import span
from ..machine.memory import clear, copy, layer_at, workspace_at
from ..machine.products import Matrix
from ..machine.variant import BLOCK
from ..network import NO_DROPOUT, add_gradient, backward, forward
from ..sampling import fetch
from ..weighting import weigh_errors
from .elements import looped_at, unrolled_at


@routine
def answer(unrolled: int, parameters: int, row: int) -> int:
    """Find the outputs of up to a block of them, from this row on. Gives the row to go on from."""
    own, count = unrolled_at(unrolled, 0), 0
    source = layer_at(workspace_at(own.workspace, 0).layers, 0)
    passed, width = looped_at(own.layers, own.layer_count - 1).passed, source.width
    while row < own.rows and count < BLOCK:
        sample = read_whole(own.samples, read_whole(own.steps, row))
        if sample >= 0:
            copy(at(source.values, count * width), at(passed, row * width), width)
            write_whole(own.answered_rows, count, row)
            write_whole(own.answered_samples, count, sample)
            count += 1
        row += 1
    own.answered = count
    if count:
        forward(own.workspace, parameters, source.values, count, NO_DROPOUT)
    return row


@inlined
def standards_of(own: Record) -> Matrix:
    """Of the rows last answered."""
    space = workspace_at(own.workspace, 0)
    last = layer_at(space.layers, 1)
    return fetch(space.standards, own.standards, last, 0, own.answered, own.answered_samples)


@inlined
def clear_pulls(own: Record) -> None:
    top = looped_at(own.layers, own.layer_count - 1)
    clear(top.pulls, own.rows * top.width)


@routine
def blame(unrolled: int, parameters: int, target: int) -> None:
    """From the errors of the rows last answered: their gradient, and the hidden layer's pulls."""
    own = unrolled_at(unrolled, 0)
    space, rows = workspace_at(own.workspace, 0), own.answered
    source, pulls = layer_at(space.layers, 0), looped_at(own.layers, own.layer_count - 1).pulls
    if space.row_weights:
        weigh_errors(own.workspace, rows, 0, own.answered_samples)
    backward(own.workspace, parameters, rows)
    add_gradient(own.workspace, target, 0, rows)
    dense.backward(space, layer_at(space.layers, 1), source, parameters, rows)
    for row in span(0, rows, 1):
        place = at(pulls, read_whole(own.answered_rows, row) * source.width)
        copy(place, at(source.deltas, row * source.width), source.width)
