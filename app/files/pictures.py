"""A view, with its title or key, as a PNG or an SVG."""

import functools
import operator
import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect
from PySide6.QtGui import QFontInfo, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from ...engine.atomic import write_atomically
from ..charts.error_canvas import ErrorCanvas
from ..theme import colours

PICTURE_KINDS = {".png": "PNG image", ".svg": "SVG drawing"}
_SHARPNESS = 2  # Pixels to each of the screen's, so that it stays sharp on a slide.

Parts = Sequence[QWidget]  # Drawn where they lie in the window.


def image_of(parts: Parts) -> QImage:
    image = QImage(_bounds(parts).size() * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    with QPainter(image) as painter:
        _paint(painter, parts)
    return image


def write_picture(parts: Parts, path: Path) -> None:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if path.suffix.lower() == ".svg":
        content = _drawing_of(parts, buffer)
    else:
        QImageWriter(buffer, b"png").write(image_of(parts))
        content = bytes(buffer.data().data())
    with write_atomically(path) as stream:
        stream.write(content)


def _drawing_of(parts: Parts, buffer: QBuffer) -> bytes:
    drawing, size = QSvgGenerator(), _bounds(parts).size()
    drawing.setOutputDevice(buffer)
    drawing.setSize(size)
    drawing.setViewBox(QRect(QPoint(), size))
    drawing.setResolution(parts[0].logicalDpiX())
    drawing.setTitle(parts[0].accessibleName())
    with QPainter(drawing) as painter:
        _paint(painter, parts)
    # Qt names the font by an alias that only it knows.
    family = re.sub(r"[^\w .-]", "", QFontInfo(parts[0].font()).family())
    fonts = f"\\1font-family=\"'{family}', sans-serif\"".encode()
    return re.sub(rb'(<[^<>]*)font-family="[^"]*"', fonts, bytes(buffer.data().data()))


def _place(part: QWidget) -> QRect:
    return QRect(part.mapTo(part.window(), QPoint()), part.size())


def _bounds(parts: Parts) -> QRect:
    return functools.reduce(operator.or_, map(_place, parts))


def _paint(painter: QPainter, parts: Parts) -> None:
    """Without the buttons that float on them."""
    bounds = _bounds(parts)
    painter.fillRect(QRect(QPoint(), bounds.size()), colours().card)
    for part in parts:
        painter.save()
        painter.translate(_place(part).topLeft() - bounds.topLeft())
        if isinstance(part, ErrorCanvas):
            part.paint_portably(painter)
        else:
            part.render(painter, QPoint(), renderFlags=QWidget.RenderFlag(0))
        painter.restore()
