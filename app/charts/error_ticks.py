"""The plot's ticks: round values, as many as have room."""

import itertools
import math
from collections.abc import Callable, Iterator

from ...engine.number_text import round_up, short

Ticks = list[tuple[float, str]]


def cycle_ticks(span: int, width: float, width_of: Callable[[str], float]) -> Ticks:
    unit, suffix = next(
        (u, s) for u, s in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (1, "")) if span >= 10 * u or u == 1
    )
    room = width_of(short(span / unit) + suffix + "00000")
    step = round_up(max(span * min(room / max(width, 1), 1), 1))
    ticks = [index * step for index in range(int(span / step) + 1)] if step <= span else [0, span]
    return [(tick, short(tick / unit) + suffix * bool(tick)) for tick in ticks]


def value_ticks(bottom: float, top: float, is_log: bool, least_gap: float) -> list[float]:
    """Values between two heights, whose heights are at least `least_gap` apart."""

    def has_room(values: list[float]) -> bool:
        heights = map(math.log10, values) if is_log else values
        return all(b - a >= least_gap for a, b in itertools.pairwise(heights))

    low, high = (10 ** max(bottom, -307), 10 ** min(top, 307)) if is_log else (bottom, top)
    kinds = [_powers(low, high)] if is_log else []
    if not is_log or top - bottom < 1.5:
        kinds.append(_multiples(low, high, is_log))
    densest = (next(filter(has_room, kind)) for kind in kinds)
    if len(found := max(densest, key=lambda values: min(len(values), 3))) > 1:
        return found
    # One tick gives no scale. The outermost of a finer set may still have room.
    ends = ([each[0], each[-1]] for each in _multiples(low, high, is_log) if len(each) > 1)
    return [found, *filter(has_room, ends)][-1]


def value_text(value: float) -> str:
    if value == 0 or 1e-4 <= value < 1e7:
        return short(value)
    digits, power = f"{value:.4e}".split("e")
    return f"{digits.rstrip('0').rstrip('.')}e{int(power)}".replace("-", "−")


def _powers(low: float, high: float) -> Iterator[list[float]]:
    """Ever fewer ticks: some in each power of ten, and then only some powers."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    within = ((digits, 1) for digits in ((1, 2, 3, 5, 7), (1, 2, 3, 5), (1, 2, 5), (1, 3)))
    for digits, stride in itertools.chain(within, zip(itertools.repeat((1,)), itertools.count(1))):
        values = (float(f"{d}e{power}") for power in powers if power % stride == 0 for d in digits)
        yield [value for value in values if low <= value <= high]


def _multiples(low: float, high: float, is_log: bool) -> Iterator[list[float]]:
    """Ever fewer ticks, evenly apart in value, down to one or none."""
    step, values = round_up((high - low) / 10), [low, high]
    while len(values) > 1:
        counts = range(max(math.ceil(low / step), is_log), math.floor(high / step) + 1)
        yield (values := [float(f"{count * step:.12g}") for count in counts])
        step = round_up(step * 1.5)
