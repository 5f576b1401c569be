"""Each run's score as a dot, on one scale for all the lines, so that noise can be seen."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ..theme import colours, faded

DOTS = Qt.ItemDataRole.UserRole


class Dots(NamedTuple):
    scores: tuple[float, ...]
    whole: float | None  # Of them all together, drawn as a tick.


class ScoreDots(QStyledItemDelegate):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._low, self._high = 0.0, 1.0

    def span(self, scores: list[float]) -> None:
        """A run that is far worse than no answer stands at the edge, and squeezes no other."""
        self._high = max(scores, default=1.0)
        self._low = max(min(scores, default=0.0), min(self._high, 0) - 1)

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        if not (dots := index.data(DOTS)):
            return
        scores, whole = dots
        height = option.rect.height()
        box = QRectF(option.rect).adjusted(height / 2, 0, -height / 2, 0)
        is_chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        ink = QColor(option.palette.highlightedText().color() if is_chosen else colours().text)

        def at(score: float, down: float = 0) -> QPointF:
            share = np.interp(score, (self._low, self._high), (0, 1))
            return QPointF(box.left() + share * box.width(), box.center().y() + down)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(faded(ink, 0.15), 1))
        painter.drawLine(
            QPointF(box.left(), box.center().y()), QPointF(box.right(), box.center().y())
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(ink if is_chosen else colours().accent, 0.5))
        for score in scores:
            painter.drawEllipse(at(score), height / 7, height / 7)
        if whole is not None:
            painter.setPen(QPen(ink, 2))
            painter.drawLine(at(whole, -height / 4), at(whole, height / 4))
        painter.restore()
