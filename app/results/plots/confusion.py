"""The confusion matrix. A click on a cell picks its rows."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from ....engine.arrays import Integers
from ....engine.language import tr
from ....engine.messages import counted
from ....engine.scores import ClassScore
from ...document import Document
from ...painting import CENTRE, LEFT, RIGHT, channels, is_vector, rgb_picture
from ...theme import SMALL_TEXT, colours, scaled_font
from ...widgets import ENTER, arrow_step
from .class_bars import percent
from .confusion_layout import MatrixLayout, lay_out
from .plot import ResultPlot
from .scored import Scored
from .words import PRECISION, RECALL

_MOST_CLASSES_IN_WORDS = 50  # Up to here the matrix scrolls rather than lose its names.


class ConfusionMatrix(ResultPlot):
    title = tr("Confusion matrix")
    explanation = tr("How many rows of each class were given each answer. The diagonal is right.")

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.grid = QRectF()
        self._cell: tuple[int, int] | None = None

    @property
    def score(self) -> ClassScore | None:
        return self.scored.classes if self.scored else None

    def show_scored(self, scored: Scored | None) -> None:
        if not (scored and self.score and len(scored.classes.classes) == len(self.score.classes)):
            self._cell = None
            self.updateGeometry()
        super().show_scored(scored)

    def minimumSizeHint(self) -> QSize:
        count = len(self.score.classes) if self.score else 0
        lines = count if count <= _MOST_CLASSES_IN_WORDS else 10
        return QSize(0, lines * (self.small_line - 1) + 3 * self.small_line + 8)

    def cell_box(self, actual: int, predicted: int) -> QRectF:
        count = len(self.score.classes) if self.score else 1
        width, height = self.grid.width() / count, self.grid.height() / count
        return QRectF(
            self.grid.left() + predicted * width, self.grid.top() + actual * height, width, height
        )

    def draw_plot(self, painter: QPainter, scored: Scored) -> None:
        theme, counts = colours(), scored.classes.confusion
        layout = lay_out(scored.classes.classes, self.small_font, self.width(), self.height())
        self.grid = layout.grid
        painter.setFont(self.small_font)
        self._draw_cells(painter, counts)
        self._draw_titles(painter, layout)
        self._draw_names(painter, layout)
        self._draw_margins(painter, layout, scored.classes)
        self._draw_counts(painter, counts)
        if self._cell and self.pointer:
            painter.setPen(QPen(theme.text, 1.5))
            painter.drawRect(self.cell_box(*self._cell))

    def tip(self, scored: Scored, point: QPointF) -> list[str]:
        if not self._cell:
            return []
        actual, predicted = (scored.classes.classes[place] for place in self._cell)
        rows = counted(int(scored.classes.confusion[self._cell]), "row")
        return [
            rows,
            tr("Standard {value}", value=actual),
            tr("Output {value}", value=predicted),
            tr("Click to select them"),
        ]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._cell = self._cell_at(event.position())
        super().mouseMoveEvent(event)

    def press(self, scored: Scored, point: QPointF) -> None:
        self._cell = self._cell_at(point)
        self._pick()

    def leaveEvent(self, event: QEvent) -> None:
        self._cell = None
        super().leaveEvent(event)

    def focusOutEvent(self, event: QEvent) -> None:
        self.leaveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        right, down = arrow_step(event.key())
        if self.score and (right or down):
            count, (actual, predicted) = len(self.score.classes), self._cell or (-down, -right)
            self._cell = (actual + down) % count, (predicted + right) % count
            self.pointer = self.cell_box(*self._cell).center()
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

    def _draw_cells(self, painter: QPainter, counts: Integers) -> None:
        theme, ground = colours(), channels(colours().hover)
        shares = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))[..., None]
        is_right = np.eye(len(counts), dtype=bool)[..., None]
        inks = np.where(is_right, channels(theme.validation), channels(theme.danger))
        picture = rgb_picture(ground + (inks - ground) * 0.6 * shares)
        if not is_vector(painter):
            painter.drawImage(self.grid, picture)
            return
        painter.fillRect(self.grid, theme.hover)  # A viewer would blur so small an image.
        for actual, predicted in np.argwhere(counts).tolist():
            painter.fillRect(
                self.cell_box(actual, predicted), picture.pixelColor(predicted, actual)
            )

    def _draw_margins(self, painter: QPainter, layout: MatrixLayout, score: ClassScore) -> None:
        """Recall at the end of each row, and precision at the foot of each column."""
        if not layout.margin_width:
            return
        grid, line, width = self.grid, self.small_line, layout.margin_width
        painter.setPen(colours().muted)
        painter.drawText(QRectF(grid.right(), grid.top() - line - 2, width, line), RIGHT, RECALL)
        painter.drawText(QRectF(0, grid.bottom() + 2, grid.left() - 5, line), RIGHT, PRECISION)
        painter.setFont(scaled_font(self.font(), SMALL_TEXT, bold=True))
        painter.setPen(colours().text)
        for place, name in enumerate(score.classes):
            box = self.cell_box(place, place)
            beside = QRectF(grid.right(), box.top() - 2, width, box.height() + 4)
            painter.drawText(beside, RIGHT, percent(score.recalls.get(name)))
            below = QRectF(box.left(), grid.bottom() + 2, box.width(), line)
            painter.drawText(below, CENTRE, percent(score.precisions.get(name)))

    def _draw_titles(self, painter: QPainter, layout: MatrixLayout) -> None:
        grid, line = self.grid, painter.fontMetrics().height()
        painter.setPen(colours().muted)
        top = grid.top() - layout.names_height - line
        painter.drawText(QRectF(grid.left(), top, grid.width(), line), CENTRE, tr("Output"))
        painter.save()
        painter.translate(grid.left() - layout.names_width - line - 4, grid.center().y())
        painter.rotate(-90)
        painter.drawText(QRectF(-5 * line, 0, 10 * line, line), CENTRE, tr("Standard"))
        painter.restore()

    def _draw_names(self, painter: QPainter, layout: MatrixLayout) -> None:
        """Where they would touch, only every second or third one."""
        theme, grid, metrics = colours(), self.grid, painter.fontMetrics()
        line, cell = metrics.height(), self.cell_box(0, 0)
        widest = max(metrics.horizontalAdvance(t) for lines in layout.column_names for t in lines)
        every_row = math.ceil((line - 2) / max(cell.height(), 0.01))
        every_column = math.ceil((widest + 2) / max(cell.width(), 0.01))
        for place, (beside, above) in enumerate(
            zip(layout.row_names, layout.column_names, strict=True)
        ):
            box = self.cell_box(place, place)
            if every_row == 1:
                painter.setPen(QPen(theme.card, 2 if min(box.width(), box.height()) > 20 else 1))
                painter.drawLine(
                    QPointF(box.left(), grid.top()), QPointF(box.left(), grid.bottom())
                )
                painter.drawLine(QPointF(grid.left(), box.top()), QPointF(grid.right(), box.top()))
            painter.setPen(theme.text)
            for at, text in enumerate(() if place % every_row else beside):
                top = box.center().y() + (at - len(beside) / 2) * line
                side = QRectF(grid.left() - layout.names_width, top, layout.names_width - 5, line)
                painter.drawText(
                    side.adjusted(0, -2, 0, 2), LEFT if layout.is_numbered else RIGHT, text
                )
            for at, text in enumerate(() if place % every_column else above):
                top = grid.top() - 2 - (len(above) - at) * line
                painter.drawText(
                    QRectF(box.center().x() - widest, top - 2, 2 * widest, line + 4), CENTRE, text
                )

    def _draw_counts(self, painter: QPainter, counts: Integers) -> None:
        """In the largest font that holds them all. Failing that, the tip has the larger ones."""
        cell, largest = self.cell_box(0, 0), str(counts.max())
        for factor in (1.3, 1, 0.86, 0.72):
            painter.setFont(scaled_font(self.font(), factor))
            metrics, air = painter.fontMetrics(), max(1, 3 * factor - 1.6)
            if (
                air * metrics.height() <= cell.height() + 1
                and air * metrics.horizontalAdvance(largest) < cell.width()
            ):
                break
        metrics = painter.fontMetrics()
        if metrics.ascent() > cell.height():
            return
        painter.setPen(colours().text)
        for actual, predicted in np.argwhere(counts).tolist():
            count = int(counts[actual, predicted])
            texts = [str(count), *[f"{count / 1000:.0f}k"] * (count >= 1000)]
            text = next((t for t in texts if metrics.horizontalAdvance(t) <= cell.width()), "")
            painter.drawText(self.cell_box(actual, predicted).adjusted(-2, -2, 2, 2), CENTRE, text)
