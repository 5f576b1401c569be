"""What is drawn over the curves: the precision, marks, the kept cycle, the handle and hovering."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from ...engine.language import tr, tr_as
from ...engine.settings import plain_number
from ...engine.training import Snapshot
from ..charts.error_canvas import ErrorCanvas
from ..painting import CENTRE, draw_tip
from ..theme import colours, faded, text_scale


class Overlay:
    """One painting's worth. A label gives way to those drawn before it."""

    def __init__(self, painter: QPainter, canvas: ErrorCanvas) -> None:
        self._painter, self._canvas, self._area = painter, canvas, canvas.area
        painter.setFont(canvas.small_font)
        self._line = painter.fontMetrics().height()
        self.labels: list[tuple[QRectF, str]] = []

    def reserve(self, box: QRectF) -> None:
        self.labels.append((box, ""))

    def draw_best_cycle(self, cycle: int, value: float, word: str, colour: QColor) -> None:
        painter, area, line = self._painter, self._area, self._line
        x, y = self._canvas.x_of(cycle), self._canvas.y_of(value)
        painter.setPen(QPen(faded(colour, 0.7), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, 2 * text_scale()))
        painter.setBrush(colours().card)
        painter.drawEllipse(QPointF(x, y), line / 3.5, line / 3.5)
        painter.restore()
        text = tr("{title}: cycle {cycle:,}", title=word, cycle=cycle)
        lefts = (x + 3, x - 3 - self._width(text))
        tops = (
            y - 1.6 * line,
            y - 2.6 * line,
            area.top() + line,
            area.top(),
            y + 0.6 * line,
            area.bottom() - line,
        )
        self._label(text, colour, [(left, top) for top in tops for left in lefts])

    def draw_start(self, text: str) -> None:
        """For a curve that comes in from above."""
        left = self._area.left() + self._area.width() * 0.03 + 4
        self._label(tr("↑ from {value}", value=text), colours().muted, [(left, self._area.top())])

    def draw_precision(self, goal: float) -> None:
        area, theme, share = self._area, colours(), self._canvas.share_of(goal)
        text, y = (
            tr_as("to stop at", "precision {value}", value=plain_number(goal)),
            self._canvas.y_of(goal),
        )
        if 0 <= share <= 1:
            self._painter.setPen(QPen(theme.muted, 1, Qt.PenStyle.DashLine))
            self._painter.drawLine(QLineF(area.left(), y, area.right(), y))
        else:
            text += " ↓" if share < 0 else " ↑"
        # Curves end on the line, so under it is clearer.
        lefts = area.left() + 4, area.right() - self._width(text) - 1
        corners = [(x, top) for x in lefts for top in (y + 1, y - self._line)]
        corners += [(lefts[1], area.top())] * (share < 0)
        self._label(text, theme.muted, corners, may_hide_lines=False)

    def draw_marks(self, snapshot: Snapshot) -> None:
        """A line for each. Labels give way to the newer ones where they would overlap."""
        theme, area, free_until = colours(), self._area, None
        for mark in reversed(snapshot.stage.marks):
            # What was done before the first cycle is only the start.
            if (x := round(self._canvas.x_of(mark.cycle))) == free_until or not mark.cycle:
                continue
            style = Qt.PenStyle.SolidLine if mark.is_attempt else Qt.PenStyle.DotLine
            self._painter.setPen(QPen(theme.faint, 1, style))
            self._painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
            texts = (
                (tr("{sizes} hidden", sizes=mark.text), mark.text)
                if mark.is_attempt
                else (mark.text, tr("edit"))
            )
            room = (area.right() if free_until is None else free_until) - x - 3
            if text := next((text for text in texts if self._width(text) < room), None):
                tops = (
                    area.top() + at * self._line for at in range(int(area.height() / self._line))
                )
                self._label(text, theme.muted, [(x + 2, top) for top in tops])
            free_until = x

    def draw_dot(self, cycle: int, value: float) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(colours().training)
        centre = QPointF(self._canvas.x_of(cycle), self._canvas.y_of(value))
        self._painter.drawEllipse(centre, self._line / 4, self._line / 4)

    def draw_handle(self, cycle: int) -> None:
        """Veils the cycles that lie after the one on show."""
        painter, area, theme, x = self._painter, self._area, colours(), self._canvas.x_of(cycle)
        top, size = area.top(), self._line / 3
        painter.fillRect(QRectF(x, top, area.right() - x, area.height()), faded(theme.card, 0.6))
        painter.setPen(QPen(theme.text, 1.5))
        painter.drawLine(QLineF(x, top, x, area.bottom()))
        painter.setBrush(theme.text)
        corners = (x - size, top), (x + size, top), (x, top + 1.4 * size)
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    def draw_hover(self, pointer: QPointF, cycle: float, lines: list[str]) -> None:
        painter, area, x = self._painter, self._area, self._canvas.x_of(cycle)
        painter.setPen(colours().faint)
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        whole = QRectF(self._canvas.rect())
        draw_tip(painter, whole, pointer, lines[: int((whole.height() - 10) // (self._line + 2))])

    def _width(self, text: str) -> float:
        return self._painter.fontMetrics().horizontalAdvance(text) + 4

    def _label(
        self,
        text: str,
        colour: QColor,
        corners: list[tuple[float, float]],
        may_hide_lines: bool = True,
    ) -> None:
        """Whole or not at all, at the first of these places that hides least of the lines."""
        free = [
            box
            for box in (QRectF(*corner, self._width(text), self._line) for corner in corners)
            if self._area.contains(box) and not any(box.intersects(each) for each, _ in self.labels)
        ]
        box = next((box for box in free if not self._canvas.covered(box)), None)
        if box is None and may_hide_lines:
            box = min(free, key=self._canvas.covered, default=None)
        if box is None:
            return
        self.labels.append((box, text))
        self._painter.fillRect(box, faded(colours().card, 0.75))
        self._painter.setPen(colour)
        self._painter.drawText(box, CENTRE, text)
