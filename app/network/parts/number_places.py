"""Where along its line each weight's number stands."""

import functools

import numpy as np

from ....engine.arrays import Floats

_CHOICES = np.linspace(0, 1, 49)


def number_places(ends: Floats, size: tuple[float, float]) -> Floats | None:
    """Shares of the way, where no number covers another and few cover another line."""
    if not len(ends):
        return None
    # Panning changes nothing, so only the shape is remembered.
    shape = np.round(ends - np.tile(ends[0, :2], 2), 1)
    return _places(shape.tobytes(), size)


@functools.lru_cache(maxsize=16)
def _places(shape: bytes, size: tuple[float, float]) -> Floats | None:
    _, y1, length, y2 = np.frombuffer(shape).reshape(-1, 4).T
    (width, height), gap = size, length[0]
    first, last = width / 2 + 3, gap - width / 2 - 3
    if first > last:
        return None
    xs = first + _CHOICES * (last - first)
    ys = y1[:, None] + (y2 - y1)[:, None] * xs / gap  # [line][choice]
    # One column of numbers is the easiest to read.
    clearances = np.diff(np.sort(ys, axis=0), axis=0).min(axis=0, initial=4 * height)
    if clearances.max() > height + 1:
        best = (np.minimum(clearances, 3.5 * height) - np.abs(_CHOICES - 0.6)).argmax()
        return np.full(len(ys), xs[best] / gap)
    # How much of the other lines a number would hide, and so might be taken to be theirs.
    reach = height / 2 + np.abs(y2 - y1) / gap * width / 2 + 3
    nearness = np.maximum(1 - np.abs(ys[:, None] - ys[None]) / reach[None, :, None], 0)
    # Lines part towards the wider layer, so numbers line up there.
    usual = 0.5 + 0.35 * np.sign(np.ptp(y2) - np.ptp(y1))
    costs = nearness.sum(axis=1) + 0.6 * np.abs(_CHOICES - usual)
    chosen = np.empty(len(ys), int)
    for line in np.argsort(-costs.min(axis=1), kind="stable").tolist():
        if costs[line, choice := int(costs[line].argmin())] == np.inf:
            return None
        chosen[line] = choice
        is_near = np.abs(ys - ys[line, choice]) < height + 1
        costs[is_near & (np.abs(xs - xs[choice]) < width + 2)] = np.inf
    return xs[chosen] / gap
