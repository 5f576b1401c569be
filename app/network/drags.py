"""What holding the button and moving does: change a weight, scroll a layer, or pan."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, Qt

from ...engine import Place
from ...engine.grammar import MAX_MAGNITUDE
from .edits import NetworkEdits
from .frame.scene import PointedPart, Scene
from .frame.scene_builder import SceneBuilder
from .parts.labels import Labels
from .parts.scale import Scale

_PIXELS_A_STEP = 70  # For a small weight to move by the scale's middle, or a large one to treble.


class Pan:
    cursor = Qt.CursorShape.ClosedHandCursor

    def __init__(self, builder: SceneBuilder) -> None:
        self._builder, self._camera = builder, builder.camera

    def move(self, by: QPointF) -> None:
        camera = self._camera
        x, y = camera.shift_x + by.x(), camera.shift_y + by.y()
        self._builder.camera = replace(camera, shift_x=x, shift_y=y)

    def end(self) -> None:
        return


class Scroll:
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, builder: SceneBuilder, side: int, labels: Labels) -> None:
        self._builder, self._side, self._labels = builder, side, labels
        self._start = builder.scrolls[side]

    def move(self, by: QPointF) -> None:
        layer = self._labels.layer
        rows = self._start + by.y() / self._labels.room.height() * len(layer.ys)
        self._builder.scroll_to(self._side, rows, layer)

    def end(self) -> None:
        return


class WeightDrag:
    """Up is more. Training leaves the weight alone while it is held, and the others adapt."""

    cursor = Qt.CursorShape.SizeVerCursor

    def __init__(self, edits: NetworkEdits, scene: Scene, place: Place, unit: float) -> None:
        network = scene.model.network
        self._edits, self._place, self._unit, self._shape = edits, place, unit, network.shape
        self._start = self._value = network[place]
        self._was_frozen = network.is_frozen(place) and not network.is_cut(place)

    def move(self, by: QPointF) -> None:
        position = math.asinh(self._start / self._unit) - by.y() / _PIXELS_A_STEP
        value = min(max(math.sinh(position) * self._unit, -MAX_MAGNITUDE), MAX_MAGNITUDE)
        self._value = round(value, 2 - math.floor(math.log10(self._unit)))
        self._set(is_frozen=True)

    def end(self) -> None:
        self._set(self._was_frozen)

    def _set(self, is_frozen: bool) -> None:
        network = self._edits.network
        if network and network.shape == self._shape:  # A new attempt may have begun meanwhile.
            self._edits.set_weight(self._place, self._value, is_frozen, gesture=self)


Drag = Pan | Scroll | WeightDrag


def drag_from(
    point: QPointF,
    part: PointedPart | None,
    scene: Scene,
    builder: SceneBuilder,
    edits: NetworkEdits,
) -> Drag:
    for side, labels in enumerate((scene.inputs, scene.outputs)):
        if labels.scroll_track.adjusted(-4, 0, 2, 0).contains(point) and labels.layer.scrolls:
            return Scroll(builder, side, labels)
    is_movable = not scene.model.committee
    if (
        is_movable
        and part
        and part.is_weight
        and (part.is_bias or scene.link_of(part.place).can_be_dragged)
    ):
        unit = Scale.for_weights(scene.model.network.shape, scene.has_matrices).middle
        return WeightDrag(edits, scene, part.place, unit)
    return Pan(builder)
