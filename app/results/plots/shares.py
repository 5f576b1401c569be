"""Axes of percentages each way, for the curves of a class."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ....engine.table import Notation
from ...charts.axes import Axes, Axis
from ...painting import draw_arrowhead
from ...theme import colours

_PERCENT = Notation(unit="%")


def near_square(bounds: QRectF, most: float = 1.9) -> QRectF:
    wide = max(bounds.width() - most * bounds.height(), 0) / 2
    return bounds.adjusted(wide, 0, -wide, -max(bounds.height() - 1.1 * bounds.width(), 0))


def draw_share_axes(
    painter: QPainter, bounds: QRectF, across: str, up: str, low: float = 0, high: float = 1
) -> Axes:
    """With a margin, so that a perfect curve does not hide in the frame."""
    margin = (high - low) / 40
    x, y = (Axis(name, low - margin, high + margin, notation=_PERCENT) for name in (across, up))
    axes = Axes.within(near_square(bounds).adjusted(0, 0, -6, 0), x, y, painter)
    painter.setPen(colours().line)
    painter.drawLine(QLineF(axes.point(x.low, high), axes.point(high, high)))
    painter.drawLine(QLineF(axes.point(high, y.low), axes.point(high, high)))
    axes.draw(painter)
    return axes


def draw_guide(painter: QPainter, line: QLineF) -> None:
    """Where guessing, or perfection, would lie."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colours().faint, 1, Qt.PenStyle.DashLine))
    painter.drawLine(line)


def draw_beyond(painter: QPainter, edge: QPointF, way: QPointF) -> None:
    """An arrowhead at the edge, for what lies beyond the axes. `way` is of length 1."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_arrowhead(painter, edge + way * 3, way, colours().text)
