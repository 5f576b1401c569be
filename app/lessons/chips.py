"""The strip's small parts: chips for goals and choices, and the row of steps."""

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from ...engine.language import tr_as
from ...engine.lessons import DONE, OPEN
from ..theme import colours, draw_icon, faded, text_scale
from ..widgets import ENTER

_WRAPS = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignVCenter.value
_ICONS = {"open": "ring", "right": "tick", "chosen": "tick", "wrong": "close"}


class Chip(QAbstractButton):
    """Its text wraps where it must. A `figure` may change in every frame."""

    def __init__(self, text: str, is_button: bool = False, widest: str = "") -> None:
        super().__init__()
        self.words, self.figure, self.look, self._widest = text, "", "open", widest
        self._room = 200
        self.setAccessibleName(text)
        self.setEnabled(is_button)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        if is_button:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_as(self, look: str, figure: str = "") -> None:
        if (look, figure) != (self.look, self.figure):
            self.look, self.figure = look, figure
            self.setAccessibleDescription(figure)
            measure = self.fontMetrics().horizontalAdvance
            if measure(figure) > measure(self._widest):
                self._widest = figure
                self.updateGeometry()
            self.update()

    def fit(self, room: int) -> None:
        """Told from outside: to follow its parent's width would set the layout swinging."""
        if room != self._room:
            self._room = room
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        left, right = self._margins()
        room = max(self._room - left - right, 60)
        box = self.fontMetrics().boundingRect(QRect(0, 0, room, 0), _WRAPS, self.words)
        return QSize(box.width() + left + right + 1, box.height() + round(11 * text_scale()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scale, (left, right) = colours(), text_scale(), self._margins()
        tints = {"right": theme.validation, "chosen": theme.accent, "wrong": theme.danger}
        tint, is_lit = tints.get(self.look), self.isEnabled() and self.underMouse()
        rim: QColor = tint or (theme.edge if self.isEnabled() else theme.line)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.accent if self.hasFocus() or is_lit else rim)
            is_flat = is_lit or not self.isEnabled()
            painter.setBrush(faded(tint, 0.1) if tint else theme.hover if is_flat else theme.card)
            box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(box, 7 * scale, 7 * scale)
            place = QRectF(6 * scale, box.center().y() - 8 * scale, 16 * scale, 16 * scale)
            draw_icon(painter, place, _ICONS[self.look], tint or theme.faint)
            painter.setPen(theme.muted if self.look == "wrong" else theme.text)
            painter.drawText(self.rect().adjusted(left, 0, -right, 0), _WRAPS, self.words)
            painter.setPen(tint or theme.muted)
            ending = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(box.adjusted(0, 0, -9 * scale, 0), ending, self.figure)

    def _margins(self) -> tuple[int, int]:
        scale, figure = text_scale(), self.fontMetrics().horizontalAdvance(self._widest)
        return round(26 * scale), figure + round((17 if figure else 10) * scale)


class StepDots(QWidget):
    """One for each step. Those that have been reached can be clicked."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr_as("in a lesson", "Steps"))
        self._states: list[str] = []
        self._at = 0

    def show_steps(self, states: list[str], at: int) -> None:
        self._states, self._at = states, at
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(round(self._pitch * len(self._states)), round(20 * text_scale()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def changeEvent(self, event: QEvent) -> None:
        self.updateGeometry()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(int(event.position().x() / self._pitch))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, radius = colours(), self._pitch * 0.24
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, state in enumerate(self._states):
                centre = QPointF((at + 0.5) * self._pitch, self.height() / 2)
                fills = {DONE: theme.accent, OPEN: theme.line}
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(fills.get(state, theme.faint))
                painter.drawEllipse(centre, radius, radius)
                if at == self._at:
                    painter.setPen(QPen(theme.accent, 1.4 * text_scale()))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawEllipse(centre, radius * 1.7, radius * 1.7)

    @property
    def _pitch(self) -> float:
        return text_scale() * min(16, 220 / max(len(self._states), 1))
