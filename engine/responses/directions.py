"""The two directions in which a cloud of points is most spread."""

import functools

import numpy as np

from ..arrays import Floats

_TRIED, _ROUNDS = 8, 4


def main_directions(offsets: Floats) -> tuple[Floats, float]:
    """(2, dimensions), at right angles, and the share of the offsets' squares that they hold.

    `offsets` are (points, dimensions), from the point that the plane is to pass through. Eight
    trial directions are pulled towards the spread, which is far quicker than finding all.
    """
    offsets = offsets / (np.abs(offsets).max(initial=0) or 1)
    trials = _first_trials(offsets.shape[1])
    if offsets.shape[1] > _TRIED:
        for _ in range(_ROUNDS):
            trials = np.linalg.qr(offsets.T @ (offsets @ trials) + 1e-12 * trials)[0]
    along = offsets @ trials
    squares, mixes = np.linalg.eigh(along.T @ along)
    whole = float(np.vdot(offsets, offsets))
    return (trials @ mixes[:, :-3:-1]).T, min(float(squares[-2:].sum()) / whole, 1) if whole else 1


@functools.lru_cache(maxsize=8)
def _first_trials(dimensions: int) -> Floats:
    if dimensions <= _TRIED:
        return np.eye(dimensions)
    return np.random.default_rng(0).standard_normal((dimensions, _TRIED))
