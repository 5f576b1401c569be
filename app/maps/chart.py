"""A map's axes and samples, and drawing the network's outputs with them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from ...engine import Table
from ...engine.arrays import Floats, Integers
from ...engine.language import tr
from ...engine.responses import Span
from ..charts.axes import Axes, Axis
from ..charts.outputs import draw_curves, draw_surface
from ..charts.plotted_standard import PlottedStandard
from ..charts.samples import Dots, draw_samples
from ..painting import KeptLayer
from .neuron_lines import NeuronLines


@dataclass(frozen=True, eq=False)
class Chart:
    key: tuple[object, ...]  # All that it was made from, the table first.
    spans: tuple[Span, ...]
    standard: PlottedStandard
    axes: Axes
    dots: Dots
    size: QSize
    layer: KeptLayer  # Of the axes and the samples.

    @classmethod
    def of(
        cls,
        key: tuple[object, ...],
        table: Table,
        spans: tuple[Span, ...],
        standard: PlottedStandard,
        held_out_ids: Integers,
        output_axis: Axis | None,
        painter: QPainter,
        bounds: QRectF,
    ) -> Self:
        xs, ys = _places(spans, standard, table)
        axes = [Axis.along(span) for span in spans]
        if len(spans) == 1:
            own = Axis(tr("Chance"), -0.1, 1.1) if standard.classes else standard.axis(0.15)
            axes.append(output_axis or own)
        dots = Dots.of(
            xs, ys, standard.truths(table), np.flatnonzero(np.isin(table.row_ids, held_out_ids))
        )
        placed = Axes.within(bounds, axes[0], axes[1], painter)
        # Two of many inputs are seldom lengths on one plane.
        placed = placed.in_proportion() if len(spans) == len(table.given) == 2 else placed
        return cls(key, spans, standard, placed, dots, bounds.size().toSize(), KeptLayer())

    @property
    def is_curve(self) -> bool:
        return len(self.spans) == 1

    def draw(
        self, painter: QPainter, outputs: Floats, side: int, lines: NeuronLines | None
    ) -> None:
        if not self.is_curve:
            draw_surface(painter, self.axes.area, self.standard, outputs, side)
        if lines:
            lines.draw(painter, self.axes.area)
        self.layer.draw(painter, self.size, None, self._draw_layer)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.is_curve:
            answers = self.standard.answers(outputs)
            draw_curves(painter, self.axes, self.standard, self.spans[0].centres(side), answers)

    def point_of(self, table: Table, row: int) -> QPointF | None:
        place = np.searchsorted(self.dots.rows, row)
        if place < len(self.dots.rows) and self.dots.rows[place] == row:
            x, y = self.dots.xs[place], self.dots.ys[place]
        else:
            (x,), (y,) = _places(self.spans, self.standard, table.take(slice(row, row + 1)))
        return None if np.isnan(x + y) else self.axes.point(x, y)

    def cells_at(self, point: QPointF) -> dict[int, str]:
        """What a sample at this point holds, by column id."""
        spans, standard, up = self.spans, self.standard, self.axes.y
        if self.is_curve and not standard.classes:
            spans = (
                *spans,
                Span(standard.codes[0], standard.name, up.low, up.high, standard.notation),
            )
        values = zip(spans, self.axes.values_at(point), strict=False)
        return {span.code.column_id: span.text_at(value) for span, value in values}

    def _draw_layer(self, painter: QPainter) -> None:
        self.axes.draw(painter)
        draw_samples(painter, self.axes, self.dots, self.standard, self.is_curve)


def _places(
    spans: tuple[Span, ...], standard: PlottedStandard, table: Table
) -> tuple[Floats, Floats]:
    """On a curve of classes, each sample stands where its own class's chance should be."""
    xs = spans[0].positions(table)
    if len(spans) == 2:
        return xs, spans[1].positions(table)
    return xs, np.ones(len(table)) if standard.classes else standard.truths(table)
