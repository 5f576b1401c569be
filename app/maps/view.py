"""The output over one or two inputs, with the samples on top to be picked, dragged and added."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from ...engine import InputError, Model, Table
from ...engine.language import tr
from ...engine.responses import affordable_side
from ..charts.plotted_standard import PlottedStandard
from ..charts.samples import draw_selected
from ..document import Document
from ..painting import draw_message
from ..widgets import DrawnView, arrow_step, is_key
from .chart import Chart
from .neuron_lines import NeuronLines

_CURVE_POINTS = 120


class MapView(DrawnView):
    def __init__(self, document: Document) -> None:
        super().__init__(tr("Output map"))
        self.setToolTip(
            tr(
                "<qt>Click a sample to select it, drag it to move it, and right-click it to delete "
                "it. Double-click to add one, if Edit &gt; Rows &gt; Add Samples on the Map is on. "
                "Validation rows have a heavy rim.</qt>"
            )
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.standard: PlottedStandard | None = None
        self.brush = 0.0  # The class or number that a new sample gets.
        self.chart: Chart | None = None  # As last painted.
        self._document = document
        self._drag: tuple[object, QPointF] | None = None
        document.turns.tabs.connect(self.update)
        for signal in (
            document.selection.changed,
            document.contents_changed,
            document.view_options.changed,
        ):
            signal.connect(self.update)

    def draw(self, painter: QPainter) -> None:
        document, standard = self._document, self.standard
        model, row = document.model, document.selection.row
        if not (
            model and row is not None and standard and standard.codes[0] in model.encoder.standards
        ):
            self.chart = None
            draw_message(painter, QRectF(self.rect()), document.why_no(tr("The map")))
            return
        self.chart = chart = self._chart(painter, model, standard)
        side, lines = _CURVE_POINTS, None
        if not chart.is_curve:
            is_busy = document.run.is_running or self._drag or document.report.is_rewound
            side = affordable_side(model, *((56, 3e6) if is_busy else (140, 4e7)))
            shows_all = document.view_options.shows_neuron_lines
            lines = NeuronLines.of(model, document.map_grid, document.selection.place, shows_all)
        if (grid := document.map_grid.inputs(model, side)) is not None:
            chart.draw(painter, model.pass_through(grid), side, lines)
        if centre := self.point_of(row):
            draw_selected(painter, centre, chart.dots.size_in(chart.axes.area))

    def point_of(self, row: int) -> QPointF | None:
        if self.chart is None or self.chart.key[0] is not self._document.table:
            return None
        return self.chart.point_of(self._document.table, row)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(event.position())) is None:
            return
        self._document.selection.select_row(row)
        if event.button() == Qt.MouseButton.RightButton:
            self._delete()
        else:
            self._drag = object(), event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and (event.position() - self._drag[1]).manhattanLength() > 3:
            self._drag = self._drag[0], QPointF(-99, -99)
            self._move_to(event.position(), self._drag[0])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._row_at(event.position()) is None:
            self._add(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self._document.selection.row
        centre = None if row is None else self.point_of(row)
        if centre and any(nudge := arrow_step(event.key())):
            self._move_to(centre + QPointF(*nudge) * 6, None)
        elif is_key(event, "delete_sample"):
            self._delete()
        elif self.chart and is_key(event, "add_sample"):
            self._add(self.chart.axes.area.center())
        else:
            super().keyPressEvent(event)

    def _row_at(self, point: QPointF) -> int | None:
        chart = self.chart
        if chart is None or chart.key[0] is not self._document.table:
            return None
        place = chart.axes.nearest(chart.dots.xs, chart.dots.ys, point)
        return None if place is None else int(chart.dots.rows[place])

    def _move_to(self, point: QPointF, gesture: object) -> None:
        if self.chart and (row := self._document.selection.row) is not None:
            table = _typed(self._document.table, row, self.chart.cells_at(point))
            self._document.edit_table(tr("Move Sample"), table, gesture)

    def _add(self, point: QPointF) -> None:
        """Inputs that the map does not show are copied from the selected sample."""
        chart, table, row = self.chart, self._document.table, self._document.selection.row
        if chart is None or row is None or not chart.axes.area.contains(point):
            return
        if not (options := self._document.view_options).adds_samples:
            self._document.notices.tell(
                tr("These are real samples, so a double-click does not invent another."),
                tr("Switch Adding On"),
                lambda: options.set(adds_samples=True),
            )
            return
        cells = {
            column.id: column.text(row) for column in table.given if not len(column.stray_rows)
        }
        cells |= chart.standard.cells_for(self.brush) | chart.cells_at(point)
        try:
            self._document.edit_table(
                tr("Add Sample"), _typed(table.insert_rows(len(table), 1), len(table), cells)
            )
        except InputError as error:
            self._document.notices.tell(str(error))
            return
        self._document.selection.select_row(len(table))

    def _delete(self) -> None:
        if (row := self._document.selection.row) is not None:
            self._document.edit_table(
                tr("Delete Sample"), self._document.table.delete_rows(np.array([row]))
            )

    def _chart(self, painter: QPainter, model: Model, standard: PlottedStandard) -> Chart:
        document = self._document
        table, spans, snapshot = document.table, document.map_grid.spans(model), document.snapshot
        assert snapshot
        key = (
            table,
            spans,
            standard,
            self.size(),
            self.font(),
            snapshot.stage.table,
        )
        if self.chart and self.chart.key == key:
            return self.chart
        held = snapshot.stage.table.row_ids[snapshot.validation_rows]
        # While a sample is dragged, a curve's own axis must hold still.
        steady = self.chart.axes.y if self.chart and self._drag else None
        return Chart.of(key, table, spans, standard, held, steady, painter, QRectF(self.rect()))


def _typed(table: Table, row: int, cells: dict[int, str]) -> Table:
    from ...engine.table import with_texts

    rows = np.array([row])
    return table.with_columns(
        *(with_texts(table.column(column_id), rows, [text]) for column_id, text in cells.items())
    )
