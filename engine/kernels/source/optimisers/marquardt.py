"""Levenberg–Marquardt: solve (JᵀJ + λI)·change = Jᵀe, and raise λ until the change helps."""

import math

from ...jobs import ACCEPT, BEGIN
from ..machine.jit import Record, inlined, routine
from ..machine.lanes import at, fma, load, padded, read, read_whole, splat, total, write
from ..machine.loops import span
from ..machine.memory import clear, copy, layer_at, tally_at, trainer_at, workspace_at
from ..machine.products import Matrix, product_plus
from ..machine.variant import BLOCK, LANES
from ..network import NO_DROPOUT, add_gradient, backward, forward
from ..weighting import row_weight

_LEAST_DAMPING, _MOST_DAMPING = 1e-12, 1e12


@inlined
def _penalty(state: Record, place: int) -> float:
    """L2 in the units of a sum over all rows."""
    is_weight = place < state.memory.weight_count
    return state.rules.l2 * state.samples.training_rows if is_weight else 0.0


@inlined
def _begin(state: Record) -> None:
    """Take Jᵀe from the gradient that measuring left, and start JᵀJ from the L2 penalty."""
    own, memory, width = state.marquardt, state.memory, padded(state.marquardt.free_count)
    clear(own.curvature, width * width)
    for index in span(0, own.free_count, 1):
        place = read_whole(own.free, index)
        penalty = _penalty(state, place)
        write(
            own.slope,
            index,
            read(memory.gradients, place) - penalty * read(memory.parameters, place),
        )
        write(own.curvature, index * width + index, penalty)
    clear(memory.gradients, memory.size)


@inlined
def _add_curvature(state: Record, workspace: int, first: int, rows: int) -> None:
    """Add a block to the lower half of JᵀJ."""
    space, own, memory = workspace_at(workspace, 0), state.marquardt, state.memory
    last, width = layer_at(space.layers, space.layer_count - 1), padded(own.free_count)
    inputs = at(state.samples.inputs, first * layer_at(space.layers, 0).units)
    forward(workspace, memory.parameters, inputs, rows, NO_DROPOUT)
    # What it costs, in rows of plain training.
    state.progress.budget -= rows + rows * last.units * width // 8
    for output in span(0, last.units, 1):
        # An error of 1 at one output makes each row's gradient that output's derivatives.
        clear(last.deltas, rows * last.width)
        for row in span(0, rows, 1):
            # A row's weight multiplies its squared error, so its root multiplies the error.
            error = math.sqrt(row_weight(space, first + row, 0)) if space.row_weights else 1.0
            write(last.deltas, row * last.width + output, error)
        backward(workspace, memory.parameters, rows)
        for row in span(0, rows, 1):
            add_gradient(workspace, memory.gradients, row, 1)
            for index in span(0, own.free_count, 1):
                write(
                    own.jacobian,
                    row * width + index,
                    read(memory.gradients, read_whole(own.free, index)),
                )
            clear(memory.gradients, memory.size)
        for top in span(0, width, LANES):
            strip = Matrix(at(own.curvature, top * width), LANES, top + LANES, width, 1)
            turned = Matrix(at(own.jacobian, top), LANES, rows, 1, width)
            product_plus(
                space, strip, turned, Matrix(own.jacobian, rows, top + LANES, width, 1), strip
            )


@inlined
def _dot(a: int, b: int, count: int) -> float:
    whole = count // LANES * LANES
    sums = splat(0.0)
    for index in span(0, whole, LANES):
        sums = fma(load(a, index), load(b, index), sums)
    result = total(sums)
    for index in span(whole, count, 1):
        result += read(a, index) * read(b, index)
    return result


@routine
def _try_step(trainer: int) -> None:
    """Move from the cycle's first parameters, by Cholesky's method. A failure gives NaN."""
    state = trainer_at(trainer, 0)
    own, memory, damping = state.marquardt, state.memory, state.progress.damping
    count, width, factor = own.free_count, padded(own.free_count), own.factor
    change = at(factor, width * width)
    state.progress.budget -= count * count // 16
    for row in span(0, count, 1):
        line = at(factor, row * width)
        for column in span(0, row, 1):
            above = at(factor, column * width)
            rest = read(own.curvature, row * width + column) - _dot(line, above, column)
            write(line, column, rest / read(above, column))
        rest = read(own.curvature, row * width + row) + damping - _dot(line, line, row)
        write(line, row, math.sqrt(rest))
        write(change, row, (read(own.slope, row) - _dot(line, change, row)) / read(line, row))
    for row in range(count - 1, -1, -1):
        line = at(factor, row * width)
        amount = read(change, row) / read(line, row)
        for column in span(0, row, 1):
            write(change, column, read(change, column) - amount * read(line, column))
        place = read_whole(own.free, row)
        write(memory.parameters, place, read(memory.previous, place) + amount)


@inlined
def _accept(trainer: int, workspace: int) -> bool:
    """Whether the parameters just measured may stand. If not, others are put in their place."""
    state = trainer_at(trainer, 0)
    memory, progress = state.memory, state.progress
    tally, is_weighted = tally_at(memory.tallies, 0), workspace_at(workspace, 0).row_weights
    objective = 2 * tally.loss_sum if is_weighted else tally.square_sum
    for place in span(0, memory.weight_count, 1):
        objective += _penalty(state, place) * read(memory.parameters, place) ** 2
    if not progress.updated or progress.damping > _MOST_DAMPING:
        progress.damping = min(progress.damping, _MOST_DAMPING)
    elif objective < state.marquardt.objective:
        progress.damping = max(progress.damping / 10, _LEAST_DAMPING)
    else:
        progress.damping *= 10
        if progress.damping > _MOST_DAMPING:
            copy(memory.parameters, memory.previous, memory.size)  # Nothing helps: stay.
        else:
            _try_step(trainer)
        return False
    state.marquardt.objective = objective
    return True


@routine
def step(trainer: int, workspace: int, job: int, first: int) -> int:
    """To update, it takes one block from `first` on, and returns where the next begins."""
    state = trainer_at(trainer, 0)
    if job == ACCEPT:
        return _accept(trainer, workspace)
    if job == BEGIN:
        _begin(state)
        return 0
    end = min(first + BLOCK, state.samples.training_rows)
    _add_curvature(state, workspace, first, end - first)
    if end == state.samples.training_rows:
        _try_step(trainer)
    return end
