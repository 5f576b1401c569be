"""Typing a weight or a bias in its place."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from ...engine import InputError, Place
from ...engine.language import tr
from ...engine.table import parse_number
from ..theme import text_scale
from ..widgets import FloatingEditor
from .edits import NetworkEdits
from .frame.scene import Scene


def open_editor(
    view: QWidget, scene: Scene, place: Place, edits: NetworkEdits
) -> FloatingEditor | None:
    if not (scene.has(place) and place.layer):
        return None
    if place.source is None and not scene.model.network.shape.has_biases:
        return None

    def accept(text: str) -> None:
        if math.isnan(value := parse_number(text)):
            raise InputError(tr("Type a number."))
        edits.set_weight(place, value)

    name = tr("Bias") if place.source is None else tr("Weight")
    editor = FloatingEditor(view, name, f"{scene.model.network[place]:.6g}", accept)
    editor.resize(round(84 * text_scale()), editor.sizeHint().height())
    corner = _centre(scene, place).toPoint() - editor.rect().center()
    editor.move(
        min(max(corner.x(), 0), view.width() - editor.width()),
        min(max(corner.y(), 0), view.height() - editor.height()),
    )
    return editor


def _centre(scene: Scene, place: Place) -> QPointF:
    """Of its number, if it has one. Edges that cross have the same middle."""
    layer, box = scene.layout[place.layer], None
    if place.source is None:
        box = layer.bias_box(place.neuron) if layer.bias_width else None
    elif not place.is_loop:
        row = scene.row_of(place.layer - 1, place.source)
        box = scene.link_of(place).number_box(place.neuron, row)
    return box.center() if box else scene.anchor(place)
