"""The kernel for passes outside training, with feedback."""

from ..losses import measure_loss
from ..machine.jit import Record, inlined, routine
from ..machine.lanes import at, read, read_whole, write
from ..machine.loops import span
from ..machine.memory import layer_at, workspace_at
from ..network import NO_DROPOUT
from ..outputs import compare
from ..weighting import measure_weighted_loss
from .answers import answer, blame, clear_pulls, standards_of
from .bundles import bundle, cut
from .elements import looped_at, unrolled_at
from .through_time import backward, forward


@inlined
def _write_values(own: Record, shown: int, out: int, width: int) -> None:
    last = layer_at(workspace_at(own.workspace, 0).layers, 1)
    for place in span(0, own.answered, 1):
        line = at(out, read_whole(own.answered_samples, place) * width)
        row = read_whole(own.answered_rows, place)
        for number in span(shown, own.layer_count, 1):
            layer = looped_at(own.layers, number)
            for unit in span(0, layer.units, 1):
                write(line, layer.memory + unit, read(layer.values, row * layer.width + unit))
        for unit in span(0, last.units, 1):
            write(line, width - last.units + unit, read(last.values, place * last.width + unit))


@routine
def pass_sequences(
    unrolled: int, parameters: int, pieces: int, shown: int, out: int, width: int, gradient: int
) -> None:
    """Each of three things is done if its address is given.

    `out` gets the outputs, after the hidden layers' values if `shown` is 1. With standards, the
    loss is summed. `gradient` gains Σ delta × source.
    """
    own, first = unrolled_at(unrolled, 0), 0
    space = workspace_at(own.workspace, 0)
    cut(unrolled, 0, own.sequences, 0, own.most_pieces, 0)
    own.loss = 0.0
    while first < pieces:
        first, row = bundle(unrolled, first, pieces), 0
        forward(unrolled, parameters, NO_DROPOUT)
        if gradient:
            clear_pulls(own)
        while row < own.rows:
            row = answer(unrolled, parameters, row)
            if out:
                _write_values(own, shown, out, width)
            if own.standards and own.answered:
                t = standards_of(own)
                if space.row_weights:
                    measure_weighted_loss(
                        own.workspace, t.address, t.rows, t.row_step, 1, 0, own.answered_samples
                    )
                else:
                    measure_loss(own.workspace, t.address, t.rows, t.row_step, 1)
                own.loss += space.measured
                if gradient:
                    compare(layer_at(space.layers, 1), t, 1.0)
                    blame(unrolled, parameters, gradient)
        if gradient:
            backward(unrolled, parameters, gradient)
