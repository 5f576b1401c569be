"""A round of work on some rows or on the parameters, in parts that threads can share.

Each part has a gradient and a tally of its own, and they are added in order. So the result is the
same to the bit, whichever threads do the parts.
"""

import numpy as np

from ..jobs import LEARN, SHUFFLED, STEP
from ..records import TRAINER
from . import dropout
from .machine.atomics import claim, increase, observe, pause
from .machine.jit import inlined, routine
from .machine.lanes import at
from .machine.loops import span
from .machine.memory import call, clear, layer_at, tally_at, trainer_at, workspace_at
from .machine.variant import BLOCK, BY_NEURON
from .network import NO_DROPOUT, add_gradient, backward, forward
from .outputs import compare
from .sampling import fetch
from .stepping import divisor
from .tallying import add_errors
from .weighting import weigh_errors


def _offset(counter: str) -> int:
    record = np.zeros(1, TRAINER)
    return record["team"][counter].ctypes.data - record.ctypes.data


_SHIFT, _OFFERED, _TAKEN, _DONE = map(_offset, ("shift", "offered", "taken", "done"))
_GRAIN = 16  # Parts begin at multiples of this, so at whole vectors and cache lines.


@inlined
def _pass_blocks(
    trainer: int, workspace: int, job: int, part: int, start: int, end: int, most: int
) -> None:
    state, space = trainer_at(trainer, 0), workspace_at(workspace, 0)
    samples, memory, rules = state.samples, state.memory, state.rules
    source, last = layer_at(space.layers, 0), layer_at(space.layers, space.layer_count - 1)
    tally, order = tally_at(memory.tallies, part), samples.order if job & SHUFFLED else 0
    is_direct = rules.is_direct and job & LEARN
    target = memory.parameters if is_direct else at(memory.gradients, part * memory.size)
    space.dropout_key = dropout.key(rules.seed, state.progress.cycle)
    for first in span(start, end, most):
        rows = min(most, end - first) if most > 1 else 1
        x = fetch(space.inputs, samples.inputs, source, first, rows, order)
        t = fetch(space.standards, samples.standards, last, first, rows, order)
        forward(workspace, memory.parameters, x.address, rows, first if job & LEARN else NO_DROPOUT)
        scale = rules.rate / divisor(rules, rows) if is_direct else 1.0
        errors = compare(last, t, scale)
        if job & LEARN:
            if space.row_weights:
                weigh_errors(workspace, rows, first, order)
            backward(workspace, memory.parameters, rows)
            add_gradient(workspace, target, 0, rows)
        add_errors(trainer, workspace, job, tally, t, errors, first, order)


@routine
def _pass_rows(trainer: int, workspace: int, job: int, part: int, start: int, end: int) -> None:
    rules = trainer_at(trainer, 0).rules
    most = rules.batch_size if rules.is_direct and job & LEARN else BLOCK
    _pass_blocks(trainer, workspace, job, part, start, end, most)


@routine
def _learn_singly(trainer: int, workspace: int, job: int, start: int, end: int) -> None:
    """The same, compiled for one row at a time: most of its loops and choices fall away."""
    if not BY_NEURON:
        _pass_blocks(trainer, workspace, job, 0, start, end, 1)


@routine
def _do_parts(trainer: int, workspace: int) -> None:
    """Until none of those on offer is left."""
    state = trainer_at(trainer, 0)
    team, taken = state.team, observe(trainer + _TAKEN)
    while taken < observe(trainer + _OFFERED):
        if claim(trainer + _TAKEN, taken):
            part, is_step = taken - team.before, team.job == STEP
            first, end = (0, state.memory.size) if is_step else (team.first, team.end)
            share = -((first - end) // (team.parts * _GRAIN)) * _GRAIN
            start, stop = first + part * share, min(first + (part + 1) * share, end)
            if is_step:
                call(state.rules.optimiser, trainer, start, stop, team.end - team.first)
            else:
                # By the thread that fills it, since writing to another core's memory is slow.
                if team.job & LEARN and first == state.progress.batch_start:
                    clear(at(state.memory.gradients, part * state.memory.size), state.memory.size)
                _pass_rows(trainer, workspace, team.job, part, start, stop)
            increase(trainer + _DONE, 1)
        taken = observe(trainer + _TAKEN)


@inlined
def do_round(trainer: int, workspace: int, job: int, first: int, end: int) -> None:
    """For a step, `first` and `end` are the rows of its batch."""
    state = trainer_at(trainer, 0)
    team = state.team
    if state.rules.feedback:
        call(state.rules.feedback, trainer, job, first, end)
    elif team.parts > 1:
        team.job, team.first, team.end, team.before = job, first, end, team.offered
        increase(trainer + _OFFERED, team.parts)
        _do_parts(trainer, workspace)
        while observe(trainer + _DONE) < team.offered:
            pause(0)
    elif job == STEP:
        call(state.rules.optimiser, trainer, 0, state.memory.size, end - first)
    elif not BY_NEURON and job & LEARN and state.rules.is_direct and state.rules.batch_size == 1:
        _learn_singly(trainer, workspace, job, first, end)
    else:
        _pass_rows(trainer, workspace, job, 0, first, end)


@routine
def assist(trainer: int, workspace: int, shift: int) -> None:
    """A helper thread's whole work. Nothing waits for one that comes late."""
    while observe(trainer + _SHIFT) == shift:
        _do_parts(trainer, workspace)
        pause(0)
