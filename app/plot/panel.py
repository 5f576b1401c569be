"""The error plot with its title, key and scale switch."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..document import Document
from ..painting import LEFT
from ..theme import colours, scaled_font
from ..widgets import Card, action, label, tool_button
from .error_plot import ErrorPlot


class _Key(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.validates = False

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, x, middle = colours(), 8.0, self.height() / 2
        entries = [("training" if self.validates else "current", theme.training, 2)]
        entries += [("validation", theme.validation, 2)] * self.validates
        with QPainter(self) as painter:
            painter.setFont(scaled_font(self.font(), 0.86))
            for text, colour, width in [*entries, ("best", theme.faint, 1)]:
                painter.setPen(QPen(colour, width))
                painter.drawLine(QLineF(x, middle, x + 12, middle))
                painter.setPen(theme.muted)
                painter.drawText(QRectF(x + 17, 0, 100, self.height()), LEFT, text)
                x += 27 + painter.fontMetrics().horizontalAdvance(text)


class PlotPanel(Card):
    def __init__(self, document: Document) -> None:
        self._document, self.plot = document, ErrorPlot(document)
        self._title, self._key = label("Error", "heading"), _Key()
        self.log_action = action(
            self.plot, "&Log Scale", self._switch_scale, "Ctrl+L", checked=True
        )
        self.log_action.setIconText("Log")
        super().__init__(self.plot, self._title, self._key, tool_button(self.log_action))
        self.picture = [self.plot, self._title, self._key]
        document.progressed.connect(self._refresh)

    def _switch_scale(self) -> None:
        self.plot.set_log(self.log_action.isChecked())

    def _refresh(self) -> None:
        self._title.setText(f"{self._document.settings.measure.capitalize()} error by cycle")
        snapshot = self._document.snapshot
        if snapshot and self._key.validates != bool(len(snapshot.validation_rows)):
            self._key.validates = not self._key.validates
            self._key.update()
