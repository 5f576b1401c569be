"""Each first-layer neuron's line on the map: where its sum is 0."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ...engine import Model, Place
from ...engine.arrays import Floats
from ..document.map_grid import MapGrid
from ..painting import CENTRE, contours, draw_line, draw_rounded
from ..theme import colours, faded, scaled_font

MOST_LINES = 16


@dataclass(frozen=True, eq=False)
class NeuronLines:
    sums: dict[int, Floats]  # Each neuron's over the map, by its number.
    selected: int | None

    @classmethod
    def of(
        cls, model: Model, map_grid: MapGrid, selected: Place | None, shows_all: bool
    ) -> Self | None:
        """Of a wide layer, only the selected neuron's."""
        network, encoder = model.network, model.encoder
        if any(span.notation.dates for span in map_grid.spans(model)):  # Its cycles shred a line.
            return None
        size, layer = network.shape.sizes[1], network.shape[1]
        own = (
            selected.neuron if selected and selected.layer == 1 and selected.neuron < size else None
        )
        neurons = range(size) if shows_all and size <= MOST_LINES else [own] * (own is not None)
        # Two points settle a straight line. Derived inputs, ramps and classes bend it.
        is_plain = encoder.given == encoder.inputs and not encoder.has_ramps
        is_straight = is_plain and not any(s.labels for s in map_grid.spans(model))
        side = 2 if is_straight else 40
        if not neurons or (grid := map_grid.inputs(model, side)) is None:
            return None
        sums = np.nan_to_num(network.sums(1, grid)).T.reshape(-1, side, side)
        by_number = {layer.number_of(at): sums[at] for at in neurons if at is not None}
        return cls(by_number, None if own is None else layer.number_of(own))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        theme, tags = colours(), []
        painter.save()
        painter.setClipRect(box)
        painter.setFont(scaled_font(painter.font(), 0.76))
        side = painter.fontMetrics().height() + 2
        inner = box.adjusted(side, side, -side, -side)
        is_crowded = len(self.sums) * 2.2 * side > min(box.width(), box.height())
        for number, sums in self.sums.items():
            line, is_selected = contours(sums, [0], box), number == self.selected
            pen = QPen(faded(theme.text, 0.3 if is_crowded else 0.5), 1, Qt.PenStyle.DashLine)
            draw_line(painter, line, QPen(theme.text, 2) if is_selected else pen)
            if is_crowded and not is_selected:
                continue
            if (middle := _free_point(line, inner, tags, side)) is not None:
                tags.append(middle)
                tag = QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)
                draw_rounded(painter, tag, side / 2, theme.card, theme.muted)
                painter.setPen(theme.text)
                painter.drawText(tag.adjusted(-4, 0, 4, 0), CENTRE, str(number))
        painter.restore()


def _free_point(line: Floats, box: QRectF, taken: list[QPointF], side: float) -> QPointF | None:
    """The highest point of the line that is within the box, and clear of other numbers."""
    shares = np.linspace(0, 1, max(2, 240 // max(len(line), 1)))[:, None, None]
    points = (line[:-1] + (line[1:] - line[:-1]) * shares).reshape(-1, 2)
    is_free = (np.abs(points - box.center().toTuple()) <= (box.width() / 2, box.height() / 2)).all(
        axis=1
    )
    for other in taken:
        is_free &= np.abs(points - other.toTuple()).max(axis=1) > side
    points = points[is_free]
    return QPointF(*points[points[:, 1].argmin()]) if len(points) else None
