"""The points that are sent through the layers: some samples, and a grid over the inputs."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...engine import Model, Table
from ...engine.arrays import Floats, Integers
from ...engine.responses import GRID_SIDE, grid_lines, main_plane_lines
from ..charts.plotted_standard import PlottedStandard
from ..document import Document

_FEWEST_SAMPLES, _MOST_SAMPLES = 30, 400
_MOST_WORK = 1.2e7  # Multiplications for one frame.
_MOST_WEIGHTS_FOR_A_GRID = 8_000


@dataclass(frozen=True, eq=False)
class Cloud:
    rows: Integers
    truths: Floats
    is_held_out: np.ndarray
    standard: PlottedStandard
    inputs: Floats  # The samples', and then those of the grid's lines.

    def values(self, model: Model, table: Table) -> list[Floats]:
        return (
            model.values(table, self.rows)
            if model.depends_on_earlier_rows
            else model.layer_values(self.inputs)
        )

    @classmethod
    def of(cls, document: Document, model: Model) -> Self:
        table, snapshot = document.tame_table, document.snapshot
        assert snapshot
        weights = model.network.shape.count
        count = int(min(max(_MOST_WORK / weights, _FEWEST_SAMPLES), _MOST_SAMPLES, len(table)))
        # A fixed stride could fall in step with the order of the classes.
        rows = np.sort(np.random.default_rng(0).choice(len(table), count, False))
        if model.network.shape.has_feedback:  # Each needs all the steps before it.
            rows = np.arange(count)
        samples, standard = (
            model.inputs_for(table, rows),
            PlottedStandard.all_of(model, table)[0],
        )
        given, grid = table.given, None
        if len(given) <= 2 and all(column.kind == "number" for column in given):
            grid = document.map_grid.inputs(model, GRID_SIDE)
        if weights > _MOST_WEIGHTS_FOR_A_GRID or model.depends_on_earlier_rows:
            lines = samples[:0]
        elif grid is not None:
            lines = grid_lines(grid)
        else:
            lines = main_plane_lines(samples) if samples.shape[1] > 1 else samples[:0]
        held = snapshot.stage.table.row_ids[snapshot.validation_rows]
        return cls(
            rows,
            standard.truths(table.take(rows)),
            np.isin(table.row_ids[rows], held),
            standard,
            np.vstack([samples, lines]),
        )
