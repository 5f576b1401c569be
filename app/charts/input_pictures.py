"""Inputs that are drawn as one picture: pixels, or the bars of a seven-segment display."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from ...engine import Model, Table
from ...engine.arrays import Floats
from ...engine.responses import Handwriting, picture_side, segment_places
from ..painting import channels, rgb_picture, signed_picture, tile
from ..theme import colours, mix, signed_colour

# The bars a to g, as their two ends on a display that is 1 wide and 2 high.
_BARS = (
    *((0, 0, 1, 0), (1, 0, 1, 1), (1, 1, 1, 2), (0, 2, 1, 2)),
    *((0, 1, 0, 2), (0, 0, 0, 1), (0, 1, 1, 1)),
)
_BAR_HALF_WIDTH, _BAR_GAP = 0.13, 0.04


@dataclass(frozen=True)
class Pixels:
    handwriting: Handwriting

    @property
    def side(self) -> int:
        return self.handwriting.side

    def draw_sample(self, painter: QPainter, box: QRectF, cells: Floats) -> None:
        paper, ink = channels(colours().hover), channels(colours().text)
        inks = self.handwriting.inks(cells).reshape(self.side, self.side, 1)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(box, rgb_picture(paper + inks * (ink - paper)))

    def draw_weights(self, painter: QPainter, boxes: list[QRectF], strengths: Floats) -> None:
        """`strengths` has a row for each box."""
        strip = signed_picture(strengths[: len(boxes)].reshape(-1, self.side))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        for number, box in enumerate(boxes):
            painter.drawImage(box, tile(strip, number))

    def cell(self, box: QRectF, pixel: int) -> QRectF:
        (down, across), step = divmod(pixel, self.side), box.width() / self.side
        return QRectF(box.left() + across * step, box.top() + down * step, step, step)

    def input_at(self, box: QRectF, point: QPointF) -> int | None:
        inside = (point - box.topLeft()) * self.side / box.width()
        across, down = math.floor(inside.x()), math.floor(inside.y())
        is_within = 0 <= across < self.side and 0 <= down < self.side
        return down * self.side + across if is_within else None


@dataclass(frozen=True)
class Segments:
    places: tuple[int, ...]  # Each bar's input.

    def draw_sample(self, painter: QPainter, box: QRectF, cells: Floats) -> None:
        lit, theme = np.clip(np.nan_to_num(cells), 0, 1).tolist(), colours()
        self._draw(painter, box, [mix(theme.line, theme.text, share) for share in lit])

    def draw_weights(self, painter: QPainter, boxes: list[QRectF], strengths: Floats) -> None:
        for box, own in zip(boxes, strengths.tolist(), strict=False):
            self._draw(painter, box, list(map(signed_colour, own)))

    def input_at(self, box: QRectF, point: QPointF) -> int | None:
        middles = [(self.bar(box, at).boundingRect().center() - point) for at in range(7)]
        distances = [math.hypot(each.x(), each.y()) for each in middles]
        return int(np.argmin(distances)) if min(distances) < box.height() / 4 else None

    def bar(self, box: QRectF, place: int) -> QPolygonF:
        ends, unit = _BARS[self.places.index(place)], box.height() / (2 + 3 * _BAR_HALF_WIDTH)
        start, end = np.reshape(ends, (2, 2)) - (0.5, 1)
        along = end - start
        start, end = start + along * _BAR_GAP, end - along * _BAR_GAP
        ahead, aside = along * _BAR_HALF_WIDTH, along[::-1] * _BAR_HALF_WIDTH
        corners = start, start + ahead + aside, end - ahead + aside
        corners += end, end - ahead - aside, start + ahead - aside
        return QPolygonF([box.center() + QPointF(*each) * unit for each in corners])

    def _draw(self, painter: QPainter, box: QRectF, fills: list[QColor]) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for place, fill in enumerate(fills):
            painter.setBrush(fill)
            painter.drawPolygon(self.bar(box, place))


InputPicture = Pixels | Segments


def picture_of(model: Model, table: Table) -> InputPicture | None:
    if side := picture_side(model):
        return Pixels(Handwriting.of(table, side))
    return Segments(places) if (places := segment_places(model)) else None


def has_picture_weights(model: Model) -> bool:
    """Whether a neuron has one weight for each pixel, as it has not with ramps or marked gaps."""
    return picture_side(model) ** 2 == model.encoder.input_count


def first_layer_picture(model: Model, table: Table) -> InputPicture | None:
    """Only one whose parts are the network's inputs."""
    picture = picture_of(model, table)
    return None if isinstance(picture, Pixels) and not has_picture_weights(model) else picture


def input_cells(table: Table, row: int) -> Floats:
    return np.array([column.numbers[row] for column in table.in_role("input")])


def tile_boxes(count: int, area: QRectF, most: float = math.inf) -> list[QRectF]:
    """The largest squares that fit, in reading order, round the area's middle."""
    across = np.arange(1, count + 1)
    pitches = np.minimum(area.width() / across, area.height() / np.ceil(count / across))
    columns = int(across[np.minimum(pitches, most).argmax()])
    pitch = min(float(pitches.max()), most)
    gap, rows = min(pitch * 0.12, 5), math.ceil(count / columns)
    side = pitch - gap
    corner = area.center() - QPointF(columns * pitch - gap, rows * pitch - gap) / 2
    return [
        QRectF(corner.x() + at % columns * pitch, corner.y() + at // columns * pitch, side, side)
        for at in range(count)
    ]
