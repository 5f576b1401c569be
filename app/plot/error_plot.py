"""The run's loss or error against its cycles. Dragging along it rewinds."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from ...engine.arrays import Floats
from ...engine.language import tr
from ...engine.number_text import as_in_column
from ...engine.training import Curves, Quantity, Snapshot, loss_label
from ..charts.error_canvas import ErrorCanvas, Line
from ..charts.error_ranges import cycle_span, outline
from ..charts.error_ticks import value_text
from ..document import Document
from ..document.pins import pin_labels
from ..painting import draw_message
from ..theme import colours, mix, series_colour
from ..widgets import arrow_step, is_key
from . import wording
from .overlay import Overlay

_PIXELS_A_POINT = 4
_CLEAR_RISE = 1.05  # Of the validation loss over its lowest, before that is worth a mark.


class ErrorPlot(ErrorCanvas):
    def __init__(self, document: Document) -> None:
        self._document = document
        self._pointer: QPointF | None = None
        self._pin_labels: list[str] = []
        self._wanted: Quantity = "loss"
        self.labels: list[str] = []  # As last painted.
        super().__init__()
        self.setAccessibleName(tr("Error plot"))
        self.setAccessibleDescription(tr("Drag, or press Left and Right, to rewind."))
        document.turns.plot.connect(self.refresh)
        document.run.changed.connect(self.viewport().update)
        document.contents_changed.connect(self._label_pins)

    @property
    def has_units(self) -> bool:
        latest = self._document.report.latest
        return bool(latest and latest.amount)

    @property
    def quantity(self) -> Quantity:
        """The wish for units is kept through tables that have none."""
        return "error" if self._wanted == "own_error" and not self.has_units else self._wanted

    def set_quantity(self, quantity: Quantity) -> None:
        self._wanted = quantity
        self.refresh()

    def set_log(self, is_log: bool) -> None:
        self.is_log = is_log
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.curves:
            self.refresh()  # The curves keep their pens.

    def _label_pins(self) -> None:
        self._pin_labels = pin_labels(self._document.contents.pins, self._document.settings)
        self.refresh()

    def refresh(self) -> None:
        theme, quantity, snapshot = colours(), self.quantity, self._document.report.latest
        pins = [pin.curves for pin in self._document.contents.pins]
        last = max([snapshot.cycle if snapshot else 0, *(pin.last_cycle for pin in pins)])

        def line(curves: Curves, bounds: Floats, colour: QColor, width: float) -> Line:
            buckets_across = cycle_span(last) >> curves.shift
            per_point = max(1, math.ceil(buckets_across * _PIXELS_A_POINT / max(self.width(), 100)))
            return *outline(curves.cycles, bounds, per_point), colour, width

        lines, dashed, goal = [], [], 0.0
        for number, curves in enumerate(pins):
            series = curves.series(quantity)
            lines.append(line(curves, series.training_range, series_colour(number), 1))
            if not np.isnan(series.validation_range[-1, 0]):
                dashed.append(line(curves, series.validation_range, series_colour(number), 1))
        if snapshot:
            curves, series = snapshot.curves, snapshot.curves.series(quantity)
            if quantity == "error":
                lines.append(line(curves, curves.best[:, None].repeat(2, axis=1), theme.faint, 1))
                goal = snapshot.stage.goal
            lines += (
                line(
                    each,
                    each.series(quantity).validation_range,
                    mix(theme.card, theme.validation, 0.4),
                    1,
                )
                for each in curves.members
            )
            if snapshot.validates:
                lines.append(line(curves, series.validation_range, theme.validation, 2))
            lines.append(line(curves, series.training_range, theme.training, 2))
            if curves.members:
                own = curves.members[snapshot.member].series(quantity)
                lines.append(line(curves, own.validation_range, theme.text, 1))
        self.notation = wording.notation(quantity, snapshot)
        self.show_lines(lines, last, goal=goal, dashed=dashed)
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: Any) -> None:
        report, area, quantity = self._document.report, self.area, self.quantity
        latest, shown = report.latest, report.snapshot
        painter.setFont(self.font())
        if latest is None or shown is None:
            draw_message(painter, area, tr("No run yet."))
            return
        values = latest.curves.series(quantity).last
        if not (latest.cycle or self._pin_labels):
            text = (
                tr("Press Train to see the loss fall.")
                if quantity == "loss"
                else tr("Press Train to see the error fall.")
            )
            if self._document.run.is_running:
                draw_message(painter, area, self._document.why_no(tr("The curve")))
            elif "training" not in self._document.locks.locked:
                draw_message(painter, area, text)
        elif latest.cycle and np.isnan(values[:-1]).all():
            draw_message(painter, area, tr("These cycles were saved with their error alone."))
        overlay = Overlay(painter, self)
        overlay.reserve(self.draw_key(painter, self._pin_key(latest)))
        self._draw_best_cycle(overlay, latest)
        overlay.draw_marks(latest)
        first = latest.curves.series(quantity).training_range[0, 1]
        if self.share_of(first) > 1:
            overlay.draw_start(as_in_column(float(f"{first:.3g}"), self.notation, value_text))
        if quantity == "error" and latest.stage.goal:
            overlay.draw_precision(latest.stage.goal)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if report.is_rewound:
            overlay.draw_handle(shown.cycle)
        if math.isfinite(value := getattr(shown, quantity)):
            kept = shown.stage.stop and shown.stage.stop.kept_cycle
            overlay.draw_dot(shown.cycle if kept is None else kept, value)
        if latest.cycle and self._pointer and area.contains(self._pointer):
            cycle, reach = self.cycle_at(self._pointer.x()), 5 * self.span / area.width()
            overlay.draw_hover(self._pointer, *wording.hover_lines(latest, quantity, cycle, reach))
        self.labels = [text for _, text in overlay.labels if text]

    def _pin_key(self, latest: Snapshot) -> list[tuple[QColor, str]]:
        """A loss of another kind cannot be compared by its height, so its kind is named."""
        entries, pins = [], self._document.contents.pins
        for number, (pin, text) in enumerate(zip(pins, self._pin_labels, strict=False)):
            if np.isnan(pin.curves.series(self.quantity).last[-1]):
                text = tr("Not recorded: {run}", run=text)
            elif self.quantity == "loss" and pin.run:
                kind = loss_label(pin.run.stage.start.shape, pin.settings)
                if kind != latest.loss_label:
                    text = tr("{loss}: {run}", loss=kind.capitalize(), run=text)
            entries.append((series_colour(number), text))
        return entries

    def _draw_best_cycle(self, overlay: Overlay, latest: Snapshot) -> None:
        """The one whose weights were kept; or else the bottom of the validation loss's U."""
        theme, stop, validates = colours(), latest.stage.stop, latest.validates
        if stop and stop.kept_cycle is not None:
            # Without patience, it is the training error that chooses, and validation only watches.
            chooses = validates and any(map(latest.stage.settings.in_force, ("patience", "fade")))
            value = getattr(latest, "validation_" * chooses + self.quantity)
            if math.isfinite(value):
                colour = theme.validation if chooses else theme.training
                word = tr("kept, by training error") if validates and not chooses else tr("kept")
                overlay.draw_best_cycle(stop.kept_cycle, value, word, colour)
            return
        is_one = not latest.curves.members  # A committee's members overfit on purpose.
        lowest = self.quantity == "loss" and is_one and latest.lowest_validation_loss
        if lowest and latest.validation_loss > _CLEAR_RISE * lowest[1]:
            overlay.draw_best_cycle(*lowest, tr("lowest"), theme.validation)

    def mousePressEvent(self, ev: Any) -> None:
        self.mouseMoveEvent(ev)

    def mouseMoveEvent(self, ev: Any) -> None:
        is_dragging = ev.buttons() & Qt.MouseButton.LeftButton
        self._pointer = None if is_dragging else ev.position()
        if is_dragging:
            self._document.run.rewind(round(self.cycle_at(ev.position().x())))
        self.viewport().update()

    def leaveEvent(self, ev: Any) -> None:
        self._pointer = None
        self.viewport().update()

    def keyPressEvent(self, ev: Any) -> None:
        snapshot, leap = self._document.snapshot, max(1, self.span // 20)
        moves = {
            "leap_back": -leap,
            "leap_on": leap,
            "first_cycle": -self.span,
            "last_cycle": self.span,
        }
        by = next((moves[each] for each in moves if is_key(ev, each)), arrow_step(ev.key())[0])
        if snapshot and by:
            self._document.run.rewind(snapshot.cycle + by)
        else:
            ev.ignore()
