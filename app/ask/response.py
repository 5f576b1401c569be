"""How the output moves with one input, while the others stay as they are asked."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...engine import Model, Table
from ...engine.arrays import Floats
from ...engine.responses import Span, grid_inputs
from ..look.axes import Axes, Axis
from ..look.subject import Subject
from ..look.theme import colours

_POINTS = 90


class Response(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Output against one input")
        self.setFixedHeight(7 * self.fontMetrics().height())
        self.answers: Floats = np.empty((0, 0))
        self._shown: tuple[Span, Subject, float] | None = None

    def show_response(self, model: Model, asked: Table, span: Span, subject: Subject) -> None:
        grid = grid_inputs(model.encoder, asked, 0, [span], _POINTS)
        self.answers = subject.answers(model.pass_through(grid))
        self._shown = span, subject, float(span.positions(asked)[0])
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        (span, subject, asked), theme = self._shown, colours()
        own = Axis.around(subject.name, np.array([subject.low, subject.high]), 0.1)
        up = Axis("Chance", -0.05, 1.05) if subject.classes else own
        with QPainter(self) as painter:
            axes = Axes.within(
                QRectF(self.rect()), Axis(span.name, span.low, span.high, span.labels), up, painter
            )
            axes.draw(painter)
            if span.low <= asked <= span.high:
                x = axes.point(asked, 0).x()
                painter.setPen(QPen(theme.muted, 1, Qt.PenStyle.DashLine))
                painter.drawLine(QLineF(x, axes.area.top(), x, axes.area.bottom()))
            subject.draw_curves(painter, axes, span.centres(_POINTS), self.answers)
