"""What is drawn over the curves: the precision, the marks, the rewind handle and hovering."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from ...engine.settings import plain_number
from ...engine.training import Snapshot
from ..number_text import significant
from ..painting import LEFT, draw_tip
from ..theme import colours, faded

ToX = Callable[[float], float]


def draw_precision(painter: QPainter, area: QRectF, y: float, goal: float) -> None:
    painter.setPen(QPen(colours().muted, 1, Qt.PenStyle.DashLine))
    painter.drawLine(QLineF(area.left(), y, area.right(), y))
    above = area.bottom() - y < 12  # Curves end on the line, so under it is clearer.
    box = QRectF(area.left() + 6, y - 14 * above, 200, 14)
    painter.drawText(box, LEFT, f"precision {plain_number(goal)}")


def draw_marks(painter: QPainter, area: QRectF, to_x: ToX, snapshot: Snapshot) -> None:
    """A line for each. Labels give way to the newer ones where they would overlap."""
    theme, free_until, last_x = colours(), area.right() + 40, -1
    for mark in reversed(snapshot.stage.marks):
        x, is_attempt = round(to_x(mark.cycle)), mark.kind == "attempt"
        if x == last_x:
            continue
        last_x = x
        painter.setPen(
            QPen(theme.faint, 1, Qt.PenStyle.SolidLine if is_attempt else Qt.PenStyle.DotLine)
        )
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        painter.setPen(theme.muted)
        for text in (f"{mark.text} hidden", mark.text) if is_attempt else (mark.text[:24], "edit"):
            width = painter.fontMetrics().horizontalAdvance(text)
            if x + width + 6 < min(free_until, area.right() + 12):
                painter.drawText(QRectF(x + 3, area.top(), width + 2, 14), LEFT, text)
                break
        free_until = x


def draw_handle(painter: QPainter, area: QRectF, x: float) -> None:
    """Veils the cycles that lie after the one on show."""
    theme = colours()
    painter.fillRect(
        QRectF(x, area.top(), area.right() + 20 - x, area.height()), faded(theme.card, 0.6)
    )
    painter.setPen(QPen(theme.text, 1.5))
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
    painter.setBrush(theme.text)
    top = area.top()
    painter.drawPolygon(QPolygonF([QPointF(x - 5, top), QPointF(x + 5, top), QPointF(x, top + 7)]))


def draw_hover(
    painter: QPainter, area: QRectF, pointer: QPointF, to_x: ToX, lines: list[str], cycle: float
) -> None:
    painter.setPen(colours().faint)
    painter.drawLine(QLineF(to_x(cycle), area.top(), to_x(cycle), area.bottom()))
    draw_tip(painter, area, pointer, lines)


def hover_lines(snapshot: Snapshot, cycle: float, reach: float) -> tuple[float, list[str]]:
    """The nearest recorded cycle and what to say of it, with the marks within `reach` cycles."""
    curves = snapshot.curves
    bucket = int(np.abs(curves.cycles - cycle).argmin())
    found = float(curves.cycles[bucket])
    lines = [
        f"Cycle {found:,.0f}",
        f"{snapshot.stage.settings.measure.capitalize()} error {significant(curves.error[bucket])}",
        f"Best {significant(curves.best[bucket])}",
    ]
    low, high = (significant(value) for value in curves.validation_range[bucket])
    if len(snapshot.validation_rows):
        lines.append(f"Validation {low}" + f" to {high}" * (low != high))
    for mark in [mark for mark in snapshot.stage.marks if abs(mark.cycle - cycle) <= reach][-3:]:
        lines.append(f"New attempt, {mark.text} hidden" if mark.kind == "attempt" else mark.text)
    return found, lines
