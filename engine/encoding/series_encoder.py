"""A series as samples: earlier values go in, and what the smoothing missed comes out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Floats, Integers, Mask
from ..errors import InputError
from ..series import Timeline, timeline_of
from ..table import Table
from .codes import LARGEST_LOG, Code, NumberCode
from .encoder import Encoder, encode_columns, match_columns, spans

if TYPE_CHECKING:
    from ..series import SeriesState
    from ..series.track import Track


class Framing(NamedTuple):
    """All that decides how a series is laid out. The first six are settings."""

    lags: int
    input_lags: int
    season: int
    trend: str
    log_series: bool
    validation: float
    sources: tuple[Code, ...]  # Of the other inputs.
    known_ahead: tuple[bool, ...]


class Lag(NamedTuple):
    """What an input neuron stands for: one of a column's numbers, so many steps back."""

    column_id: int
    number: int
    steps_back: int


@dataclass(frozen=True, eq=False)
class SeriesHistory:
    """A table's series, ready for the network."""

    timeline: Timeline
    values: Floats  # (steps, standards) in the user's units, NaN in a gap.
    track: "Track"  # Fitted to the training rows, for the samples and the scores.
    others_until: int  # The step from which an input that should be known ahead is not.

    @cached_property
    def whole_track(self) -> "Track":
        """Fitted to every value, for what comes after them all."""
        return replace(self.track, fitted=len(self.values))

    @cached_property
    def floor(self) -> Floats:
        """What has never been negative is not forecast to be."""
        return np.where(np.nanmin(self.values[: self.track.fitted], axis=0) < 0, -np.inf, 0.0)

    @cached_property
    def whole_floor(self) -> Floats:
        return replace(self, track=self.whole_track).floor


_HISTORIES: WeakKeyDictionary[Table, tuple[Framing, SeriesHistory]] = WeakKeyDictionary()


