"""A pair of plain axes for the small pictures, and the mapping between values and pixels."""

import math
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from ...engine.arrays import Floats
from ...engine.date_ticks import date_ticks
from ...engine.number_text import as_in_column, round_up, short
from ...engine.responses import Span, padded_range
from ...engine.table import Notation
from ..painting import CENTRE, RIGHT, draw_line, elided
from ..theme import SMALL_TEXT, colours, scaled_font, text_scale

_MOST_ASPECT = 2.5


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    labels: tuple[str, ...] = ()  # For categories, which stand at 0, 1, 2 and so on.
    notation: Notation = field(default_factory=Notation)

    @classmethod
    def around(cls, name: str, values: Floats, margin: float = 0.06) -> "Axis":
        return cls(name, *padded_range(values, margin))

    @classmethod
    def along(cls, span: Span) -> "Axis":
        return cls(span.name, span.low, span.high, span.labels, span.notation)

    def share(self, values: Floats) -> Floats:
        return np.clip((values - self.low) / (self.high - self.low or 1), -10, 10)

    def value(self, share: float) -> float:
        return self.low + share * (self.high - self.low)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        if self.labels:
            return [(float(at), text) for at, text in enumerate(self.labels)][
                :: math.ceil(len(self.labels) / most)
            ]
        if self.notation.dates:
            return date_ticks(self.low, self.high, most)
        step = round_up((self.high - self.low) / most)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [
            (count * step, as_in_column(count * step, self.notation, short)) for count in counts
        ]


@dataclass(frozen=True)
class Axes:
    x: Axis
    y: Axis
    area: QRectF

    @classmethod
    def within(cls, bounds: QRectF, x: Axis, y: Axis, painter: QPainter) -> "Axes":
        metrics = painter.fontMetrics()
        line, small = metrics.height(), QFontMetricsF(scaled_font(painter.font(), SMALL_TEXT))
        area = bounds.adjusted(0, 4, -8, -2 * line - 1)
        ticks = _ticks_up(y, area)
        widest = max((small.horizontalAdvance(text) for _, text in ticks), default=0)
        # A class's name may be cut short, but never a number.
        return cls(
            x, y, area.adjusted((min(widest, 5 * line) if y.labels else widest) + line + 6, 0, 0, 0)
        )

    def in_proportion(self) -> "Axes":
        """With the same length for a unit on both axes, so that a circle is round.

        Axes of very different ranges hold different things, and keep all the room.
        """
        x, y, area = self.x, self.y, self.area
        ratio = (x.high - x.low) / (y.high - y.low)
        if x.labels or y.labels or not 1 / _MOST_ASPECT <= ratio <= _MOST_ASPECT:
            return self
        return Axes(x, y, largest_within(area, ratio))

    def pixels(self, xs: Floats, ys: Floats) -> Floats:
        """(points, 2)"""
        area = self.area
        return np.column_stack(
            [
                area.left() + self.x.share(xs) * area.width(),
                area.bottom() - self.y.share(ys) * area.height(),
            ]
        )

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(*self.pixels(np.array([x]), np.array([y]))[0])

    def values_at(self, point: QPointF) -> tuple[float, float]:
        area = self.area
        return (
            self.x.value((point.x() - area.left()) / area.width()),
            self.y.value((area.bottom() - point.y()) / area.height()),
        )

    def nearest(self, xs: Floats, ys: Floats, point: QPointF, reach: float = 8) -> int | None:
        distances = np.nan_to_num(
            np.hypot(*(self.pixels(xs, ys) - (point.x(), point.y())).T), nan=np.inf
        )
        return int(distances.argmin()) if len(xs) and distances.min() <= reach else None

    def draw_curve(self, painter: QPainter, xs: Floats, ys: Floats, pen: QPen) -> None:
        painter.save()
        painter.setClipRect(self.area)
        draw_line(painter, self.pixels(xs, ys), pen)
        painter.restore()

    def draw(self, painter: QPainter) -> None:
        theme, area, font = colours(), self.area, painter.font()
        line = painter.fontMetrics().height()
        painter.setFont(scaled_font(font, SMALL_TEXT))
        painter.setPen(theme.edge)
        painter.drawLines(
            [QLineF(area.bottomLeft(), corner) for corner in (area.topLeft(), area.bottomRight())]
        )
        painter.setPen(theme.muted)
        least = 44 * text_scale()
        ticks = self.x.ticks(max(2, int(area.width() // least)))
        if not self.x.labels:
            widest = max((painter.fontMetrics().horizontalAdvance(t) for _, t in ticks), default=0)
            ticks = self.x.ticks(max(2, int(area.width() // max(least, widest + 12))))
        width = area.width() / max(len(ticks), 1)
        for value, text in ticks:
            box = QRectF(self.point(value, 0).x() - width / 2, area.bottom() + 1, width, line)
            painter.drawText(box, CENTRE, elided(painter, text, width) if self.x.labels else text)
        ticks = _ticks_up(self.y, area)
        widest = max((painter.fontMetrics().horizontalAdvance(t) for _, t in ticks), default=0)
        left = max(area.left() - widest - 6, line)
        for value, text in ticks:
            box = QRectF(left, self.point(0, value).y() - line / 2, area.left() - left - 4, line)
            painter.drawText(box, RIGHT, elided(painter, text, box.width() + 2))
        below = QRectF(area.left(), area.bottom() + line, area.width(), line)
        painter.drawText(below, CENTRE, elided(painter, self.x.name, area.width()))
        painter.save()
        painter.translate(left - line, area.bottom())
        painter.rotate(-90)
        painter.drawText(
            QRectF(0, 0, area.height(), line), CENTRE, elided(painter, self.y.name, area.height())
        )
        painter.restore()
        painter.setFont(font)


def largest_within(area: QRectF, ratio: float = 1.0) -> QRectF:
    """Round the same middle, and `ratio` times as wide as high."""
    height = max(min(area.height(), area.width() / ratio), 1)
    box = QRectF(0, 0, height * ratio, height)
    box.moveCenter(area.center())
    return box


def _ticks_up(axis: Axis, area: QRectF) -> list[tuple[float, str]]:
    return axis.ticks(min(max(int(area.height() // (20 * text_scale())), 2), 6))
