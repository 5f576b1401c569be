"""Working out one landscape: the paths, the plane and the losses, from coarse to fine."""

import weakref
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ....engine import Network
from ....engine.arrays import Floats
from ....engine.encoding import Samples
from ....engine.landscape import Path, Plane, Terrain, Window, path_of
from ....engine.progress import Progress
from ....engine.project import Pin
from ....engine.training import Journal, Snapshot

# Points a side, and the multiplications that they may cost.
_COARSE, _LIVE, _FINE = (12, 5e7), (32, 4e8), (72, 1.2e10)

_pin_paths: weakref.WeakKeyDictionary[Pin, Path] = weakref.WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Question:
    snapshot: Snapshot
    run_number: int
    pins: tuple[Pin, ...]
    weights: tuple[int, int] | None  # The parameters across and up, or None for the paths' plane.
    window: Window | None  # Where the user has zoomed to.
    aspect: float
    is_running: bool

    @property
    def network(self) -> Network:
        return self.snapshot.model.network

    @property
    def jumps(self) -> list[int]:
        """The cycles at which weights were edited, or the best ones were taken back."""
        stage = self.snapshot.stage
        cycles = [mark.cycle for mark in stage.marks if mark.kind in ("weights", "attempt")]
        return cycles + [self.snapshot.cycle] * bool(
            stage.stop and stage.stop.kept_cycle is not None
        )

    def suits(self, samples: Samples) -> bool:
        sizes = self.network.shape.sizes
        if self.network.shape.has_feedback and samples.steps is None:
            return False
        return (samples.inputs.shape[1], samples.standards.shape[1]) == (sizes[0], sizes[-1])


@dataclass(frozen=True, eq=False)
class Survey:
    question: Question
    plane: Plane
    window: Window
    terrain: Terrain
    path: Path  # Laid flat, as are the pins'.
    pin_paths: dict[int, Floats]  # By the pin's place. Those with other layers have none.
    all_rows: int
    moves: Floats  # How far each parameter has gone along the run's path.
    is_fine: bool


def surveys(
    question: Question,
    trail: tuple[Journal, Samples, Samples],
    before: Survey | None,
    progress: Progress,
) -> Iterator[Survey]:
    (journal, run_samples, samples), network = trail, question.network
    path, pins = path_of(journal, run_samples, progress), _paths_of_pins(question, progress)
    if (
        journal.checkpoints[-1].trainer.shape.build != network.shape.build
    ):  # Rewound to other layers.
        path = Path(np.array([question.snapshot.cycle]), network.parameters[None])
    if before and before.question.network.shape.build != network.shape.build:
        before = None
    plane, window = _outlook(question, path, list(pins.values()), before)
    is_same_ground = before and _has_same_ground(before.question.snapshot, question.snapshot)
    is_same_view = before and (before.plane, before.window) == (plane, window)
    levels = (
        []
        if before and is_same_ground and before.question.weights == question.weights
        else [_COARSE]
    )
    levels += [_LIVE] if question.is_running else [_LIVE, _FINE]
    common = {
        "question": question,
        "path": Path(path.cycles, plane.flat(path.parameters)),
        "pin_paths": {at: plane.flat(each.parameters) for at, each in pins.items()},
        "all_rows": len(samples.training),
        "moves": np.ptp(path.parameters, axis=0),
    }
    if (
        before
        and is_same_ground
        and is_same_view
        and before.terrain.is_through(plane, network.parameters)
    ):
        yield replace(before, **common)
        levels = [] if before.is_fine or question.is_running else [_FINE]
    for level in levels:
        loss = question.snapshot.loss_name
        terrain = Terrain.of(network, samples, loss, plane, window, *level, progress)
        yield Survey(plane=plane, window=window, terrain=terrain, is_fine=level is _FINE, **common)


def _paths_of_pins(question: Question, progress: Progress) -> dict[int, Path]:
    paths = {}
    for at, pin in enumerate(question.pins):
        if pin.run is None or pin.settings.is_committee:
            continue
        if pin.run.checkpoints[-1].trainer.shape.build == question.network.shape.build:
            if pin not in _pin_paths:
                _pin_paths[pin] = path_of(Journal.reopened(pin.run.checkpoints), None, progress)
            paths[at] = _pin_paths[pin]
    return paths


def _has_same_ground(one: Snapshot, other: Snapshot) -> bool:
    def ground(snapshot: Snapshot) -> tuple[object, ...]:
        stage, shape = snapshot.stage, snapshot.model.network.shape
        return stage.table, stage.encoder, stage.held_out.tobytes(), shape, snapshot.loss_name

    return ground(one) == ground(other)


def _outlook(
    question: Question, path: Path, pins: list[Path], before: Survey | None
) -> tuple[Plane, Window]:
    """Both hold still unless a path has grown, so that a drag or Reset moves only the marker."""
    network, plane = question.network, None
    is_whole = network.shape.count == 2  # Its own weights are plainer axes than any others.
    if before and before.question.weights == question.weights:
        has_grown = path.cycles[-1] not in (0, before.path.cycles[-1])
        is_fixed = question.weights or question.window
        if is_fixed or not (has_grown or before.question.pins != question.pins):
            plane = before.plane
    if plane is None:
        plane = None if question.weights or is_whole else Plane.of_paths(network, [path, *pins])
        plane = plane or Plane.of_weights(network.shape.count, *question.weights or (0, 1))
    if question.window:
        return plane, question.window
    points = plane.flat(
        np.vstack([each.parameters for each in (path, *pins)] + [network.parameters])
    )
    is_kept = before and before.plane is plane and not before.question.window
    if (
        before
        and is_kept
        and before.question.aspect == question.aspect
        and before.window.holds(points)
    ):
        return plane, before.window
    if is_whole:  # Centred on zero, since the lowest point may have any signs.
        points = np.vstack([points, -points])
    usual = float(np.sqrt(np.mean(np.clip(network.parameters, -1e9, 1e9) ** 2)))
    return plane, Window.around(
        points, max(2 * usual, 1) if plane.weights else usual / 4, question.aspect
    )
