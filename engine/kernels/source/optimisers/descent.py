"""Gradient descent, with momentum."""

from ..machine.jit import Record, inlined, routine
from ..machine.lanes import Lanes, fma, load, store
from ..stepping import flushed, stepper


@inlined
def _prepare(rules: Record, _steps: int) -> tuple[float, float]:
    return rules.rate, rules.momentum


@inlined
def _change(numbers: tuple[float, float], downhill: Lanes, last: int, _: int, index: int) -> Lanes:
    rate, momentum = numbers
    if not momentum:
        return rate * downhill
    change = flushed(fma(momentum, load(last, index), rate * downhill))
    store(last, index, change)
    return change


_step = stepper(_prepare, _change)


@routine
def step(trainer: int, start: int, end: int, rows: int) -> int:
    return _step(trainer, start, end, rows)
