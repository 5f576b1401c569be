"""The one icon set, drawn in the theme's colours at whatever size is asked for."""

import functools

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ...resources import FOLDER
from .palettes import colours


class _ThemedIcon(QIconEngine):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = getattr(colours(), "faint" if mode == QIcon.Mode.Disabled else self._colour)
        draw_icon(painter, QRectF(rect), self._name, colour)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _ThemedIcon(self._name, self._colour)


def draw_icon(painter: QPainter, box: QRectF, name: str, colour: QColor) -> None:
    _drawing(name, colour.name()).render(painter, box)


@functools.cache
def _drawing(name: str, colour: str) -> QSvgRenderer:
    source = (FOLDER / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    return QSvgRenderer(source.replace("currentColor", colour).encode())


def icon(name: str, colour: str = "text") -> QIcon:
    """`colour` names one of the theme's."""
    return QIcon(_ThemedIcon(name, colour))


def app_icon() -> QIcon:
    return QIcon(str(FOLDER / "icons" / "app.svg"))
