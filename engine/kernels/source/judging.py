"""What follows each measurement: the best so far, stalls, the history and whether to halt."""

import math

from .. import records
from ..records import Columns
from .machine.jit import Record, inlined, routine
from .machine.lanes import if_above, load, magnitude, read_double, splat, total, write_double
from .machine.loops import span
from .machine.memory import copy, layer_at, tally_at, trainer_at, workspace_at
from .machine.variant import LANES


@inlined
def clear_tallies(state: Record) -> None:
    for part in span(0, state.team.parts, 1):
        tally = tally_at(state.memory.tallies, part)
        tally.error_sum = tally.error_peak = tally.square_sum = tally.loss_sum = tally.own_sum = 0.0
        tally.validation_sum = tally.validation_peak = 0.0
        tally.validation_loss_sum = tally.validation_own_sum = 0.0


@inlined
def sum_tallies(state: Record) -> None:
    """Into the first."""
    whole = tally_at(state.memory.tallies, 0)
    for part in span(1, state.team.parts, 1):
        tally = tally_at(state.memory.tallies, part)
        whole.error_sum += tally.error_sum
        whole.square_sum += tally.square_sum
        whole.validation_sum += tally.validation_sum
        whole.loss_sum += tally.loss_sum
        whole.own_sum += tally.own_sum
        whole.validation_loss_sum += tally.validation_loss_sum
        whole.validation_own_sum += tally.validation_own_sum
        whole.error_peak = max(whole.error_peak, tally.error_peak)
        whole.validation_peak = max(whole.validation_peak, tally.validation_peak)


@inlined
def is_precise(state: Record) -> bool:
    """Whether the errors tallied so far meet the goal. Only a pass of its own may confirm that."""
    error = 0.0
    for part in span(0, state.team.parts, 1):
        tally = tally_at(state.memory.tallies, part)
        mean = tally.error_sum / state.samples.training_rows
        error = max(error, tally.error_peak) if state.rules.measures_max else error + mean
    return error <= state.rules.goal


@inlined
def _has_finite_weights(memory: Record) -> bool:
    """A sigmoid hides an infinite weight from the error, so look at the weights too."""
    faults = splat(0.0)
    for index in span(0, memory.size, LANES):
        faults = if_above(math.inf, magnitude(load(memory.parameters, index)), faults, 1.0)
    return total(faults) == 0


@inlined
def _widen(bucket: int, low: int, value: float) -> None:
    # Written so that the NaN of an empty bucket gives way. Each high follows its low.
    if not read_double(bucket, low) < value:
        write_double(bucket, low, value)
    if not read_double(bucket, low + 1) > value:
        write_double(bucket, low + 1, value)


@inlined
def _note(state: Record, bucket: int, columns: Columns, value: float, validation: float) -> None:
    _widen(bucket, columns.least, value)
    write_double(bucket, columns.last, value)
    if state.samples.validation_rows:
        _widen(bucket, columns.least_validation, validation)


@inlined
def _record(state: Record) -> None:
    memory, progress = state.memory, state.progress
    bucket = memory.history + (progress.cycle >> memory.history_shift) * records.HISTORY_COLUMNS * 8
    write_double(bucket, records.BEST, progress.best)
    _note(state, bucket, records.ERROR, progress.error, progress.validation_error)
    _note(state, bucket, records.LOSS, progress.loss, progress.validation_loss)
    if state.units.factor:
        _note(state, bucket, records.OWN_ERROR, progress.own_error, progress.validation_own_error)


@inlined
def _own_error(units: Record, own_sum: float, error_sum: float, rows: int) -> float:
    return units.factor * (own_sum if units.is_log else error_sum) / rows if units.factor else 0.0


@routine
def judge(trainer: int, workspace: int, errors_stand: int) -> None:
    state, space = trainer_at(trainer, 0), workspace_at(workspace, 0)
    memory, rules, progress = state.memory, state.rules, state.progress
    tally, training, validation = (
        tally_at(memory.tallies, 0),
        state.samples.training_rows,
        state.samples.validation_rows,
    )
    if not (math.isfinite(tally.error_sum + tally.validation_sum) and _has_finite_weights(memory)):
        progress.halt = records.NOT_FINITE
        return
    progress.phase = records.SETTLED
    progress.cycle += progress.updated
    if not errors_stand:
        outputs = layer_at(space.layers, space.layer_count - 1).units
        progress.mean_error, progress.max_error = tally.error_sum / training, tally.error_peak
        progress.mean_square = tally.square_sum / (training * outputs)
    if not (errors_stand and progress.loss < math.inf):
        is_tallied = space.cross_entropy or space.row_weights
        summed = tally.loss_sum if is_tallied else 0.5 * tally.square_sum
        progress.loss = summed / training
        progress.own_error = _own_error(state.units, tally.own_sum, tally.error_sum, training)
    error = progress.error = progress.max_error if rules.measures_max else progress.mean_error
    progress.best = min(progress.best, error)
    gain = 1.0 - rules.least_gain
    if error < progress.stall_mark * gain:
        progress.stall_mark, progress.stall_count = error, 0
    else:
        progress.stall_count += progress.updated

    score = error
    if validation:
        mean = tally.validation_sum / validation
        progress.validation_error = tally.validation_peak if rules.measures_max else mean
        progress.validation_loss = tally.validation_loss_sum / validation
        progress.validation_own_error = _own_error(
            state.units, tally.validation_own_sum, tally.validation_sum, validation
        )
        if rules.patience:
            score = progress.validation_loss
            if score < progress.patience_mark * gain:
                progress.patience_mark, progress.impatience = score, 0
            else:
                progress.impatience += progress.updated
    if score < progress.kept_score:
        progress.kept_score, progress.kept_cycle = score, progress.cycle
        copy(memory.kept, memory.parameters, memory.size)

    _record(state)
    if error < rules.goal or (error == rules.goal and not rules.measures_max):
        progress.halt = records.PRECISE
    elif 0 < rules.patience <= progress.impatience:
        progress.halt = records.OVERFITTING
    elif 0 < rules.stall_limit <= progress.stall_count:
        progress.halt = records.STALLED
