"""The training loss at a grid of points on a plane."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats
from ..encoding import Samples, Steps
from ..kernels import mean_losses
from ..network import Network
from ..progress import Progress, unwatched
from .plane import Plane, Window

_FEWEST_ROWS, _MOST_ROWS = 100, 2_000
_LEAST_SIDE = 8
_STEPS_A_ROW = 3


@dataclass(frozen=True, eq=False)
class Terrain:
    losses: Floats  # (side, side), from the top down.
    rows: int  # How many of the training rows they are the mean of.
    origin: Floats  # The weights that the plane was laid through.

    @classmethod
    def of(
        cls,
        network: Network,
        samples: Samples,
        loss: str,
        plane: Plane,
        window: Window,
        side: int,
        work: float = math.inf,
        progress: Progress = unwatched,
    ) -> Self:
        """To stay near `work` multiplications, it takes fewer rows, and then fewer points."""
        shape, count = network.shape, len(samples.training)
        rows = int(min(max(work / (side**2 * shape.count), _FEWEST_ROWS), _MOST_ROWS, count))
        # The same rows at every point and in every frame, or the ground would be rough and shake.
        chosen = np.random.default_rng(0).choice(count, min(count, _MOST_ROWS), False)[:rows]
        if shape.has_feedback:  # The work is in the steps that lead to the rows.
            chosen = samples.steps_by_side[0].within(rows * _STEPS_A_ROW)
        inputs, standards, losses = samples.given[chosen], samples.standards[chosen], []
        weights = samples.weights_of(chosen)
        passed = len(inputs.rows if isinstance(inputs, Steps) else inputs)
        side = int(min(max(math.sqrt(work / (passed * shape.count)), _LEAST_SIDE), side))
        for line in window.grid(side):
            progress(len(losses) / side)
            parameters = plane.through(network.parameters, line)
            losses.append(mean_losses(shape, parameters, inputs, standards, loss, weights))
        return cls(np.array(losses), len(chosen), network.parameters)

    def is_through(self, plane: Plane, parameters: Floats) -> bool:
        """Whether those weights lie on it."""
        return np.allclose(
            plane.through(self.origin, plane.flat(parameters)), parameters, 1e-12, 1e-12
        )
