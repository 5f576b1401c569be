"""The key to a standard's colours. On the map, the chosen entry is what a new sample gets."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...engine.language import tr, tr_as
from ...engine.number_text import as_in_column, short
from ..painting import LEFT, draw_rounded, elided
from ..theme import SMALL_TEXT, class_colour, colours, scaled_font, signed_colour, text_scale
from ..widgets import arrow_step
from .plotted_standard import PlottedStandard

_MOST_ENTRIES = 10


class StandardKey(QWidget):
    chosen = Signal(float)

    def __init__(self, is_choice: bool) -> None:
        super().__init__()
        self._is_choice = is_choice
        self.setAccessibleName(
            tr("Standard for new samples") if is_choice else tr_as("to colours", "Key")
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        if is_choice:
            self.setToolTip(
                tr("<qt>Choose one, then double-click the map to add a sample of it.</qt>")
            )
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.boxes: list[QRectF] = []
        self._standard: PlottedStandard | None = None
        self._place = 0

    def show_standard(self, standard: PlottedStandard | None) -> None:
        if standard != self._standard:
            self._standard = standard
            self._choose(self._place)

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, entries, x = colours(), self._entries(), 4.0
        self.boxes, scale = [], text_scale()
        is_class = self._standard and self._standard.classes
        with QPainter(self) as painter:
            painter.setFont(scaled_font(self.font(), SMALL_TEXT))
            measure = painter.fontMetrics().horizontalAdvance
            if entries and not is_class:  # A number is whole or absent.
                for silent in (1, 0, 2):
                    if (
                        sum(measure(text) + 27 * scale for _, text, _ in entries)
                        > self.width() - 10
                    ):
                        entries[silent] = entries[silent][0], "", entries[silent][2]
            for place, (_, text, colour) in enumerate(entries):
                width = min(
                    painter.fontMetrics().horizontalAdvance(text) + 27 * scale,
                    (self.width() - 6 - x) / (len(entries) - place if is_class else 1),
                )
                self.boxes.append(box := QRectF(x, 1, width - 1, self.height() - 2))
                if self._is_choice and place == self._place:
                    draw_rounded(
                        painter,
                        box,
                        5,
                        theme.hover,
                        theme.accent if self.hasFocus() else theme.edge,
                    )
                draw_rounded(
                    painter,
                    QRectF(x + 5 * scale, box.center().y() - 4.5 * scale, 9 * scale, 9 * scale),
                    4.5 * scale,
                    colour,
                    colour if colour != theme.neutral else theme.faint,
                )
                painter.setPen(theme.text)
                painter.drawText(
                    box.adjusted(17 * scale, 0, 0, 0),
                    LEFT,
                    elided(painter, text, width - 18 * scale),
                )
                x += width

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place, box in enumerate(self.boxes):
            if box.contains(event.position()):
                self._choose(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := arrow_step(event.key())[0]:
            self._choose(self._place + move)
        else:
            super().keyPressEvent(event)

    def _entries(self) -> list[tuple[float, str, QColor]]:
        standard = self._standard
        if standard is None:
            return []
        if standard.classes:
            return [
                (at, name, class_colour(at))
                for at, name in enumerate(standard.classes[:_MOST_ENTRIES])
            ]
        values = standard.low, float(f"{standard.middle:.4g}"), standard.high
        return [
            (value, as_in_column(value, standard.notation, short), signed_colour(at - 1))
            for at, value in enumerate(values)
        ]

    def _choose(self, place: int) -> None:
        if entries := self._entries():
            self._place = place % len(entries)
            self.chosen.emit(entries[self._place][0])
        self.update()
