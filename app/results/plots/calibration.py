"""Whether a chance means what it says: of the rows given 30%, three in ten should be the class."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter, QPen

from ....engine.language import tr
from ....engine.messages import counted
from ....engine.scores import Calibration
from ...charts.axes import Axes
from ...painting import draw_dots
from ...theme import colours, faded, text_scale
from .plot import ResultPlot
from .scored import Scored
from .shares import draw_guide, draw_share_axes

_ENDS = 0.1, 0.25, 0.5


class CalibrationPlot(ResultPlot):
    title = tr("Calibration")
    explanation = tr(
        "Rows of like chance, and the share of them that are the class, with its 95% interval. "
        "Chances can be taken at their word where the intervals cross the diagonal."
    )
    axes: Axes | None = None
    bins: Calibration | None = None

    def draw_plot(self, painter: QPainter, scored: Scored) -> None:
        def work() -> tuple[Calibration, float]:
            score = scored.classes
            ranking = score.confidence if scored.is_pooled else score.ranking(scored.focus)
            return ranking.calibration, ranking.brier

        bins, brier = self._lagging.get(scored.key, work)
        figures = [
            tr("Mean gap {gap:.1%}", gap=bins.error),
            *[tr("Brier score {score:.3f}", score=brier)] * (not scored.is_pooled),
        ]
        if scored.is_weighted:
            figures.insert(1, tr("class weights tilt the chances"))
        bounds = self.draw_figures(painter, *figures)
        names = (
            (tr("Chance given to the answer"), tr("Share right"))
            if scored.is_pooled
            else (tr("Chance given to {name}", name=scored.focus_name), tr("True share"))
        )
        # A rare class's chances are all small, and so are those against a common one.
        top = next((end for end in _ENDS if end >= max(bins.high.max(), bins.chance.max())), 1)
        foot = next((1 - e for e in _ENDS if 1 - e <= min(bins.low.min(), bins.chance.min())), 0)
        axes = draw_share_axes(painter, bounds, *names, foot, top)
        self.axes, self.bins = axes, bins
        draw_guide(painter, QLineF(axes.point(foot, foot), axes.point(top, top)))
        painter.setPen(QPen(faded(scored.ink, 0.4), 3))
        for chance, low, high in zip(bins.chance, bins.low, bins.high, strict=True):
            painter.drawLine(axes.point(chance, low), axes.point(chance, high))
        axes.draw_curve(painter, bins.chance, bins.share, QPen(scored.ink, 1.5))
        sizes = (6 + 6 * np.sqrt(bins.rows / bins.rows.max())) * text_scale()
        for point, size in zip(axes.pixels(bins.chance, bins.share), sizes, strict=True):
            draw_dots(painter, point[None], round(size), scored.ink, colours().rim)

    def tip(self, scored: Scored, point: QPointF) -> Sequence[str]:
        if (at := self._bin_at(point)) is None or not (bins := self.bins):
            return ()
        return [
            counted(int(bins.rows[at]), "row"),
            tr("Mean chance {chance:.1%}", chance=bins.chance[at]),
            tr(
                "True share {share:.1%} ({low:.0%} to {high:.0%})",
                share=bins.share[at],
                low=bins.low[at],
                high=bins.high[at],
            ),
            tr("Click to select them"),
        ]

    def press(self, scored: Scored, point: QPointF) -> None:
        if (at := self._bin_at(point)) is not None and self.bins:
            score, (low, high) = scored.classes, self.bins.edges[at : at + 2]
            chances = score.answer_chances if scored.is_pooled else score.chances(scored.focus)
            self.picked.emit(np.flatnonzero((chances > low) & (chances <= high)))

    def _bin_at(self, point: QPointF) -> int | None:
        if not (self.axes and self.bins):
            return None
        return self.axes.nearest(self.bins.chance, self.bins.share, point, 14)
