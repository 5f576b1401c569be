"""A pyqtgraph plot of error against cycle, in the theme's colours and with steady axes."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsView

from ...engine.arrays import Floats
from ..painting import LEFT, elided
from ..theme import colours, faded, scaled_font
from .error_ranges import cycle_span, cycle_ticks, error_ticks, height_span, heights

Line = tuple[Floats, Floats, QColor, float]  # Cycles, errors, colour and width.


class ErrorCanvas(pg.GraphicsView):
    def __init__(self) -> None:
        self.box: Any = None
        self.curves: list[Any] = []
        self.is_log = True
        self.span, self.bottom, self.top = 10, 0.0, 1.0
        self._view: tuple[object, ...] = ()
        super().__init__()
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self._axes: list[Any] = [
            pg.AxisItem(side, linkView=self.box) for side in ("left", "bottom")
        ]
        grid: Any = pg.GraphicsLayout()
        grid.addItem(self._axes[0], 0, 0)
        grid.addItem(self.box, 0, 1)
        grid.addItem(self._axes[1], 1, 1)
        grid.setContentsMargins(0, 2, 22, 0)
        grid.setSpacing(0)
        self.setCentralItem(grid)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self._axes[0].setWidth(round(self.fontMetrics().horizontalAdvance("0.00001")) + 2)
        self._restyle()

    @property
    def area(self) -> QRectF:
        return self.box.sceneBoundingRect()

    def x_of(self, cycle: float) -> float:
        return self.area.left() + cycle / self.span * self.area.width()

    def y_of(self, error: float) -> float:
        height = float(heights(np.array(error), self.is_log))
        return (
            self.area.bottom()
            - (height - self.bottom) / (self.top - self.bottom) * self.area.height()
        )

    def cycle_at(self, x: float) -> float:
        return (x - self.area.left()) / self.area.width() * self.span

    def show_lines(self, lines: list[Line], last_cycle: int, also: list[float]) -> None:
        """`also` are errors to keep in view."""
        while len(self.curves) < len(lines):
            self.curves.append(pg.PlotCurveItem(antialias=True, skipFiniteCheck=True))
            self.curves[-1].setSegmentedLineMode("on")
            self.box.addItem(self.curves[-1], ignoreBounds=True)
        seen = [heights(np.array(also), self.is_log)]
        for index, curve in enumerate(self.curves):
            curve.setVisible(index < len(lines))
            if index < len(lines):
                cycles, errors, colour, width = lines[index]
                is_known = np.isfinite(errors)
                seen.append(heights(errors[is_known], self.is_log))
                pen = QPen(colour, width, c=Qt.PenCapStyle.FlatCap)
                pen.setCosmetic(True)
                curve.setData(cycles[is_known], seen[-1], pen=pen, skipFiniteCheck=True)
        every = np.concatenate(seen)
        low, high = (float(every.min()), float(every.max())) if len(every) else (-2.0, 0.0)
        self.span, (self.bottom, self.top) = (
            cycle_span(last_cycle),
            height_span(low, high, self.is_log),
        )
        self._place_axes()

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
            points = QPolygonF([QPointF(*point) for point in zip(*curve.getData(), strict=True)])
            painter.drawPolyline(curve.sceneTransform().map(points))

    def draw_key(self, painter: QPainter, entries: list[tuple[QColor, str]]) -> None:
        """In the top right corner, which a falling error leaves empty."""
        painter.save()
        painter.setFont(scaled_font(self.font(), 0.86))
        area, step = self.area, painter.fontMetrics().height()
        texts = [elided(painter, text, area.width() / 2) for _, text in entries]
        width = max(map(painter.fontMetrics().horizontalAdvance, texts), default=0) + 2
        for place, ((colour, _), text) in enumerate(zip(entries, texts, strict=True)):
            box = QRectF(area.right() + 12 - width, area.top() + 14 + place * step, width, step)
            painter.fillRect(box.adjusted(-22, 0, 0, 0), faded(colours().card, 0.8))
            painter.fillRect(QRectF(box.left() - 18, box.center().y() - 1, 13, 2), colour)
            painter.setPen(colours().text)
            painter.drawText(box, LEFT, text)
        painter.restore()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.box:
            self._restyle()
        super().changeEvent(event)

    def resizeEvent(self, ev: Any) -> None:
        super().resizeEvent(ev)
        if self.box:
            self._place_axes()

    def wheelEvent(self, ev: Any) -> None:
        ev.ignore()

    def _place_axes(self) -> None:
        view = (self.span, self.bottom, self.top, self.is_log, self.size())
        if view != self._view:
            self._view = view
            self.box.setRange(xRange=(0, self.span), yRange=(self.bottom, self.top), padding=0)
            self._axes[0].setTicks(
                [error_ticks(self.bottom, self.top, self.is_log, self.height() // 34)]
            )
            self._axes[1].setTicks([cycle_ticks(self.span, self.width() // 80)])

    def _restyle(self) -> None:
        theme = colours()
        self.setBackground(theme.card)
        for axis in self._axes:
            axis.setPen(theme.edge)
            axis.setTickPen(theme.line)
            axis.setTextPen(theme.muted)
            axis.setStyle(
                tickFont=scaled_font(self.font(), 0.86), tickLength=0, hideOverlappingLabels=False
            )
            axis.setZValue(-1000)
        self._axes[0].setGrid(255)
