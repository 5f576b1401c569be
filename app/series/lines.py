"""What the Series tab draws, for one standard."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ...engine import Table
from ...engine.arrays import Floats, Integers
from ...engine.model import SeriesModel
from ...engine.scores import Scores, repeated
from ...engine.series import Timeline
from ...engine.table import Column

_MOST_ROWS_LIVE = 5_000  # The fit of more is taken from the scores.


class Line(NamedTuple):
    first: int  # The step of its first value.
    values: Floats

    @property
    def steps(self) -> Integers:
        return self.first + np.arange(len(self.values))

    def at(self, step: int) -> float:
        is_there = 0 <= step - self.first < len(self.values)
        return float(self.values[step - self.first]) if is_there else np.nan


@dataclass(frozen=True, eq=False)
class SeriesLines:
    standard: Column
    timeline: Timeline
    times: Floats  # Of every step, to the forecast's last.
    held_out_from: int
    history: Line
    fit: Line  # Each value as forecast a step before.
    trial: Line  # The last held-out horizon, as it would have been forecast.
    forecast: Line
    low: Line
    high: Line
    baseline: Line
    why_held: str | None

    @classmethod
    def of(
        cls,
        model: SeriesModel,
        table: Table,
        scores: Scores | None,
        place: int,
        interval: float,
        earliest: int,
    ) -> Self:
        """The fit begins at step `earliest`. `scores` may be some cycles behind the model."""
        history, steps = model.encoder.history(table), model.horizon
        timeline, length = history.timeline, len(history.values)
        ahead = model.lines_ahead(steps, interval)
        rows = timeline.rows[np.searchsorted(timeline.positions[timeline.rows], earliest) :]
        fit = np.full(length, np.nan)
        if len(rows) > _MOST_ROWS_LIVE and scores:
            fitted = (scores.series_model or model).amounts(table, rows, scores.outputs[rows])
        else:
            fitted = model.amounts(table, rows, model.outputs(table, rows))
        fit[timeline.positions[rows]] = fitted[:, place]
        series = scores.series if scores else None
        trial = series.trial[:, place] if series else np.empty(0)
        period = series.period if series else 1
        baseline = repeated(history.values, np.array([length]), steps, period)[:, 0, place]
        return cls(
            table.in_role("standard")[place],
            timeline,
            timeline.times(table, length + steps),
            history.track.fitted,
            Line(0, history.values[:, place]),
            Line(0, fit),
            Line(length - len(trial), trial),
            Line(length, ahead.values[:, place]),
            Line(length, ahead.low[:, place]),
            Line(length, ahead.high[:, place]),
            Line(length, baseline),
            model.why_held(steps),
        )

    def time_text(self, step: int) -> str:
        return self.timeline.time.notation.spell(float(self.times[step]))

    def row_at(self, step: int) -> int | None:
        rows = np.flatnonzero(self.timeline.positions == step)
        return int(rows[0]) if len(rows) else None
