"""How a series' values become the network's inputs and its standard."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..encoding import NumberCode, SeriesEncoder, spans
from ..language import tr, tr_as
from ..messages import sentences
from ..model import SeriesModel
from ..series import SeriesState
from ..table import Table
from .blocks import Block, Equation, Title, Words
from .phrasing import Phrasing


@dataclass(frozen=True)
class SeriesSteps:
    say: Phrasing
    encoder: SeriesEncoder
    table: Table
    state: SeriesState  # Just before the row.

    @classmethod
    def of(cls, say: Phrasing) -> Self | None:
        model = say.worked.model
        if not (isinstance(model, SeriesModel) and isinstance(model.past, Table)):
            return None
        return cls(say, model.encoder, model.past, model.state_before(model.past, say.worked.row))

    def inputs(self) -> Iterator[Block]:
        say, encoder = self.say, self.encoder
        logged = tr("The series is logged, so the level, trend and season here are logarithms.")
        yield Words(
            sentences(
                logged if encoder.is_log else None,
                tr(
                    "The smoothing expects its level plus its trend. An input is an earlier "
                    "value, less its own season and less what is expected now. Mean and spread "
                    "are those of that difference over the training rows. In a gap or before the "
                    "first row the smoothing's own value stands in, and after the last the "
                    "forecast."
                ),
            )
        )
        if encoder.sources:
            yield Words(
                tr(
                    "Any other input is first encoded as in an ordinary table. Its usual value is "
                    "a moving average of that."
                )
            )
        for place in range(min(len(encoder.standards), say.most)):
            yield Title(tr("Expected of {standard}", standard=say.name(say.last, place)))
            yield self._expected(place)
        for neuron in range(min(len(encoder.lags), say.most)):
            yield Title(say.name(0, neuron))
            yield from self.input(neuron)

    def input(self, neuron: int) -> Iterator[Block]:
        say, state, lag = self.say, self.state, self.encoder.lags[neuron]
        code, ids = self.encoder.inputs[neuron], [c.column_id for c in self.encoder.standards]
        assert isinstance(code, NumberCode)
        if lag.column_id in ids:
            place, step = ids.index(lag.column_id), state.position[0] - lag.steps_back
            season = state.season[step % len(state.season), place]
            value = state.recent[0, lag.steps_back - 1, place] + season
            rule, numbers = self._less_smoothing(
                tr_as("in a formula", "value"), value, season, place
            )
        else:
            source, span = next(
                pair
                for pair in zip(self.encoder.sources, spans(self.encoder.sources), strict=True)
                if pair[0].column_id == lag.column_id
            )
            at, track = span.start + lag.number, self.encoder.history(self.table).track
            then = state.earlier[:, lag.steps_back - 1] if lag.steps_back else None
            encoded = (track.others_at(state.position) if then is None else then)[0, at]
            if type(source) is NumberCode and not lag.number:
                cell = say.number(encoded * source.scale + source.offset)
                steps = f"({cell} - {say.factor(source.offset)}) / {say.number(source.scale)}"
                yield Equation(
                    tr_as("in a formula", "encoded"),
                    [tr_as("in a formula", "(cell - offset) / scale"), steps, say.number(encoded)],
                )
            rule = tr_as("in a formula", "encoded - usual")
            numbers = f"{say.number(encoded)} - {say.factor(state.usual[0, at])}"
        numbers = f"({numbers} - {say.factor(code.offset)}) / {say.number(code.scale)}"
        result = say.number(say.worked.trace.values[0][neuron])
        yield Equation(
            "x", [tr_as("in a formula", "({rule} - mean) / spread", rule=rule), numbers, result]
        )

    def standard(self, place: int) -> Iterator[Block]:
        say, code, standards = self.say, self.encoder.standards[place], self.say.worked.standards
        assert isinstance(code, NumberCode) and standards is not None
        yield Words(
            tr(
                "The network learns only what the smoothing missed, divided by the scale, which "
                "is the root mean square of such misses over the training rows. The Loss step "
                "turns y back into an answer."
            )
        )
        yield self._expected(place)
        value = self.encoder.standard_values(self.table, np.array([say.worked.row]))[0, place]
        if self.encoder.is_log and self.table.column(code.column_id).numbers[say.worked.row] <= 0:
            yield Words(
                tr("This standard has no logarithm. It counts as half the least in training.")
            )
        rule, numbers = self._less_smoothing(
            tr_as("in a formula", "standard"), value, self.state.swing[0, place], place
        )
        numbers = f"({numbers}) / {say.number(code.scale)}"
        yield Equation(
            "t",
            [
                tr_as("in a formula", "({rule}) / scale", rule=rule),
                numbers,
                say.number(standards[place]),
            ],
        )

    def _expected(self, place: int) -> Equation:
        say, state = self.say, self.state
        numbers = f"{say.number(state.level[0, place])} + {say.factor(state.trend[0, place])}"
        result = say.number(state.expected[0, place])
        return Equation(
            tr_as("in a formula", "expected"),
            [tr_as("in a formula", "level + trend"), numbers, result],
        )

    def _less_smoothing(self, name: str, value: float, season: float, place: int) -> list[str]:
        """The rule, and the same with numbers. `value` is a logarithm if the series is logged."""
        say, first = self.say, self.say.number(value)
        if self.encoder.is_log:
            name, first = f"ln({name})", f"ln({say.number(math.exp(min(value, 700)))})"
        rest = f"{say.factor(season)} - {say.factor(self.state.expected[0, place])}"
        return [tr_as("in a formula", "{name} - season - expected", name=name), f"{first} - {rest}"]
