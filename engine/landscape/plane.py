"""A plane through the space of all weights, and the part of it that is in view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats
from ..network import Network, Place, Shape
from ..responses import main_directions
from .path import Path

_MARGIN = 1.45
_FURTHEST = 1e9  # A run that diverges goes anywhere.


def place_at(shape: Shape, index: int) -> Place:
    """Of the parameter at that index."""
    for number, layer in enumerate(shape.layers, 1):
        for name, extent in layer.arrays.items():
            if index < math.prod(extent):
                gate, _, what = name.rpartition("_")
                neuron, source = divmod(index, extent[1]) if extent[1:] else (index, None)
                return Place(number, neuron, source, gate, what == "loops")
            index -= math.prod(extent)
    raise IndexError(index)


@dataclass(frozen=True, eq=False)
class Plane:
    """It has a tilt but no place: it is laid through whichever weights are on show."""

    directions: Floats  # (2, parameters), of length 1 and at right angles.
    weights: tuple[int, int] | None = None  # The parameters that they are, if they are single ones.
    share: float = 1.0  # Of the paths' movement, in squares, that lies in it.

    @classmethod
    def of_weights(cls, count: int, across: int, up: int) -> Self:
        directions = np.zeros((2, count))
        directions[0, across] = directions[1, up] = 1
        return cls(directions, (across, up))

    @classmethod
    def of_paths(cls, network: Network, paths: Sequence[Path]) -> Self | None:
        """The one through this network that is nearest to them. None if they have not moved."""
        is_free = network.is_free
        offsets = (
            np.vstack([path.parameters[:, is_free] for path in paths]) - network.parameters[is_free]
        )
        offsets = offsets[np.abs(offsets).max(axis=1, initial=0) < _FURTHEST]
        if is_free.sum() < 2 or not offsets.any():
            return None
        found, share = main_directions(offsets)
        # Paths run from the left, and bend upwards, so that the picture never flips.
        flat = offsets @ found.T
        found *= np.where([flat[0, 0] > 0, (flat[:, 1] ** 3).sum() < 0], -1, 1)[:, None]
        directions = np.zeros((2, len(is_free)))
        directions[:, is_free] = found
        return cls(directions, share=share)

    def flat(self, parameters: Floats) -> Floats:
        return parameters @ self.directions.T

    def through(self, parameters: Floats, points: Floats) -> Floats:
        """The weights at these points, when the plane is laid through those parameters."""
        return parameters + (points - self.flat(parameters)) @ self.directions


class Window(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: Floats, least_reach: float, aspect: float) -> Self:
        """`aspect` times as wide as high."""
        points = np.clip(np.nan_to_num(points), -_FURTHEST, _FURTHEST)
        low, high = points.min(axis=0), points.max(axis=0)
        reach = max(float(((high - low) / (aspect, 1)).max()) / 2 * _MARGIN, least_reach)
        x, y = ((low + high) / 2).tolist()
        return cls.centred(x, y, reach, aspect)

    @classmethod
    def centred(cls, x: float, y: float, reach: float, aspect: float) -> Self:
        reach = min(max(reach, 1e-9 * max(abs(x), abs(y), 1)), _FURTHEST)
        return cls(x - reach * aspect, x + reach * aspect, y - reach, y + reach)

    def zoomed(self, factor: float, x: float, y: float) -> Self:
        """Keeps that point where it is."""
        left, right, bottom, top = self
        middle = x + ((left + right) / 2 - x) / factor, y + ((bottom + top) / 2 - y) / factor
        return self.centred(*middle, (top - bottom) / 2 / factor, (right - left) / (top - bottom))

    def holds(self, points: Floats) -> bool:
        return bool(
            ((points >= (self.left, self.bottom)) & (points <= (self.right, self.top))).all()
        )

    def grid(self, side: int) -> Floats:
        """(side, side, 2): the middles of its cells, from the top down."""
        shares = (np.arange(side) + 0.5) / side
        across = self.left + shares * (self.right - self.left)
        return np.stack(np.meshgrid(across, self.top - shares * (self.top - self.bottom)), axis=-1)
