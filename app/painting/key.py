"""The key to some coloured lines, in a corner of their plot."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ...engine.language import tr
from ..theme import colours, faded
from .text import LEFT, elided


def draw_key(
    painter: QPainter,
    area: QRectF,
    entries: Sequence[tuple[QColor, str]],
    choose: Callable[[list[QRectF]], QRectF],
) -> QRectF:
    """In the corner that `choose` picks of those offered. Returns what it covers."""
    if not entries:
        return QRectF()
    step = painter.fontMetrics().height()
    if len(entries) > (most := max(int(area.height() // step) - 1, 1)):
        rest = (
            tr("and {count} more", count=len(entries) - most + 1)
            if most > 1
            else tr("{count} others", count=len(entries))
        )
        entries = [*entries[: most - 1], (faded(colours().card, 0), rest)]
    texts = [elided(painter, text, area.width() * 0.6) for _, text in entries]
    width = max(map(painter.fontMetrics().horizontalAdvance, texts)) + 2 + 1.5 * step
    height = len(entries) * step
    right, bottom = area.right() - width, area.bottom() - height - 1
    corners = (right, min(area.top() + step, bottom)), (area.left() + step, bottom), (right, bottom)
    whole = choose([QRectF(x, y, width, height) for x, y in corners])
    painter.fillRect(whole, faded(colours().card, 0.8))
    painter.setPen(colours().text)
    for place, ((colour, _), text) in enumerate(zip(entries, texts, strict=True)):
        box = QRectF(whole.left() + 1.5 * step, whole.top() + place * step, width, step)
        stroke = QRectF(box.left() - 1.2 * step, box.center().y() - 1, 0.9 * step, step / 7)
        painter.fillRect(stroke, colour)
        painter.drawText(box, LEFT, text)
    return whole
