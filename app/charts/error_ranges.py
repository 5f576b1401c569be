"""The plot's ranges. They move in round steps, so that the axes hold still between them."""

import math

import numpy as np

from ...engine.arrays import Floats
from ..number_text import round_up, short

_HEADROOM = 0.07  # For the highest label, and for the marks' words.
_LEAST_ERROR = 1e-18  # Stands in for zero on a log scale.


def heights(errors: Floats, is_log: bool) -> Floats:
    return np.log10(np.maximum(errors, _LEAST_ERROR)) if is_log else errors


def cycle_span(last_cycle: int) -> int:
    unit = 10 ** max(1, len(str(last_cycle)) - 1)
    return next(
        int(step * unit) for step in (1, 1.5, 2, 3, 4, 6, 8, 10) if step * unit >= last_cycle
    )


def height_span(low: float, high: float, is_log: bool) -> tuple[float, float]:
    """For heights, which on a log scale are powers of ten."""
    if is_log:
        bottom = math.floor(low * 4 - 0.4) / 4
        top = max(math.ceil(high * 2) / 2, bottom + 1)
    else:
        bottom, top = 0.0, round_up(min(high, 1e300)) if high > 1e-300 else 1.0
    return bottom, top + (top - bottom) * _HEADROOM


def even_ticks(end: float, most: int) -> list[float]:
    step = round_up(end / max(most, 1))
    return [index * step for index in range(int(end / step + 1e-9) + 1)]


def cycle_ticks(span: int, most: int) -> list[tuple[float, str]]:
    unit, suffix = next(
        (u, s) for u, s in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (1, "")) if span >= 10 * u or u == 1
    )
    ticks = even_ticks(span, min(most, span))
    return [(tick, short(tick / unit) + suffix * bool(tick)) for tick in ticks]


def error_ticks(bottom: float, top: float, is_log: bool, most: int) -> list[tuple[float, str]]:
    if not is_log:
        return [(tick, short(tick)) for tick in even_ticks(top / (1 + _HEADROOM), most)]
    powers = range(math.floor(top), math.ceil(bottom) - 1, -1)
    ticks = [float(power) for power in powers[:: math.ceil(len(powers) / max(most, 1))]]
    if 2 * len(powers) < most and len(powers) < 3:
        ticks += [
            t
            for p in range(powers[-1] - 1, powers[0] + 1)
            if bottom <= (t := p + math.log10(3)) <= top
        ]
    return [
        (tick, short(10**tick) if abs(tick) < 5 else f"1e{tick:.0f}".replace("-", "−"))
        for tick in ticks
    ]


def outline(cycles: Floats, bounds: Floats, per_point: int) -> tuple[Floats, Floats]:
    """A line through the least and greatest value of every few buckets, the newest included."""
    starts = np.arange(0, len(cycles), per_point)
    low, high = np.fmin.reduceat(bounds[:, 0], starts), np.fmax.reduceat(bounds[:, 1], starts)
    x = cycles[np.minimum(starts + per_point, len(cycles)) - 1]
    if per_point == 1 and np.array_equal(low, high, equal_nan=True):
        return x, low
    # Going the way of the trend keeps a smooth curve smooth, and still shows every spike.
    is_rising = np.append(high[1:], high[-1]) > np.insert(high[:-1], 0, np.inf)
    ys = np.where(is_rising, [low, high], [high, low]).T.ravel()
    return np.column_stack([np.concatenate([[0], x[:-1] + 1]), x]).ravel(), ys
