"""The loss of many sets of weights. It calls passes that are already compiled."""

from .losses import measure_loss
from .machine.jit import routine
from .machine.lanes import at, read, read_whole, write
from .machine.loops import span
from .machine.memory import layer_at, workspace_at
from .machine.variant import BLOCK
from .propagation import write_values
from .weighting import measure_weighted_loss


@routine
def write_losses(
    workspace: int,
    points: int,
    point_count: int,
    places: int,
    place_count: int,
    parameters: int,
    inputs: int,
    standards: int,
    rows: int,
    out: int,
) -> None:
    """Each point's loss, summed over the rows. `places` says where in `parameters` it goes."""
    space = workspace_at(workspace, 0)
    source, last = layer_at(space.layers, 0), layer_at(space.layers, space.layer_count - 1)
    for point in span(0, point_count, 1):
        for index in span(0, place_count, 1):
            write(parameters, read_whole(places, index), read(points, point * place_count + index))
        result = 0.0
        for first in span(0, rows, BLOCK):
            count, given = min(BLOCK, rows - first), at(inputs, first * source.units)
            write_values(workspace, parameters, given, count, space.layer_count, 0)
            wanted = at(standards, first * last.units)
            if space.row_weights:
                measure_weighted_loss(workspace, wanted, count, last.units, 1, first, 0)
            else:
                measure_loss(workspace, wanted, count, last.units, 1)
            result += space.measured
        write(out, point, result)
