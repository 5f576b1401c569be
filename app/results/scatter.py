"""Each row's output against its standard. A perfect network puts them all on the diagonal."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...engine.scores import NumberScore
from ...engine.table import Notation
from ..charts.axes import Axes, Axis
from ..painting import draw_dots
from ..theme import colours, faded, text_scale

_MOST_POINTS = 1_000


class Scatter(QWidget):
    picked = Signal(object)  # Places among the score's rows.

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Outputs against standards")
        self.score: NumberScore | None = None
        self.axes: Axes | None = None
        self._is_training = True
        self._notation = Notation()

    def show_score(self, score: NumberScore, is_training: bool, notation: Notation) -> None:
        self.score, self._is_training, self._notation = score, is_training, notation
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 9 * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.score is None:
            return
        theme, score = colours(), self.score
        stride = math.ceil(len(score.actual) / _MOST_POINTS)
        title = "Standard" + f" (1 row in {stride:,})" * (stride > 1)
        span = replace(Axis.around(title, score.actual, 0.1), notation=self._notation)
        bounds = self._bounds()
        with QPainter(self) as painter:
            self.axes = axes = Axes.within(bounds, span, replace(span, name="Output"), painter)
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
            growth = max(text_scale(), min(axes.area.height() / 400, 1.75))
            draw_dots(painter, points, round((4 if is_crowded else 7) * growth), ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.score and self.axes:
            place = self.axes.nearest(
                self.score.actual, self.score.predicted, QPointF(event.position())
            )
            if place is not None:
                self.picked.emit(np.array([place]))

    def _bounds(self) -> QRectF:
        """Near a square, since both axes have one range. The last tick's number needs a margin."""
        spare = max(self.width() - 1.5 * self.height(), 0) / 2
        return QRectF(self.rect()).adjusted(spare, 0, -spare - self.fontMetrics().height(), 0)
