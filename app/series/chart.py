"""A series' history, its fit, and the forecast with its band."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF

from ...engine.arrays import Floats
from ...engine.language import tr, tr_as
from ...engine.number_text import as_in_column, significant
from ...engine.responses import padded_range
from ..charts.axes import Axes, Axis
from ..painting import LEFT, draw_dots, draw_line, draw_message, draw_tip
from ..theme import SMALL_TEXT, colours, faded, scaled_font, text_scale
from ..widgets import DrawnView, arrow_step
from .lines import Line, SeriesLines
from .time_axis import TimeAxis

_MOST_POINTS_FOR_WIDE_LINES = 400
_MOST_OVERSHOOT = 1.0  # Of the history's range, that a wild forecast may add on each side.


class SeriesChart(DrawnView):
    picked = Signal(int)  # A row of the table.

    def __init__(self) -> None:
        super().__init__(tr("Series and forecast"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lines: SeriesLines | None = None
        self.axes: Axes | None = None
        self.message = self.picture_title = ""
        self.first = 0  # The earliest step on show.
        self.selected: int | None = None
        self.pointed: int | None = None
        self.names = {"band": "", "baseline": ""}
        self._range: tuple[object, float, float] = None, 0, 0

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 9 * self.fontMetrics().height())

    def draw(self, painter: QPainter) -> None:
        if (lines := self.lines) is None:
            self.axes = None
            return draw_message(painter, QRectF(self.rect()), self.message)
        theme, time = colours(), lines.timeline.time
        across = TimeAxis(
            time.name, self.first, len(lines.times) - 1, (), time.notation, lines.times
        )
        bounds = QRectF(self.rect()).adjusted(
            0, self._draw_key(painter, lines), -10 * text_scale(), 0
        )
        self.axes = axes = Axes.within(bounds, across, self._upright(lines), painter)
        axes.draw(painter)
        painter.save()
        painter.setClipRect(axes.area)
        end = len(lines.history.values)
        left, right = (axes.point(step - 0.5, 0).x() for step in (lines.held_out_from, end))
        held_out = QRectF(left, axes.area.top(), right - left, axes.area.height())
        painter.fillRect(held_out, faded(theme.validation, 0.09))
        self._draw_band(painter, axes, lines)
        is_crowded = end - self.first > axes.area.width()
        self._draw_line(
            painter, axes, lines.history, theme.faint if is_crowded else theme.text, 1.3
        )
        self._draw_line(painter, axes, lines.fit, faded(theme.training, 0.7), 1)
        self._draw_line(painter, axes, lines.trial, theme.validation, 1.8)
        self._draw_line(
            painter, axes, _joined(lines, lines.baseline), theme.muted, 1, is_dashed=True
        )
        self._draw_line(painter, axes, _joined(lines, lines.forecast), theme.accent, 2.2)
        for step, ink in ((self.selected, theme.accent), (self.pointed, theme.muted)):
            if step is not None:
                x = axes.point(step, 0).x()
                painter.setPen(QPen(faded(ink, 0.5), 1))
                painter.drawLine(QLineF(x, axes.area.top(), x, axes.area.bottom()))
        painter.restore()
        if self.pointed is not None and self.pointed < len(lines.times):
            anchor = QPointF(axes.point(self.pointed, 0).x(), axes.area.top() - 12)
            draw_tip(painter, QRectF(self.rect()), anchor, self.tip(lines, self.pointed))
        return None

    def tip(self, lines: SeriesLines, step: int) -> list[str]:
        def text(line: Line) -> str:
            return as_in_column(line.at(step), lines.standard.notation, lambda x: significant(x, 4))

        said = [
            tr("{name}: {value}", name=name, value=text(line))
            for name, line in (
                (tr_as("line of a series", "Value"), lines.history),
                (tr("Fit, a step ahead"), lines.fit),
                (tr("Trial forecast"), lines.trial),
                (tr_as("line of a series", "Forecast"), lines.forecast),
                (self.names["baseline"], lines.baseline),
            )
            if not math.isnan(line.at(step))
        ]
        if step >= lines.low.first:
            band, low, high = self.names["band"], text(lines.low), text(lines.high)
            said.insert(1, tr("{band}: {low} to {high}", band=band, low=low, high=high))
        return [lines.time_text(step), *(said or [tr("No value")])]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_inside = self.axes and self.axes.area.adjusted(-8, 0, 8, 0).contains(event.position())
        self.point_at(self.axes.values_at(event.position())[0] if self.axes and is_inside else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._pick()

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.lines and (move := arrow_step(event.key())[0])):
            return super().keyPressEvent(event)
        self.point_at(self.lines.forecast.first if self.pointed is None else self.pointed + move)
        return self._pick()

    def point_at(self, step: float | None) -> None:
        self.pointed = None
        if self.lines and step is not None:
            self.pointed = min(max(round(step), self.first), len(self.lines.times) - 1)
            self.setAccessibleDescription(". ".join(self.tip(self.lines, self.pointed)))
        self.update()

    def _pick(self) -> None:
        row = self.lines.row_at(self.pointed) if self.lines and self.pointed is not None else None
        if row is not None:
            self.picked.emit(row)

    def _upright(self, lines: SeriesLines) -> Axis:
        """It holds still while the forecast moves a little, and ignores one that is wild."""
        past = lines.history.values[self.first :]
        low, high = float(np.nanmin(past)), float(np.nanmax(past))
        room = _MOST_OVERSHOOT * (high - low)
        band = np.r_[lines.low.values, lines.high.values]
        band = np.clip(band[np.isfinite(band)], low - room, high + room)
        values = np.r_[low, high, band]
        basis, (shown, bottom, top) = (lines.standard, self.first), self._range
        is_held = (
            bottom <= values.min()
            and values.max() <= top
            and np.ptp(values) > 0.75 * (top - bottom)
        )
        if shown != basis or not is_held:
            self._range = basis, *padded_range(values, 0.06)
        return Axis(lines.standard.name, *self._range[1:], (), lines.standard.notation)

    def _draw_key(self, painter: QPainter, lines: SeriesLines) -> float:
        """Above the plot, on as many lines as it takes. Returns its height."""
        theme, font = colours(), painter.font()
        entries = [
            (tr_as("line of a series", "History"), theme.text, 0.13),
            (tr_as("line of a series", "Fit"), theme.training, 0.1),
            *[(tr_as("line of a series", "Trial"), theme.validation, 0.16)]
            * bool(len(lines.trial.values)),
            (tr_as("line of a series", "Forecast"), theme.accent, 0.2),
            (self.names["band"], faded(theme.accent, 0.2), 0.7),
            (self.names["baseline"], theme.muted, 0),
        ]
        painter.setFont(scaled_font(font, SMALL_TEXT))
        line, x, y = painter.fontMetrics().height(), 6.0, 0.0
        for name, ink, thickness in entries:
            width = painter.fontMetrics().horizontalAdvance(name) + 1.1 * line
            if x > 6 and x + width > self.width():
                x, y = 6.0, y + line
            for start, length in [(0, 0.85)] if thickness else [(0, 0.3), (0.5, 0.3)]:
                height = (thickness or 0.1) * line
                painter.fillRect(
                    QRectF(x + start * line, y + (line - height) / 2, length * line, height), ink
                )
            painter.setPen(theme.muted)
            painter.drawText(QRectF(x + 1.1 * line, y, width, line), LEFT, name)
            x += width + 0.6 * line
        painter.setFont(font)
        return y + line + 2

    def _draw_band(self, painter: QPainter, axes: Axes, lines: SeriesLines) -> None:
        low, high = (self._points(axes, _joined(lines, edge)) for edge in (lines.low, lines.high))
        corners = np.vstack([low, high[::-1]])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colours().accent, 0.2))
        corners = corners[np.isfinite(corners).all(axis=1)]
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners.tolist()]))

    def _draw_line(
        self,
        painter: QPainter,
        axes: Axes,
        line: Line,
        ink: QColor,
        width: float,
        is_dashed: bool = False,
    ) -> None:
        points = self._points(axes, line)
        is_thin = is_dashed or len(points) > _MOST_POINTS_FOR_WIDE_LINES
        pen = QPen(ink, 1 if is_thin else width * text_scale())
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        if is_dashed:
            pen.setDashPattern([3, 3])
        draw_line(painter, points, pen)
        # A value between two gaps has no line to be on.
        is_known = np.r_[False, np.isfinite(points[:, 1]), False]
        if (is_alone := is_known[1:-1] & ~is_known[:-2] & ~is_known[2:]).any():
            draw_dots(painter, points[is_alone], round(2 * width * text_scale()), ink)

    def _points(self, axes: Axes, line: Line) -> Floats:
        """With no more than a highest and a lowest for each pixel across."""
        steps, values = (
            each[max(self.first - line.first, 0) :] for each in (line.steps, line.values)
        )
        if (size := len(values) // max(int(axes.area.width()), 1)) > 2:
            starts = np.arange(0, len(values), size)
            ends = [pick.reduceat(values, starts) for pick in (np.fmin, np.fmax)]
            steps, values = np.repeat(steps[starts], 2), np.column_stack(ends).ravel()
        return axes.pixels(steps.astype(float), values.astype(float))


def _joined(lines: SeriesLines, ahead: Line) -> Line:
    """Beginning at the last value."""
    return Line(ahead.first - 1, np.r_[lines.history.values[-1], ahead.values])
