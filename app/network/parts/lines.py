"""Weights as lines, as thick as they are large."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ....engine import Place
from ....engine.arrays import Floats, Integers
from ....engine.language import tr_as
from ....engine.network import CUT, FROZEN
from ....engine.number_text import compact
from ...painting import CENTRE, draw_rounded
from ...theme import colours, draw_icon, mix, scaled_font, text_scale
from .link import Link, Look
from .number_places import number_places
from .scale import LEVELS, edge_colour, edge_pen

_MOST_CROSSING, _MOST_IN_A_FAN = 144, 200
# The widest line, by how many there are. One that is wider than a pixel is much slower to draw.
_WIDTHS = ((48, 10.0), (130, 6.0), (320, 3.5))
_NUMBER_SIZE = 34.0, 13.0
_DIMMED = 0.22
_REACH = 5  # Of the pointer.


def are_few_enough(rows: float, neurons: float) -> bool:
    return rows * neurons <= (_MOST_IN_A_FAN if min(rows, neurons) <= 1 else _MOST_CROSSING)


def widest_line(count: int) -> float:
    return next((width * text_scale() ** 0.5 for most, width in _WIDTHS if count <= most), 1.0)


@dataclass(frozen=True, eq=False)
class Lines(Link):
    number_boxes: Sequence[QRectF] = ()

    @cached_property
    def pairs(self) -> tuple[Integers, Integers]:
        """Each line's neuron and row. Those of rows that are scrolled away are left out."""
        neurons, rows = (
            np.array(layer.within(self.area) if layer.scrolls else range(len(layer.ys)), int)
            for layer in (self.end, self.start)
        )
        return np.repeat(neurons, len(rows)), np.tile(rows, len(neurons))

    @cached_property
    def ends(self) -> Floats:
        """(lines, 4): x1, y1, x2, y2"""
        (neurons, rows), start, end = self.pairs, self.start, self.end
        ends = np.empty((len(neurons), 4))
        ends[:, 0], ends[:, 1] = start.right, start.ys[rows]
        ends[:, 2], ends[:, 3] = end.left, end.ys[neurons]
        return ends

    @cached_property
    def line_holds(self) -> np.ndarray:
        return np.zeros(len(self.ends), np.int8) if self.holds is None else self.holds[self.pairs]

    def widest(self, look: Look) -> float:
        """Lines that leave side by side must not merge."""
        return min(look.widest, 0.45 * min(self.start.spacing, self.end.spacing))

    def points(self, shares: Floats | float) -> Floats:
        """So far along each line."""
        starts = self.ends[:, :2]
        return starts + (self.ends[:, 2:] - starts) * np.reshape(shares, (-1, 1))

    def anchor(self, neuron: int, row: int) -> QPointF:
        start, end = self.start, self.end
        x = (start.right + end.left) / 2
        return QPointF(x, (start.ys[row] + end.ys[neuron]) / 2)

    def number_box(self, neuron: int, row: int) -> QRectF | None:
        lines = np.flatnonzero((self.pairs[0] == neuron) & (self.pairs[1] == row))
        return self.number_boxes[int(lines[0])] if self.number_boxes and len(lines) else None

    def _distances(self, point: QPointF) -> Floats:
        x1, y1, x2, y2 = self.ends.T
        if not len(x1) or not x1[0] <= point.x() <= x2[0]:
            return np.array([np.inf])
        cross = (x2 - x1) * (y1 - point.y()) - (x1 - point.x()) * (y2 - y1)
        distances = np.abs(cross) / np.maximum(np.hypot(x2 - x1, y2 - y1), 1)
        for line, box in enumerate(self.number_boxes):
            if box.contains(point):
                distances[line] = -1
        return distances

    def distance(self, point: QPointF) -> float:
        return float(self._distances(point).min())

    def place_at(self, point: QPointF) -> Place | None:
        distances = self._distances(point)
        if distances[best := int(distances.argmin())] > _REACH:
            return None
        neurons, rows = self.pairs
        return self.place(int(neurons[best]), int(self.sources[rows[best]]))

    def draw(self, painter: QPainter, look: Look) -> None:
        strengths, is_lit = look.scale.strengths(self.values[self.pairs]), self._lit(look)
        is_cut = self.line_holds == CUT
        for chosen, opacity in ((~is_lit & ~is_cut, _DIMMED), (is_lit & ~is_cut, 1.0)):
            draw_weighted_lines(
                painter, self.ends[chosen], strengths[chosen], self.widest(look), opacity
            )
        if is_cut.any():
            painter.setPen(QPen(colours().faint, 1, Qt.PenStyle.DotLine))
            painter.drawLines([QLineF(*line) for line in self.ends[is_cut].tolist()])

    def draw_over(self, painter: QPainter, look: Look) -> None:
        theme, font, boxes = colours(), painter.font(), self.number_boxes
        values, holds = self.values[self.pairs].tolist(), self.line_holds.tolist()
        is_lit = self._lit(look).tolist()
        painter.setFont(scaled_font(font, 0.78))
        for box, value, hold, lit in zip(boxes, values, holds, is_lit, strict=False):
            ink = theme.faint if hold == CUT else edge_colour(value)
            rim = mix(theme.card, ink, 0.75 if lit else 0.25)
            draw_rounded(painter, box, box.height() / 2, theme.card, rim)
            painter.setPen(theme.faint if hold == CUT else theme.text if lit else theme.muted)
            text = tr_as("an edge", "cut") if hold == CUT else compact(value, look.are_small)
            painter.drawText(box.adjusted(-8, -2, 8, 2), CENTRE, text)
        painter.setFont(font)
        for line in np.flatnonzero(self.line_holds == FROZEN).tolist():
            middle = QPointF(*self.points(0.6)[line])
            if boxes:
                middle = boxes[line].center() - QPointF(boxes[line].width() * 0.64, 0)
            draw_lock(painter, middle)

    def _lit(self, look: Look) -> np.ndarray:
        (neurons, rows), touched = self.pairs, self.touched(look.focus)
        if touched is None:
            return np.full(len(rows), not look.is_dimmed)
        neuron, row = touched
        return ((neurons == neuron) | (neuron is None)) & ((rows == row) | (row is None))


