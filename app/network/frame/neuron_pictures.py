"""A picture for each neuron: its value over the map, or its weights where the inputs are one."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ....engine.arrays import Floats
from ....engine.responses import affordable_side
from ...document.map_grid import MapGrid
from ...painting import draw_line, tile, value_picture
from ...theme import colours
from .scene import Scene

IN_A_NEURON, IN_A_TIP = 28, 64  # Points along each side.


class NeuronPictures:
    def __init__(self, map_grid: MapGrid, scene: Scene, detail: int) -> None:
        self._scene, model = scene, scene.model
        self._side, self._is_curve = affordable_side(model.alone, detail, 2e6), False
        self._layers: list[Floats] = []
        if not scene.picture and (grid := map_grid.inputs(model, self._side)) is not None:
            self._is_curve = len(grid) == self._side
            self._layers = model.layer_values(grid, scene.memory)

    def has(self, layer: int) -> bool:
        return layer == 1 if self._scene.picture else bool(self._layers)

    def shades(self, layer: int) -> Floats:
        """[neuron][point], from −1 to 1."""
        scene = self._scene
        return scene.shading.shades(scene.model.network.shape, layer, self._layers[layer]).T

    def draw(self, painter: QPainter, boxes: dict[int, QRectF], layer: int) -> None:
        """`boxes` are by neuron."""
        theme, scene = colours(), self._scene
        if scene.picture:
            for box in boxes.values():
                painter.fillRect(box, theme.card)
            strengths = scene.scale.strengths(scene.coloured.weights(1)[list(boxes)])
            scene.picture.draw_weights(painter, list(boxes.values()), strengths)
        elif self._is_curve:
            self._draw_curves(painter, boxes, layer)
        else:
            self._draw_maps(painter, boxes, layer)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.muted, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for box in boxes.values():
            painter.drawRoundedRect(box, 2, 2)

    def _draw_maps(self, painter: QPainter, boxes: dict[int, QRectF], layer: int) -> None:
        shades, scene = self.shades(layer)[list(boxes)].reshape(-1, self._side), self._scene
        classes = None
        if layer == len(scene.layout) - 1:
            classes = np.repeat(scene.shading.classes[list(boxes)], self._side)[:, None]
        strip = value_picture(shades, classes)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for number, box in enumerate(boxes.values()):
            painter.drawImage(box, tile(strip, number))

    def _draw_curves(self, painter: QPainter, boxes: dict[int, QRectF], layer: int) -> None:
        theme, shades = colours(), np.clip(self.shades(layer), -1, 1)
        for neuron, box in boxes.items():
            painter.fillRect(box, theme.neutral)
            xs = np.linspace(box.left(), box.right(), self._side)
            ys = box.center().y() - shades[neuron] * box.height() * 0.42
            draw_line(painter, np.column_stack([xs, ys]), QPen(theme.positive, 1.6))
