"""The points that the output map and the neurons' maps are drawn over."""

from dataclasses import replace

import numpy as np

from ...engine import Model, Table
from ...engine.arrays import Floats
from ...engine.encoding import Code
from ...engine.responses import Span, grid_inputs, telling
from ..memo import Memo
from .selection import Selection
from .state import DocumentState
from .tame_table import TameTable
from .view_options import ViewOptions

OUTPUT_AXIS = 0  # In place of a second input, for a curve.
_FEW_INPUTS = 8


class MapGrid:
    def __init__(
        self, state: DocumentState, selection: Selection, options: ViewOptions, tame: TameTable
    ) -> None:
        self._state, self._selection, self._options = state, selection, options
        self._tame, self._usual = tame, Memo()
        self._ranges: dict[int, tuple[float, float]] = {}
        self._spans, self._grids = Memo(), Memo()

    def start_over(self) -> None:
        self._ranges.clear()

    def spans(self, model: Model) -> tuple[Span, ...]:
        """The one or two columns that maps are drawn over. Derived inputs follow them."""
        table, axes = self._tame.get(), self._options.axes
        return self._spans.get(
            (model.encoder, table, axes),
            lambda: tuple(self._span(code, table) for code in self._codes(model, table)),
        )

    def inputs(self, model: Model, side: int) -> Floats | None:
        """Encoded inputs for every point of the map."""
        table, row = self._state.shown_table, self._selection.row
        if row is None or model.series:  # A series' inputs are not free to choose.
            return None
        spans = self.spans(model)
        by_side: dict[int, Floats] = self._grids.get((model.encoder, table, row, spans), dict)
        if side not in by_side:
            by_side[side] = grid_inputs(model.encoder, table, row, spans, side)
        return by_side[side]

    def _codes(self, model: Model, table: Table) -> list[Code]:
        codes, axes = {code.column_id: code for code in model.encoder.given}, self._options.axes
        if len(codes) > 2 and axes and all(axis in codes or axis == OUTPUT_AXIS for axis in axes):
            return [codes[axis] for axis in axes if axis in codes]
        # These are chosen once for a run's inputs, so that an edit does not turn the map.
        return self._usual.get((model.encoder,), lambda: _usual_axes(model, table))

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


def _usual_axes(model: Model, table: Table) -> list[Code]:
    """The first two inputs, numbers before categories. Of many numbers, the two most telling."""
    codes, is_category = model.encoder.given, [c.kind != "number" for c in model.schema.given]
    places = np.argsort(is_category, kind="stable")
    if (count := is_category.count(False)) > _FEW_INPUTS and model.encoder.reads(table):
        columns = [table.column(codes[at].column_id) for at in places[:count]]
        places = places[np.argsort(-telling(table, columns), kind="stable")]
    return [codes[place] for place in sorted(places[:2])]
