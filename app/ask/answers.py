"""The answers above the curves. The classes' chances are also the curves' key."""

from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from ...engine.language import tr
from ...engine.responses import INTERVAL
from ..painting import LEFT, draw_dots, elided
from ..theme import SMALL_TEXT, class_colour, colours, scaled_font
from ..widgets import plain_tip
from .bars import Bar, Bars
from .readings import Reading

MOST_CLASSES, _MOST_BESIDE_A_PAD = 6, 10
_LARGE = 1.3

_WITH = tr(
    "For {share:.0%} of new rows like the samples, the true value lies within the interval, "
    "which the curves show as a band. It comes from rows that were held out of training.",
    share=INTERVAL,
)
_WITHOUT = tr(
    "This is the network's output, and the true value may be far from it. An interval comes from "
    "held-out rows once training has ended, if there are enough rows."
)
_HAS_BAND, _HAS_NO_BAND = tr("{share:.0%} interval", share=INTERVAL), tr("no interval")


class Answers(Bars):
    """Beside a pad they are bars. Otherwise they take as few lines as they can."""

    def __init__(self) -> None:
        super().__init__(tr("Answer"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.notes: dict[int, str] = {}  # By the place of an amount among the bars.
        self._is_beside_a_pad = False
        self._height = 0

    def show_answers(self, readings: Sequence[Reading], is_beside_a_pad: bool) -> None:
        most = MOST_CLASSES if len(readings) == 1 or not is_beside_a_pad else 3
        most = _MOST_BESIDE_A_PAD if is_beside_a_pad and len(readings) == 1 else most
        bars: list[Bar] = []
        self.notes, self._is_beside_a_pad, tip = {}, is_beside_a_pad, ""
        for reading in readings:
            standard, answer = reading.standard, reading.answers[0]
            if not (standard.classes or standard.is_flag):
                has_band = reading.band is not None
                self.notes[len(bars)] = _HAS_BAND if has_band else _HAS_NO_BAND
                tip = _WITH if has_band else _WITHOUT
            bars.append((standard.name, None, reading.figure(), None))
            if standard.classes:
                bars += [
                    (standard.classes[at], float(answer[at]), f"{answer[at]:z.1%}", at)
                    for at in reading.likeliest(most)
                ]
            elif standard.threshold:
                bars.append(("1", float(answer[0]), f"{answer[0]:z.1%}", None))
        self.setToolTip(plain_tip(tip))
        self.show_bars(bars)
        self._fit()

    def sizeHint(self) -> QSize:
        return super().sizeHint() if self._is_beside_a_pad else QSize(120, self._height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_beside_a_pad:
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            for at, box in enumerate(self._boxes()):
                (self._draw_heading if self.bars[at][1] is None else self._draw_chance)(
                    painter, at, box
                )

    def _fit(self) -> None:
        height = 0 if self._is_beside_a_pad else max((b.bottom() for b in self._boxes()), default=0)
        if round(height) != self._height:
            self._height = round(height)
            self.updateGeometry()

    def _boxes(self) -> Iterator[QRectF]:
        """Each heading has a line, and its chances follow in cells that no figure can move."""
        metrics, width = self.fontMetrics(), self.width()
        line, x, y = metrics.height(), 0.0, 0.0
        names = [metrics.horizontalAdvance(bar[0]) for bar in self.bars if bar[1] is not None]
        cell = min(
            max(names, default=0) + metrics.horizontalAdvance(": 100.0%") + 0.8 * line, width / 2
        )
        for _, length, _, _ in self.bars:
            if x and (length is None or x + cell > width):
                x, y = 0, y + line + 1
            if length is None:
                yield QRectF(0, y, width, line * _LARGE + 2)
                y += line * _LARGE + 2
            else:
                yield QRectF(x, y, cell, line + 1)
                x += cell

    def _draw_heading(self, painter: QPainter, at: int, box: QRectF) -> None:
        theme, (name, _, figure, _) = colours(), self.bars[at]
        measure, large = (
            self.fontMetrics().horizontalAdvance,
            scaled_font(self.font(), _LARGE, True),
        )
        names = max(measure(bar[0]) for bar in self.bars if bar[1] is None) + 10
        names = min(names, max(box.width() * 0.35, box.width() - 20 * box.height()))
        if QFontMetricsF(large).horizontalAdvance(figure) > box.width() - names:
            large = scaled_font(self.font(), 1, True)
        painter.setPen(theme.text)
        painter.setFont(self.font())
        painter.drawText(box, LEFT, elided(painter, name, names - 6))
        painter.setFont(large)
        box = box.adjusted(names, 0, 0, 0)
        painter.drawText(box, LEFT, elided(painter, figure, box.width()))
        box.setLeft(box.left() + painter.fontMetrics().horizontalAdvance(figure) + 10)
        painter.setFont(scaled_font(self.font(), SMALL_TEXT))
        painter.setPen(theme.muted)
        note = self.notes.get(at, "")
        for text in (note, f"{INTERVAL:.0%}" * (note == _HAS_BAND)):
            if painter.fontMetrics().horizontalAdvance(text) <= box.width():
                painter.drawText(box, LEFT, text)
                break

    def _draw_chance(self, painter: QPainter, at: int, box: QRectF) -> None:
        theme, (name, _, figure, shade) = colours(), self.bars[at]
        colour, line = theme.training if shade is None else class_colour(shade), box.height()
        draw_dots(painter, np.array([[box.left() + line / 4, box.center().y()]]), line // 2, colour)
        painter.setFont(self.font())
        box = box.adjusted(0.7 * line, 0, 0, 0)
        name = elided(painter, name, box.width() - self.fontMetrics().horizontalAdvance(": 100.0%"))
        painter.setPen(theme.muted)
        painter.drawText(box, LEFT, f"{name}:")
        painter.setPen(theme.text)
        painter.drawText(
            box.adjusted(self.fontMetrics().horizontalAdvance(f"{name}: "), 0, 0, 0), LEFT, figure
        )
