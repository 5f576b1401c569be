"""A pyqtgraph plot of loss or error against cycle, in the theme's colours and with steady axes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsView

from ...engine.arrays import Floats
from ...engine.number_text import as_in_column
from ...engine.table import Notation
from ..painting import CENTRE, RIGHT, draw_key
from ..theme import SMALL_TEXT, colours, scaled_font, text_scale
from .error_ranges import cycle_span, height_span, heights, pieces_below
from .error_ticks import Ticks, cycle_ticks, value_text, value_ticks

Line = tuple[Floats, Floats, QColor, float]  # Cycles, values, colour and width.

_STRIPS = 64


class ErrorCanvas(pg.GraphicsView):
    def __init__(self) -> None:
        self.box: Any = None
        self.curves: list[Any] = []
        self.is_log, self.notation = True, Notation()
        self.span, self.bottom, self.top = 10, 0.0, 1.0
        self.area = QRectF(0, 0, 1, 1)
        self.value_ticks: Ticks = []
        self.cycle_ticks: Ticks = []
        self._drawn: list[tuple[Floats, Floats]] = []  # Cycles and heights.
        self._strips: tuple[Floats, ...] | None = None  # Their ranges, as shares from the top.
        self._key_corner = 0
        self._view: tuple[object, ...] = ()
        super().__init__()
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.addItem(self.box)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)

    @property
    def small_font(self) -> QFont:
        return scaled_font(self.font(), SMALL_TEXT)

    def x_of(self, cycle: float) -> float:
        return self.area.left() + cycle / self.span * self.area.width()

    def share_of(self, value: float) -> float:
        """How far up the plot it lies. Beyond 0 to 1, it is out of view."""
        height = float(heights(np.array(value), self.is_log))
        return (height - self.bottom) / (self.top - self.bottom)

    def y_of(self, value: float) -> float:
        """A value that is out of view stands at the edge."""
        return self.area.bottom() - min(max(self.share_of(value), 0), 1) * self.area.height()

    def cycle_at(self, x: float) -> float:
        return (x - self.area.left()) / self.area.width() * self.span

    def covered(self, box: QRectF) -> int:
        """In how many strips of the plot a line runs through a box."""
        if self._strips is None:
            cycles = np.linspace(0, self.span, _STRIPS + 1)
            ends = np.array([np.interp(cycles, *each, np.nan, np.nan) for each in self._drawn])
            shares = (self.top - ends.reshape(-1, _STRIPS + 1)) / (self.top - self.bottom)
            self._strips = tuple(f(shares[:, 1:], shares[:, :-1]) for f in (np.minimum, np.maximum))
        (upper, lower), area = self._strips, self.area
        left, right = (
            (x - area.left()) / area.width() * _STRIPS for x in (box.left(), box.right())
        )
        top, bottom = ((y - area.top()) / area.height() for y in (box.top(), box.bottom()))
        across = np.s_[:, max(int(left), 0) : math.ceil(right)]
        return int(np.count_nonzero((upper[across] <= bottom) & (lower[across] >= top)))

    def show_lines(
        self,
        lines: Sequence[Line],
        last_cycle: int,
        also: Sequence[float] = (),
        goal: float = 0.0,
        dashed: Sequence[Line] = (),
    ) -> None:
        """`also` are values to keep in view. The goal comes into view as the lines near it."""
        every, is_log = [*lines, *dashed], self.is_log
        while len(self.curves) < len(every):
            self.curves.append(pg.PlotCurveItem(antialias=True, skipFiniteCheck=True))
            self.box.addItem(self.curves[-1], ignoreBounds=True)
        known = [
            (xs[np.isfinite(ys)], heights(ys[np.isfinite(ys)], is_log)) for xs, ys, *_ in every
        ]
        goal_height = float(heights(np.array(goal), is_log)) if goal else None
        self.span = cycle_span(last_cycle)
        self.bottom, self.top = bottom, top = height_span(
            known, heights(np.array(also, float), is_log), goal_height, is_log
        )
        self._drawn, self._strips = [each for each in known if len(each[0])], None
        for curve in self.curves[len(every) :]:
            curve.hide()
        for index, (cycles, ys) in enumerate(known):
            curve, (*_, colour, width), is_solid = (
                self.curves[index],
                every[index],
                index < len(lines),
            )
            style = Qt.PenStyle.SolidLine if is_solid else Qt.PenStyle.DashLine
            pen = QPen(colour, width * min(text_scale(), 1.5), style, Qt.PenCapStyle.FlatCap)
            pen.setCosmetic(True)
            # Segments are much faster to draw, but each would begin the dashes afresh.
            curve.setSegmentedLineMode("on" if is_solid else "off")
            ys = np.clip(ys, bottom, top + 100 * (top - bottom))
            curve.setData(cycles, ys, pen=pen, skipFiniteCheck=True)
            curve.show()
        self._place_axes()

    def drawBackground(self, painter: QPainter, rect: Any) -> None:
        theme, area = colours(), self.area
        painter.fillRect(rect, theme.card)
        painter.setFont(self.small_font)
        line = painter.fontMetrics().height()
        painter.setPen(theme.line)
        painter.drawLines([QLineF(area.left(), y, area.right(), y) for y, _ in self.value_ticks])
        painter.setPen(theme.edge)
        painter.drawLines(
            [QLineF(area.bottomLeft(), corner) for corner in (area.topLeft(), area.bottomRight())]
        )
        painter.setPen(theme.muted)
        for y, text in self.value_ticks:
            painter.drawText(QRectF(0, y - line / 2, area.left() - 5, line), RIGHT, text)
        for x, text in self.cycle_ticks:
            painter.drawText(QRectF(x - 200, area.bottom() + line / 4, 400, line), CENTRE, text)

    def paint_portably(self, painter: QPainter) -> None:
        """With the curves in pixels. Few readers of SVG keep a stretched line's width."""
        shown = [curve for curve in self.curves if curve.isVisible()]
        for curve in shown:
            curve.hide()
        self.render(painter, QRectF(self.rect()), self.rect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for curve in shown:
            curve.show()
            pen = QPen(curve.opts["pen"])
            pen.setCosmetic(False)
            painter.setPen(pen)
            cycles, ys = curve.getData()
            for piece in pieces_below(cycles, ys, self.top):  # Nor does Qt write a clip.
                points = QPolygonF([QPointF(*point) for point in piece])
                painter.drawPolyline(curve.sceneTransform().map(points))

    def draw_key(self, painter: QPainter, entries: list[tuple[QColor, str]]) -> QRectF:
        """In a corner that the lines leave empty. Returns what it covers."""

        def choose(boxes: list[QRectF]) -> QRectF:
            if self.covered(boxes[self._key_corner]):
                self._key_corner = min(range(len(boxes)), key=lambda at: self.covered(boxes[at]))
            return boxes[self._key_corner]

        painter.save()
        painter.setFont(self.small_font)
        whole = draw_key(painter, self.area, entries, choose)
        painter.restore()
        return whole

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(10 * line, 4 * line)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.box:
            self._place_axes()
            self.viewport().update()
        super().changeEvent(event)

    def resizeEvent(self, ev: Any) -> None:
        super().resizeEvent(ev)
        if self.box:
            self._place_axes()

    def wheelEvent(self, ev: Any) -> None:
        ev.ignore()

    def _place_axes(self) -> None:
        """The margins are as wide as the ticks' texts need."""
        bottom, top, font = self.bottom, self.top, self.small_font
        view = (self.span, bottom, top, self.is_log, self.notation, self.size(), font)
        if view == self._view:
            return
        self._view, metrics = view, QFontMetricsF(font)
        line, width_of = math.ceil(metrics.height()), metrics.horizontalAdvance
        height = max(self.height() - line // 2 - line * 5 // 4 - 2, line)
        gap = max(1.1 * line, min(1.7 * line, height / 4), height / 12)
        values = value_ticks(bottom, top, self.is_log, gap / height * (top - bottom))
        texts = [as_in_column(value, self.notation, value_text) for value in values]
        # Room for a usual text at the least, so that the plot seldom shifts.
        left = math.ceil(max(map(width_of, ["0.001", *texts]))) + 9
        right = math.ceil(width_of("0,000") / 2) + 2
        self.area = QRectF(left, line // 2 + 1, max(self.width() - left - right, line), height)
        self.box.setGeometry(self.area)
        self.box.setRange(xRange=(0, self.span), yRange=(bottom, top), padding=0)
        self.value_ticks = [(round(self.y_of(v)), t) for v, t in zip(values, texts, strict=True)]
        ticks = cycle_ticks(self.span, self.area.width(), width_of)
        self.cycle_ticks = [(self.x_of(cycle), text) for cycle, text in ticks]
