"""A view that draws itself, and leaves most of the time to the others while reports pour in."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ..theme import colours

_SHARE_OF_TIME = 0.15


class PacedView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._due = 0.0
        self._waiting = QTimer(self, singleShot=True)
        self._waiting.timeout.connect(self.update)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def update_soon(self) -> None:
        if (wait := self._due - time.monotonic()) <= 0:
            self._waiting.stop()
            self.update()
        elif not self._waiting.isActive():
            self._waiting.start(round(1000 * min(wait, 0.25)) + 20)  # In case no report follows.

    def paintEvent(self, event: QPaintEvent) -> None:
        began = time.monotonic()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours().card)
            self.draw(painter)
        self._due = began + (time.monotonic() - began) / _SHARE_OF_TIME
