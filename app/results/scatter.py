"""Each row's output against its standard. A perfect network puts them all on the diagonal."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...engine.scores import NumberScore
from ..charts.axes import Axes, Axis
from ..painting import draw_dots
from ..theme import colours, faded

_MOST_POINTS = 1_000


class Scatter(QWidget):
    picked = Signal(object)  # Places among the score's rows.

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Outputs against standards")
        self.score: NumberScore | None = None
        self.axes: Axes | None = None
        self._is_training = True

    def show_score(self, score: NumberScore, is_training: bool) -> None:
        self.score, self._is_training = score, is_training
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.score is None:
            return
        theme, score = colours(), self.score
        stride = math.ceil(len(score.actual) / _MOST_POINTS)
        span = Axis.around("Standard" + f" (1 row in {stride:,})" * (stride > 1), score.actual, 0.1)
        with QPainter(self) as painter:
            self.axes = axes = Axes.within(
                QRectF(self.rect()), span, Axis("Output", span.low, span.high), painter
            )
            axes.draw(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.faint, 1, Qt.PenStyle.DashLine))
            painter.drawLine(axes.area.bottomLeft(), axes.area.topRight())
            # An output beyond the picture stays in sight at its edge.
            points = axes.pixels(
                score.actual[::stride], np.clip(score.predicted[::stride], span.low, span.high)
            )
            is_crowded = len(points) > 100
            ink = faded(
                theme.training if self._is_training else theme.validation,
                0.5 if is_crowded else 0.85,
            )
            draw_dots(painter, points, 4 if is_crowded else 7, ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.score and self.axes:
            place = self.axes.nearest(
                self.score.actual, self.score.predicted, QPointF(event.position())
            )
            if place is not None:
                self.picked.emit(np.array([place]))
