"""Each combination's median error, in a band from its least to its greatest."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from ...engine.arrays import Floats
from ...engine.language import tr
from ...engine.trials import Combination, Result, error_spread
from ..charts.error_canvas import ErrorCanvas
from ..painting import draw_message
from ..theme import faded, series_colour

_MOST_GROUPS = 8


class SpreadPlot(ErrorCanvas):
    def __init__(self) -> None:
        self.groups: list[tuple[int, str, Floats, Floats]] = []
        super().__init__()
        self.setAccessibleName(tr("Median and spread of the errors"))
        self.show_results([], (), [])

    def show_results(
        self, results: list[Result], planned: tuple[Combination, ...], chosen: list[Result]
    ) -> None:
        """Those that are chosen, or else the best. A few keep their colours as the ranks change."""
        shown = [each for each in chosen or results if each.outcomes][:_MOST_GROUPS]
        shown.sort(key=lambda each: planned.index(each.combination))
        self.groups = [
            (
                planned.index(each.combination) if len(planned) <= _MOST_GROUPS else number,
                each.combination.title,
                *error_spread([outcome.run.curves for outcome in each.outcomes]),
            )
            for number, each in enumerate(shown)
        ]
        lines = [
            (cycles, levels[1], series_colour(number), 2.0)
            for number, _, cycles, levels in self.groups
        ]
        ends = [
            float(pick(levels)) for *_, levels in self.groups for pick in (np.nanmin, np.nanmax)
        ]
        self.show_lines(lines, int(max((cycles[-1] for cycles, *_ in lines), default=0)), ends)
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())
        if not self.groups:
            draw_message(
                painter,
                self.area,
                tr(
                    "Each line is the median error of its runs by cycle, and its band their spread."
                ),
            )
        for number, _, cycles, (low, _, high) in self.groups:
            edge = [*zip(cycles, low, strict=True), *zip(cycles[::-1], high[::-1], strict=True)]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(series_colour(number), 0.16))
            painter.drawPolygon(
                QPolygonF([QPointF(self.x_of(x), self.y_of(y)) for x, y in edge if y == y])
            )
        self.draw_key(painter, [(series_colour(number), name) for number, name, *_ in self.groups])
