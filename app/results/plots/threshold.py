"""The threshold between two classes, over the chances that each class's rows were given."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy

from ....engine.language import tr
from ....engine.messages import counted
from ...document import Document
from ...painting import CENTRE, LEFT, RIGHT, draw_rounded, elided
from ...theme import SMALL_TEXT, class_colour, colours, faded, scaled_font
from ...widgets import arrow_step, is_key
from .plot import ResultPlot
from .scored import Scored

_BARS = 50


def within_reach(threshold: float) -> float:
    return min(max(round(threshold, 3), 0.001), 0.999)


def threshold_text(threshold: float | None) -> str:
    value = threshold or 0.5
    return f"{value:.2f}" if round(value, 2) == value else f"{value:g}"


class ThresholdPlot(ResultPlot):
    """One on which the threshold is dragged or moved by keys. Each go is one undo step."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._gesture: object = object()

    def threshold_at(self, scored: Scored, point: QPointF) -> float | None:
        raise NotImplementedError

    def press(self, scored: Scored, point: QPointF) -> None:
        self._gesture = object()
        self._drag_to(point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._drag_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()

    def focusOutEvent(self, event: QEvent) -> None:
        self._gesture = object()
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        right, down = arrow_step(event.key())
        is_fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        leap = is_key(event, "raise_threshold") - is_key(event, "lower_threshold")
        step = 0.1 * leap or (right - down) * (0.001 if is_fine else 0.01)
        if not (self.scored and self.scored.classes.takes_threshold):
            super().keyPressEvent(event)
        elif step:
            threshold = within_reach((self.scored.classes.threshold or 0.5) + step)
            self._document.set_threshold(threshold, self._gesture)
        elif is_key(event, "no_threshold"):
            self._document.set_threshold(None)
        else:
            super().keyPressEvent(event)

    def _drag_to(self, point: QPointF) -> None:
        scored = self.scored
        if scored and scored.classes.takes_threshold and (to := self.threshold_at(scored, point)):
            self._document.set_threshold(to, self._gesture)


class ThresholdStrip(ThresholdPlot):
    title = tr("Threshold")

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 4 * self.small_line + 8)

    @property
    def area(self) -> QRectF:
        """Of the bars. The classes' names are to its left."""
        classes = self.scored.classes.classes[:2] if self.scored else ("",)
        names = min(max(map(self.fontMetrics().horizontalAdvance, classes)), self.width() / 4)
        return QRectF(self.rect()).adjusted(names + 12, self.small_line + 6, -10, -self.small_line)

    def x_of(self, chance: float) -> float:
        return self.area.left() + chance * self.area.width()

    def threshold_at(self, scored: Scored, point: QPointF) -> float:
        """In hundredths, but finer at the ends, where a rare class has its threshold."""
        chance = (point.x() - self.area.left()) / self.area.width()
        return within_reach(round(chance, 2) if 0.05 < chance < 0.95 else chance)

    def tip(self, scored: Scored, point: QPointF) -> Sequence[str]:
        return [tr("Drag, or use the arrow keys")]

    def draw_plot(self, painter: QPainter, scored: Scored) -> None:
        theme, area, score, line = colours(), self.area, scored.classes, self.small_line
        own, others = self._lagging.get(scored.key, lambda: score.ranking(1).histogram(_BARS))
        x, middle, half = self.x_of(score.threshold or 0.5), area.center().y(), area.height() / 2
        # Each side has the colour of the answer that is given there.
        for place, (left, right) in enumerate([(area.left(), x), (x, area.right())]):
            side = QRectF(left, area.top(), right - left, area.height())
            painter.fillRect(side, faded(class_colour(place), 0.1))
        painter.setFont(self.small_font)
        for place, counts, way in ((1, own, -1), (0, others, 1)):
            # Each class on its own scale, so that a rare one shows, and so does a single row.
            heights = np.maximum(np.sqrt(counts / max(counts.max(), 1)) * (half - 1), 1.5)
            for at in np.flatnonzero(counts).tolist():
                corner = QPointF(self.x_of(at / _BARS) + 0.5, middle + way * 0.5)
                bar = QRectF(corner, corner + QPointF(area.width() / _BARS - 1, way * heights[at]))
                painter.fillRect(bar.normalized(), class_colour(place))
            painter.setPen(theme.text)
            name = QRectF(0, middle + way * half / 2 - line / 2, area.left() - 5, line)
            painter.drawText(name, RIGHT, elided(painter, score.classes[place], name.width()))
        painter.setPen(theme.muted)
        below = QRectF(area.left(), area.bottom(), area.width(), line)
        name = elided(
            painter, tr("Chance of {name}", name=score.classes[1]), area.width() - 3 * line
        )
        for align, text in ((LEFT, "0"), (CENTRE, name), (RIGHT, "1")):
            painter.drawText(below, align, text)
        value = threshold_text(score.threshold)
        self._draw_handle(painter, x, tr("Threshold {value}", value=value))
        above = counted(int(score.confusion[:, 1].sum()), "row")
        self.setAccessibleDescription(tr("{value}, with {rows} above it", value=value, rows=above))

    def _draw_handle(self, painter: QPainter, x: float, text: str) -> None:
        theme, area = colours(), self.area
        painter.setFont(scaled_font(self.font(), SMALL_TEXT, bold=True))
        width = painter.fontMetrics().horizontalAdvance(tr("Threshold {value}", value="0.000")) + 12
        width = max(width, painter.fontMetrics().horizontalAdvance(text) + 12)
        pill = QRectF(
            min(max(x - width / 2, 1), self.width() - width - 2), 1, width, area.top() - 3
        )
        ink = theme.accent if self.hasFocus() else theme.text
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(ink, 2))
        painter.drawLine(QLineF(x, pill.bottom(), x, area.bottom()))
        draw_rounded(painter, pill, 5, ink, ink)
        painter.setPen(theme.on_accent)
        painter.drawText(pill, CENTRE, text)
