"""How far some inputs lie from the samples, in a measure that knows what goes together.

A point has a position for each sweep: its number, or its class's place.
"""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..language import tr, tr_as
from ..limits import check_limit
from ..responses import Sweep

_MOST_FEATURES, _MOST_CLASSES = 2_000, 40
_MOST_PROBES, _AT_ONCE = 600, 512
_SOFTENING = 0.05  # No mix of numbers counts as having less variance than this.
_EXACT = 1e-4  # A mix with less variance is a relation, such as shares that add up to 1.


class Nearness:
    """Numbers count in Mahalanobis distance, and another class counts √2."""

    def __init__(self, sweeps: Sequence[Sweep], samples: Floats) -> None:
        self.numbers = np.flatnonzero([not sweep.is_category for sweep in sweeps])
        self._classes = [
            (at, _commonest(samples[:, at])) for at, sweep in enumerate(sweeps) if sweep.is_category
        ]
        width = len(self.numbers) + sum(len(places) for _, places in self._classes)
        check_limit(
            width, _MOST_FEATURES, tr("The search"), tr_as("limited", "numbers and classes")
        )
        cells = np.ma.masked_invalid(samples[:, self.numbers])
        self.means, spreads = np.ma.filled(cells.mean(0), 0), np.ma.filled(cells.std(0), 0)
        self.spreads = np.where(spreads > 1e-12 * np.abs(self.means), spreads, 1)
        features, count = self._features(samples), len(self.numbers)
        variances, mixes = _principal(features[:, :count])
        self._whitening = mixes / np.sqrt(variances + _SOFTENING + count / len(samples))
        self._samples = self._whitened(features)
        self._squares = (self._samples**2).sum(axis=1)

        # Too few rows would show relations by chance.
        self.relations = mixes[:, (variances < _EXACT) & (len(samples) > 2 * count)]
        variances, mixes = _principal(features)
        if len(samples) <= 2 * width:
            variances, mixes = np.zeros(self.relations.shape[1]), self.relations
            mixes = np.pad(mixes, [(0, width - count), (0, 0)])
        steps = np.array([sweep.step for sweep in sweeps if not sweep.is_category]) / self.spreads
        # A whole number is exact, unless others that it is mixed with had to be rounded.
        rounding = np.sqrt(np.minimum(steps, 0.02) ** 2 @ mixes[:count] ** 2)
        self._mixes = mixes / (0.1 * np.sqrt(variances) + rounding + 1e-4)
        along = features @ self._mixes
        self._least, self._most = along.min(axis=0), along.max(axis=0)

        squares = self._squares_to(self._samples[:: len(samples) // _MOST_PROBES + 1])
        gaps = np.sqrt(np.where(squares > 1e-9, squares, np.inf).min(axis=1))
        # From a sample to the nearest that differs: usually, and for nine samples in ten.
        self.usual, self.wide = np.quantile(np.nan_to_num(gaps, posinf=1), [0.5, 0.9]).tolist()

    def scaled(self, points: Floats) -> Floats:
        """The numbers, in standard deviations from their means. A gap is 0."""
        return np.nan_to_num((points[:, self.numbers] - self.means) / self.spreads)

    def strains(self, points: Floats) -> Floats:
        """The distance to the nearest sample, with any overstepping of all the samples added."""
        parts = []
        for first in range(0, len(points), _AT_ONCE):
            features = self._features(points[first : first + _AT_ONCE])
            nearest = self._squares_to(self._whitened(features)).min(axis=1)
            parts.append(np.sqrt(np.maximum(nearest, 0) + self._oversteps(features) ** 2))
        return np.concatenate(parts)

    def overstep(self, point: Floats) -> float:
        """How far it lies beyond all the samples along their principal directions."""
        return float(self._oversteps(self._features(point[None]))[0])

    def nearest(self, point: Floats) -> tuple[int, float]:
        """Which sample, and how far it is."""
        distances = np.linalg.norm(self._samples - self.placed(point[None]), axis=1)
        return int(distances.argmin()), float(distances.min())

    def placed(self, points: Floats) -> Floats:
        """Where the distance is the plain one."""
        return self._whitened(self._features(points))

    def _features(self, points: Floats) -> Floats:
        flags = (points[:, at, None] == places for at, places in self._classes)
        return np.hstack([self.scaled(points), *flags])

    def _whitened(self, features: Floats) -> Floats:
        count = len(self.numbers)
        return np.hstack([features[:, :count] @ self._whitening, features[:, count:]])

    def _squares_to(self, placed: Floats) -> Floats:
        squares = (-2 * placed) @ self._samples.T
        squares += self._squares
        squares += (placed**2).sum(axis=1, keepdims=True)
        return squares

    def _oversteps(self, features: Floats) -> Floats:
        along = features @ self._mixes
        return np.linalg.norm(along - np.clip(along, self._least, self._most), axis=1)


def _commonest(places: Floats) -> Floats:
    found, counts = np.unique(places[~np.isnan(places)], return_counts=True)
    return found[np.argsort(-counts, kind="stable")[:_MOST_CLASSES]]


def _principal(features: Floats) -> tuple[Floats, Floats]:
    """The variance along each principal direction, and those directions as columns."""
    offsets = features - features.mean(axis=0)
    variances, mixes = np.linalg.eigh(offsets.T @ offsets / len(offsets))
    return np.maximum(variances, 0), mixes
