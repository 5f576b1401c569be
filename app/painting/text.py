"""Aligning, shortening and drawing text."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from ..theme import colours

# Plain numbers, which Qt takes faster than flags.
_Align, _ONE_LINE = Qt.AlignmentFlag, Qt.TextFlag.TextSingleLine.value
LEFT = (_Align.AlignLeft | _Align.AlignVCenter).value | _ONE_LINE
RIGHT = (_Align.AlignRight | _Align.AlignVCenter).value | _ONE_LINE
CENTRE = _Align.AlignCenter.value | _ONE_LINE
WRAPPED = _Align.AlignCenter.value | Qt.TextFlag.TextWordWrap.value


def elided(painter: QPainter, text: str, width: float) -> str:
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(width))


def draw_message(painter: QPainter, area: QRectF, text: str) -> None:
    """What a view shows while it has nothing to draw."""
    painter.setPen(colours().muted)
    painter.drawText(area.adjusted(20, 0, -20, 0), WRAPPED, text)