@dataclass(frozen=True)
class SeriesEncoder(Encoder):
    """`inputs` has a code for each neuron, with an id that is no column's.

    A standard's code decodes the network's correction: an amount, or if `is_log` a factor.
    """

    framing: Framing

    @property
    def is_log(self) -> bool:
        return self.framing.log_series

    @property
    def sources(self) -> tuple[Code, ...]:
        return self.framing.sources

    @cached_property
    def is_ahead(self) -> Mask:
        """For each number of the other inputs."""
        widths = np.array([code.width for code in self.sources], int)
        return np.repeat(np.array(self.framing.known_ahead, bool), widths)

    @cached_property
    def lags(self) -> tuple[Lag, ...]:
        """One for each input neuron."""
        return tuple(self._lags())

    def reads(self, table: Table) -> bool:
        inputs = table.in_role("input")
        if not (
            match_columns(self.sources, inputs)
            and match_columns(self.standards, table.in_role("standard"))
            and self.framing.known_ahead == tuple(column.known_ahead for column in inputs)
        ):
            return False
        try:
            timeline_of(table)
        except InputError:
            return False
        return True

    def history(self, table: Table) -> SeriesHistory:
        known = _HISTORIES.get(table)
        if known is None or known[0] != self.framing:
            known = _HISTORIES[table] = self.framing, self._history(table)
        return known[1]

    def encode_inputs(self, table: Table, rows: Integers) -> Floats:
        """Rows after the last value get the first such row's. See `Model.inputs_for`."""
        state = self.states(table, rows)
        return self.network_inputs(state, self.history(table).track.others_at(state.position))

    def encode_standards(self, table: Table, rows: Integers) -> Floats:
        state, values = self.states(table, rows), self.standard_values(table, rows)
        return (values - state.swing - state.expected) / self._output_scales

    def standard_values(self, table: Table, rows: Integers) -> Floats:
        """Logarithms, if the series is logged."""
        history = self.history(table)
        cells = np.column_stack([table.column(c.column_id).numbers[rows] for c in self.standards])
        cells[history.timeline.positions[rows] < 0] = np.nan
        return self._transformed(cells, history.values[: history.track.fitted])

    def sizes(self, table: Table, rows: Integers) -> Floats | None:
        """What the smoothing expects of a logged series, which the network's factor multiplies."""
        if not self.is_log:
            return None
        state = self.states(table, rows)
        return self.in_units(state.expected + state.swing, np.zeros(1))[:, 0]

    def states(self, table: Table, rows: Integers) -> "SeriesState":
        history = self.history(table)
        positions = np.clip(history.timeline.positions[rows], 0, len(history.values))
        return history.track.states(positions)

    def network_inputs(self, state: "SeriesState", others: Floats) -> Floats:
        offsets, scales = self._input_scaling
        return (state.inputs(others, self.is_ahead) - offsets) / scales

    def surprises(self, outputs: Floats) -> Floats:
        """How far the network puts each value from what the smoothing expects."""
        return outputs * self._output_scales

    def in_units(self, values: Floats, floor: Floats) -> Floats:
        return np.maximum(np.exp(np.minimum(values, LARGEST_LOG)) if self.is_log else values, floor)

    def cells(self, table: Table, row: int) -> list[str]:
        """The cell that each input neuron stands for, or "" where there is none."""
        positions = self.history(table).timeline.positions
        steps = {lag.steps_back: positions[row] - lag.steps_back for lag in self.lags}
        rows = {back: np.flatnonzero(positions == at) for back, at in steps.items() if at >= 0}
        return [
            table.column(lag.column_id).text(int(found[-1]))
            if len(found := rows.get(lag.steps_back, []))
            else ""
            for lag in self.lags
        ]

    @cached_property
    def _input_scaling(self) -> Floats:
        codes = [code for code in self.inputs if isinstance(code, NumberCode)]
        return np.array([[code.offset for code in codes], [code.scale for code in codes]])

    @cached_property
    def _output_scales(self) -> Floats:
        return np.array([code.scale for code in self.standards if isinstance(code, NumberCode)])

    def _lags(self) -> Iterator[Lag]:
        framing = self.framing
        for code in self.standards:
            yield from (Lag(code.column_id, 0, back + 1) for back in range(framing.lags))
        for wanted, backs in ((True, [0]), (False, range(1, framing.input_lags + 1))):
            for code, is_ahead in zip(self.sources, framing.known_ahead, strict=True):
                for number in range(code.width * (is_ahead == wanted)):
                    yield from (Lag(code.column_id, number, back) for back in backs)

    def _transformed(self, values: Floats, trained: Floats) -> Floats:
        if not self.is_log:
            return values
        # A later zero has no logarithm, and counts as half the least that training met.
        least = np.where(trained > 0, trained, np.inf).min(axis=0)
        return np.log(np.where(values <= 0, np.where(least < np.inf, least / 2, 1), values))

    def _history(self, table: Table) -> SeriesHistory:
        from ..series.track import Track

        timeline, framing = timeline_of(table), self.framing
        values = np.column_stack(
            [timeline.values(table.column(c.column_id)) for c in self.standards]
        )
        fitted = timeline.first_held_out(framing.validation)
        others, until = self._others(table, timeline)
        track = Track(
            self._transformed(values, values[:fitted]),
            others,
            self.is_ahead,
            fitted,
            framing.season,
            framing.trend,
            framing.lags,
            framing.input_lags,
        )
        return SeriesHistory(timeline, values, track, until)

    def _others(self, table: Table, timeline: Timeline) -> tuple[Floats, int]:
        """(steps, numbers), where a missing cell stays as it last was; and `others_until`."""
        rows = np.flatnonzero(timeline.positions >= 0)
        steps = timeline.positions[rows]
        others, until = np.zeros((steps.max() + 1, len(self.is_ahead))), 2**62
        pairs = zip(self.sources, spans(self.sources), self.framing.known_ahead, strict=True)
        for code, span, is_ahead in pairs:
            is_given = ~table.column(code.column_id).missing[rows] | code.has_missing_class
            latest = np.full(len(others), -1)
            latest[steps[is_given]] = np.flatnonzero(is_given)
            if is_ahead:
                ends = np.flatnonzero(np.r_[latest[timeline.length :], -1] < 0)
                until = min(until, timeline.length + int(ends[0]))
            held = latest[np.maximum.accumulate(np.where(latest < 0, 0, np.arange(len(latest))))]
            others[:, span] = encode_columns([code], table, rows)[held] * (held >= 0)[:, None]
        return others, until
