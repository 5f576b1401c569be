"""The key to the plot's lines, in as many words as have room."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...engine.language import tr, tr_as
from ..painting import LEFT, elided
from ..theme import SMALL_TEXT, colours, scaled_font

# The colour in the theme, the word, and a shorter one if the line must be named at any width.
_TRAINING, _VALIDATION = (
    ("training", tr("training"), tr_as("short for training", "train")),
    ("validation", tr("validation"), tr("valid.")),
)
_BEST = ("faint", tr("best"), "")


class Key(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setToolTip(tr("Pinned runs are thin, and their validation is dashed."))
        self._value, self._caption, self._lines = "", "", [_TRAINING]

    def describe(
        self, value: str, caption: str, validates: bool, shows_best: bool, member: int | None
    ) -> None:
        lines = [_TRAINING, *[_VALIDATION] * validates]
        if member is not None:
            lines.append(("text", tr("member {number}", number=member + 1), f"#{member + 1}"))
        lines += [_BEST] * shows_best
        if (value, caption, lines) != (self._value, self._caption, self._lines):
            self._value, self._caption, self._lines = value, caption, lines
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, middle = colours(), self.height() / 2
        with QPainter(self) as painter:
            painter.setFont(scaled_font(self.font(), SMALL_TEXT))
            width_of, unit = painter.fontMetrics().horizontalAdvance, painter.fontMetrics().height()
            words = [(colour, word) for colour, word, _ in self._lines]
            briefs = [(colour, brief) for colour, _, brief in self._lines if brief]
            # With no room for strokes, the words take the lines' colours.
            forms = ((words, unit), (words[: len(briefs)], unit), (briefs, unit), (briefs, 0))
            # Steady while the value changes.
            left = width_of("0" * max(len(self._value), 8) + "  ") if self._value else 0
            for entries, stroke in forms:
                widths = [stroke + width_of(word) + unit / 2 for _, word in entries]
                if (x := self.width() - sum(widths)) >= left * bool(stroke):
                    break
            else:
                return
            if left <= x:
                painter.setPen(theme.text)
                painter.drawText(QRectF(0, 0, x, self.height()), LEFT, self._value)
            painter.setPen(theme.muted)
            if x - left > min(width_of(self._caption) + unit, 7 * unit):
                caption = elided(painter, self._caption, x - left - unit / 2)
                painter.drawText(QRectF(left, 0, x, self.height()), LEFT, caption)
            for (colour, word), width in zip(entries, widths, strict=True):
                painter.setPen(
                    QPen(getattr(theme, colour), unit / (14 if colour in ("faint", "text") else 7))
                )
                if stroke:
                    painter.drawLine(QLineF(x + 1, middle, x + 0.7 * stroke, middle))
                    painter.setPen(theme.muted)
                painter.drawText(QRectF(x + stroke, 0, width, self.height()), LEFT, word)
                x += width
