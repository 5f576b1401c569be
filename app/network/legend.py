"""The key to the weights' colours and widths."""

from PySide6.QtCore import QLineF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ...engine.language import tr
from ...engine.number_text import short
from ..painting import LEFT, draw_rounded
from ..theme import SMALL_TEXT, colours, scaled_font, signed_colour, text_scale
from .frame.scene import QUANTITY_TITLES
from .parts.scale import edge_pen
from .view import NetworkView


class Legend(QWidget):
    def __init__(self, view: NetworkView) -> None:
        super().__init__()
        self._view = view
        self._shown: object = None
        view.scene_changed.connect(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if (scene := self._view.scene) is None:
            return
        theme, scale, middle = colours(), text_scale(), self.height() / 2
        values, has_cells = scene.scale.examples, scene.has_matrices
        entries = [*zip(map(short, values), scene.scale.strengths(values).tolist(), strict=True)]
        entries += [(tr("bias"), 0.0)] * scene.model.network.shape.has_biases
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(scaled_font(self.font(), SMALL_TEXT))
            measure = painter.fontMetrics().horizontalAdvance
            title = QUANTITY_TITLES[scene.quantity]
            painter.setPen(theme.muted)
            painter.drawText(QRectF(self.rect()).adjusted(8, 0, 0, 0), LEFT, title)
            x = 8 + measure(title) + 8 * scale
            widths = [measure(text) + 4 + 24 * scale for text, _ in entries]
            if x + sum(widths[:4]) > self.width():  # One of each sign says the most.
                entries = [entries[0], *entries[3:]]
            for text, strength in entries:
                swatch = QRectF(x, middle - 4 * scale, 15 * scale, 8 * scale)
                if (x := swatch.right() + 4 + measure(text)) > self.width():
                    break
                if has_cells or not strength:
                    fill = signed_colour(strength)
                    draw_rounded(painter, swatch, 1, fill, fill if strength else theme.faint)
                else:
                    painter.setPen(edge_pen(strength, scene.widest_line))
                    painter.drawLine(QLineF(swatch.left(), middle, swatch.right(), middle))
                painter.setPen(theme.muted)
                painter.drawText(QRectF(swatch.right() + 4, 0, 200, self.height()), LEFT, text)
                x += 9 * scale

    def _refresh(self) -> None:
        scene = self._view.scene
        shown = scene and (scene.quantity, scene.scale, scene.widest_line, scene.coloured.shape)
        if shown != self._shown:
            self._shown = shown
            self.update()
