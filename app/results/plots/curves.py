"""ROC and precision-recall curves of one class against the rest, with the threshold as a dot."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from ....engine.arrays import Floats
from ....engine.language import tr
from ....engine.number_text import DASH
from ....engine.scores import Curve, Ranking
from ...charts.axes import Axes
from ...painting import draw_dots, draw_message
from ...theme import colours, faded, text_scale
from .scored import Scored
from .shares import draw_guide, draw_share_axes
from .threshold import ThresholdPlot, threshold_text, within_reach
from .words import PRECISION, RECALL, SET_ROWS

_MOST_VOTES = 100_000  # Rows times classes, up to which the other classes' curves are drawn too.
_MOST_OTHERS, _POINTS_OF_ANOTHER = 12, 80
_THRESHOLDS = np.arange(1, 1000) / 1000


def why_no_curve(scored: Scored, ranking: Ranking) -> str:
    if ranking.has_both:
        return ""
    facts = {"rows": SET_ROWS[scored.set_name], "name": scored.focus_name}
    if len(ranking.own):
        return tr("All of the {rows} are {name}, so it has no curve.", **facts)
    return tr("None of the {rows} are {name}, so it has no curve.", **facts)


class _CurvePlot(ThresholdPlot):
    axes: Axes | None = None
    _ranking: Ranking | None = None

    def names(self, name: str) -> tuple[str, str]:
        raise NotImplementedError

    def coordinates(self, curve: Curve) -> tuple[Floats, Floats]:
        raise NotImplementedError

    def outline(self, curve: Curve) -> tuple[Floats, Floats]:
        return self.coordinates(curve)

    def area_and_guess(self, ranking: Ranking) -> tuple[str, str]:
        raise NotImplementedError

    def guess(self, ranking: Ranking) -> tuple[float, float]:
        """The heights of its line, at the left and at the right."""
        raise NotImplementedError

    def draw_plot(self, painter: QPainter, scored: Scored) -> None:
        ranking, others = self._lagging.get(scored.key, partial(self._work_out, scored))
        self._ranking, self.axes, theme = ranking, None, colours()
        if reason := why_no_curve(scored, ranking):
            draw_message(painter, QRectF(self.rect()), reason)
            return
        rows = tr("{some:,} of {total:,} rows", some=len(ranking.own), total=len(scored.rows))
        key = [tr("grey: the other classes")] * bool(others)
        bounds = self.draw_figures(painter, *self.area_and_guess(ranking), rows, *key)
        self.axes = axes = draw_share_axes(painter, bounds, *self.names(scored.focus_name))
        left, right = self.guess(ranking)
        draw_guide(painter, QLineF(axes.point(0, left), axes.point(1, right)))
        for curve in others:
            axes.draw_curve(painter, *self.outline(curve), QPen(faded(theme.faint, 0.4), 1))
        xs, ys = self.outline(ranking.curve)
        line = [QPointF(*each) for each in _corners(axes.pixels(xs, ys)).tolist()]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(scored.ink, 0.08))
        painter.drawPolygon(QPolygonF([axes.point(0, 0), *line, axes.point(1, 0)]))
        pen = QPen(scored.ink, 2, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.drawPolyline(QPolygonF(line))
        x, y = self.coordinates(_as_answered(scored))
        ink = theme.accent if self.hasFocus() and scored.classes.takes_threshold else theme.text
        dot = axes.pixels(x, np.where(np.isnan(y), ys[0], y))
        draw_dots(painter, dot, round(11 * text_scale()), ink, theme.rim)

    def threshold_at(self, scored: Scored, point: QPointF) -> float | None:
        if not (self.axes and self._ranking):
            return None
        points = self.axes.pixels(*self.coordinates(self._ranking.at(_THRESHOLDS)))
        distances = np.nan_to_num(np.hypot(*(points - (point.x(), point.y())).T), nan=1e9)
        # Many thresholds may give the one point. The middle one is furthest from any row.
        nearest = _THRESHOLDS[distances == distances.min()]
        chance = float(nearest[len(nearest) // 2])
        return within_reach(chance if scored.focus else 1 - chance)

    def tip(self, scored: Scored, point: QPointF) -> Sequence[str]:
        if not (self.axes and self._ranking):
            return ()
        if scored.classes.takes_threshold:
            threshold = self.threshold_at(scored, point) or 0.5
            at = self._ranking.at(np.array([threshold if scored.focus else 1 - threshold]))
            first = tr("Threshold {value}", value=threshold_text(threshold))
            last = [tr("Click or drag to use it")]
        else:
            at, first, last = _as_answered(scored), tr("As it answers now"), []
        if self.axes.nearest(*self.coordinates(at), point, 20) is None:
            return ()
        shares = zip(
            (RECALL, PRECISION, tr("False alarms")),
            (at.recall, at.precision, at.false_alarms),
            strict=True,
        )
        return [
            first,
            *(f"{name} {DASH if np.isnan(v[0]) else f'{v[0]:.1%}'}" for name, v in shares),
            *last,
        ]

    def _work_out(self, scored: Scored) -> tuple[Ranking, list[Curve]]:
        score, others = scored.classes, []
        count = len(score.classes)
        if 2 < count <= _MOST_OTHERS and count * len(scored.rows) <= _MOST_VOTES:
            rankings = (score.ranking(at) for at in range(count) if at != scored.focus)
            others = [_thinned(each.curve) for each in rankings if each.has_both]
        ranking = score.ranking(scored.focus)
        if ranking.has_both:  # So that they are kept, for the painting.
            self.area_and_guess(ranking)
        return ranking, others


class RocPlot(_CurvePlot):
    title = tr("ROC curve")
    explanation = tr(
        "At every threshold: the share of the class that is found, against the share of the other "
        "rows that are taken for it. The dot is how the network answers now."
    )

    def names(self, name: str) -> tuple[str, str]:
        return tr("False alarms: other rows taken for {name}", name=name), RECALL

    def coordinates(self, curve: Curve) -> tuple[Floats, Floats]:
        return curve.false_alarms, curve.recall

    def area_and_guess(self, ranking: Ranking) -> tuple[str, str]:
        return tr("Area {area:.3f}", area=ranking.roc_auc), tr("guessing {area}", area=0.5)

    def guess(self, ranking: Ranking) -> tuple[float, float]:
        return 0, 1


class PrecisionRecallPlot(_CurvePlot):
    title = tr("Precision and recall")
    explanation = tr(
        "At every threshold: how often the class is right when it is the answer, against the share "
        "of it that is found. With a rare class this says more than the ROC curve."
    )

    def names(self, name: str) -> tuple[str, str]:
        return tr("Recall of {name}", name=name), PRECISION

    def coordinates(self, curve: Curve) -> tuple[Floats, Floats]:
        return curve.recall, curve.precision

    def outline(self, curve: Curve) -> tuple[Floats, Floats]:
        """In steps, whose area is the average precision. A slope between two would flatter."""
        is_given = np.isfinite(curve.precision)
        recall, precision = curve.recall[is_given], curve.precision[is_given]
        return np.r_[0, recall.repeat(2)[:-1]], precision.repeat(2)

    def area_and_guess(self, ranking: Ranking) -> tuple[str, str]:
        area, guess = ranking.average_precision, f"{ranking.share:.3f}"
        return tr("Area {area:.3f}", area=area), tr("guessing {area}", area=guess)

    def guess(self, ranking: Ranking) -> tuple[float, float]:
        return ranking.share, ranking.share


def _as_answered(scored: Scored) -> Curve:
    """The one point at which the confusion matrix stands."""
    score, at = scored.classes, slice(scored.focus, scored.focus + 1)
    right, given = score.confusion.diagonal()[at], score.confusion.sum(axis=0)[at]
    own = score.counts[at]
    with np.errstate(invalid="ignore"):
        shares = right / own, (given - right) / (len(scored.rows) - own), right / given
    return Curve(np.array([score.threshold or 0.5]), *shares)


def _corners(points: Floats) -> Floats:
    """On whole pixels, and only where the line turns, which keeps a wide one sharp and quick."""
    points = np.rint(points)
    points = points[np.r_[True, np.diff(points, axis=0).any(axis=1)]]
    if len(points) < 3:
        return points
    is_level = np.diff(points, axis=0) == 0
    return points[np.r_[True, ~(is_level[1:] & is_level[:-1]).any(axis=1), True]]


def _thinned(curve: Curve) -> Curve:
    """Most points where it bends, which is where recall rises."""
    rises = np.flatnonzero(np.diff(curve.recall))
    rises = rises[:: len(rises) // _POINTS_OF_ANOTHER + 1]
    kept = np.unique(np.r_[0, rises, rises + 1, len(curve.recall) - 1])
    return Curve(*(each[kept] for each in curve))
