"""Typing a weight or a bias in its place."""

import math

from PySide6.QtWidgets import QWidget

from ...engine import InputError, Place
from ...engine.language import tr
from ...engine.table import parse_number
from ..theme import text_scale
from ..widgets import FloatingEditor
from .edits import NetworkEdits
from .frame.scene import Scene


def open_editor(view: QWidget, scene: Scene, place: Place, edits: NetworkEdits) -> None:
    if not (scene.has(place) and place.layer):
        return
    if place.source is None and not scene.model.network.shape.has_biases:
        return

    def accept(text: str) -> None:
        if math.isnan(value := parse_number(text)):
            raise InputError(tr("Type a number."))
        edits.set_weight(place, value)

    name = tr("Bias") if place.source is None else tr("Weight")
    editor = FloatingEditor(view, name, f"{scene.model.network[place]:.6g}", accept)
    editor.resize(round(96 * text_scale()), editor.sizeHint().height())
    corner = scene.anchor(place).toPoint() - editor.rect().center()
    editor.move(
        min(max(corner.x(), 0), view.width() - editor.width()),
        min(max(corner.y(), 0), view.height() - editor.height()),
    )
