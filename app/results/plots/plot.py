"""What every plot in Results has: a title, a line of figures, a live tip and rows to pick."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QMouseEvent, QPainter

from ....engine.language import tr
from ...document import Document
from ...painting import LEFT, draw_tip, elided
from ...theme import SMALL_TEXT, colours, scaled_font
from ...widgets import DrawnView
from .scored import Scored
from .words import SET_ROWS


class ResultPlot(DrawnView):
    picked = Signal(object)  # Places among the score's rows.

    title = ""
    explanation = ""

    def __init__(self, document: Document) -> None:
        super().__init__(self.title)
        self.setMouseTracking(True)
        self._document = document
        self._lagging = document.lagging()
        self.scored: Scored | None = None
        self.pointer: QPointF | None = None

    def show_scored(self, scored: Scored | None) -> None:
        self.scored = scored
        self.update()

    @property
    def picture_title(self) -> str:
        if not (scored := self.scored):
            return ""
        facts = {"plot": self.title, "name": scored.score.name, "rows": SET_ROWS[scored.set_name]}
        if threshold := getattr(scored.score, "threshold", None):
            return tr("{plot}: {name}, {rows}, threshold {value:g}", value=threshold, **facts)
        return tr("{plot}: {name}, {rows}", **facts)

    def draw_plot(self, painter: QPainter, scored: Scored) -> None:
        raise NotImplementedError

    def tip(self, scored: Scored, point: QPointF) -> Sequence[str]:
        return ()

    def press(self, scored: Scored, point: QPointF) -> None:
        """The left button."""

    def draw(self, painter: QPainter) -> None:
        if self.scored is None:
            return
        self.draw_plot(painter, self.scored)
        if self.pointer and (lines := self.tip(self.scored, self.pointer)):
            painter.setFont(self.font())
            draw_tip(painter, QRectF(self.visibleRegion().boundingRect()), self.pointer, lines)

    def draw_figures(self, painter: QPainter, *parts: str) -> QRectF:
        """As many as fit in a line at the top. Returns the room below."""
        painter.setFont(self.small_font)
        painter.setPen(colours().muted)
        line = QRectF(6, 0, self.width() - 8, painter.fontMetrics().height() + 2)
        texts = (" · ".join(parts[:count]) for count in range(len(parts), 0, -1))
        fits = (t for t in texts if painter.fontMetrics().horizontalAdvance(t) <= line.width())
        painter.drawText(line, LEFT, next(fits, elided(painter, parts[0], line.width())))
        painter.setFont(self.font())
        self.setAccessibleDescription(". ".join(parts))
        return QRectF(self.rect()).adjusted(2, line.height() + 2, -6, 0)

    @property
    def small_font(self) -> QFont:
        return scaled_font(self.font(), SMALL_TEXT)

    @property
    def small_line(self) -> int:
        return QFontMetrics(self.small_font).height()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 5 * self.fontMetrics().height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.scored and event.button() == Qt.MouseButton.LeftButton:
            self.press(self.scored, event.position())
        else:
            self.leaveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer = None if event.buttons() else event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.update()
