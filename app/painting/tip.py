"""The tip that a view paints beside the pointer."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from ..theme import colours, scaled_font
from .text import LEFT, elided


def draw_tip(
    painter: QPainter,
    area: QRectF,
    anchor: QPointF,
    lines: Sequence[str],
    room: float = 0,
    gap: float = 16,
) -> QRectF:
    """A tooltip that is part of the picture, so that its numbers are as live as the rest.

    Returns a square of side `room` under the words, for a picture.
    """
    theme, font = colours(), painter.font()
    bold = scaled_font(font, 1, bold=True)
    step = QFontMetricsF(font).height() + 2
    # The width is rounded up, so that the box holds still.
    widest = max(
        QFontMetricsF(font if at else bold).horizontalAdvance(line) for at, line in enumerate(lines)
    )
    box = QRectF(
        0,
        0,
        min(max((widest // 24 + 1) * 24, room) + 16, area.width()),
        step * len(lines) + 10 + room + 4 * bool(room),
    )
    x, y = anchor.x() + gap, anchor.y() + 16
    if x + box.width() > area.right():
        x = max(area.left(), anchor.x() - gap - box.width())
    box.moveTo(x, max(area.top(), min(y, area.bottom() - box.height() - 1)))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.edge)
    painter.setBrush(theme.card)
    painter.drawRoundedRect(box, 6, 6)
    for at, line in enumerate(lines):
        painter.setFont(font if at else bold)
        painter.setPen(theme.muted if at else theme.text)
        row = QRectF(box.left() + 8, box.top() + 5 + at * step, box.width() - 14, step)
        painter.drawText(row, LEFT, elided(painter, line, row.width()))
    painter.setFont(font)
    return QRectF(box.center().x() - room / 2, box.bottom() - 8 - room, room, room)
