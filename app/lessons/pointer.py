"""A ring round what a step points at."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QWidget

from ..theme import colours, faded, text_scale

_PULSE_SECONDS, _PULSES = 1.1, 3
_GLOW = 9


class Pointer(QWidget):
    """It pulses a few times, then holds still. Clicks go through it."""

    def __init__(self, window: QWidget, find: Callable[[], QRect | None]) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._find, self._began = find, 0.0
        self.is_round = False
        self.glows_inwards = False  # Where labels stand close round the target.
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.follow)
        self.hide()

    def point(self) -> None:
        self._began = time.perf_counter()
        self._timer.start(33)

    def follow(self) -> None:
        box = self._find()
        self.setVisible(box is not None)
        if box and (outer := box.adjusted(-_GLOW, -_GLOW, _GLOW, _GLOW)) != self.geometry():
            self.setGeometry(outer)
            rim = _GLOW + round(8 * text_scale())  # The view inside is not painted through it.
            inner = self.rect().adjusted(rim, rim, -rim, -rim)
            is_large = min(inner.width(), inner.height()) > 120 * text_scale()
            self.setMask(QRegion(self.rect()) - QRegion(inner if is_large else QRect()))
            self.raise_()
        if self._phase is None:
            self._timer.setInterval(150)
        else:
            self.update()

    @property
    def _phase(self) -> float | None:
        pulses = (time.perf_counter() - self._began) / _PULSE_SECONDS
        return pulses % 1 if pulses < _PULSES else None

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, scale = colours().training, text_scale()
        box = QRectF(self.rect()).adjusted(_GLOW, _GLOW, -_GLOW, -_GLOW)
        glow = 3 + 3 * math.sin(math.pi * (self._phase or 0))
        radius = box.height() / 2 if self.is_round else min(9 * scale, box.height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(faded(colour, 0.22), glow))
            out = (1 + glow / 2) * (-1 if self.glows_inwards else 1)
            painter.drawRoundedRect(box.adjusted(-out, -out, out, out), radius + out, radius + out)
            painter.setPen(QPen(colour, 2))
            painter.drawRoundedRect(box, radius, radius)
