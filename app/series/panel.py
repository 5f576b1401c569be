"""The Series tab: the chart, what it shows, and whether the forecast is worth having."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QContextMenuEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSpinBox, QWidget

from ...engine.language import tr, tr_as
from ...engine.messages import sentences
from ...engine.model import SeriesModel
from ...engine.responses import USUAL_INTERVALS
from ...engine.scores import full_verdict
from ...engine.series import describe_series, without_logarithm
from ...engine.settings import DECLARATIONS, LONGEST_HORIZON
from ..document import Document
from ..theme import SMALL_TEXT, keep_scaled
from ..widgets import (
    FittedChooser,
    Flow,
    action,
    column,
    fill_menu,
    label,
    plain_tip,
    scrolling,
    tool_button,
)
from .chart import SeriesChart
from .lines import SeriesLines

_PICTURE_LINES = 48, 25  # Of text, across and down.
_HORIZONS_SHOWN = 3  # Of recent history, so that the forecast has a quarter of the width.


class SeriesPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._lines = document, document.lagging()
        self.chart, self.horizon = SeriesChart(), QSpinBox()
        self._pictured = SeriesChart()
        self._pictured.setParent(self)
        self._pictured.hide()
        self.horizon.setRange(1, LONGEST_HORIZON)
        self.horizon.setKeyboardTracking(False)
        before, _, after = tr("{steps} ahead").partition("{steps}")
        self.horizon.setPrefix(before)
        self.horizon.setSuffix(after)
        self.horizon.setAccessibleName(tr("Horizon"))
        self.horizon.setToolTip(DECLARATIONS["horizon"].help)
        self.standard = FittedChooser(tr("Standard to show"))
        self.interval, self.span = (
            FittedChooser(tr_as("of a forecast", "Band")),
            FittedChooser(tr("History to show")),
        )
        self.interval.offer(
            ((each, f"{each:.0%}") for each in USUAL_INTERVALS), document.view_options.interval
        )
        self.interval.setToolTip(tr("The share of the values that the band should hold"))
        self.span.offer(
            [
                ("recent", tr_as("history to show", "Recent")),
                ("all", tr_as("history to show", "All")),
            ]
        )
        self.table_action = action(self, tr("As a Table…"), document.forecast_wanted.emit)
        self.table_action.setIconText(tr("Table…"))
        self.table_action.setToolTip(tr("Read, copy or save the numbers"))
        self.verdict, self.notes = label(wraps=True), label(style="muted", wraps=True)
        keep_scaled(self.verdict, 0.93)
        keep_scaled(self.notes, SMALL_TEXT)
        numbers = tool_button(self.table_action, with_text=True)
        choices = Flow(self.standard, self.horizon, self.interval, self.span, numbers)
        page = column(choices, self.chart, self.verdict, self.notes, spacing=3, margin=4)
        page.setStretch(1, 1)
        self.setLayout(column(scrolling(page)))
        copy, save = document.picture_copy_wanted.emit, document.picture_saving_wanted.emit
        pictures = (
            action(self, tr("Copy Picture"), lambda: copy(self.picture)),
            action(self, tr("Save Picture…"), lambda: save(tr("Forecast"), self.picture)),
        )
        self._menu = fill_menu(QMenu(self), [self.table_action, None, *pictures])
        self.interval.activated.connect(
            lambda: document.view_options.set(interval=self.interval.currentData())
        )
        for chooser in (self.standard, self.interval, self.span):
            chooser.activated.connect(self._refresh)
        self.horizon.valueChanged.connect(self._choose_horizon)
        self.chart.picked.connect(self._select)
        for signal in (document.turns.tabs, document.run.changed):
            signal.connect(self._refresh)
        document.contents_changed.connect(self._show_horizon)
        document.opened.connect(lambda: self.chart.point_at(None))
        document.selection.changed.connect(self._show_selection)
        self._show_horizon()

    @property
    def picture(self) -> list[QWidget]:
        """Shaped for a page, however small the tab is, and without the marks of the pointer."""
        shown, chart, line = self.chart, self._pictured, self.fontMetrics().height()
        chart.lines, chart.first, chart.names = shown.lines, shown.first, shown.names
        chart.message = shown.message
        if shown.lines:
            chart.picture_title = tr("The forecast of {name}", name=shown.lines.standard.name)
        chart.setFont(shown.font())
        chart.resize(shown.size().expandedTo(QSize(*_PICTURE_LINES) * line))
        return [chart]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._menu.popup(event.globalPos())

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return None
        document, chart = self._document, self.chart
        snapshot, report = document.snapshot, document.report
        model = snapshot.model if snapshot and report.is_ready else None
        self.table_action.setEnabled(bool(model and model.series and model.origin != "random"))
        if not (snapshot and isinstance(model, SeriesModel)):
            chart.lines, chart.message = None, report.problem.text if report.problem else ""
            self.standard.hide()
            self.verdict.clear()
            self.notes.clear()
            return chart.update()
        table, scores = snapshot.stage.table, report.findings.scores
        if scores and (scores.table, scores.encoder) != (table, model.encoder):
            scores = None
        series, standards = scores.series if scores else None, table.in_role("standard")
        self.standard.offer(enumerate(each.name for each in standards))
        self.standard.setVisible(len(standards) > 1)
        place, interval = self.standard.currentIndex(), self.interval.currentData()
        history = model.encoder.history(table)
        length, recent = len(history.values), _HORIZONS_SHOWN * max(model.horizon, 12)
        chart.first = max(length - recent, 0) if self.span.currentData() == "recent" else 0
        choices = place, interval, chart.first
        key = model.encoder, table, model.horizon, scores is None, *choices
        chart.lines = self._lines.get(key, partial(SeriesLines.of, model, table, scores, *choices))
        baseline = tr("Last season") if series and series.period > 1 else tr("Last value")
        chart.names = {"band": tr("{share:.0%} band", share=interval), "baseline": baseline}
        self.verdict.setText(
            tr("Press Train. Until then, random weights disturb the smoothing.")
            if model.origin == "random"
            else full_verdict(series, place, standards[place].notation)
            if series
            else self.verdict.text()
        )
        notes = [*history.timeline.notes, *without_logarithm(table, snapshot.stage.settings)]
        self.notes.setText(sentences(chart.lines.why_held, *notes))
        self.notes.setVisible(bool(self.notes.text()))
        self.verdict.setToolTip(plain_tip(describe_series(table, snapshot.stage.settings)))
        return self._show_selection()

    def _show_selection(self) -> None:
        lines, row = self.chart.lines, self._document.selection.row
        positions = lines.timeline.positions if lines else ()
        is_there = row is not None and row < len(positions)
        self.chart.selected = int(positions[row]) if is_there and row is not None else None
        self.chart.update()

    def _show_horizon(self) -> None:
        self.horizon.blockSignals(True)
        self.horizon.setValue(self._document.settings.horizon)
        self.horizon.blockSignals(False)

    def _choose_horizon(self, steps: int) -> None:
        self._document.edit_settings(tr("Change Horizon"), horizon=steps)

    def _select(self, row: int) -> None:
        if row < len(self._document.table):
            self._document.selection.rows_wanted.emit(np.array([row]))
