"""Adam: the running mean of the gradient, over the root of the running mean of its square."""

import math

from ..machine.jit import Record, inlined, routine
from ..machine.lanes import Lanes, fma, load, root, store
from ..stepping import flushed, stepper

_FIRST, _SECOND, _EPSILON = 0.9, 0.999, 1e-8


@inlined
def _prepare(rules: Record, steps: int) -> tuple[float, float]:
    """Both means start at zero, which these correct for."""
    rate = rules.rate / (1.0 - math.exp(steps * math.log(_FIRST)))
    return rate, 1.0 / (1.0 - math.exp(steps * math.log(_SECOND)))


@inlined
def _change(
    numbers: tuple[float, float], downhill: Lanes, means: int, squares: int, index: int
) -> Lanes:
    rate, unbias = numbers
    mean = fma(_FIRST, load(means, index), (1 - _FIRST) * downhill)
    square = fma(_SECOND, load(squares, index), (1 - _SECOND) * downhill * downhill)
    store(means, index, flushed(mean))
    store(squares, index, flushed(square))
    return rate * mean / (root(square * unbias) + _EPSILON)


_step = stepper(_prepare, _change)


@routine
def step(trainer: int, start: int, end: int, rows: int) -> int:
    return _step(trainer, start, end, rows)
