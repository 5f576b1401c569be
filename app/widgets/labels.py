"""Labels, which show plain text only."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from ..painting import LEFT, elided
from ..theme import colours, keep_scaled


def label(text: str = "", style: str = "", wraps: bool = False) -> QLabel:
    """Always plain text, since a column's name must never be read as HTML."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setObjectName(style)
    result.setWordWrap(wraps)
    if style == "heading":
        keep_scaled(result, 1, bold=True)
    return result


def placeholder(text: str) -> QLabel:
    """What a panel shows while it has nothing else to."""
    result = label(text, "muted", wraps=True)
    result.setAlignment(Qt.AlignmentFlag.AlignCenter)
    result.setMargin(16)
    return result


class LiveLabel(QWidget):
    """One line that may change in every frame. Unlike a QLabel it never disturbs the layout."""

    def __init__(self, name: str, widest: str = "", colour: str = "text") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._text, self._widest, self._colour = "", widest, colour
        if not widest:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def text(self) -> str:
        return self._text

    def show_text(self, text: str, colour: str = "") -> None:
        if (text, colour or self._colour) != (self._text, self._colour):
            self._text, self._colour = text, colour or self._colour
            self.setAccessibleDescription(text)
            self.update()

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self._widest) + 4, metrics.height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(getattr(colours(), self._colour))
            painter.drawText(QRectF(self.rect()), LEFT, elided(painter, self._text, self.width()))
