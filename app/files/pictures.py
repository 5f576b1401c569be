"""A view, with its title or key, as a PNG or an SVG."""

import functools
import operator
import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, Qt
from PySide6.QtGui import QFontInfo, QFontMetrics, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from ...engine.atomic import write_atomically
from ...engine.language import tr
from ..charts.error_canvas import ErrorCanvas
from ..theme import colours, scaled_font

PICTURE_KINDS = {".png": tr("PNG image"), ".svg": tr("SVG drawing")}
_SHARPNESS = 2  # Pixels to each of the screen's, so that it stays sharp on a slide.

_MARGIN = 8  # Round a picture that is given a title.
_TITLE = Qt.TextFlag.TextWordWrap.value

# Drawn where they lie in the window, under the first one's `picture_title` if it has any.
Parts = Sequence[QWidget]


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
    drawing.setTitle(_title(parts) or parts[0].accessibleName())
    with QPainter(drawing) as painter:
        _paint(painter, parts)
    # Qt names the font by an alias that only it knows.
    family = re.sub(r"[^\w .-]", "", QFontInfo(parts[0].font()).family())
    fonts = f"\\1font-family=\"'{family}', sans-serif\"".encode()
    return re.sub(rb'(<[^<>]*)font-family="[^"]*"', fonts, bytes(buffer.data().data()))


def _place(part: QWidget) -> QRect:
    return QRect(part.mapTo(part.window(), QPoint()), part.size())


def _bounds(parts: Parts) -> QRect:
    bounds = functools.reduce(operator.or_, map(_place, parts))
    if not (title := _title(parts)):
        return bounds
    metrics = QFontMetrics(scaled_font(parts[0].font(), 1, bold=True))
    height = metrics.boundingRect(0, 0, bounds.width(), 0, _TITLE, title).height()
    return bounds.adjusted(-_MARGIN, -height - 2 * _MARGIN, _MARGIN, _MARGIN)


def _title(parts: Parts) -> str:
    return getattr(parts[0], "picture_title", "")


def _paint(painter: QPainter, parts: Parts) -> None:
    """Without the buttons that float on them."""
    bounds = _bounds(parts)
    painter.fillRect(QRect(QPoint(), bounds.size()), colours().card)
    if title := _title(parts):
        painter.setFont(scaled_font(parts[0].font(), 1, bold=True))
        painter.setPen(colours().text)
        room = QRect(QPoint(), bounds.size()).adjusted(_MARGIN, _MARGIN, -_MARGIN, 0)
        painter.drawText(room, _TITLE, title)
    for part in parts:
        painter.save()
        painter.translate(_place(part).topLeft() - bounds.topLeft())
        if isinstance(part, ErrorCanvas):
            part.paint_portably(painter)
        else:
            part.render(painter, QPoint(), renderFlags=QWidget.RenderFlag(0))
        painter.restore()
