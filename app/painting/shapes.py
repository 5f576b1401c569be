"""Small shapes, drawn from cached images. Drawing each as a path takes several times as long."""

import functools
import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen

from ...engine.arrays import Floats

_CLEAR = QColor(Qt.GlobalColor.transparent)


def draw_rounded(painter: QPainter, box: QRectF, corner: float, fill: QColor, rim: QColor) -> None:
    """A circle, if the corner's radius is half the side."""
    if box.isEmpty():  # A view that is squeezed leaves some no room.
        return
    if is_vector(painter):
        _draw(painter, box, corner, fill, rim)
        return
    shape = round(box.width() * 2) / 2, round(box.height() * 2) / 2, round(corner * 2) / 2
    image = _cached_image(*shape, fill.rgba(), rim.rgba(), painter.device().devicePixelRatioF())
    painter.drawImage(box.topLeft() - QPointF(1, 1), image)


def draw_dots(
    painter: QPainter, points: Floats, size: float, fill: QColor, rim: QColor = _CLEAR
) -> None:
    corners = (points[np.isfinite(points).all(axis=1)] - size / 2).tolist()
    if is_vector(painter):
        for x, y in corners:
            _draw(painter, QRectF(x, y, size, size), size / 2, fill, rim)
        return
    image = _cached_image(
        size, size, size / 2, fill.rgba(), rim.rgba(), painter.device().devicePixelRatioF()
    )
    for x, y in corners:
        painter.drawImage(QPointF(x - 1, y - 1), image)


def is_vector(painter: QPainter) -> bool:
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


def _draw(painter: QPainter, box: QRectF, corner: float, fill: QColor, rim: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(rim, 1))
    painter.setBrush(fill)
    painter.drawRoundedRect(box, corner, corner)


@functools.lru_cache(maxsize=2048)
def _cached_image(
    width: float, height: float, corner: float, fill: int, rim: int, ratio: float
) -> QImage:
    size = (math.ceil((side + 2) * ratio) for side in (width, height))
    image = QImage(next(size), next(size), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(_CLEAR)
    with QPainter(image) as painter:
        _draw(
            painter,
            QRectF(1, 1, width, height),
            corner,
            QColor.fromRgba(fill),
            QColor.fromRgba(rim),
        )
    return image


def draw_arrowhead(painter: QPainter, tip: QPointF, way: QPointF, colour: QColor) -> None:
    """`way` is of length 1."""
    size = painter.fontMetrics().height() / 2.2
    base, aside = tip - way * size, QPointF(-way.y(), way.x()) * size * 0.6
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([tip + way, base + aside, base - aside])
