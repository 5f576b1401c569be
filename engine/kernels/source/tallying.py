"""Adding a block's errors to those of the cycle."""

from ..jobs import TALLY, VALIDATE
from .losses import loss_term_by_term, measure_loss, measure_own_error
from .machine.jit import Record, inlined
from .machine.lanes import Lanes, greatest, total
from .machine.memory import layer_at, trainer_at, workspace_at
from .machine.products import Matrix
from .weighting import measure_weighted_loss


@inlined
def add_errors(
    trainer: int,
    workspace: int,
    job: int,
    tally: Record,
    t: Matrix,
    errors: tuple[Lanes, Lanes, Lanes],
    first: int,
    order: int,
) -> None:
    """`errors` are those of `compare`. `first` and `order` say which samples they are."""
    state, space = trainer_at(trainer, 0), workspace_at(workspace, 0)
    sizes, peaks, squares = errors
    if space.row_weights and job & (TALLY | VALIDATE):
        measure_weighted_loss(workspace, t.address, t.rows, t.row_step, t.column_step, first, order)
    if job & TALLY:
        tally.error_sum += total(sizes)
        tally.error_peak = max(tally.error_peak, greatest(peaks))
        tally.square_sum += total(squares)
        if space.row_weights:
            tally.loss_sum += space.measured
        elif space.cross_entropy:  # Otherwise the squares tell the loss.
            measure_loss(workspace, t.address, t.rows, t.row_step, t.column_step)
            tally.loss_sum += space.measured
        if state.units.is_log:  # Otherwise the errors tell this.
            measure_own_error(trainer, workspace, t.address, t.rows, first, order)
            tally.own_sum += space.measured
    if job & VALIDATE:
        tally.validation_sum += total(sizes)
        tally.validation_peak = max(tally.validation_peak, greatest(peaks))
        # This chooses the weights to keep, so it is summed in float64 in every variant.
        last = layer_at(space.layers, space.layer_count - 1)
        tally.validation_loss_sum += (
            space.measured if space.row_weights else loss_term_by_term(space, last, t)
        )
        if state.units.is_log:
            measure_own_error(trainer, workspace, t.address, t.rows, first, order)
            tally.validation_own_sum += space.measured
