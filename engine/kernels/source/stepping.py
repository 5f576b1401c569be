"""What all first-order optimisers share: the batch's gradient, the penalties and frozen weights."""

import math

from ..records import SOFTENING
from .machine.jit import Kernel, Record, inlined, routine
from .machine.lanes import Lanes, at, fma, if_above, load, magnitude, splat, store, total
from .machine.loops import span
from .machine.memory import trainer_at
from .machine.variant import IS_DOUBLE, LANES

_NEGLIGIBLE = 1e-200 if IS_DOUBLE else 1e-24


@inlined
def divisor(rules: Record, rows: int) -> float:
    """What a batch's summed gradient is divided by: 1, N or √N."""
    if rules.root_divisor:
        return math.sqrt(rows)
    return float(rows) if rules.whole_divisor else 1.0


@inlined
def sign(x: Lanes) -> Lanes:
    return if_above(x, 0.0, 1.0, if_above(0.0, x, -1.0, 0.0))


@inlined
def flushed(x: Lanes) -> Lanes:
    """A memory that decays for ever would turn subnormal, which some processors crawl through."""
    return if_above(_NEGLIGIBLE, magnitude(x), 0.0, x)


@routine
def penalise_inputs(trainer: int, rows: int) -> None:
    """Each input's weights w are pulled by w / ‖w‖. Before the step, which threads may share."""
    state = trainer_at(trainer, 0)
    rules, memory = state.rules, state.memory
    strength = rules.penalty_share * rules.input_penalty * divisor(rules, rows)
    strength *= state.progress.mean_square if rules.relative_penalty else 1.0
    for first in span(0, memory.input_weights, memory.input_width):
        weights, downhill = at(memory.parameters, first), at(memory.gradients, first)
        squares = splat(0.0)
        for index in span(0, memory.input_width, LANES):
            weight = if_above(magnitude(load(weights, index)), 1e-15, load(weights, index), 0.0)
            squares = fma(weight, weight, squares)
        pull = strength / math.sqrt(total(squares) + SOFTENING)
        for index in span(0, memory.input_width, LANES):
            store(downhill, index, load(downhill, index) - pull * load(weights, index))


def stepper(prepare: Kernel, change: Kernel) -> Kernel:
    """An optimiser's step over some of the parameters, which also clears an unshared gradient.

    `prepare(rules, steps)` gives the numbers that hold for the whole step. With those,
    `change(numbers, downhill, first, second, index)` gives a vector of changes; `first` and
    `second` are the addresses of its memories.
    """

    @inlined
    def step(trainer: int, start: int, end: int, rows: int) -> int:
        state = trainer_at(trainer, 0)
        rules, memory, numbers = (
            state.rules,
            state.memory,
            prepare(state.rules, state.progress.steps),
        )
        size, parameters, gradients = memory.size, memory.parameters, memory.gradients
        first, second, movable = at(parameters, size), at(parameters, 2 * size), memory.movable
        strength = state.progress.mean_square if rules.relative_penalty else 1.0
        strength *= rules.penalty_share
        l1, l2, share = strength * rules.l1, strength * rules.l2, 1.0 / divisor(rules, rows)
        penalised = memory.weight_count if l1 or l2 or rules.input_penalty else 0
        parts_end = state.team.parts * size
        for index in span(start, end, LANES):
            before = value = load(parameters, index)
            downhill = load(gradients, index)
            if parts_end == size:
                store(gradients, index, 0.0)
            for part in span(size, parts_end, size):
                downhill += load(gradients, part + index)
            downhill *= share
            if index < penalised:
                value = flushed(value)
                downhill -= fma(l2, value, l1 * sign(value))
            if movable:  # Its memories fade, so that it starts gently if it is thawed.
                downhill = if_above(load(movable, index), 0.0, downhill, 0.0)
            value += change(numbers, downhill, first, second, index)
            if movable:
                value = if_above(load(movable, index), 0.0, value, before)
            store(parameters, index, value)
        return 0

    return step
