"""A network with feedback, unrolled: one copy for each step, all with the same weights."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from ...engine import Model
from ...engine.language import tr, tr_as
from ...engine.model import SequenceValues
from ..charts.input_pictures import input_cells
from ..charts.shading import KeptShading, Shading
from ..document import Document
from ..painting import CENTRE, RIGHT, draw_arrowhead, draw_message, draw_rounded, wrapped
from ..theme import SMALL_TEXT, colours, scaled_font, text_scale
from ..widgets import DrawnView, arrow_step, plain_tip
from .frame.activity import cell_text
from .frame.neurons import draw_circles
from .parts.layout import LayerLayout, plain_layer
from .parts.lines import draw_weighted_lines
from .parts.scale import Scale

_LEAST_PITCH = 84
_MOST_AT_AN_END = 3  # Inputs or outputs.
_MOST_LINES = 64  # Between two steps of one layer.


@dataclass(frozen=True)
class _Band:
    """The height that one layer has."""

    layer: int
    top: float
    height: float
    count: int  # Of its neurons that are drawn.


class UnrolledView(DrawnView):
    """Time runs to the right, and each step flows upwards."""

    def __init__(self, document: Document) -> None:
        super().__init__(tr("Network, unrolled over time"))
        self.setToolTip(plain_tip(tr("Click a step, or press Left and Right, to select its row.")))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.columns: dict[int, QRectF] = {}  # As last painted, by the table's row.
        self._document, self._shading, self._steps = document, KeptShading(), document.lagging()
        for signal in (
            document.progressed,
            document.run.changed,
            document.selection.changed,
            document.view_options.changed,
        ):
            signal.connect(self.update)

    def draw(self, painter: QPainter) -> None:
        document, area, self.columns = self._document, QRectF(self.rect()), {}
        model, table, row = document.model, document.table, document.selection.row
        if model is None or row is None or not model.network.shape.has_feedback:
            draw_message(painter, area, document.why_no(tr("The steps")))
            return
        line, walk = painter.fontMetrics().height(), document.view_options.walk
        body = area.adjusted(5.5 * line, line + 4, -4, -line - 6)
        count = max(int(body.width() / (_LEAST_PITCH * text_scale())), 2)
        back = walk[1].back if walk else 0
        key = model.encoder, model.network.shape, table, row, count + back
        steps = self._steps.get(key, lambda: model.unrolled(table, row, count + back))
        marked = max(steps.at - back, 0)
        first = max(min(marked - count + 2, len(steps.rows) - count), 0)
        shown = range(first, min(first + count, len(steps.rows)))
        pitch = min(body.width() / len(shown), 2.2 * _LEAST_PITCH * text_scale())
        shading = self._shading.of(model, document.tame_table)

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(scaled_font(self.font(), SMALL_TEXT))
        for place, step in enumerate(shown):
            box = QRectF(body.left() + place * pitch, 1, pitch, area.height() - 2)
            self.columns[int(steps.rows[step])] = box
            if step == marked:
                draw_rounded(painter, box, 8, colours().hover, colours().edge)
            painter.setPen(colours().text if step == marked else colours().muted)
            title = QRectF(box.left(), box.bottom() - line - 2, pitch, line)
            painter.drawText(title, CENTRE, tr("row {row:,}", row=steps.rows[step] + 1))
            painter.drawText(
                QRectF(box.left(), 3, pitch, line),
                CENTRE,
                _standards(document, int(steps.rows[step])),
            )
        painter.setPen(colours().muted)
        painter.drawText(QRectF(0, 3, body.left() - 6, line), RIGHT, tr("standard"))
        bands, xs = _bands(model, body, line), [box.center().x() for box in self.columns.values()]
        for band, above in zip(bands, [*bands[1:], None], strict=True):
            self._draw_names(painter, model, band, body.left() - 6)
            self._draw_band(painter, model, band, steps, shown, xs, pitch, shading)
            if above:
                for x in xs:
                    _draw_arrow(
                        painter, QPointF(x, band.top - 2), QPointF(x, above.top + above.height + 2)
                    )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for row, box in self.columns.items():
            if box.contains(event.position()) and row < len(self._document.table):
                self._document.selection.select_row(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := arrow_step(event.key())[0]:
            self._document.select_step(move)
        else:
            super().keyPressEvent(event)

    def _draw_names(self, painter: QPainter, model: Model, band: _Band, right: float) -> None:
        shape, line = model.network.shape, painter.fontMetrics().height()
        size = shape.sizes[band.layer]
        if 0 < band.layer < len(shape.layers):
            names = [f"{size:,} {shape[band.layer].label}"]
        else:
            names = (model.output_labels if band.layer else model.input_labels)[: band.count]
        painter.setPen(colours().text)
        for at, name in enumerate(names):
            middle = band.top + band.height * (at + 0.5) / len(names)
            lines = wrapped(name, painter.fontMetrics(), right - 4)
            for number, text in enumerate(lines):
                box = QRectF(0, middle + (number - len(lines) / 2) * line, right, line)
                painter.drawText(box, RIGHT, text)
        if band.count < size:
            painter.setPen(colours().muted)
            top = band.top + band.height if band.layer else band.top - line
            painter.drawText(
                QRectF(0, top, right, line),
                RIGHT,
                tr_as("neurons", "{shown} of {count:,}", shown=band.count, count=size),
            )

    def _draw_band(
        self,
        painter: QPainter,
        model: Model,
        band: _Band,
        steps: SequenceValues,
        shown: range,
        xs: list[float],
        pitch: float,
        shading: Shading,
    ) -> None:
        shape, values = model.network.shape, steps.values[band.layer][shown.start : shown.stop]
        copies = [plain_layer(band.count, x, band.top, band.height, 16 * text_scale()) for x in xs]
        if band.layer and shape[band.layer].has_loops:
            has_earlier = steps.first + shown.start > 0
            before = [
                plain_layer(band.count, xs[0] - pitch, band.top, band.height, 16 * text_scale())
            ] * has_earlier
            painter.save()
            painter.setClipRect(QRectF(xs[0] - pitch / 2, 0, self.width(), self.height()))
            for start, end in zip([*before, *copies], copies[not has_earlier :], strict=False):
                _draw_loops(painter, model, band.layer, start, end)
            painter.restore()
        shades = shading.shades(shape, band.layer, values)[:, : band.count]
        is_output = band.layer == len(shape.layers)
        classes = shading.classes.tolist() if is_output else [-1] * band.count
        if band.layer == 0 and not model.series and len(model.encoder.inputs) == shape.sizes[0]:
            table = self._document.table  # The cells as typed say more than their scaled values.
            cells = np.array(
                [input_cells(table, row) for row in steps.rows[shown.start : shown.stop]]
            )
            values = np.where(np.isnan(cells), values, cells)
        font = painter.font()
        painter.setFont(self.font())
        for copy, own, own_shades in zip(copies, values, shades, strict=True):
            draw_circles(painter, copy, QRectF(self.rect()), own, own_shades, classes)
        painter.setFont(font)


def _bands(model: Model, body: QRectF, line: float) -> list[_Band]:
    """From the inputs at the bottom to the outputs at the top."""
    sizes, gap = model.network.shape.sizes, 1.4 * line
    ends = [min(size, _MOST_AT_AN_END) for size in (sizes[0], sizes[-1])]
    end_row = min(2.4 * line, body.height() * 0.4 / sum(ends))
    room = max(body.height() - end_row * sum(ends) - gap * (len(sizes) - 1), 10) / (len(sizes) - 2)
    counts = [ends[0], *sizes[1:-1], ends[1]]
    heights = [ends[0] * end_row, *[room] * (len(sizes) - 2), ends[1] * end_row]
    tops = body.bottom() + gap - np.cumsum(np.add(heights, gap))
    return [
        _Band(at, *each) for at, each in enumerate(zip(tops.tolist(), heights, counts, strict=True))
    ]


def _draw_loops(
    painter: QPainter, model: Model, layer: int, start: LayerLayout, end: LayerLayout
) -> None:
    """Of a wide layer, the strongest."""
    loops, scale = model.network.loops(layer), Scale.for_weights(model.network.shape, False)
    strongest = np.argsort(np.abs(loops), axis=None)[-_MOST_LINES:] if loops.size < 10**5 else []
    neurons, sources = np.divmod(np.asarray(strongest, int), len(loops))
    across = (np.full(len(neurons), x) for x in (start.right, end.left))
    ends = np.column_stack([next(across), start.ys[sources], next(across), end.ys[neurons]])
    widest = 5.0 if loops.size <= 16 else 1.0
    draw_weighted_lines(painter, ends, scale.strengths(loops[neurons, sources]), widest, 1.0)


def _draw_arrow(painter: QPainter, start: QPointF, end: QPointF) -> None:
    painter.setPen(QPen(colours().faint, 1.5))
    painter.drawLine(QLineF(start, end + QPointF(0, 3)))
    draw_arrowhead(painter, end, QPointF(0, -1), colours().faint)


def _standards(document: Document, row: int) -> str:
    column = document.table.in_role("standard")[0]
    text = cell_text(column, row)
    return text if column.kind == "number" or len(text) <= 10 else f"{text[:9]}…"
