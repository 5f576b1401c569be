"""How the views look at the network: choices that they share, and that change no data."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, Signal

from ...engine import Model, Table
from ...engine.arithmetic import Step, Worked, steps_of
from ...engine.arrays import Floats
from ...engine.encoding import Code
from ...engine.responses import Span, grid_inputs
from ..training.findings import WantedFindings

if TYPE_CHECKING:
    from .document import Document

OUTPUT_AXIS = 0  # In place of a second input, for a curve.


class Lens(QObject):
    changed = Signal()

    def __init__(self, document: "Document") -> None:
        super().__init__(document)
        self._document = document
        self.shows_gradient = self.shows_neuron_maps = self.shows_arithmetic = False
        self.adds_samples = self._is_sketch = (
            document.table.is_sketch
        )  # By a double-click on the map.
        self.asked: Table | None = None  # One row of inputs, shown in place of the selected sample.
        self.step_number: int | None = None  # While the arithmetic is being walked through.
        self.axes: tuple[int, ...] = ()  # The map's, as column ids.
        self._wishes = WantedFindings()
        self._ranges: dict[int, tuple[float, float]] = {}
        self._spans: tuple[tuple[object, ...], tuple[Span, ...]] = ((), ())
        self._grids: tuple[tuple[object, ...], dict[int, Floats]] = ((), {})
        document.opened.connect(self._start_afresh)
        document.selection_changed.connect(self._send_wishes)
        document.contents_changed.connect(self._send_wishes)
        document.contents_changed.connect(self._follow_source)
        document.running_changed.connect(self._end_walk_if_running)

    def set(self, **choices: object) -> None:
        for name, value in choices.items():
            setattr(self, name, value)
        self._send_wishes()
        self.changed.emit()

    @property
    def walk(self) -> tuple[Worked, Step] | None:
        worked = self._document.report.findings.worked
        if worked is None or self.step_number is None:
            return None
        steps = steps_of(worked)
        return worked, steps[min(self.step_number, len(steps) - 1)]

    def spans(self, model: Model) -> tuple[Span, ...]:
        """The one or two inputs that maps are drawn over."""
        table = self._document.table
        if self._spans[0] != (model.encoder, table, self.axes):
            codes = {code.column_id: code for code in model.encoder.inputs}
            is_valid = (
                len(codes) > 2
                and self.axes
                and all(axis in codes or axis == OUTPUT_AXIS for axis in self.axes)
            )
            chosen = (
                [codes[axis] for axis in self.axes if axis in codes]
                if is_valid
                else _usual_axes(model)
            )
            self._spans = (
                (model.encoder, table, self.axes),
                tuple(self._span(code, table) for code in chosen),
            )
        return self._spans[1]

    def grid(self, model: Model, side: int) -> Floats | None:
        """Encoded inputs for every point of the map."""
        table, row, spans = self._document.table, self._document.selected_row, self.spans(model)
        if row is None:
            return None
        if self._grids[0] != (model.encoder, table, row, spans):
            self._grids = (model.encoder, table, row, spans), {}
        if side not in self._grids[1]:
            self._grids[1][side] = grid_inputs(model.encoder, table, row, spans, side)
        return self._grids[1][side]

    def _span(self, code: Code, table: Table) -> Span:
        """An axis keeps its range while the samples suit it, so that a drag moves no other."""
        span = Span.over(code, table.column(code.column_id))
        if not span.labels:
            low, high = self._ranges.get(code.column_id, (0.0, 0.0))
            values = span.positions(table)
            if (
                high - low < 3 * (span.high - span.low)
                and low < high
                and not ((values < low) | (values > high)).any()
            ):
                span = replace(span, low=low, high=high)
            self._ranges[code.column_id] = span.low, span.high
        return span

    def _start_afresh(self) -> None:
        self._ranges.clear()
        self._is_sketch = self._document.table.is_sketch
        self.set(axes=(), step_number=None, asked=None, adds_samples=self._is_sketch)

    def _follow_source(self) -> None:
        """A paste can put a user's own table in place of a blank one."""
        if self._is_sketch != self._document.table.is_sketch:
            self._is_sketch = not self._is_sketch
            self.set(adds_samples=self._is_sketch)

    def _end_walk_if_running(self) -> None:
        if self._document.is_running and self.step_number is not None:
            self.set(step_number=None)

    def _send_wishes(self) -> None:
        document = self._document
        row = document.selected_row if self.shows_arithmetic else None
        wishes = WantedFindings(
            None if row is None else int(document.table.row_ids[row]), self.shows_gradient
        )
        if wishes != self._wishes:
            self._wishes = wishes
            document.training_thread.post(lambda worker: worker.wish(wishes), "wishes")


def _usual_axes(model: Model) -> list[Code]:
    """The first two inputs, numbers before categories."""
    is_category = [column.kind != "number" for column in model.schema.inputs]
    return [
        model.encoder.inputs[place] for place in sorted(np.argsort(is_category, kind="stable")[:2])
    ]
