"""The Memory tab: each neuron over the selected row's sequence, and the gradient below."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from ...engine.arrays import Floats
from ...engine.language import tr, tr_as
from ...engine.model import SequenceValues
from ...engine.number_text import round_up, significant
from ..charts.shading import KeptShading
from ..document import Document
from ..painting import CENTRE, LEFT, RIGHT, draw_message, draw_tip
from ..theme import SMALL_TEXT, colours, scaled_font
from ..widgets import DrawnView, arrow_step
from .fading import draw_fading, sentence, shares_of
from .strips import Strips

_MOST_STEPS = 60  # On either side of the row.


class MemoryPanel(DrawnView):
    def __init__(self, document: Document) -> None:
        super().__init__(tr("Memory over time"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.picture = [self]
        # As last painted.
        self.steps: SequenceValues | None = None
        self.strips: list[tuple[Strips, QRectF]] = []
        self.shares: Floats | None = None
        self._document, self._shading = document, KeptShading()
        self._passes = document.lagging()
        self._pointer: QPointF | None = None
        for signal in (
            document.turns.tabs,
            document.run.changed,
            document.selection.changed,
            document.contents_changed,
        ):
            signal.connect(self.update)

    def draw(self, painter: QPainter) -> None:
        document, area = self._document, QRectF(self.rect())
        model, table, row = document.model, document.table, document.selection.row
        self.steps, self.strips, self.shares = None, [], None
        if model is None or row is None or not model.network.shape.has_feedback:
            draw_message(painter, area, document.why_no(tr("The memory")))
            return
        loss = document.settings.in_force("loss")
        steps, lookback = self._passes.get(
            (model.encoder, model.network.shape, table, row, loss),
            lambda: (
                model.unrolled(table, row, _MOST_STEPS),
                model.look_back(table, row, loss, _MOST_STEPS),
            ),
        )
        self.steps = steps
        self.shares = shares = shares_of(lookback)
        shading = self._shading.of(model, document.tame_table)
        every = Strips.all_of(model, table, steps, shading)

        painter.setFont(scaled_font(self.font(), SMALL_TEXT))
        metrics, line = painter.fontMetrics(), painter.fontMetrics().height()
        names = [name for each in every for name in ([each.title] if each.title else each.names)]
        left = min(max(map(metrics.horizontalAdvance, [*names, "0.001"])) + 12, area.width() * 0.3)
        chart = QRectF(left, 0, area.width() - left - 10, max(area.height() * 0.2, 2 * line))
        chart.moveBottom(area.bottom() - 2 * line - 12)
        self._place(every, QRectF(left, 6, chart.width(), chart.top() - 2.6 * line - 8), line)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for strips, box in self.strips:
            strips.draw(painter, box)
        self._draw_steps(
            painter, steps, QRectF(left, 6, chart.width(), self.strips[-1][1].bottom() - 6)
        )
        painter.setPen(colours().text)
        painter.drawText(
            QRectF(8, chart.top() - line - 2, area.width(), line),
            LEFT,
            tr("Gradient that reaches each step"),
        )
        draw_fading(painter, chart, shares, len(steps.rows))
        painter.setPen(colours().muted)
        self.setAccessibleDescription(text := sentence(lookback, shares))
        painter.drawText(
            QRectF(8, chart.bottom() + 8, area.width() - 12, 2 * line + 2),
            Qt.TextFlag.TextWordWrap,
            text,
        )
        painter.setFont(self.font())
        self._draw_tip(painter, steps)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if event.type() == QEvent.Type.MouseButtonPress and self.steps and self.strips:
            strips, box = self.strips[0]
            cell = strips.cell_at(box, QPointF(self._pointer.x(), box.center().y()))
            if cell and (row := int(self.steps.rows[cell[1]])) < len(self._document.table):
                self._document.selection.select_row(row)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := arrow_step(event.key())[0]:
            self._document.select_step(move)
        else:
            super().keyPressEvent(event)

    def _place(self, every: list[Strips], room: QRectF, line: float) -> None:
        """A named strip has a line's height if there is room. The hidden layers share the rest."""
        named = sum(len(each.names) for each in every if not each.title)
        hidden = sum(len(each.names) for each in every if each.title)
        height = max(room.height() - 5 * (len(every) - 1), 10)
        own = min(line + 3, height * 0.55 / named)
        top, rest = room.top(), min((height - own * named) / hidden, 3 * line)
        for strips in every:
            box = QRectF(
                room.left(), top, room.width(), len(strips.names) * (rest if strips.title else own)
            )
            self.strips.append((strips, box))
            top = box.bottom() + 5

    def _draw_steps(self, painter: QPainter, steps: SequenceValues, box: QRectF) -> None:
        """The table's rows below the strips, and a frame round the selected one."""
        count, metrics = len(steps.rows), painter.fontMetrics()
        width, widest = box.width() / count, metrics.horizontalAdvance(f"{steps.rows.max() + 1:,}")
        stride = int(round_up(max((widest + 10) / width, 1)))
        for at in range(steps.at % stride, count, stride):
            tick = QRectF(
                box.left() + (at + 0.5) * width - 40, box.bottom() + 2, 80, metrics.height()
            )
            painter.setPen(colours().text if at == steps.at else colours().muted)
            painter.drawText(tick, CENTRE, f"{steps.rows[at] + 1:,}")
        painter.setPen(colours().muted)
        painter.drawText(
            QRectF(0, box.bottom() + 2, box.left() - 16, metrics.height()),
            RIGHT,
            tr_as("axis", "row"),
        )
        painter.setPen(QPen(colours().text, 1.5))
        painter.drawRect(
            QRectF(box.left() + steps.at * width, box.top() - 2, width, box.height() + 4)
        )

    def _draw_tip(self, painter: QPainter, steps: SequenceValues) -> None:
        for strips, box in self.strips:
            if self._pointer and (cell := strips.cell_at(box, self._pointer)):
                value = float(strips.values[cell])
                text = tr_as("no value", "none") if math.isnan(value) else significant(value)
                row = steps.rows[cell[1]] + 1
                lines = [strips.names[cell[0]], tr("Row {row:,}: {value}", row=row, value=text)]
                draw_tip(painter, QRectF(self.rect()), self._pointer, lines)
