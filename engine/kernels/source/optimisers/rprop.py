"""iRprop−: each weight has its own step, which grows for as long as its direction holds."""

from ..machine.jit import Record, inlined, routine
from ..machine.lanes import Lanes, if_above, load, store
from ..stepping import sign, stepper

_START, _GROW, _SHRINK, _LEAST, _MOST = 0.05, 1.2, 0.5, 1e-12, 50.0


@inlined
def _prepare(_rules: Record, _steps: int) -> float:
    return 0.0


@inlined
def _change(_: float, downhill: Lanes, directions: int, lengths: int, index: int) -> Lanes:
    direction, length = sign(downhill), load(lengths, index)
    agreement = direction * load(directions, index)
    length = if_above(length, 0.0, length, _START)
    length *= if_above(agreement, 0.0, _GROW, if_above(0.0, agreement, _SHRINK, 1.0))
    length = if_above(length, _MOST, _MOST, length)
    length = if_above(length, _LEAST, length, _LEAST)
    direction = if_above(0.0, agreement, 0.0, direction)  # After a turn, sit this step out.
    store(directions, index, direction)
    store(lengths, index, length)
    return direction * length


_step = stepper(_prepare, _change)


@routine
def step(trainer: int, start: int, end: int, rows: int) -> int:
    return _step(trainer, start, end, rows)
