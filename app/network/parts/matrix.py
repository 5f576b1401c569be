"""Weights as a matrix: a row beside each source, and a column for each neuron that they feed."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ....engine import Place
from ....engine.language import tr
from ....engine.network import CUT
from ....engine.number_text import compact
from ...painting import CENTRE, signed_picture
from ...theme import colours, faded, scaled_font, signed_colour, text_colour_on, text_scale
from .link import Link, Look
from .scale import edge_pen

_WIDEST_CELL = 46
_MOST_HOLDS_DRAWN = 400
_LEAST_CELL_TO_DRAG = 8


@dataclass(frozen=True, eq=False)
class Matrix(Link):
    names: list[str]  # Of the neurons, where they have any.
    left: float  # Those of a layer's sources and of its memory line up.

    @cached_property
    def box(self) -> QRectF:
        start, end = self.start, self.end
        left = self.left + 4
        room = max(end.left - 14 - left, 4)
        width = min(room, _WIDEST_CELL * text_scale() * len(end.ys) * max(end.spacing / 30, 1))
        return QRectF(left, start.top, width, start.bottom - start.top)

    @property
    def pitch(self) -> float:
        return self.box.width() / len(self.end.ys)

    @property
    def can_be_dragged(self) -> bool:
        return min(self.pitch, self.start.spacing) >= _LEAST_CELL_TO_DRAG

    def cell(self, neuron: int | None, row: int | None) -> QRectF:
        """None stands for a whole row or column."""
        cell = QRectF(self.box)
        if neuron is not None:
            cell.setLeft(self.box.left() + neuron * self.pitch)
            cell.setWidth(self.pitch)
        if row is not None:
            cell.setTop(self.box.top() + row * self.start.spacing)
            cell.setHeight(self.start.spacing)
        return cell

    def anchor(self, neuron: int, row: int) -> QPointF:
        return self.cell(neuron, row).center()

    def place_at(self, point: QPointF) -> Place | None:
        if not self.box.intersected(self.area).contains(point):
            return None
        neuron = min(int((point.x() - self.box.left()) / self.pitch), len(self.end.ys) - 1)
        return self.place(neuron, int(self.sources[self.start.nearest(point.y())]))

    def draw(self, painter: QPainter, look: Look) -> None:
        theme, (neurons, rows) = colours(), self._in_view()
        if not (neurons and rows):
            return
        shown = self.cell(neurons[0], rows[0]).united(self.cell(neurons[-1], rows[-1]))
        # No more cells than there are pixels.
        steps = (math.ceil(0.5 / side) for side in (self.pitch, self.start.spacing))
        picked = tuple(slice(at.start, at.stop, next(steps)) for at in (neurons, rows))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(shown, signed_picture(look.scale.strengths(self.values[picked].T)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._draw_grid(painter, shown, neurons, rows)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw_numbers(painter, look, neurons, rows)
        self._draw_holds(painter)
        touched = self.touched(look.focus)
        if look.is_dimmed and look.focus is None:
            painter.fillRect(shown, faded(theme.card, 0.7))
        if not self.is_loop:
            self._draw_arrow(painter)
        if touched:
            self._draw_focus(painter, look, *touched)

    def draw_caption(self, painter: QPainter, line: float) -> None:
        """Above the matrix: what its columns are."""
        visible, metrics = self.box.intersected(self.area), painter.fontMetrics()
        top, count = visible.top() - line, len(self.end.ys)
        if visible.isEmpty() or self.is_loop:
            return
        painter.setPen(colours().muted)
        names = self.names or [str(neuron + 1) for neuron in range(min(count, 999))]
        neurons = self._in_view()[0]
        if count < 1000 and all(
            metrics.horizontalAdvance(names[at]) + 4 * (len(names[at]) > 1) < self.pitch
            for at in neurons
        ):
            for at in neurons:
                box = QRectF(self.cell(at, None).left() - 4, top, self.pitch + 8, line)
                painter.drawText(box, CENTRE, names[at])
            return
        texts = (
            tr("to neurons 1 to {count:,}", count=count),
            tr("to 1 … {count:,}", count=count),
            "",
        )
        text = next(each for each in texts if metrics.horizontalAdvance(each) <= visible.width())
        painter.drawText(QRectF(visible.left(), top, visible.width(), line), CENTRE, text)

    def _in_view(self) -> tuple[range, range]:
        first, last = (
            (x - self.box.left()) / self.pitch for x in (self.area.left(), self.area.right())
        )
        neurons = range(max(math.floor(first), 0), min(math.ceil(last), len(self.end.ys)))
        return neurons, self.start.within(self.area)

    def _draw_grid(self, painter: QPainter, shown: QRectF, neurons: range, rows: range) -> None:
        lines = []
        if self.start.spacing >= 8:
            ys = (self.start.ys[rows.start + 1 : rows.stop] - self.start.spacing / 2).tolist()
            lines += [QLineF(shown.left(), y, shown.right(), y) for y in ys]
        if self.pitch >= 8:
            xs = (self.box.left() + at * self.pitch for at in neurons[1:])
            lines += [QLineF(x, shown.top(), x, shown.bottom()) for x in xs]
        painter.setPen(colours().card)
        painter.drawLines(lines)

    def _draw_numbers(self, painter: QPainter, look: Look, neurons: range, rows: range) -> None:
        scale, font = text_scale(), painter.font()
        if (
            self.pitch < 34 * scale
            or self.start.spacing < 13 * scale
            or len(neurons) * len(rows) > 400
        ):
            return
        painter.setFont(scaled_font(font, 0.78))
        for neuron in neurons:
            values = self.values[neuron, rows.start : rows.stop]
            strengths = look.scale.strengths(values).tolist()
            for row, value, strength in zip(rows, values.tolist(), strengths, strict=True):
                painter.setPen(text_colour_on(signed_colour(strength)))
                painter.drawText(self.cell(neuron, row), CENTRE, compact(value, look.are_small))
        painter.setFont(font)

    def _draw_holds(self, painter: QPainter) -> None:
        """A cut weight is crossed out, and a frozen one is framed."""
        if self.holds is None:
            return
        painter.setPen(QPen(colours().text, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for neuron, row in np.argwhere(self.holds)[:_MOST_HOLDS_DRAWN].tolist():
            cell = self.cell(neuron, row)
            if self.holds[neuron, row] == CUT:
                painter.drawLine(cell.topLeft(), cell.bottomRight())
                painter.drawLine(cell.bottomLeft(), cell.topRight())
            else:
                painter.drawRect(cell)

    def _draw_arrow(self, painter: QPainter) -> None:
        x = (self.box.right() + self.end.left) / 2
        y = (max(self.end.top, self.area.top()) + min(self.end.bottom, self.area.bottom())) / 2
        painter.setPen(QPen(colours().faint, 1.5))
        painter.drawPolyline([QPointF(x - 2, y - 5), QPointF(x + 2, y), QPointF(x - 2, y + 5)])

    def _draw_focus(
        self, painter: QPainter, look: Look, neuron: int | None, row: int | None
    ) -> None:
        theme, cell = colours(), self.cell(neuron, row).intersected(self.area)
        if neuron is not None:  # Its column leads to it.
            end = QPointF(self.end.left, self.end.ys[neuron])
            pen = QPen(theme.text, 1)
            if row is not None:
                pen = edge_pen(float(look.scale.strengths(self.values[neuron, row])), 5)
            painter.setPen(pen)
            y = (
                cell.center().y()
                if row is not None
                else min(max(end.y(), cell.top()), cell.bottom())
            )
            painter.drawLine(QPointF(cell.right(), y), end)
        painter.setPen(QPen(theme.text, 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(cell.adjusted(-1, -1, 1, 1))
