"""The state of a run apart from its trainer, as one frozen value."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ..arrays import Integers
from ..encoding import Encoder, Samples, SeriesEncoder
from ..encoding.fitting import adapted, fit_encoder
from ..encoding.series_fitting import check_series, fit_series_encoder
from ..encoding.split import choose_held_out, divide, rows_to_learn, with_new_rows
from ..encoding.steps import rows_met
from ..encoding.wild import WildCells
from ..errors import InputError
from ..model import Ending, Model, Origin, Schema, SeriesModel
from ..network import Network, Shape
from ..network.start import start_network
from ..series import is_series, timeline_of
from ..settings import Settings
from ..table import Table, is_same_problem
from .carrying import carried
from .marks import Mark
from .stops import Stop

_MOST_MARKS = 200


class ShapeChanged(InputError):
    pass


class BestAttempt(NamedTuple):
    """The best weights of the attempts that have ended."""

    network: Network
    score: float
    cycle: int


class Split(NamedTuple):
    """How the rows stood when the run began."""

    held_out: Integers  # Row ids.
    rows: int
    first_new_id: int


class Learned(NamedTuple):
    """What the weights have met, for as long as no cycle has followed an edit."""

    cycle: int
    schema: Schema


@dataclass(frozen=True, eq=False)
class RunState:
    table: Table
    settings: Settings
    encoder: Encoder
    schema: Schema
    split: Split
    start: Network  # What Reset returns to, with any weights typed in before the first cycle.
    goal: float  # The precision, or a smaller one once a run has gone on past it.
    limit_from: int = 0  # The cycle from which the cycle limit counts.
    attempt: int = 1
    best_attempt: BestAttempt | None = None
    marks: tuple[Mark, ...] = ()
    stop: Stop | None = None
    learned: Learned | None = None
    wild_cells: tuple[WildCells, ...] = ()  # Their rows are left out.
    is_start_given: bool = False  # The user typed or supplied start weights.
    ending: Ending | None = None  # Of a series whose samples are gone.

    @classmethod
    def first(
        cls, table: Table, settings: Settings, start: Network | None, is_given: bool = True
    ) -> Self:
        rows, wild = rows_to_learn(table, settings)
        if is_series(table, settings):
            training, validation = timeline_of(table).divide(settings.validation)
            encoder = fit_series_encoder(table, training, settings)
        else:
            training, validation = divide(
                table, rows, choose_held_out(table, rows, settings), settings
            )
            encoder = fit_encoder(table, training, settings)
        split = Split(table.row_ids[validation], len(rows), table.next_row_id)
        shape = first_shape(settings, encoder)
        if start and start.shape.build == shape.build:
            pairs = zip(shape.layers, start.shape.layers, strict=True)
            layers = tuple(replace(new, numbers=old.numbers) for new, old in pairs)
            start = replace(start, shape=replace(shape, layers=layers))
        else:
            start = start_network(shape, settings.start_weights, settings.seed, attempt=1)
            is_given = False
        return cls(
            table,
            settings,
            encoder,
            schema_of(table, rows, settings),
            split,
            start,
            settings.precision,
            is_start_given=is_given,
            wild_cells=wild,
        )

    @property
    def held_out(self) -> Integers:
        return self.split.held_out

    def model(self, network: Network, cycle: int) -> Model:
        schema = (
            self.learned.schema if self.learned and self.learned.cycle == cycle else self.schema
        )
        encoder, origin = self.encoder, self._origin(cycle)
        if isinstance(encoder, SeriesEncoder):
            past, horizon = self.ending or self.table, self.settings.horizon
            return SeriesModel(schema, encoder, network, origin, past=past, horizon=horizon)
        threshold = self.settings.threshold if encoder.takes_threshold else None
        return Model(schema, encoder, network, origin, threshold=threshold)

    def with_table(self, table: Table, cycle: int) -> Self:
        """To go on with an edited table. Raises ShapeChanged if only a new run can."""
        rows, wild = rows_to_learn(table, self.settings)
        encoder = None
        if isinstance(self.encoder, SeriesEncoder):
            if is_same_problem(self.table, table) and self.encoder.reads(table):
                encoder = self.encoder
                check_series(table, self._divide(table, rows)[0], self.settings)
        elif is_same_problem(self.table, table) and not table.is_series:
            encoder = adapted(self.encoder, table, self._divide(table, rows)[0], self.settings)
        if encoder is None:
            raise ShapeChanged("The table's columns have changed, so it needs a new run.")
        schema, start = schema_of(table, rows, self.settings), self.start
        if encoder is not self.encoder:
            settings = self.settings
            start = carried(start, self.encoder, encoder)
            if not self.is_start_given and start.holds is None:
                start = start_network(start.shape, settings.start_weights, settings.seed, attempt=1)
        learned = Learned(cycle, schema.within(self.model(start, cycle).schema)) if cycle else None
        return replace(
            self,
            table=table,
            encoder=encoder,
            schema=schema,
            start=start,
            learned=learned,
            wild_cells=wild,
            ending=None,
        )

    def samples(self) -> Samples:
        table = self.table
        training, validation = self._divide(table, rows_to_learn(table, self.settings)[0])
        return Samples.encode(
            self.encoder,
            table,
            training,
            validation,
            self.settings.feedback != "none",
            self.settings.in_force("class_weights"),
        )

    def marked(self, mark: Mark) -> Self:
        others = [
            old
            for old in self.marks[-_MOST_MARKS:]
            if (old.cycle, old.is_attempt) != (mark.cycle, mark.is_attempt)
        ]
        return replace(self, marks=(*others, mark))

    def _divide(self, table: Table, rows: Integers) -> tuple[Integers, Integers]:
        if isinstance(self.encoder, SeriesEncoder):
            return timeline_of(table).divide(self.settings.validation)
        split = self.split
        held_out = with_new_rows(split.held_out, table, rows, split.first_new_id, self.settings)
        return divide(table, rows, held_out, self.settings)

    def _origin(self, cycle: int) -> Origin:
        if cycle:
            is_new_attempt = any(mark[:2] == (cycle, "attempt") for mark in self.marks[-2:])
            return "random" if is_new_attempt and not self.stop else "trained"
        is_meant = self.is_start_given or not self.settings.cycles
        return "given" if is_meant or (self.stop and self.stop.reason == "precision") else "random"


def schema_of(table: Table, rows: Integers, settings: Settings) -> Schema:
    return Schema.of(table, rows if is_series(table, settings) else rows_met(table, rows, settings))


def first_shape(settings: Settings, encoder: Encoder) -> Shape:
    hidden = settings.hidden
    if settings.half_size:
        hidden = (max(1, (encoder.input_count + encoder.output_count) // 2),) * len(hidden)
    shape = Shape.dense(
        (encoder.input_count, *hidden, encoder.output_count),
        (*settings.hidden_activations, settings.output),
        settings.biases,
        encoder.groups,
    )
    return shape.with_hidden_kind(settings.hidden_kind)
