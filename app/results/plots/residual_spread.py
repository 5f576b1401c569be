"""How the residuals are spread, beside the normal curve of the same mean and deviation."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from ....engine.language import tr, tr_as
from ....engine.messages import counted
from ....engine.scores import Spread
from ...charts.axes import Axes, Axis
from ...theme import colours, faded
from .plot import ResultPlot
from .scored import Scored
from .shares import draw_beyond, draw_guide


class ResidualSpread(ResultPlot):
    title = tr("Spread of residuals")
    explanation = tr(
        "How many rows miss by how much. The line is the normal curve of the same mean and "
        "deviation. The end bars also hold any rows far beyond them."
    )
    axes: Axes | None = None
    spread: Spread | None = None

    def show_scored(self, scored: Scored | None) -> None:
        self.spread = None
        super().show_scored(scored)

    def draw_plot(self, painter: QPainter, scored: Scored) -> None:
        score, spread = scored.numbers, self._spread_of(scored)
        edges, counts, mean = spread.edges, spread.counts, score.mean_residual
        within = tr(
            "9 in 10 from {low} to {high}",
            low=scored.amount(spread.low),
            high=scored.amount(spread.high),
        )
        bounds = self.draw_figures(
            painter, within, tr("mean {value}", value=scored.amount(mean, 2))
        )
        x = Axis(tr("Residual: standard − output"), edges[0], edges[-1], notation=scored.notation)
        y = Axis(tr_as("how many", "Rows"), 0, max(1.15 * counts.max(), 6))
        self.axes = axes = Axes.within(bounds.adjusted(0, 0, -8, 0), x, y, painter)
        for at in np.flatnonzero(counts).tolist():
            bar = QRectF(axes.point(edges[at], counts[at]), axes.point(edges[at + 1], 0))
            bar.setTop(min(bar.top(), bar.bottom() - 2))
            painter.fillRect(bar.adjusted(0.5, 0, -0.5, 0), faded(scored.ink, 0.6))
        axes.draw(painter)
        draw_guide(painter, QLineF(axes.point(0, 0), axes.point(0, y.high)))
        for end, way in ((0, -1), (-1, 1)):
            if (way * score.residuals > way * edges[end]).any():
                top = axes.point(edges[end], counts[end])
                draw_beyond(painter, top - QPointF(0, 8), QPointF(way, 0))
        width = edges[1] - edges[0]
        if width**2 / 25 < (variance := score.rmse * score.rmse - mean * mean) < math.inf:
            xs = np.linspace(x.low, x.high, 100)
            peak = counts.sum() * width / math.sqrt(2 * math.pi * variance)
            ys = peak * np.exp(-((xs - mean) ** 2) / (2 * variance))
            axes.draw_curve(painter, xs, ys, QPen(faded(colours().text, 0.85), 1.5))

    def tip(self, scored: Scored, point: QPointF) -> Sequence[str]:
        if not len(places := self._rows_at(scored, point)):
            return ()
        residuals = scored.numbers.residuals[places]
        low, high = scored.amount(residuals.min()), scored.amount(residuals.max())
        ends = low if low == high else tr("{low} to {high}", low=low, high=high)
        return [
            counted(len(places), "row"),
            tr("Residual {value}", value=ends),
            tr("Click to select"),
        ]

    def press(self, scored: Scored, point: QPointF) -> None:
        self.picked.emit(self._rows_at(scored, point))

    def _spread_of(self, scored: Scored) -> Spread:
        if self.spread is None:
            self.spread = self._lagging.get(scored.key, lambda: Spread.of(scored.numbers.residuals))
        return self.spread

    def _rows_at(self, scored: Scored, point: QPointF) -> np.ndarray:
        if not (self.axes and self.axes.area.contains(point)):
            return np.empty(0, np.int64)
        spread = self._spread_of(scored)
        bar = np.searchsorted(spread.edges[1:-1], self.axes.values_at(point)[0])
        return np.flatnonzero(spread.bars == bar)
