"""A round of training with feedback. The cycle counts pieces where it otherwise counts rows."""

import math

from ...jobs import LEARN, SHUFFLED, STEP, VALIDATE
from .. import dropout
from ..machine.jit import Record, inlined, routine
from ..machine.lanes import load, read, store
from ..machine.loops import span
from ..machine.memory import call, layer_at, tally_at, trainer_at, workspace_at
from ..machine.variant import LANES
from ..network import NO_DROPOUT
from ..outputs import compare
from ..sampling import shuffle
from ..stepping import divisor
from ..tallying import add_errors
from .answers import answer, blame, clear_pulls, standards_of
from .bundles import bundle, cut
from .elements import unrolled_at
from .through_time import backward, forward


@inlined
def _clip(memory: Record, most: float) -> None:
    squares = 0.0  # In float64, since a gradient that explodes soon has no square in float32.
    for index in span(0, memory.size, 1):
        if not memory.movable or read(memory.movable, index):
            value = 1.0 * read(memory.gradients, index)
            squares += value * value
    if squares > most * most:
        share = most / math.sqrt(squares)
        for index in span(0, memory.size, LANES):
            store(memory.gradients, index, load(memory.gradients, index) * share)


@inlined
def _step(trainer: int, own: Record) -> None:
    state = trainer_at(trainer, 0)
    rules, met = state.rules, own.met
    own.met = 0
    if not met:  # These pieces had no standard.
        state.progress.steps -= 1
        return
    if rules.clip:
        _clip(state.memory, rules.clip * divisor(rules, met))
    call(rules.optimiser, trainer, 0, state.memory.size, met)


@routine
def do_round(trainer: int, job: int, first: int, end: int) -> int:
    state = trainer_at(trainer, 0)
    samples, memory, rules, unrolled = state.samples, state.memory, state.rules, state.unrolled
    own = unrolled_at(unrolled, 0)
    space, tally = workspace_at(own.workspace, 0), tally_at(memory.tallies, 0)
    if job == STEP:
        _step(trainer, own)
        return 0
    if job == VALIDATE and first == samples.training_count:
        cut(unrolled, own.training_sequences, own.sequences, 0, own.most_pieces, first)
    elif first == 0:
        order = samples.order if job & SHUFFLED else 0
        if order:
            shuffle(order, own.training_sequences, rules.seed, state.progress.cycle)
        group = own.group if job & LEARN else own.most_pieces
        cut(unrolled, 0, own.training_sequences, order, group, 0)
    space.dropout_key = dropout.key(rules.seed, state.progress.cycle)
    while first < end:
        turn = first * own.window if job & LEARN else NO_DROPOUT
        first, row, before = bundle(unrolled, first, end), 0, own.met
        forward(unrolled, memory.parameters, turn)
        if job & LEARN:
            clear_pulls(own)
        while row < own.rows:
            row = answer(unrolled, memory.parameters, row)
            if own.answered:
                t = standards_of(own)
                errors = compare(layer_at(space.layers, 1), t, 1.0)
                if job & LEARN:
                    blame(unrolled, memory.parameters, memory.gradients)
                    own.met += own.answered
                add_errors(trainer, own.workspace, job, tally, t, errors, 0, own.answered_samples)
        if own.met > before:
            backward(unrolled, memory.parameters, memory.gradients)
    return 0
