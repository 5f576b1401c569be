"""The kernels for passes outside training. They take the samples as they lie, so by sample."""

from . import dropout
from .machine.jit import routine
from .machine.lanes import at, read, write
from .machine.loops import span
from .machine.memory import layer_at, workspace_at
from .machine.products import Matrix
from .machine.variant import BLOCK
from .network import NO_DROPOUT, add_gradient, backward, forward
from .outputs import compare
from .weighting import weigh_errors


@routine
def write_values(
    workspace: int, parameters: int, inputs: int, rows: int, shown: int, out: int
) -> None:
    """The values of the layers from `shown` on, side by side, a row a sample."""
    space, written = workspace_at(workspace, 0), 0
    for first in span(0, rows, BLOCK):
        count, given = min(BLOCK, rows - first), at(inputs, first * layer_at(space.layers, 0).units)
        forward(workspace, parameters, given, count, NO_DROPOUT)
        for row in span(0, count, 1):
            for number in span(shown, space.layer_count, 1):
                layer = layer_at(space.layers, number)
                for unit in span(0, layer.units, 1):
                    write(out, written + unit, read(layer.values, row * layer.width + unit))
                written += layer.units


@routine
def add_downhill(
    workspace: int,
    parameters: int,
    gradient: int,
    inputs: int,
    standards: int,
    rows: int,
    seed: int,
    cycle: int,
    turn: int,
) -> None:
    space = workspace_at(workspace, 0)
    source, last = layer_at(space.layers, 0), layer_at(space.layers, space.layer_count - 1)
    space.dropout_key = dropout.key(seed, cycle)
    for first in span(0, rows, BLOCK):
        count = min(BLOCK, rows - first)
        forward(workspace, parameters, at(inputs, first * source.units), count, turn + first)
        compare(
            last, Matrix(at(standards, first * last.units), count, last.units, last.units, 1), 1.0
        )
        if space.row_weights:
            weigh_errors(workspace, count, first, 0)
        backward(workspace, parameters, count)
        add_gradient(workspace, gradient, 0, count)
