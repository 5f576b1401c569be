"""A dot for each row: outputs against standards, and residuals against the output or an input."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QPolygonF

from ....engine.arrays import Floats, Integers
from ....engine.language import tr
from ....engine.number_text import rounded
from ....engine.scores import Trend
from ...charts.axes import Axes, Axis
from ...charts.samples import draw_selected
from ...document import Document
from ...painting import draw_dots
from ...theme import colours, faded, text_scale
from .cloud import Cloud
from .plot import ResultPlot
from .scored import Scored
from .shares import draw_beyond, draw_guide, near_square

_MOST_POINTS, _WORST_POINTS = 1_000, 50
_MOST_ROWS_OF_A_TREND = 50_000
_LEAST_DRAG = 5
_RESIDUAL = tr("Residual")


class _DotPlot(ResultPlot):
    """A click selects a row, and a dragged box all the rows in it, drawn or not."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.axes: Axes | None = None
        self.cloud: Cloud | None = None
        self._box: QRectF | None = None
        document.selection.changed.connect(self.update)

    def cloud_of(self, scored: Scored) -> Cloud:
        raise NotImplementedError

    def figures(self, scored: Scored) -> list[str]:
        return [tr("Standard − output"), tr("line: mean"), tr("band: 8 rows in 10")]

    def guide(self, axes: Axes) -> QLineF:
        return QLineF(axes.point(axes.x.low, 0), axes.point(axes.x.high, 0))

    def shaped(self, bounds: QRectF) -> QRectF:
        return bounds

    def show_scored(self, scored: Scored | None) -> None:
        self.cloud = None
        super().show_scored(scored)

    def draw_plot(self, painter: QPainter, scored: Scored) -> None:
        if self.cloud is None:
            self.cloud = self._lagging.get(scored.key, partial(self.cloud_of, scored))
        cloud, figures = self.cloud, self.figures(scored)
        if cloud.trend and len(cloud.trend.mean) < 2:
            del figures[1:]
        if len(cloud.drawn) < len(cloud.xs):
            figures.insert(
                1,
                tr("{some:,} of {total:,} rows drawn", some=len(cloud.drawn), total=len(cloud.xs)),
            )
        bounds = self.shaped(self.draw_figures(painter, *figures)).adjusted(0, 0, -8, 0)
        self.axes = axes = Axes.within(bounds, cloud.x, cloud.y, painter)
        axes.draw(painter)
        draw_guide(painter, self.guide(axes))
        points = axes.pixels(*cloud.in_sight(cloud.drawn))
        ways = cloud.ways_out(cloud.drawn)
        is_out = ways.any(axis=1) & np.isfinite(points).all(axis=1)
        is_crowded = len(points) > 100
        growth = max(text_scale(), min(axes.area.height() / 400, 1.75))
        size = round((4 if is_crowded else 7) * growth)
        draw_dots(painter, points[~is_out], size, faded(scored.ink, 0.5 if is_crowded else 0.85))
        for point, way in zip(points[is_out].tolist(), ways[is_out].tolist(), strict=True):
            draw_beyond(painter, QPointF(*point), QPointF(*way) / math.hypot(*way))
        if cloud.trend and len(cloud.trend.mean) > 1:
            _draw_trend(painter, axes, cloud.trend)
        if scored.table is self._document.table:
            own = np.flatnonzero(scored.rows == self._document.selection.row)[:1]
            for x, y in axes.pixels(*cloud.in_sight(own)).tolist():
                if math.isfinite(x + y):
                    draw_selected(painter, QPointF(x, y), size)
        if self._box is not None:
            painter.setPen(colours().accent)
            painter.setBrush(faded(colours().accent, 0.1))
            painter.drawRect(self._box.normalized())

    def tip(self, scored: Scored, point: QPointF) -> Sequence[str]:
        if (at := self._dot_at(point)) is None:
            return ()
        score, row = scored.numbers, int(scored.rows[at])
        return [
            tr("Row {row:,}", row=row + 1),
            tr("Standard {value}", value=scored.amount(score.actual[at], 4)),
            tr("Output {value}", value=scored.amount(score.predicted[at], 4)),
            tr("Residual {value}", value=scored.amount(score.residuals[at])),
        ]

    def press(self, scored: Scored, point: QPointF) -> None:
        self._box = QRectF(point, point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._box is not None:
            self._box.setBottomRight(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        box, self._box = self._box, None
        self.update()
        if box is None or not self.scored:
            return
        if self.cloud is None:  # A report has come since the last frame.
            self.cloud = self.cloud_of(self.scored)
        box = box.normalized()
        if max(box.width(), box.height()) < _LEAST_DRAG:
            if (at := self._dot_at(event.position())) is not None:
                self.picked.emit(np.array([at]))
        elif self.axes:
            xs, ys = self.axes.pixels(*self.cloud.in_sight()).T
            is_in = (xs >= box.left()) & (xs <= box.right())
            self.picked.emit(np.flatnonzero(is_in & (ys >= box.top()) & (ys <= box.bottom())))

    def _dot_at(self, point: QPointF) -> int | None:
        if not (self.axes and (cloud := self.cloud)):
            return None
        at = self.axes.nearest(*cloud.in_sight(cloud.drawn), point)
        return None if at is None else int(cloud.drawn[at])


class Scatter(_DotPlot):
    title = tr("Outputs and standards")
    explanation = tr("A perfect network puts every row on the diagonal.")

    def cloud_of(self, scored: Scored) -> Cloud:
        score = scored.numbers
        x = replace(Axis.around(tr("Standard"), score.actual, 0.1), notation=scored.notation)
        y = replace(x, name=tr("Output"))
        return Cloud(x, y, score.actual, score.predicted, _to_draw(score.residuals))

    def figures(self, scored: Scored) -> list[str]:
        return [tr("Mean miss {value}", value=rounded(scored.numbers.mae, scored.notation))]

    def guide(self, axes: Axes) -> QLineF:
        return QLineF(axes.area.bottomLeft(), axes.area.topRight())

    def shaped(self, bounds: QRectF) -> QRectF:
        return near_square(bounds)


class ResidualsByOutput(_DotPlot):
    title = tr("Residuals by output")
    explanation = tr(
        "A bend in the line is a pattern that the network has missed. A band that widens means "
        "that some answers are less sure than others."
    )

    def cloud_of(self, scored: Scored) -> Cloud:
        xs = scored.numbers.predicted
        return _residual_cloud(
            scored, replace(Axis.around(tr("Output"), _tame(xs)), notation=scored.notation), xs
        )


class ResidualsByInput(_DotPlot):
    title = tr("Residuals by input")
    explanation = tr(
        "A line that leaves 0 shows where along this input the outputs run high or low. "
        "By row number, it shows drift."
    )

    def tip(self, scored: Scored, point: QPointF) -> Sequence[str]:
        """Between the dots, it names the category, since the axis may have no room for all."""
        column, axes = scored.against, self.axes
        if column and (at := self._dot_at(point)) is not None:
            return [*super().tip(scored, point), f"{column.name} {column.text(scored.rows[at])}"]
        if axes and (labels := axes.x.labels) and axes.area.contains(point):
            return [labels[min(max(round(axes.values_at(point)[0]), 0), len(labels) - 1)]]
        return super().tip(scored, point)

    def cloud_of(self, scored: Scored) -> Cloud:
        column, rows = scored.against, scored.rows
        if column is None:
            xs = (rows + 1).astype(np.float64)
            return _residual_cloud(scored, Axis.around(tr("Row number"), xs), xs)
        if column.kind != "category":
            xs = column.numbers[rows]
            x = replace(Axis.around(column.name, xs), notation=column.notation)
            return _residual_cloud(scored, x, xs)
        codes, places = np.unique(column.codes[rows], return_inverse=True)
        labels = tuple(column.labels[code] or tr("(missing)") for code in codes.tolist())
        x = Axis(column.name, -0.5, len(labels) - 0.5, labels)
        cloud = _residual_cloud(scored, x, places.astype(np.float64))
        # Spread sideways by the golden ratio, so that each row keeps its place.
        return cloud._replace(xs=places + 0.5 * (rows * 0.6180339887 % 1 - 0.5))


def _tame(values: Floats) -> Floats:
    """Those of a network that has diverged may be anything."""
    return np.where(np.abs(values) < 1e150, values, np.nan)


def _residual_cloud(scored: Scored, x: Axis, xs: Floats) -> Cloud:
    ys = _tame(scored.numbers.residuals)
    reach = float(np.fmax.reduce(np.abs(ys), initial=0))
    y = replace(Axis.around(_RESIDUAL, np.array([-reach, reach])), notation=scored.notation)
    some = slice(None, None, math.ceil(len(xs) / _MOST_ROWS_OF_A_TREND))
    trend = Trend.of(_tame(xs[some]), ys[some], by_value=0 < len(x.labels) <= 100)
    return Cloud(x, y, xs, scored.numbers.residuals, _to_draw(scored.numbers.residuals), trend)


def _to_draw(residuals: Floats) -> Integers:
    """Of many rows an even share, and the worst, which are the ones to look into."""
    if (count := len(residuals)) <= _MOST_POINTS + _WORST_POINTS:
        return np.arange(count)
    worst = np.argpartition(np.nan_to_num(np.abs(residuals)), -_WORST_POINTS)[-_WORST_POINTS:]
    return np.union1d(np.linspace(0, count - 1, _MOST_POINTS).astype(np.int64), worst)


def _draw_trend(painter: QPainter, axes: Axes, trend: Trend) -> None:
    ink, parts = colours().text, [trend]
    if axes.x.labels:  # A box for each category, since nothing lies between two.
        sides = np.array([-0.33, 0.33])
        parts = [
            Trend(x + sides, *np.repeat(rest, 2).reshape(3, 2))
            for x, *rest in zip(*trend, strict=True)
        ]
    for xs, mean, low, high in parts:
        band = axes.pixels(np.r_[xs, xs[::-1]], np.r_[low, high[::-1]]).tolist()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(ink, 0.09))
        painter.drawPolygon(QPolygonF([QPointF(*each) for each in band]))
        axes.draw_curve(painter, xs, mean, QPen(faded(ink, 0.85), 1.5))
