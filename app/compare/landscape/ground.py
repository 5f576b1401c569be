"""The losses as shades and contours, and the key to them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ....engine.arrays import Floats
from ....engine.language import tr
from ....engine.number_text import significant
from ...painting import LEFT, RIGHT, channels, contours, draw_line, rgb_picture
from ...theme import DARK, SMALL_TEXT, colours, faded, scaled_font

_LEVELS = 14
_DEPTH = 1e-4  # Of the highest loss. Anything lower is the floor.
# From low to high. Neither blue nor orange, since a loss has no sign.
_LIGHT_RAMP = ("#fffbe0", "#cdeccf", "#8fcfc0", "#63a0a8", "#4d6e86")
_DARK_RAMP = ("#7d8f5a", "#44775f", "#2a5a5e", "#203c4d", "#161c29")


@dataclass(frozen=True, eq=False)
class Ground:
    heights: Floats  # From 0 to 1, by the logarithm, so that the valley's floor has contours too.
    low: float
    high: float

    @classmethod
    def of(cls, losses: Floats) -> Self:
        finite = losses[np.isfinite(losses)]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
        floor = max(low, high * _DEPTH, 1e-300)
        logs = np.log(np.clip(np.nan_to_num(losses, nan=high), floor, max(high, floor)) / floor)
        return cls(logs / (logs.max() or 1), low, high)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        painter.save()
        painter.setClipRect(box)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, rgb_picture(_shades(self.heights)))
        lines = contours(self.heights, (np.arange(_LEVELS) + 0.5) / _LEVELS, box)
        draw_line(painter, lines, QPen(faded(colours().text, 0.3), 1))
        painter.restore()

    def draw_key(self, painter: QPainter, line: QRectF) -> None:
        font = painter.font()
        painter.setFont(scaled_font(font, SMALL_TEXT))
        low = tr("Loss {value}", value=significant(self.low, 3))
        high = significant(self.high, 3)
        left, right = (painter.fontMetrics().horizontalAdvance(text) + 6 for text in (low, high))
        box = QRectF(line)
        box.setWidth(min(line.width(), left + right + 8 * line.height()))
        box.moveCenter(line.center())
        painter.setPen(colours().muted)
        painter.drawText(box, LEFT, low)
        painter.drawText(box, RIGHT, high)
        bar = box.adjusted(left, line.height() / 4, -right, -line.height() / 4)
        painter.drawImage(bar, rgb_picture(_shades(np.linspace(0, 1, 64)[None])))
        painter.setPen(colours().line)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(bar)
        painter.setFont(font)


def _shades(heights: Floats) -> Floats:
    ramp = np.array(
        [channels(QColor(name)) for name in (_DARK_RAMP if colours() is DARK else _LIGHT_RAMP)]
    )
    stops = np.linspace(0, 1, len(ramp))
    return np.stack([np.interp(heights, stops, channel) for channel in ramp.T], axis=-1)
