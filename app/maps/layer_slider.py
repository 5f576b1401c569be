"""A row of names with a handle that can also stand between two of them."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from ...engine.language import tr
from ..painting import CENTRE, draw_rounded, elided
from ..theme import colours, text_scale
from ..widgets import Tween, arrow_step

_NOTCHES = 40  # From one stop to the next.
_PULL = 3  # So many notches from a stop, it counts as there.
_GLIDE_MILLISECONDS = 900


class LayerSlider(QSlider):
    """A click or an arrow glides to a stop, and a drag goes anywhere."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(tr("From the inputs to the outputs"))
        self.setToolTip(tr("<qt>The samples as each layer sees them. Click one, or drag.</qt>"))
        self.setPageStep(_NOTCHES)
        self.stops: list[tuple[str, str]] = []  # Each one's name, and that in brief.
        self._glide = Tween(self, _GLIDE_MILLISECONDS, lambda notch: self.setValue(round(notch)))
        self._pressed_at: float | None = None  # Until it becomes a drag.

    @property
    def position(self) -> float:
        stop = round(self.value() / _NOTCHES)
        return stop if abs(self.value() - stop * _NOTCHES) <= _PULL else self.value() / _NOTCHES

    def offer(self, stops: list[tuple[str, str]]) -> None:
        self.stops = stops
        self.setMaximum((len(stops) - 1) * _NOTCHES)
        self.update()

    def jump_to(self, position: float) -> None:
        self._glide.stop()
        self.setValue(round(position * _NOTCHES))

    def box_at(self, position: float) -> QRectF:
        width = self.width() / max(len(self.stops), 1)
        return QRectF(position * width, 0, width, self.height())

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + round(7 * text_scale()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, room = colours(), self.box_at(0).width() - 6
        is_brief = any(self.fontMetrics().horizontalAdvance(name) > room for name, _ in self.stops)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_rounded(painter, QRectF(self.rect()), 6, theme.hover, theme.hover)
            handle = self.box_at(self.position).adjusted(1.5, 1.5, -1.5, -1.5)
            draw_rounded(
                painter, handle, 5, theme.card, theme.accent if self.hasFocus() else theme.edge
            )
            for at, names in enumerate(self.stops):
                painter.setPen(theme.text if at == round(self.position) else theme.muted)
                painter.drawText(self.box_at(at), CENTRE, elided(painter, names[is_brief], room))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None or abs(event.position().x() - self._pressed_at) > 4:
            self._pressed_at = None
            self.jump_to(self._position_at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            self._glide_to(round(self._position_at(event)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if right := arrow_step(event.key())[0]:
            is_gliding = self._glide.state() == Tween.State.Running
            start = self._glide.endValue() if is_gliding else self.value()
            self._glide_to(round(start / _NOTCHES) + right)
        else:
            self._glide.stop()
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _position_at(self, event: QMouseEvent) -> float:
        return event.position().x() / self.box_at(0).width() - 0.5

    def _glide_to(self, stop: int) -> None:
        self._glide.run(float(self.value()), float(min(max(stop * _NOTCHES, 0), self.maximum())))