def numbered(links: list[Lines]) -> list[Lines]:
    """Those into one layer, with a place for every number, or for none if one finds no room."""
    width, height = (side * text_scale() for side in _NUMBER_SIZE)
    ends = np.vstack([link.ends for link in links])
    # A memory's lines may start a little further out than the sources' do.
    left = ends[:, 0].max(initial=-np.inf)
    ends[:, 1] += (ends[:, 3] - ends[:, 1]) * (left - ends[:, 0]) / (ends[:, 2] - ends[:, 0])
    ends[:, 0] = left
    if (shares := number_places(ends, (width, height))) is None:
        return links
    corners = ends[:, :2] + (ends[:, 2:] - ends[:, :2]) * shares[:, None] - (width / 2, height / 2)
    boxes = iter([QRectF(x, y, width, height) for x, y in corners.tolist()])
    return [replace(link, number_boxes=[next(boxes) for _ in link.ends]) for link in links]


def draw_lock(painter: QPainter, middle: QPointF) -> None:
    side = 13 * text_scale()
    box = QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)
    draw_rounded(painter, box, side / 2, colours().text, colours().card)
    margin = side * 0.16
    draw_icon(painter, box.adjusted(margin, margin, -margin, -margin), "lock", colours().card)


def draw_weighted_lines(
    painter: QPainter, ends: Floats, strengths: Floats, widest: float, opacity: float
) -> None:
    levels = np.copysign(np.ceil(np.abs(strengths) * LEVELS), strengths).tolist()
    by_level: dict[float, list[QLineF]] = {}
    for level, line in zip(levels, ends.tolist(), strict=True):
        by_level.setdefault(level, []).append(QLineF(*line))
    for level in sorted(by_level, key=abs):  # The strong ones lie on top.
        painter.setPen(edge_pen(level / LEVELS, widest, opacity))
        painter.drawLines(by_level[level])
