"""Rows that count for more or less than others, in the loss and so in its gradient.

`first` and `order` say which samples a block holds, as they do in `fetch`.
"""

from .blocks import block
from .losses import plus_term
from .machine.jit import Record, inlined, routine
from .machine.lanes import read, read_double, read_whole, write
from .machine.loops import span
from .machine.memory import layer_at, workspace_at


@inlined
def row_weight(space: Record, place: int, order: int) -> float:
    return read_double(space.row_weights, read_whole(order, place) if order else place)


@routine
def weigh_errors(workspace: int, rows: int, first: int, order: int) -> None:
    """Those that `compare` has left in the output layer's deltas."""
    space = workspace_at(workspace, 0)
    layer = layer_at(space.layers, space.layer_count - 1)
    errors = block(layer.deltas, layer, rows)
    for row in span(0, rows, 1):
        weight = row_weight(space, first + row, order)
        for unit in span(0, layer.units, 1):
            index = row * errors.row_step + unit * errors.column_step
            write(errors.address, index, weight * read(errors.address, index))


@routine
def measure_weighted_loss(
    workspace: int,
    standards: int,
    rows: int,
    row_step: int,
    column_step: int,
    first: int,
    order: int,
) -> None:
    space = workspace_at(workspace, 0)
    layer = layer_at(space.layers, space.layer_count - 1)
    y, result = block(layer.values, layer, rows), 0.0
    for row in span(0, rows, 1):
        weight = row_weight(space, first + row, order)
        for unit in span(0, layer.units, 1):
            wanted = 1.0 * read(standards, row * row_step + unit * column_step)
            given = 1.0 * read(y.address, row * y.row_step + unit * y.column_step)
            is_sigmoid = space.cross_entropy and read(space.is_sigmoid, unit) > 0
            is_softmax = space.cross_entropy and read(space.is_softmax, unit) > 0
            result += weight * plus_term(0.0, wanted, given, is_sigmoid, is_softmax)
    space.measured = result
