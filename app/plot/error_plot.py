"""The run's error against its cycles. Dragging along it rewinds."""

import math
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ...engine.arrays import Floats
from ...engine.training import Curves
from ..charts.error_canvas import ErrorCanvas, Line
from ..charts.error_ranges import cycle_span, outline
from ..document import Document
from ..document.pins import pin_labels
from ..painting import draw_message
from ..theme import colours, scaled_font, series_colour
from .overlay import draw_handle, draw_hover, draw_marks, draw_precision, hover_lines

_PIXELS_A_POINT = 4


class ErrorPlot(ErrorCanvas):
    def __init__(self, document: Document) -> None:
        self._document = document
        self._pointer: QPointF | None = None
        self._pin_labels: list[str] = []
        super().__init__()
        self.setAccessibleName("Error plot")
        self.setAccessibleDescription("Drag, or press Left and Right, to rewind.")
        self.setMinimumSize(280, 110)
        document.progressed.connect(self.refresh)
        document.contents_changed.connect(self._label_pins)

    def set_log(self, is_log: bool) -> None:
        self.is_log = is_log
        self.refresh()

    def _label_pins(self) -> None:
        self._pin_labels = pin_labels(self._document.contents.pins, self._document.settings)
        self.refresh()

    def refresh(self) -> None:
        theme, snapshot, pins = (
            colours(),
            self._document.report.latest,
            self._document.contents.pins,
        )
        last = max([snapshot.cycle if snapshot else 0, *(pin.curves.last_cycle for pin in pins)])

        def line(curves: Curves, bounds: Floats, colour: QColor, width: float) -> Line:
            buckets_across = cycle_span(last) >> curves.shift
            per_point = max(1, math.ceil(buckets_across * _PIXELS_A_POINT / max(self.width(), 100)))
            return *outline(curves.cycles, bounds, per_point), colour, width

        lines = [
            line(pin.curves, pin.curves.error_range, series_colour(n), 1)
            for n, pin in enumerate(pins)
        ]
        if snapshot:
            curves = snapshot.curves
            lines.append(line(curves, curves.best[:, None].repeat(2, axis=1), theme.faint, 1))
            if len(snapshot.validation_rows):
                lines.append(line(curves, curves.validation_range, theme.validation, 2))
            lines.append(line(curves, curves.error_range, theme.training, 2))
        self.show_lines(
            lines, last, [snapshot.stage.goal] if snapshot and snapshot.stage.goal else []
        )
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: Any) -> None:
        report, area, font = self._document.report, self.area, self.font()
        latest, shown = report.latest, report.snapshot
        if latest is None or shown is None:
            draw_message(painter, area, "No run yet.")
            return
        painter.setFont(scaled_font(font, 0.86))
        if latest.stage.goal:
            draw_precision(painter, area, self.y_of(latest.stage.goal), latest.stage.goal)
        draw_marks(painter, area, self.x_of, latest)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font)
        if report.is_rewound:
            draw_handle(painter, area, self.x_of(shown.cycle))
        if math.isfinite(shown.error):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours().training)
            painter.drawEllipse(QPointF(self.x_of(shown.cycle), self.y_of(shown.error)), 3.5, 3.5)
        self.draw_key(
            painter, [(series_colour(n), text) for n, text in enumerate(self._pin_labels)]
        )
        if not (latest.cycle or self._pin_labels):
            draw_message(painter, area, "Press Train to see the error fall.")
        elif self._pointer and area.contains(self._pointer):
            reach = 5 * self.span / area.width()
            cycle, lines = hover_lines(latest, self.cycle_at(self._pointer.x()), reach)
            draw_hover(painter, QRectF(area), self._pointer, self.x_of, lines, cycle)

    def mousePressEvent(self, ev: Any) -> None:
        self.mouseMoveEvent(ev)

    def mouseMoveEvent(self, ev: Any) -> None:
        is_dragging = ev.buttons() & Qt.MouseButton.LeftButton
        self._pointer = None if is_dragging else ev.position()
        if is_dragging:
            self._document.run.rewind(round(self.cycle_at(ev.position().x())))
        self.viewport().update()

    def leaveEvent(self, ev: Any) -> None:
        self._pointer = None
        self.viewport().update()

    def keyPressEvent(self, ev: Any) -> None:
        key, snapshot = Qt.Key, self._document.snapshot
        leap = max(1, self.span // 20)
        moves = {
            key.Key_Left: -1,
            key.Key_Right: 1,
            key.Key_PageUp: -leap,
            key.Key_PageDown: leap,
            key.Key_Home: -self.span,
            key.Key_End: self.span,
        }
        if snapshot and ev.key() in moves:
            self._document.run.rewind(snapshot.cycle + moves[ev.key()])
        else:
            ev.ignore()
