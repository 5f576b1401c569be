"""One input's response curves, which are also its slider."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QToolTip

from ...engine.language import tr
from ...engine.responses import Limit, Sweep
from ..charts.axes import Axes, Axis
from ..painting import KeptLayer, draw_dots
from ..theme import colours, text_scale
from ..widgets import plain_tip
from .curve_drawing import Plot, draw_barred, draw_frame, draw_plot

_MOST_NOTCHES = 1_000


class CurveSlider(QSlider):
    """Its ends are those of the samples. A typed position may lie beyond them, or be missing."""

    slid = Signal(float)

    def __init__(self, sweep: Sweep) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.sweep, self.position = sweep, math.nan
        self.earlier = math.nan  # Where it stood before a search moved it.
        self.limit = Limit()
        self.plots: Sequence[Plot] = ()
        self._frame = KeptLayer()
        notches = min(round((sweep.high - sweep.low) / sweep.step), _MOST_NOTCHES)
        self.setRange(0, notches)
        self.setSingleStep(max(notches // 100, 1))
        self.setPageStep(max(notches // 10, 1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.actionTriggered.connect(self._slide)
        margin = 0.5 if sweep.is_category else 0 if notches else max(abs(sweep.low), 1) / 10
        self.axis = Axis(
            sweep.name, sweep.low - margin, sweep.high + margin, sweep.labels, sweep.notation
        )

    def show_position(self, position: float) -> None:
        self.position = position
        if not math.isnan(position):
            self.setValue(self._notch(position))
        self.update()

    def show_plots(self, plots: Sequence[Plot]) -> None:
        self.plots = plots
        self.update()

    @property
    def track(self) -> QRectF:
        """Under the plots. The ticks take the line below it."""
        side, ticks = 6 * text_scale(), self.fontMetrics().height() * 0.95
        return QRectF(side, self.height() - ticks - 2 * side, self.width() - 2 * side, 2 * side)

    def areas(self, count: int) -> list[QRectF]:
        """Of so many plots, one above another."""
        track, gap = self.track, 5 * text_scale()
        height = (track.top() - 1 + gap) / max(count, 1) - gap
        return [
            QRectF(track.left(), 1 + at * (height + gap), track.width(), height)
            for at in range(count)
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, track, ups = colours(), self.track, [plot.axis for plot in self.plots]
        areas = self.areas(len(ups))
        frames = [Axes(self.axis, up, area) for up, area in zip(ups, areas, strict=True)]
        line = Axes(self.axis, Axis("", -1, 1), track)
        grids = [
            (a, bool(p.answer.standard.classes)) for a, p in zip(frames, self.plots, strict=True)
        ]
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.card)
            self._frame.draw(
                painter, self.size(), grids, lambda own: draw_frame(own, self.sweep, grids, line)
            )
            for axes, plot in zip(frames, self.plots, strict=True):
                draw_plot(painter, axes, self.sweep, plot, self.position)
                draw_barred(painter, axes, self.sweep, self.limit)
            if not math.isnan(self.earlier):
                self._draw_handle(painter, line, self.earlier, 0.6, theme.faint)
            if not math.isnan(self.position):
                is_within = self.sweep.low <= self.position <= self.sweep.high
                ink = theme.accent if is_within else theme.danger
                self._draw_handle(painter, line, self.position, 1, ink)
                if not self.hasFocus():
                    self._draw_handle(painter, line, self.position, 0.66, theme.card)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(event.button() == Qt.MouseButton.LeftButton)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setValue(self._notch(self._position_at(event.position())))
            self._slide()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel is for scrolling through the inputs.

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def tip_at(self, point: QPointF) -> str:
        if not (readings := [plot.curve for plot in self.plots if len(plot.curve.positions)]):
            return ""
        sweep, positions = self.sweep, readings[0].positions
        at = int(np.abs(positions - sweep.snapped(np.array([self._position_at(point)]))).argmin())
        cell = sweep.text_of(float(positions[at])) or tr("(missing)")
        lines = [f"{sweep.name}: {cell}"]
        for reading in readings:
            standard, answer = reading.standard, reading.answers[at]
            chance = f", {answer[standard.chosen(answer)]:.0%}" if standard.classes else ""
            figure = reading.figure(at).replace(" ± ", "\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}")
            lines.append(f"{standard.name}: {figure}{chance}")
        return "\n".join(lines)

    def _position_at(self, point: QPointF) -> float:
        return self.axis.value((point.x() - self.track.left()) / max(self.track.width(), 1))

    def _notch(self, position: float) -> int:
        share = (position - self.sweep.low) / (self.sweep.high - self.sweep.low or 1)
        return round(min(max(share, 0), 1) * self.maximum())

    def _slide(self) -> None:
        sweep, share = self.sweep, self.sliderPosition() / (self.maximum() or 1)
        position = float(sweep.snapped(np.array([sweep.low + share * (sweep.high - sweep.low)]))[0])
        position = {0.0: sweep.low, 1.0: sweep.high}.get(share, position)
        if position != self.position:
            self.position = position
            self.slid.emit(position)

    def _draw_handle(
        self, painter: QPainter, line: Axes, position: float, size: float, fill: QColor
    ) -> None:
        within = np.clip([position], self.axis.low, self.axis.high)
        draw_dots(
            painter,
            line.pixels(within, np.zeros(1)),
            2 * round(size * line.area.height() / 2),
            fill,
        )
