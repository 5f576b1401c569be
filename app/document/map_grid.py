"""The points that the output map and the neurons' maps are drawn over."""

from dataclasses import replace

import numpy as np

from ...engine import Model, Table
from ...engine.arrays import Floats
from ...engine.encoding import Code
from ...engine.responses import Span, grid_inputs
from .selection import Selection
from .state import DocumentState
from .tame_table import TameTable
from .view_options import ViewOptions

OUTPUT_AXIS = 0  # In place of a second input, for a curve.


class MapGrid:
    def __init__(
        self, state: DocumentState, selection: Selection, options: ViewOptions, tame: TameTable
    ) -> None:
        self._state, self._selection, self._options = state, selection, options
        self._tame = tame
        self._ranges: dict[int, tuple[float, float]] = {}
        self._spans: tuple[tuple[object, ...], tuple[Span, ...]] = ((), ())
        self._grids: tuple[tuple[object, ...], dict[int, Floats]] = ((), {})

    def start_over(self) -> None:
        self._ranges.clear()

    def spans(self, model: Model) -> tuple[Span, ...]:
        """The one or two columns that maps are drawn over. Derived inputs follow them."""
        table, axes = self._tame.get(), self._options.axes
        if self._spans[0] != (model.encoder, table, axes):
            codes = {code.column_id: code for code in model.encoder.given}
            is_valid = (
                len(codes) > 2
                and axes
                and all(axis in codes or axis == OUTPUT_AXIS for axis in axes)
            )
            chosen = (
                [codes[axis] for axis in axes if axis in codes] if is_valid else _usual_axes(model)
            )
            self._spans = (
                (model.encoder, table, axes),
                tuple(self._span(code, table) for code in chosen),
            )
        return self._spans[1]

    def inputs(self, model: Model, side: int) -> Floats | None:
        """Encoded inputs for every point of the map."""
        table, row, spans = self._state.shown_table, self._selection.row, self.spans(model)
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


def _usual_axes(model: Model) -> list[Code]:
    """The first two inputs, numbers before categories."""
    is_category = [column.kind != "number" for column in model.schema.given]
    return [
        model.encoder.given[place] for place in sorted(np.argsort(is_category, kind="stable")[:2])
    ]
