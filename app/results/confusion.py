"""The confusion matrix. A click on a cell picks its rows."""

import math
import re

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...engine.messages import counted
from ...engine.scores import ClassScore
from ..painting import CENTRE, RIGHT, channels, draw_tip, elided, rgb_picture
from ..theme import colours, scaled_font
from ..widgets import ENTER, arrow_step


class ConfusionMatrix(QWidget):
    picked = Signal(object)  # Places among the score's rows.

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Confusion matrix")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.score: ClassScore | None = None
        self.grid = QRectF()
        self._labels_width = self._line = 0.0
        self._cell: tuple[int, int] | None = None

    def show_score(self, score: ClassScore) -> None:
        if self.score is None or len(score.classes) != len(self.score.classes):
            self._cell = None
        self.score = score
        self.update()

    def cell_box(self, actual: int, predicted: int) -> QRectF:
        count = len(self.score.classes) if self.score else 1
        width, height = self.grid.width() / count, self.grid.height() / count
        return QRectF(
            self.grid.left() + predicted * width, self.grid.top() + actual * height, width, height
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.score is None:
            return
        theme, counts, names = colours(), self.score.confusion, _distinct_parts(self.score.classes)
        with QPainter(self) as painter:
            painter.setFont(scaled_font(self.font(), 0.86))
            self._lay_out(painter, names)
            shares = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))[..., None]
            inks = np.where(
                np.eye(len(names), dtype=bool)[..., None],
                channels(theme.validation),
                channels(theme.danger),
            )
            painter.drawImage(
                self.grid,
                rgb_picture(channels(theme.hover) + (inks - channels(theme.hover)) * 0.6 * shares),
            )
            self._draw_titles(painter)
            if self.cell_box(0, 0).height() >= painter.fontMetrics().height() - 2:
                self._draw_words(painter, names, counts.tolist())
            if self._cell:
                painter.setPen(QPen(theme.text, 1.5))
                painter.drawRect(box := self.cell_box(*self._cell))
                actual, predicted = (self.score.classes[place] for place in self._cell)
                lines = [
                    counted(int(counts[self._cell]), "row"),
                    f"Standard {actual}",
                    f"Output {predicted}",
                ]
                painter.setFont(self.font())
                draw_tip(
                    painter, QRectF(self.rect()), box.center(), [*lines, "Click to select them"]
                )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._cell = self._cell_at(event.position())
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._cell = self._cell_at(event.position())
        self._pick()

    def leaveEvent(self, event: QEvent) -> None:
        self._cell = None
        self.update()

    def focusOutEvent(self, event: QEvent) -> None:
        self.leaveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        right, down = arrow_step(event.key())
        if self.score and (right or down):
            count, (actual, predicted) = len(self.score.classes), self._cell or (-down, -right)
            self._cell = (actual + down) % count, (predicted + right) % count
            self.update()
        elif event.key() in (*ENTER, Qt.Key.Key_Space):
            self._pick()
        else:
            super().keyPressEvent(event)

    def _pick(self) -> None:
        if self.score and self._cell:
            actual, predicted = self._cell
            self.picked.emit(
                np.flatnonzero((self.score.actual == actual) & (self.score.predicted == predicted))
            )

    def _cell_at(self, point: QPointF) -> tuple[int, int] | None:
        if not (self.score and self.grid.adjusted(0, 0, -0.5, -0.5).contains(point)):
            return None
        cell, offset = self.cell_box(0, 0), point - self.grid.topLeft()
        return math.floor(offset.y() / cell.height()), math.floor(offset.x() / cell.width())

    def _lay_out(self, painter: QPainter, names: list[str]) -> None:
        line, count = painter.fontMetrics().height() + 2, len(names)
        labels = min(
            max(map(painter.fontMetrics().horizontalAdvance, names[:50])) + 8, self.width() * 0.3
        )
        room = QRectF(self.rect()).adjusted(line + labels, 2 * line, -6, -4)
        width, height = (
            min(room.width(), 84.0 * count),
            min(room.height(), 56.0 * count, room.width()),
        )
        self.grid = QRectF(
            room.left() + (room.width() - width) / 2,
            room.top() + (room.height() - height) / 3,
            width,
            height,
        )
        self._labels_width, self._line = labels, line

    def _draw_titles(self, painter: QPainter) -> None:
        grid, line = self.grid, self._line
        painter.setPen(colours().muted)
        painter.drawText(
            QRectF(grid.left(), grid.top() - 2 * line, grid.width(), line), CENTRE, "Output"
        )
        painter.save()
        painter.translate(grid.left() - self._labels_width - line, grid.center().y())
        painter.rotate(-90)
        painter.drawText(QRectF(-60, 0, 120, line), CENTRE, "Standard")
        painter.restore()

    def _draw_words(self, painter: QPainter, names: list[str], counts: list[list[int]]) -> None:
        theme, grid = colours(), self.grid
        for place, name in enumerate(names):
            box = self.cell_box(place, place)
            painter.setPen(QPen(theme.card, 2))
            painter.drawLine(QPointF(box.left(), grid.top()), QPointF(box.left(), grid.bottom()))
            painter.drawLine(QPointF(grid.left(), box.top()), QPointF(grid.right(), box.top()))
            painter.setPen(theme.text)
            side = QRectF(
                grid.left() - self._labels_width, box.top(), self._labels_width - 5, box.height()
            )
            painter.drawText(side, RIGHT, elided(painter, name, side.width()))
            above = QRectF(box.left(), grid.top() - self._line, box.width(), self._line)
            painter.drawText(above, CENTRE, elided(painter, name, above.width()))
        if self.cell_box(0, 0).height() > 28:
            painter.setFont(self.font())
        for actual, predicted in np.argwhere(counts).tolist():
            painter.drawText(
                self.cell_box(actual, predicted).adjusted(-6, -2, 6, 2),
                CENTRE,
                str(counts[actual][predicted]),
            )


def _distinct_parts(names: tuple[str, ...]) -> list[str]:
    """Without a first word that they all share, as in Iris-setosa and Iris-virginica."""
    first = re.match(r"[^-_ ]+[-_ ]", names[0])
    is_shared = first and len(names) > 1 and all(name.startswith(first[0]) for name in names)
    return [name[first.end() :] or name for name in names] if first and is_shared else list(names)
