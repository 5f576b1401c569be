"""Axes from 0 to 100% each way, for the curves of a class."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ....engine.table import Notation
from ...charts.axes import Axes, Axis
from ...theme import colours

_PERCENT = Notation(unit="%")


def near_square(bounds: QRectF, most: float = 1.9) -> QRectF:
    wide = max(bounds.width() - most * bounds.height(), 0) / 2
    return bounds.adjusted(wide, 0, -wide, -max(bounds.height() - 1.1 * bounds.width(), 0))


def draw_share_axes(painter: QPainter, bounds: QRectF, across: str, up: str) -> Axes:
    """A little more than that, so that a perfect curve does not hide in the frame."""
    x, y = (Axis(name, -0.025, 1.025, notation=_PERCENT) for name in (across, up))
    axes = Axes.within(near_square(bounds).adjusted(0, 0, -6, 0), x, y, painter)
    painter.setPen(colours().line)
    painter.drawLine(QLineF(axes.point(x.low, 1), axes.point(1, 1)))
    painter.drawLine(QLineF(axes.point(1, y.low), axes.point(1, 1)))
    axes.draw(painter)
    return axes


def draw_guide(painter: QPainter, line: QLineF) -> None:
    """Where guessing, or perfection, would lie."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colours().faint, 1, Qt.PenStyle.DashLine))
    painter.drawLine(line)
