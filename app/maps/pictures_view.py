"""Where the inputs are pixels: the selected sample, and each first-layer neuron's weights."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ...engine.responses import picture_side
from ..document import Document
from ..painting import LEFT, channels, elided, rgb_picture, signed_picture, tile
from ..theme import colours, scaled_font

_MOST_TILES = 144


class PicturesView(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAccessibleName("Inputs and weights as pictures")
        self._document = document
        self.sample_box = QRectF()
        for signal in (document.progressed, document.selection.changed, document.contents_changed):
            signal.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        document, theme = self._document, colours()
        model, row = document.model, document.selection.row
        side = picture_side(model) if model else 0
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.card)
            if model is None or row is None or not side:
                return
            cells = np.nan_to_num(
                [column.numbers[row] for column in document.table.in_role("input")]
            )
            ink = ((cells - min(cells.min(), 0)) / (np.ptp([*cells, 0]) or 1)).reshape(
                side, side, 1
            )
            self.sample_box = box = QRectF(6, 4, *[min(self.height() * 0.28, 160)] * 2)
            painter.drawImage(
                box,
                rgb_picture(
                    channels(theme.hover) + ink * (channels(theme.text) - channels(theme.hover))
                ),
            )
            answer = model.answers(document.table.take(slice(row, row + 1)))[0].text(0)
            lines = [
                f"Row {row + 1}",
                f"Standard {document.table.in_role('standard')[0].text(row)}",
                f"Output {answer}",
            ]
            step = painter.fontMetrics().height() + 3
            for at, line in enumerate(lines):
                room = QRectF(
                    box.right() + 12,
                    box.center().y() + (at - 1.5) * step,
                    self.width() - box.right() - 16,
                    step,
                )
                painter.setPen(theme.text if at else theme.muted)
                painter.drawText(room, LEFT, elided(painter, line, room.width()))
            self._draw_weights(painter, model.network.weights(1), side, box.bottom() + 4)

    def _draw_weights(self, painter: QPainter, weights: np.ndarray, side: int, top: float) -> None:
        shown, step = weights[:_MOST_TILES], painter.fontMetrics().height() + 3
        part = f"the first {len(shown)} of " * (len(shown) < len(weights))
        painter.setFont(scaled_font(self.font(), 0.86))
        painter.setPen(colours().muted)
        painter.drawText(
            QRectF(6, top, self.width(), step), LEFT, f"Weights of {part}{len(weights)} neurons"
        )
        area = QRectF(self.rect()).adjusted(6, top + step, -2, 0)
        counts = range(1, len(shown) + 1)
        pitch, across = max(
            (min(area.width() / n, area.height() / math.ceil(len(shown) / n)), n) for n in counts
        )
        strip = signed_picture(
            (shown / np.maximum(np.abs(shown).max(axis=1, keepdims=True), 1e-12)).reshape(-1, side)
        )
        for neuron in range(len(shown)):
            down, along = divmod(neuron, across)
            box = QRectF(
                area.left() + along * pitch, area.top() + down * pitch, pitch - 3, pitch - 3
            )
            painter.drawImage(box, tile(strip, neuron))
