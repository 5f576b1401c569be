"""Whether a straight line can separate two classes, with a proof either way.

Turn the rows of one class round. Then either some direction has every row on its positive side, or
a mix of a few rows adds up to zero (Gordan's theorem). The mix nearest zero tells which.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers

_MOST_INPUTS = 100
_ZERO = 1e-10


class Separation(NamedTuple):
    is_possible: bool | None  # None if it is too close to call, or there are too many inputs.
    witnesses: Integers  # If it is not: a few rows that no line gets all right.


def separation(inputs: Floats, is_high: Floats, has_biases: bool) -> Separation:
    nobody = np.zeros(0, np.int64)
    if inputs.shape[1] > _MOST_INPUTS:
        return Separation(None, nobody)
    points = inputs - inputs.mean(axis=0) if has_biases else inputs
    sizes = np.abs(points).max(axis=0)
    points = points / np.where(sizes > 0, sizes, 1)
    if has_biases:
        points = np.column_stack([points, np.ones(len(points))])
    points = points * np.where(is_high > 0, 1, -1)[:, None]
    mix = _nearest_mix(points)
    nearest = mix @ points
    if np.linalg.norm(nearest) < _ZERO:
        return Separation(False, np.flatnonzero(mix > 0))
    return Separation(True if (points @ nearest > 0).all() else None, nobody)


def _nearest_mix(points: Floats) -> Floats:
    """Shares that add up to 1, by Lawson and Hanson's non-negative least squares."""
    terms = np.column_stack([points, np.ones(len(points))])
    wanted, mix = np.eye(terms.shape[1])[-1], np.zeros(len(points))
    for _ in range(5 * len(wanted) + 20):
        used = np.flatnonzero(mix)
        gains = np.where(mix > 0, 0, terms @ (wanted - mix[used] @ terms[used]))
        if gains.max() < 1e-14:
            break
        used = np.append(used, gains.argmax())
        while (shares := np.linalg.lstsq(terms[used].T, wanted)[0]).min() <= 0:
            # Go towards those shares until the first reaches zero, and leave that one out.
            now = mix[used]
            reach = np.where(shares <= 0, now / np.maximum(now - shares, 1e-300), np.inf)
            mix[used] = np.maximum(now + reach.min() * (shares - now), 0)
            mix[used[reach.argmin()]] = 0
            used = np.delete(used, reach.argmin())
        mix[used] = shares
    return mix / mix.sum()
