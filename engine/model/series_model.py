"""A model of a series: a smoothing, and a network that corrects it."""

import warnings
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import SeriesEncoder, Steps
from ..errors import InputError
from ..kernels import outputs
from ..language import tr
from ..limits import MAX_STEPS_AHEAD
from ..messages import counted, listed
from ..series import SeriesState
from ..table import Column, Table
from .answer_columns import amount_column, bound_columns, values_of
from .bands import half_widths
from .doubts import Doubt
from .forecaster import Ending, Forecast, Parts, check_steps
from .future_inputs import with_future_inputs
from .margins import Bounds
from .model import Model
from .neuron_names import neuron_names
from .stepping import ForecastStep, memories_along


@dataclass(frozen=True, eq=False)
class SeriesModel(Model):
    encoder: SeriesEncoder  # pyright: ignore[reportIncompatibleVariableOverride]
    _: KW_ONLY
    past: Table | Ending  # Only the ending, in a project that was saved without its samples.
    horizon: int

    @property
    def series(self) -> SeriesEncoder:
        return self.encoder

    @cached_property
    def ending(self) -> Ending:
        return self.past if isinstance(self.past, Ending) else self._ending_of(self.past)

    def forecast(
        self, steps: int | None = None, future: Any = None, interval: float = 0.9
    ) -> dict[str, Any]:
        notes = list(self.cautions)
        table = self.forecast_table(steps, future, interval, notes)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return {column.name: values_of(column) for column in table.columns}

    def forecast_table(
        self,
        steps: int | None = None,
        future: Any = None,
        interval: float = 0.9,
        notes: list[str] | None = None,
    ) -> Table:
        """The time, and each standard with its low and its high."""
        ending, notes = self.ending, [] if notes is None else notes
        usual = self.horizon
        if future is not None:
            ending, usual = with_future_inputs(ending, self.encoder, self.schema, future, notes)
        steps = min(usual, MAX_STEPS_AHEAD) if steps is None else steps
        check_steps(steps)
        if isinstance(self.past, Table):
            notes += filter(None, [self.encoder.history(self.past).timeline.averaging])
        notes += filter(None, [self.why_held(steps, ending)])
        times, values, low, high = ending.forecast(self.encoder, self.network, steps, interval)
        if not np.isfinite([values, low, high]).all():
            raise InputError(
                tr("The forecast grows without bound. Train again, or take fewer steps.")
            )
        columns, heads = [times], self.schema.standards
        for at, head in enumerate(heads):
            columns.append(amount_column(head, values[:, at]))
            columns += bound_columns(head, Bounds(low[:, at], high[:, at]), [times, *heads])
        return Table.of(columns)

    def why_held(self, steps: int, ending: Ending | None = None) -> str | None:
        """A sentence, if inputs that should be known ahead run out before these steps do."""
        if steps <= (given := (ending or self.ending).steps_given):
            return None
        names = listed([head.name for head in self.schema.inputs if head.known_ahead], 3)
        return tr(
            "The future of {names} is given for {given} of {steps:,}, so after "
            "that the last value is taken to stay.",
            names=names,
            given=counted(given, "step"),
            steps=steps,
        )

    def lines_ahead(self, steps: int, interval: float = 0.9) -> Forecast:
        return self.ending.forecast(self.encoder, self.network, steps, interval)

    def half_widths(self, steps: int, interval: float = 0.9) -> Floats:
        """(steps, standards) of the band, in logarithms if the series is logged."""
        return half_widths(self.ending.spreads, steps, interval)

    def inputs_for(self, table: Table, rows: Integers) -> Floats:
        inputs = self.encoder.encode_inputs(table, rows)
        for place, step in self._steps_for(table, rows).items():
            inputs[place] = step.inputs[0]
        return inputs

    def outputs(self, table: Table, rows: Integers) -> Floats:
        return outputs(self.network, self.inputs_for(table, rows), self._memories(table, rows))

    def values(self, table: Table, rows: Integers) -> list[Floats]:
        return self.layer_values(self.inputs_for(table, rows), self._memories(table, rows))

    def steps_to(self, table: Table, row: int, more: int = 0) -> Steps:
        """The rows that have values, in the order of time, and then those of the forecast."""
        timeline = self.encoder.history(table).timeline
        positions = timeline.positions
        ahead = np.flatnonzero(positions >= timeline.length)
        others = np.concatenate([timeline.rows, ahead[np.argsort(positions[ahead])]])
        earlier, later = (
            others[side]
            for side in (positions[others] < positions[row], positions[others] > positions[row])
        )
        rows = np.concatenate([earlier, [row], later[:more]])
        return Steps.in_one_sequence(rows, self.inputs_for(table, rows))

    def _memories(self, table: Table, rows: Integers) -> Floats | None:
        """(rows, hidden neurons), with feedback. The rows that have values are its steps."""
        if not self.network.shape.has_feedback:
            return None
        history = self.encoder.history(table)
        timeline = history.timeline
        places = np.searchsorted(timeline.positions[timeline.rows], timeline.positions)
        places[timeline.rows] = np.arange(len(timeline.rows))
        memory = memories_along(self.encoder, self.network, history, history.track)[places[rows]]
        for place, step in self._steps_for(table, rows).items():
            memory[place] = step.state.memory[0]
        return memory

    def amounts(self, table: Table, rows: Integers, outputs: Floats) -> Floats:
        """(rows, standards) in the user's units. NaN for a row that has no place in the series."""
        encoder, history = self.encoder, self.encoder.history(table)
        values = self._smoothed(table, rows).sum(axis=0) + encoder.surprises(outputs)
        steps = history.timeline.positions[rows] - len(history.values)
        values[(history.timeline.positions[rows] < 0) | (steps >= MAX_STEPS_AHEAD)] = np.nan
        return encoder.in_units(
            values, np.where(steps[:, None] < 0, history.floor, history.whole_floor)
        )

    def answers(
        self,
        table: Table,
        chances: bool = False,
        doubts: list[Doubt] | None = None,
        interval: float | None = None,
    ) -> list[Column]:
        """For the series' own table: each row as forecast a step before, or from the last value."""
        rows = np.arange(len(table))
        amounts = self.amounts(table, rows, self.outputs(table, rows))
        return list(map(amount_column, self.schema.standards, amounts.T))

    def state_before(self, table: Table, row: int) -> SeriesState:
        steps = self._steps_for(table, rows := np.array([row]))
        return steps[0].state if steps else self.encoder.states(table, rows)

    def parts(self, table: Table, row: int, outputs: Floats | None = None) -> list[Parts]:
        """One for each standard. `outputs` are the row's, if they are at hand."""
        rows, is_log = np.array([row]), self.encoder.is_log
        outputs = self.outputs(table, rows) if outputs is None else outputs[None]
        terms = np.vstack([self._smoothed(table, rows)[:, 0], self.encoder.surprises(outputs)])
        with np.errstate(over="ignore"):
            terms = np.vstack(
                [np.exp(terms) if is_log else terms, self.amounts(table, rows, outputs)]
            )
        return [Parts(*own, is_log) for own in terms.T.tolist()]  # pyright: ignore[reportCallIssue]

    @property
    def input_heads(self) -> Sequence[Column]:
        pairs = zip(self.encoder.inputs, self.input_labels, strict=True)
        return [replace(Column.of_numbers(name, []), id=code.column_id) for code, name in pairs]

    @property
    def input_labels(self) -> list[str]:
        names = {head.id: [head.name] for head in self.schema.standards}
        for code, head in zip(self.encoder.sources, self.schema.inputs, strict=True):
            names[head.id] = neuron_names([code], [head], "{column} = {name}")
        return [
            f"{names[lag.column_id][lag.number]} t" + f"−{lag.steps_back}" * bool(lag.steps_back)
            for lag in self.encoder.lags
        ]

    def check_asks_rows(self) -> NoReturn:
        raise InputError(
            tr("This network forecasts a series, and answers no single rows. Use forecast.")
        )

    @cached_property
    def _stepped(self) -> dict[Table, list[ForecastStep]]:
        """The steps taken so far, which one row's inputs, memory and answer all ask for."""
        return {}

    def _ending_of(self, table: Table) -> Ending:
        return Ending.of(self.encoder, self.network, self.encoder.history(table))

    def _steps_for(self, table: Table, rows: Integers) -> dict[int, ForecastStep]:
        """By their places among these rows: the forecast's steps for those after the last value."""
        history = self.encoder.history(table)
        ahead = history.timeline.positions[rows] - len(history.values)
        if not len(places := np.flatnonzero((ahead >= 0) & (ahead < MAX_STEPS_AHEAD))):
            return {}
        count, known = int(ahead[places].max()) + 1, self._stepped
        if len(steps := known.get(table, [])) < count:
            ending = self.ending if table is self.past else self._ending_of(table)
            steps = known[table] = ending.steps(self.encoder, self.network, count)
        return {place: steps[ahead[place]] for place in places.tolist()}

    def _smoothed(self, table: Table, rows: Integers) -> Floats:
        """The level, the trend and the season, each (rows, standards)."""
        state = self.encoder.states(table, rows)
        terms = np.array([state.level, state.trend, state.swing])
        for place, (own, *_) in self._steps_for(table, rows).items():
            terms[:, place] = own.level[0], own.trend[0], own.swing[0]
        return terms
