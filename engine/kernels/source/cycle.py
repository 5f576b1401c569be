"""The training loop. A cycle updates the weights, then measures what they now earn.

It can return between any two rounds and go on later: where rounds begin never depends on when.
"""

import math

from ..jobs import ACCEPT, BEGIN, LEARN, SHUFFLED, STEP, TALLY, VALIDATE
from ..records import MEASURING, SETTLED, UPDATING
from .judging import clear_tallies, is_precise, judge, sum_tallies
from .machine.jit import inlined, routine
from .machine.memory import call, clear, copy, trainer_at
from .rounds import assist, do_round
from .sampling import shuffle
from .stepping import penalise_inputs

__all__ = ["assist", "train"]


@inlined
def _step(trainer: int, workspace: int, first: int, end: int) -> None:
    state = trainer_at(trainer, 0)
    state.progress.steps += 1
    if state.rules.input_penalty:
        penalise_inputs(trainer, end - first)
    do_round(trainer, workspace, STEP, first, end)


@inlined
def _begin_cycle(trainer: int, workspace: int) -> None:
    state = trainer_at(trainer, 0)
    memory, rules, progress, rows = (
        state.memory,
        state.rules,
        state.progress,
        state.samples.training_count,
    )
    copy(memory.previous, memory.parameters, memory.live_size)
    progress.previous_steps, progress.previous_damping = progress.steps, progress.damping
    progress.phase, progress.updated, progress.batch_start = UPDATING, 1, 0
    clear_tallies(state)
    if rules.fade_cycles:
        left = rules.fade_end - progress.cycle
        # Past the limit, as when it is explained there, a cycle is the first of a fresh fade.
        share = left / rules.fade_cycles if left > 0 else 1.0
        rules.rate = rules.full_rate * share
        risen = min((1.0 - share) / rules.ease_in, 1.0) if rules.ease_in else 1.0
        rules.penalty_share = risen * risen
    if rules.solves:
        call(rules.optimiser, trainer, workspace, BEGIN, 0)
    elif rules.shares_pass:
        _step(trainer, workspace, 0, rows)
        progress.phase = MEASURING
    elif rules.shuffle:
        shuffle(state.samples.order, rows, rules.seed, progress.cycle)


@inlined
def _update(trainer: int, workspace: int) -> None:
    """Learn from the next rows, and take a step if they end a batch."""
    state = trainer_at(trainer, 0)
    rules, progress, training = state.rules, state.progress, state.samples.training_count
    first, job = progress.cursor, LEARN + TALLY * rules.runs_error + SHUFFLED * rules.shuffle
    if rules.solves:
        end = call(rules.optimiser, trainer, workspace, LEARN, first)
    else:
        batch_end = min(progress.batch_start + rules.batch_size, training)
        end = min(first + state.team.parts * state.team.part_rows, batch_end)
        if rules.is_direct:  # Each block is a batch and takes its own step, so many fit in a round.
            end = min(
                first + max(progress.budget // rules.batch_size, 1) * rules.batch_size, training
            )
        do_round(trainer, workspace, job, first, end)
        if end == batch_end and not rules.is_direct:
            _step(trainer, workspace, progress.batch_start, end)
            progress.batch_start = end
        progress.budget -= end - first
    progress.cursor = end
    if end == training:
        is_enough = rules.runs_error and not is_precise(state)
        progress.phase, progress.cursor = MEASURING, training if is_enough else 0


@inlined
def _measure(trainer: int, workspace: int) -> None:
    """Measure the next rows, and judge the weights after the last."""
    state = trainer_at(trainer, 0)
    rules, progress, training = state.rules, state.progress, state.samples.training_count
    first, every = progress.cursor, training + state.samples.validation_count
    # Errors that were taken on the way cannot be taken again, so they stand.
    stands = rules.runs_error and not progress.updated and progress.mean_error < math.inf
    if first == 0:
        clear_tallies(state)
        first = training if stands and progress.loss < math.inf else 0
        if not progress.updated or rules.solves:  # Otherwise the last step has.
            clear(state.memory.gradients, state.memory.size)
    end = min(
        first + state.team.parts * state.team.part_rows, training if first < training else every
    )
    if first < end:
        job = TALLY + LEARN * rules.shares_pass if first < training else VALIDATE
        do_round(trainer, workspace, job, first, end)
    progress.budget -= end - first
    progress.cursor = end
    if end == every:
        progress.cursor = 0
        sum_tallies(state)
        if not rules.solves or call(rules.optimiser, trainer, workspace, ACCEPT, 0):
            judge(trainer, workspace, stands)


@routine
def train(trainer: int, workspace: int) -> None:
    """Until cycle `until`, a halt, or the end of the budget of rows."""
    progress = trainer_at(trainer, 0).progress
    while progress.budget > 0 and not progress.halt:
        if progress.phase == SETTLED:
            if progress.cycle >= progress.until:
                return
            _begin_cycle(trainer, workspace)
        if progress.phase == UPDATING:
            _update(trainer, workspace)
        else:
            _measure(trainer, workspace)
