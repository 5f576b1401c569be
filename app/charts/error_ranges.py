"""The plot's ranges. They move in round steps, so that the axes hold still between them."""

import math
from collections.abc import Sequence

import numpy as np

from ...engine.arrays import Floats, Integers

_ZERO = -300.0  # The height of zero on a log scale.
_OPENING = 0.03  # The share of a run's cycles whose values may lie above the plot.
_FEWEST_CYCLES_TO_CUT = 5
_FEWEST_POINTS_TO_SPARE_A_SPIKE = 50
_LEAST_SHARE = 0.4  # Of the plot's height, for the curve after its opening.
_NARROWEST = 0.01  # The least range, as a share of the values. Less would magnify rounding.


def heights(values: Floats, is_log: bool) -> Floats:
    return np.log10(np.maximum(values, 10**_ZERO)) if is_log else np.minimum(values, 1e300)


def cycle_span(last_cycle: int) -> int:
    unit = 10 ** max(1, len(str(last_cycle)) - 1)
    return next(
        int(step * unit) for step in (1, 1.5, 2, 3, 4, 6, 8, 10) if step * unit >= last_cycle
    )


def height_span(
    curves: Sequence[tuple[Floats, Floats]], also: Floats, goal: float | None, is_log: bool
) -> tuple[float, float]:
    """A range that fits curves of cycles and heights, and holds the heights `also`.

    It reaches down to the goal only once that is near, and up to the curves' first values only as
    far as leaves room for the rest.
    """
    every = np.concatenate([also, *(ys for _, ys in curves)])
    every = every[every > _ZERO]
    if not len(every):
        return (-2.0, 0.0) if is_log else (0.0, 1.0)
    later = np.concatenate([also, *(_without_spike(_after_opening(*curve)) for curve in curves)])
    low, high = float(every.min()), float(every.max())
    # However level the rest, the fall to it is shown from twice its value.
    least_cut = math.log10(2) if is_log else low
    if room := max(float(later.max(initial=low) - low) / _LEAST_SHARE, least_cut):
        high = min(high, low + room)
    if goal is not None and low - (high - low) / 2 <= goal < low:
        low = goal
    if not is_log and low < high / 3:
        low = 0.0
    narrowest = math.log10(1 + _NARROWEST) if is_log else high * _NARROWEST
    if every.min() == every.max() or narrowest < 1e-300:  # Nothing tells yet how far it will move.
        narrowest = 1.0 if is_log else high if high > 1e-300 else 1.0
    spare = max(narrowest - (high - low), 0.0) / 2
    step = 2.0 ** math.floor(math.log2(max(high - low, narrowest) / 8))
    bottom = math.floor((low - spare) / step - 0.25) * step
    return bottom if is_log else max(bottom, 0.0), math.ceil((high + spare) / step + 0.25) * step


def _without_spike(ys: Floats) -> Floats:
    """A point or two, as after a slip of the hand that was undone, may leave the plot too."""
    return np.sort(ys)[:-2] if len(ys) >= _FEWEST_POINTS_TO_SPARE_A_SPIKE else ys


def _after_opening(cycles: Floats, ys: Floats) -> Floats:
    if not len(cycles) or cycles[-1] < _FEWEST_CYCLES_TO_CUT:
        return ys
    return ys[cycles > cycles[-1] * _OPENING]


def outline(cycles: Floats, bounds: Floats, per_point: int) -> tuple[Floats, Floats]:
    """A line through the least and greatest value of every few buckets, each where it was met."""
    low, high = bounds.T
    if per_point == 1 and np.array_equal(low, high, equal_nan=True):
        return cycles, low
    starts = np.arange(0, len(cycles), per_point)

    def place_of_least(values: Floats) -> Integers:
        padded = np.full(len(starts) * per_point, np.inf)
        padded[: len(values)] = np.where(np.isnan(values), np.inf, values)
        return starts + padded.reshape(-1, per_point).argmin(axis=1)

    lows, highs = place_of_least(low), place_of_least(-high)
    low, high = low[lows], high[highs]
    # Within one bucket the order is not known. The way of the trend keeps a smooth curve smooth.
    is_trend_up = np.append(high[1:], high[-1]) > np.insert(high[:-1], 0, np.inf)
    is_rising = np.where(lows == highs, is_trend_up, lows < highs)
    first_cycles = np.concatenate([[0], cycles[:-1] + 1])
    xs = first_cycles[np.minimum(lows, highs)], cycles[np.maximum(lows, highs)]
    return np.column_stack(xs).ravel(), np.where(is_rising, [low, high], [high, low]).T.ravel()


def pieces_below(xs: Floats, ys: Floats, top: float) -> list[list[tuple[float, float]]]:
    """The parts of a line that are in view, each cut where it crosses the top."""
    pieces: list[list[tuple[float, float]]] = [[]]
    for at, (x, y) in enumerate(zip(xs.tolist(), ys.tolist(), strict=True)):
        if at and (y > top) != (ys[at - 1] > top):
            pieces[-1].append((x + (xs[at - 1] - x) * (top - y) / (ys[at - 1] - y), top))
            if y > top:
                pieces.append([])
        if y <= top:
            pieces[-1].append((x, y))
    return [piece for piece in pieces if piece]
