"""A network with all that it needs to answer in the user's own units."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import CategoryCode, Encoder, NumberCode, SeriesEncoder, Steps
from ..errors import InputError
from ..kernels import Learning, layer_values, outputs
from ..language import in_english, tr
from ..messages import listed, quoted
from ..network import Network
from ..table import Column, Table
from ..table.outputs import name_beside
from .answer_columns import bound_columns, chance_columns, decoded, values_of
from .doubts import Doubt, caution_column, doubts_about, without_sequences
from .expected import Expected, giveaway_warning
from .margins import Bounds, check_interval
from .neuron_names import neuron_names
from .schema import Schema
from .track_record import TrackRecord, checksum
from .unrolling import Lookback, SequenceValues, memory_at
from .values import kept_values

# Where the weights come from. Those that are "given" were typed in, or asked for as they start.
Origin = Literal["trained", "given", "random"]
UNTRAINED = tr("The network has not been trained: its weights are still random.")
NO_MARGINS = tr(
    "Intervals come from held-out errors, and this model has none. Call assess(run) first."
)
NO_SERIES = tr("This network did not learn a series. Train one with a time column, or with lags.")

_AS_GIVEN = tr("The network has not been trained: these are its start weights.")
_CELLS_AT_ONCE, _FEWEST_ROWS_AT_ONCE = 2**17, 2048


class Member(NamedTuple):
    network: Network
    share: float  # Of the answer. The shares add up to 1.


@dataclass(frozen=True, eq=False)
class Model:
    schema: Schema
    encoder: Encoder
    network: Network  # Of a committee, only the member that is looked into.
    origin: Origin = "trained"
    # Of two classes, the later is the answer above this chance. Hand it to a code's `decode`.
    threshold: float | None = field(default=None, kw_only=True)
    # Networks of one shape, whose encoded outputs are averaged.
    committee: tuple[Member, ...] = field(default=(), kw_only=True)
    record: TrackRecord | None = field(default=None, kw_only=True)  # Read it through `track`.
    # Inputs that seem to give the answer away. They are looked for only before an export.
    giveaways: tuple[str, ...] = field(default=(), kw_only=True)

    @cached_property
    def track(self) -> TrackRecord | None:
        """What held-out rows have shown, if that was about these very weights."""
        return self.record if self.record and self.record.weights == checksum(self.voters) else None

    @property
    def expected(self) -> Expected | None:
        """The score to expect on new rows, once the run has been assessed."""
        track = self.track
        return track.expected if track and track.threshold == self.threshold else None

    @property
    def warning(self) -> str:
        """Of inputs that give the answer away, if any are known."""
        return giveaway_warning(self.expected.giveaways if self.expected else self.giveaways)

    @property
    def amount_places(self) -> list[int]:
        """The places of the standards that are neither classes nor 0 or 1."""
        return [at for at, code in enumerate(self.encoder.standards) if not code.has_classes]

    def bounds(self, table: Table, rows: Integers, interval: float = 0.9) -> list[Bounds | None]:
        """For each standard, what holds that share of new rows. None for a class, or if unknown."""
        return self._bounds(table, rows, self.outputs(table, rows), interval)

    def _bounds(
        self, table: Table, rows: Integers, out: Floats, interval: float
    ) -> list[Bounds | None]:
        step = self._rows_at_once
        blocks = [
            self.bounds_around(
                self.inputs_for(table, rows[at : at + step]), out[at : at + step], interval
            )
            for at in range(0, max(len(rows), 1), step)
        ]
        return [
            Bounds(*np.hstack(parts)) if parts[0] else None for parts in zip(*blocks, strict=True)
        ]

    @property
    def has_margins(self) -> bool:
        return bool(self.track and any(self.track.margins))

    def check_gives_intervals(self, interval: float) -> None:
        """Whether it could, once its run has been assessed."""
        check_interval(interval)
        if not self.amount_places:
            raise InputError(tr("There are no intervals to give: every standard is a class."))

    def bounds_around(
        self, inputs: Floats, outputs: Floats, interval: float = 0.9
    ) -> list[Bounds | None]:
        """The same from encoded inputs, and the outputs that `pass_through` gave for them."""
        check_interval(interval)
        codes, parts = self.encoder.standards, self.encoder.split_outputs(outputs)
        margins = self.track.margins if self.track else (None,) * len(codes)
        return [
            margin.bounds(code, inputs, part, interval)
            if margin and isinstance(code, NumberCode)
            else None
            for code, margin, part in zip(codes, margins, parts, strict=True)
        ]

    @property
    def voters(self) -> tuple[Member, ...]:
        """The networks that make the answer: a committee's members with a share, or the one."""
        return tuple(m for m in self.committee if m.share) or (Member(self.network, 1.0),)

    @property
    def alone(self) -> "Model":
        """With the answers of `network` alone."""
        return replace(self, committee=()) if self.committee else self

    @property
    def outline(self) -> str:
        """Such as "4-8-3", or "16 × 4-8-3" for a committee."""
        return f"{len(self.committee)} × " * bool(self.committee) + str(self.network.shape)

    def predict(
        self,
        samples: Any,
        keep: Iterable[str] | str = (),
        chances: bool = False,
        cautions: bool = False,
        interval: float | None = None,
    ) -> dict[str, Any]:
        """An array of numbers or of class names for each standard, by its name.

        `samples` is a table, a file, a frame, a mapping by input name, rows of inputs or one row.
        An `interval` such as 0.9 adds a low and a high for each amount.
        Whatever makes an answer doubtful is a warning.
        """
        self.check_asks_rows()
        keep, notes = [keep] if isinstance(keep, str) else list(keep), []
        if isinstance(samples, str | os.PathLike):
            from ..readers import read_matched

            matched = read_matched(samples, self.schema.columns, notes=notes, keep=keep)
            samples, kept = matched.table, {c.name: values_of(c) for c in matched.written.columns}
        else:
            kept = kept_values(samples, self.schema.given, keep)
        table = self.schema.read(samples, notes)
        doubts = self.doubts(table)
        for caution in (*self.cautions, *notes, *(doubt.sentence for doubt in doubts)):
            warnings.warn(caution, stacklevel=2)
        columns = self.answers(table, chances, doubts if cautions else None, interval)
        taken = {column.name for column in columns}
        return {name_beside(name, taken): values for name, values in kept.items()} | {
            column.name: values_of(column) for column in columns
        }

    def forecast(
        self, steps: int | None = None, future: Any = None, interval: float = 0.9
    ) -> dict[str, Any]:
        """The steps after a series' last value: the time, and each standard with its band.

        `future` gives the inputs that are known ahead, as a table, a file, a frame or a mapping.
        """
        raise InputError(NO_SERIES)

    def check_asks_rows(self) -> None:
        """Raises for a model that does not answer row by row."""

    @property
    def series(self) -> SeriesEncoder | None:
        return None

    @property
    def depends_on_earlier_rows(self) -> bool:
        return self.series is not None or self.network.shape.has_feedback

    def inputs_for(self, table: Table, rows: Integers) -> Floats:
        """(rows, inputs), encoded."""
        return self.encoder.encode_inputs(table, rows)

    @property
    def input_heads(self) -> Sequence[Column]:
        """One for each of the encoder's input codes."""
        return self.schema.inputs

    def answers(
        self,
        table: Table,
        chances: bool = False,
        doubts: list[Doubt] | None = None,
        interval: float | None = None,
    ) -> list[Column]:
        """For a table with this model's inputs: a column named after each standard.

        With an `interval` two more for each amount, with `chances` one for each class, and with
        `doubts` one that says them row by row.
        """
        rows = np.arange(len(table))
        parts = self.encoder.split_outputs(out := self.outputs(table, rows))
        standards = list(zip(self.encoder.standards, self.schema.standards, parts, strict=True))
        columns = [decoded(*standard, self.threshold) for standard in standards]
        if interval is not None:
            self.check_gives_intervals(interval)
            if not self.has_margins:
                raise InputError(NO_MARGINS)
            heads = self.schema.standards
            for head, own in zip(heads, self._bounds(table, rows, out, interval), strict=True):
                columns += bound_columns(head, own, heads) if own else []
        if chances and not self.has_classes:
            raise InputError(tr("There are no chances to give: every standard is an amount."))
        if chances:
            columns += [column for standard in standards for column in chance_columns(*standard)]
        if doubts is not None:
            columns.append(caution_column(doubts, len(table), columns))
        return columns

    def outputs(self, table: Table, rows: Integers) -> Floats:
        """(rows, outputs), still encoded."""
        if self.network.shape.has_feedback:
            return outputs(self.network, Steps.leading_to(self.encoder, table, rows))
        out = np.empty((len(rows), self.encoder.output_count))
        step = self._rows_at_once
        for first in range(0, len(rows), step):
            inputs = self.encoder.encode_inputs(table, rows[first : first + step])
            out[first : first + step] = self.pass_through(inputs)
        return out

    def values(self, table: Table, rows: Integers) -> list[Floats]:
        """(rows, neurons) for each layer, the encoded inputs first."""
        if self.network.shape.has_feedback:
            return layer_values(self.network, Steps.leading_to(self.encoder, table, rows))
        return layer_values(self.network, self.inputs_for(table, rows))

    def pass_through(self, inputs: Floats | Steps, memory: Floats | None = None) -> Floats:
        """(samples, inputs) to (samples, outputs), both encoded.

        With feedback, each sample is one step on from `memory`, or from a blank one.
        """
        if not self.committee:
            return outputs(self.network, inputs, memory)
        # One by one, since numpy adds in another order for a lone row.
        first, *rest = (share * outputs(network, inputs) for network, share in self.voters)
        return sum(rest, first)

    def layer_values(self, inputs: Floats | Steps, memory: Floats | None = None) -> list[Floats]:
        """(samples, neurons) for each layer, the encoded inputs first."""
        return layer_values(self.network, inputs, memory)

    def steps_to(self, table: Table, row: int, more: int = 0) -> Steps:
        """The row's sequence, as far as the row or up to `more` steps beyond."""
        sequences = table.sequences
        rows = sequences.rows(int(sequences.of_row[row]))[: sequences.steps[row] + more + 1]
        return Steps.in_one_sequence(rows, self.inputs_for(table, rows))

    def memory_before(self, table: Table, row: int) -> Floats | None:
        """With feedback, the hidden layers' values side by side, as the earlier rows leave them."""
        if not self.network.shape.has_feedback:
            return None
        steps = self.steps_to(table, row)
        return memory_at(self.network, steps, len(steps) - 1)

    def unrolled(self, table: Table, row: int, most: int = 200) -> SequenceValues:
        """With feedback, every layer's values at up to `most` steps on either side of the row."""
        return SequenceValues.of(self.network, self.steps_to(table, row, most), row, most)

    def look_back(self, table: Table, row: int, loss: str, most: int = 200) -> Lookback:
        """With feedback, the gradient of the row's loss at it and up to `most` steps before."""
        standards = None
        if not any(table.column(code.column_id).missing[row] for code in self.encoder.standards):
            standards = self.encoder.encode_standards(table, np.array([row]))[0]
        steps = self.steps_to(table, row)
        return Lookback.of(self.network, steps, standards, Learning(loss), most + 1)

    def doubts(self, table: Table) -> list[Doubt]:
        doubts = list(doubts_about(self.schema, self.encoder, table))
        if self.network.shape.has_feedback:
            doubts += without_sequences(self.schema, table)
        return doubts

    @property
    def cautions(self) -> list[str]:
        """What makes every answer doubtful."""
        if self.origin != "trained":
            return [UNTRAINED if self.origin == "random" else _AS_GIVEN]
        return [
            tr(
                "The network has not been trained since {name} gained {classes}, "
                "so it will not give that answer.",
                name=quoted(head.name),
                classes=listed(new, 3),
            )
            for code, head in zip(self.encoder.standards, self.schema.standards, strict=True)
            if isinstance(code, CategoryCode)
            and (new := sorted(set(code.classes) - set(head.labels)))
        ]

    @property
    def has_classes(self) -> bool:
        return any(code.has_classes for code in self.encoder.standards)

    @property
    def input_names(self) -> list[str]:
        """The same in every language, for scripts and files. Screens show `input_labels`."""
        with in_english():
            return self.input_labels

    @property
    def output_names(self) -> list[str]:
        with in_english():
            return self.output_labels

    @property
    def input_labels(self) -> list[str]:
        return neuron_names(self.encoder.inputs, self.schema.inputs, "{column} = {name}")

    @property
    def output_labels(self) -> list[str]:
        standards = self.schema.standards
        pattern = "{name}" if len(standards) == 1 else "{column} = {name}"
        return neuron_names(self.encoder.standards, standards, pattern)

    @property
    def _rows_at_once(self) -> int:
        return max(_FEWEST_ROWS_AT_ONCE, _CELLS_AT_ONCE // self.encoder.input_count)
