"""A layer's memory, and the arrow by which the layer fills it after each step."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPen

from ....engine.language import tr
from ...painting import CENTRE, LEFT, RIGHT, draw_arrowhead
from ...theme import SMALL_TEXT, colours, scaled_font
from .neurons import draw_circles
from .scene import Scene


def draw_memory(painter: QPainter, scene: Scene, index: int) -> None:
    """`index` is the layer that feeds back. Its memory stands among its sources."""
    layer, layer_before = scene.layout[index], scene.layout[index - 1]
    if (memory := layer_before.memory) is None:
        return
    values, shades = scene.memory_of(index), np.zeros(len(memory.ys))
    if values is not None:
        shades = scene.shading.shades(scene.model.network.shape, index, values[None])[0]
    draw_circles(painter, memory, scene.area, values, shades, [-1] * len(shades))

    theme, font, line = colours(), painter.font(), painter.fontMetrics().height()
    start = QPointF(layer.x, layer.ys[-1] + min(layer.radius, layer.spacing / 2) + 2)
    if layer.are_tags_below:
        start.setY(layer.bias_box(len(layer.ys) - 1).bottom() + 2)
    end = QPointF(memory.x, memory.ys[-1] + min(memory.radius, memory.spacing / 2) + 3)
    y, bend = max(layer.bottom, memory.bottom) + 0.8 * line, line / 2
    if layer.memory:  # The next layer's memory is below it, so the arrow leaves from its side.
        start = QPointF(layer.left - 5, start.y())
        y = max(y, layer.memory.bottom + 0.8 * line)
    path = QPainterPath(start)
    path.lineTo(start.x(), y - bend)
    path.quadTo(start.x(), y, start.x() - bend, y)
    path.lineTo(end.x() + bend, y)
    path.quadTo(end.x(), y, end.x(), y - bend)
    path.lineTo(end)
    painter.strokePath(path, QPen(theme.training, 1.6))
    draw_arrowhead(painter, end, QPointF(0, -1), theme.training)

    painter.setFont(scaled_font(font, SMALL_TEXT))
    words = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(tr("one step later")) + 10, line)
    words.moveCenter(QPointF((start.x() + end.x()) / 2, y))
    painter.setPen(theme.training)
    if words.width() < start.x() - end.x() - 2 * line:
        painter.fillRect(words, theme.card)
        painter.drawText(words, CENTRE, tr("one step later"))
    if index == 1:
        painter.setFont(font)
        title = QRectF(scene.area.left(), (memory.top + memory.bottom - line) / 2, 0, line)
        title.setRight(memory.left - 7)
        painter.drawText(title, RIGHT, tr("memory"))
    else:
        painter.drawText(
            QRectF(layer_before.left, memory.top - line, 200, line), LEFT, tr("memory")
        )
    painter.setFont(font)
