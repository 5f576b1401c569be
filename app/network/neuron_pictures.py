"""A picture for each neuron: its value over the map, or its weights where the inputs are pixels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPolygonF

from ...engine import Model
from ...engine.arrays import Floats
from ...engine.responses import affordable_side, picture_side
from ..document.map_grid import MapGrid
from ..painting import signed_picture, tile
from ..theme import colours

SMALL, LARGE = 24, 64  # Points along each side.


class NeuronPictures:
    def __init__(self, map_grid: MapGrid, model: Model, detail: int) -> None:
        self._model, self._pixels = model, picture_side(model)
        self._side, self._is_curve = affordable_side(model.network, detail, 2e6), False
        self._layers: list[Floats] = []
        self._strips: dict[int, QImage] = {}
        if not self._pixels and (grid := map_grid.inputs(model, self._side)) is not None:
            self._is_curve = len(grid) == self._side
            self._layers = model.layer_values(grid)

    def has(self, layer: int) -> bool:
        return layer == 1 if self._pixels else bool(self._layers)

    def draw(self, painter: QPainter, box: QRectF, layer: int, neuron: int) -> None:
        theme = colours()
        if self._is_curve:
            painter.fillRect(box, theme.neutral)
            painter.setPen(QPen(theme.positive, 1.5))
            heights = box.center().y() - self._shades(layer)[neuron] * box.height() * 0.45
            across = np.linspace(box.left(), box.right(), self._side)
            painter.drawPolyline(QPolygonF(list(map(QPointF, across.tolist(), heights.tolist()))))
        else:
            side = self._pixels or self._side
            if layer not in self._strips:
                self._strips[layer] = signed_picture(self._shades(layer).reshape(-1, side))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not self._pixels)
            painter.drawImage(box, tile(self._strips[layer], neuron))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(theme.muted)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _shades(self, layer: int) -> Floats:
        """[neuron][point], from −1 to 1."""
        values = np.nan_to_num(
            self._model.network.weights(1) if self._pixels else self._layers[layer].T
        )
        return values / np.maximum(
            np.abs(values).max(axis=1, keepdims=True), 1e-12 if self._pixels else 1
        )
