"""The samples, and a grid over the inputs, as each layer sees them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .directions import main_directions

GRID_SIDE, _GRID_STEP = 61, 6  # Points along each line, and every how many there is a line.


@dataclass(frozen=True, eq=False)
class LayerSpace:
    """One layer's values, laid flat."""

    points: Floats  # (points, 2)
    neurons: tuple[int, ...]  # Whose values those are. None, if they are the main directions.
    share: float  # Of the samples' spread.


def layer_spaces(
    values: list[Floats], samples: int, chosen: Mapping[int, tuple[int, int]]
) -> Iterator[LayerSpace]:
    """The first `samples` of each layer's points settle its directions. The others ride along.

    `chosen` names two neurons to take instead, by layer.
    """
    before = None
    for layer, points in enumerate(map(np.nan_to_num, values)):
        points, size = np.clip(points, -1e100, 1e100), points.shape[1]
        neurons = chosen.get(layer, tuple(range(size)) if size <= 2 else ())
        if neurons:
            flat, share = np.zeros((len(points), 2)), 1.0
            flat[:, : len(neurons)] = points[:, neurons]
        else:
            offsets = points - points[:samples].mean(axis=0)
            directions, share = main_directions(offsets[:samples])
            flat = offsets @ directions.T
            flat = flat if before is None else _turned_like(flat, before, samples)
        before = flat
        yield LayerSpace(flat, neurons, share)


def grid_lines(grid: Floats) -> Floats:
    """(lines × GRID_SIDE, inputs), out of a whole grid in reading order."""
    if len(grid) == GRID_SIDE:
        return grid
    square = grid.reshape(GRID_SIDE, GRID_SIDE, -1)
    lines = np.concatenate([square[::_GRID_STEP], square.swapaxes(0, 1)[::_GRID_STEP]])
    return lines.reshape(-1, grid.shape[1])


def main_plane_lines(inputs: Floats) -> Floats:
    """Grid lines for many inputs: over the plane in which the samples are most spread."""
    centre = inputs.mean(axis=0)
    directions, _ = main_directions(inputs - centre)
    flat = (inputs - centre) @ directions.T
    across, up = np.linspace(flat.min(axis=0), flat.max(axis=0), GRID_SIDE).T
    plane = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    return centre + grid_lines(plane) @ directions


def _turned_like(flat: Floats, before: Floats, samples: int) -> Floats:
    """Turned or mirrored to lie most like the layer before, so that it neither spins nor flips."""
    overlap = flat[:samples].T @ (before[:samples] - before[:samples].mean(axis=0))
    left, _, right = np.linalg.svd(overlap)
    return flat @ left @ right
