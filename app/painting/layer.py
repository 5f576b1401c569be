"""Something that is drawn once and shown often."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from ..memo import Memo
from ..theme import colours
from .shapes import is_vector


class KeptLayer:
    def __init__(self) -> None:
        self._image = Memo()

    def draw(
        self, painter: QPainter, size: QSize, basis: object, draw: Callable[[QPainter], object]
    ) -> None:
        """`draw` is called again only when the `basis`, the size, the font or the theme changes."""
        if is_vector(painter):
            draw(painter)
            return
        ratio, font = painter.device().devicePixelRatioF(), painter.font()

        def made() -> QImage:
            image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
            image.setDevicePixelRatio(ratio)
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as own:
                own.setFont(font)
                draw(own)
            return image

        painter.drawImage(0, 0, self._image.get((basis, size, ratio, font, colours()), made))
