"""Where the inputs are pixels: the selected sample, and each first-layer neuron's weights."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...engine.arrays import Floats
from ...engine.language import tr
from ..charts.input_pictures import Pixels, first_layer_picture, input_cells, tile_boxes
from ..document import Document
from ..memo import Memo
from ..painting import LEFT, elided
from ..theme import SMALL_TEXT, colours, scaled_font
from ..widgets import DrawnView

_MOST_TILES = 144


class PicturesView(DrawnView):
    def __init__(self, document: Document) -> None:
        super().__init__(tr("Inputs and weights as pictures"))
        self._document, self._picture = document, Memo()
        self.sample_box = QRectF()
        document.turns.tabs.connect(self.update)
        for signal in (document.selection.changed, document.contents_changed):
            signal.connect(self.update)

    def draw(self, painter: QPainter) -> None:
        model, table, row = self._document.model, self._document.table, self._document.selection.row
        if model is None or row is None:
            return
        picture = self._picture.get(
            (model.schema, table), lambda: first_layer_picture(model, table)
        )
        if not isinstance(picture, Pixels):
            return
        self.sample_box = box = QRectF(6, 4, *[self.height() * 0.25] * 2)
        picture.draw_sample(painter, box, input_cells(table, row))
        answer = model.answers(table.take(slice(row, row + 1)))[0].text(0)
        standard = table.in_role("standard")[0].text(row)
        theme, step = colours(), painter.fontMetrics().height() + 3
        room = QRectF(box.right() + 12, box.center().y() - 1.5 * step, 0, step)
        room.setRight(self.width() - 4)
        lines = (
            tr("Row {row}", row=row + 1),
            tr("Standard {value}", value=standard),
            tr("Output {value}", value=answer),
        )
        for at, line in enumerate(lines):
            painter.setPen(theme.text if at else theme.muted)
            painter.drawText(
                room.translated(0, at * step), LEFT, elided(painter, line, room.width())
            )
        self._draw_weights(painter, picture, model.network.weights(1), box.bottom() + 4)

    def _draw_weights(
        self, painter: QPainter, picture: Pixels, weights: Floats, top: float
    ) -> None:
        shown, step = weights[:_MOST_TILES], painter.fontMetrics().height() + 3
        painter.setFont(scaled_font(self.font(), SMALL_TEXT))
        painter.setPen(colours().muted)
        text = (
            tr("Weights of the first {shown} of {count} neurons, each against its largest")
            if len(shown) < len(weights)
            else tr("Weights of {count} neurons, each against its largest")
        ).format(shown=len(shown), count=len(weights))
        painter.drawText(
            QRectF(6, top, self.width(), step), LEFT, elided(painter, text, self.width() - 8)
        )
        boxes = tile_boxes(len(shown), QRectF(self.rect()).adjusted(6, top + step, -2, 0))
        largest = np.maximum(np.abs(shown).max(axis=1, keepdims=True), 1e-12)
        picture.draw_weights(painter, boxes, shown / largest)
