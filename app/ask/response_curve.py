"""How the output moves with one input, while the others stay as they are asked."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...engine import Model, Table
from ...engine.arrays import Floats
from ...engine.responses import Span, grid_inputs
from ..charts.axes import Axes, Axis
from ..charts.outputs import draw_curves
from ..charts.plotted_standard import PlottedStandard
from ..theme import colours

_POINTS = 90


class ResponseCurve(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Output against one input")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.answers: Floats = np.empty((0, 0))
        self.axes: Axes | None = None  # As last painted.
        self._shown: tuple[Span, PlottedStandard, float] | None = None

    def show_response(
        self,
        model: Model,
        asked: Table,
        span: Span,
        standard: PlottedStandard,
        memory: Floats | None,
    ) -> None:
        grid = grid_inputs(model.encoder, asked, 0, [span], _POINTS)
        self.answers = standard.answers(model.pass_through(grid, memory))
        self._shown = span, standard, float(span.positions(asked)[0])
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, 7 * self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 5 * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        (span, standard, asked), theme = self._shown, colours()
        up = Axis("Chance", -0.05, 1.05) if standard.classes else standard.axis(0.1)
        with QPainter(self) as painter:
            self.axes = axes = Axes.within(QRectF(self.rect()), Axis.along(span), up, painter)
            axes.draw(painter)
            if span.low <= asked <= span.high:
                x = axes.point(asked, 0).x()
                painter.setPen(QPen(theme.muted, 1, Qt.PenStyle.DashLine))
                painter.drawLine(QLineF(x, axes.area.top(), x, axes.area.bottom()))
            draw_curves(painter, axes, standard, span.centres(_POINTS), self.answers)
