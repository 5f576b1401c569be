"""Where the inputs are pixels, each neuron's weights are a picture too."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ....engine import Place
from ....engine.language import tr
from ...charts.input_pictures import Pixels, tile_boxes
from ...painting import CENTRE
from ...theme import colours, faded
from .link import Link, Look

_MOST_TILES = 256


@dataclass(frozen=True, eq=False)
class Tiles(Link):
    pixels: Pixels

    @cached_property
    def boxes(self) -> list[QRectF]:
        start, end = self.start, self.end
        left, right = start.right + 14, end.left - 14
        height = max(end.bottom - end.top, 2 * start.radius)
        room = QRectF(left, start.ys[0] - height / 2, max(right - left, 8), height)
        return tile_boxes(min(len(end.ys), _MOST_TILES), room, 2.2 * start.radius)

    @property
    def can_be_dragged(self) -> bool:
        return self.boxes[0].width() / self.pixels.side >= 8

    def anchor(self, neuron: int, row: int) -> QPointF:
        return self.pixels.cell(self.boxes[min(neuron, len(self.boxes) - 1)], row).center()

    def place_at(self, point: QPointF) -> Place | None:
        for neuron, box in enumerate(self.boxes):
            if box.contains(point) and (pixel := self.pixels.input_at(box, point)) is not None:
                return self.place(neuron, pixel)
        return None

    def draw(self, painter: QPainter, look: Look) -> None:
        theme, boxes = colours(), self.boxes
        self.pixels.draw_weights(painter, boxes, look.scale.strengths(self.values[: len(boxes)]))
        if look.is_dimmed and look.focus is None:
            painter.fillRect(self._bounds, faded(theme.card, 0.7))
        neuron, pixel = self.touched(look.focus) or (None, None)
        if neuron is None or neuron >= len(boxes):
            return
        box = boxes[neuron]
        painter.setPen(QPen(theme.text, 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box.adjusted(-1, -1, 1, 1))
        end = QPointF(self.end.left, self.end.ys[neuron])
        painter.drawLine(QPointF(box.right() + 1, box.center().y()), end)
        if pixel is not None:
            for each in (box, self.start.box(0)):
                painter.drawRect(self.pixels.cell(each, pixel))

    def draw_caption(self, painter: QPainter, line: float) -> None:
        bounds, count = self._bounds, len(self.end.ys)
        texts = [tr("each neuron's weights"), tr("weights")]
        if count > len(self.boxes):
            texts = [
                tr("weights of the first {count}", count=len(self.boxes)),
                tr("first {count}", count=len(self.boxes)),
            ]
        room = QRectF(bounds.left() - 14, max(bounds.top(), self.area.top()) - line - 1, 0, line)
        room.setWidth(bounds.width() + 28)
        fitting = (t for t in texts if painter.fontMetrics().horizontalAdvance(t) < room.width())
        painter.setPen(colours().muted)
        painter.drawText(room, CENTRE, next(fitting, ""))

    @property
    def _bounds(self) -> QRectF:
        right = max(box.right() for box in self.boxes)
        return QRectF(self.boxes[0].topLeft(), QPointF(right, self.boxes[-1].bottom()))
