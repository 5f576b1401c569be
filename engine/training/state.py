"""The state of a run apart from its trainer, as one frozen value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

from ..arrays import Integers
from ..encoding import Encoder, Samples, SeriesEncoder
from ..encoding.fitting import adapted, fit_encoder
from ..encoding.folds import choose_folds
from ..encoding.split import choose_held_out, divide, rows_to_learn, with_new_rows
from ..encoding.steps import rows_met
from ..encoding.wild import WildCells
from ..errors import InputError
from ..kernels import Trainer, TrainerState
from ..language import tr
from ..model import Member, Model, Origin, Schema
from ..network import Network, Shape
from ..network.start import start_network
from ..series import is_series, timeline_of
from ..settings import Settings
from ..table import Table, is_same_problem
from .carrying import carried
from .marks import Mark
from .members import Seat, seats
from .quantities import lone_amount
from .stops import Stop

if TYPE_CHECKING:
    from ..model import Ending
    from .assessment import Assessment

_MOST_MARKS = 200


class ShapeChanged(InputError):
    pass


class BestAttempt(NamedTuple):
    """The best weights of the attempts that have ended, or those that the run went back to."""

    network: Network
    score: float
    cycle: int


class Split(NamedTuple):
    """How the rows stood when the run began."""

    held_out: Integers  # Row ids.
    rows: int
    first_new_id: int
    folds: tuple[Integers, ...] = ()  # Each one's row ids, for a committee.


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
    ending: "Ending | None" = None  # Of a series whose samples are gone.
    shares: tuple[float, ...] = ()  # Of a committee's members, as of the run's last end.
    assessment: "Assessment | None" = None  # Its models carry it only while it holds.

    @classmethod
    def first(
        cls, table: Table, settings: Settings, start: Network | None, is_given: bool = True
    ) -> Self:
        rows, wild = rows_to_learn(table, settings)
        folds = choose_folds(table, rows, settings)
        if is_series(table, settings):
            from ..encoding.series_fitting import fit_series_encoder

            training, validation = timeline_of(table).divide(settings.validation)
            encoder = fit_series_encoder(table, training, settings)
        else:
            training, validation = divide(
                table, rows, choose_held_out(table, rows, settings), settings
            )
            encoder = fit_encoder(table, training, settings)
        split = Split(table.row_ids[validation], len(rows), table.next_row_id, folds)
        shape = first_shape(settings, encoder)
        if start and start.shape.build == shape.build and not folds:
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

    def first_trainer(self) -> TrainerState:
        settings, shape = self.settings, self.start.shape
        others = (
            start_network(shape, settings.start_weights, settings.seed, attempt=1 + seat.number)
            for seat in seats(settings)[1:]
        )
        return TrainerState.of_members(TrainerState.fresh(n, 0) for n in (self.start, *others))

    def trainer(self, samples: Samples, start: TrainerState) -> Trainer:
        """For one network."""
        trainer = Trainer(start, samples, self.settings, self.goal, lone_amount(self.encoder))
        if self.settings.in_force("fade"):
            trainer.fade_rate(self.limit_from, self.settings.cycles)
        return trainer

    def of_member(self, seat: Seat) -> Self:
        """As if that member of the committee had a run of its own."""
        split = self.split._replace(held_out=self.split.folds[seat.fold], folds=())
        # Any error is above this goal, so no member stops before the others.
        return replace(
            self, settings=seat.settings(self.settings), split=split, goal=-1.0, shares=()
        )

    def member_on_show(self, wanted: int | None) -> int:
        """By default, the first of those that count most."""
        if wanted is None or wanted >= len(seats(self.settings)):
            return self.shares.index(max(self.shares)) if self.shares else 0
        return wanted

    def model(self, networks: Sequence[Network], cycle: int, shown: int | None = None) -> Model:
        shares = self.shares or [1 / len(networks)] * len(networks)
        committee = tuple(map(Member, networks, shares)) if len(networks) > 1 else ()
        network = networks[self.member_on_show(shown) % len(networks)]
        schema = self._schema_at(cycle)
        encoder, origin = self.encoder, self._origin(cycle)
        if isinstance(encoder, SeriesEncoder):
            from ..model import SeriesModel

            past, horizon = self.ending or self.table, self.settings.horizon
            return SeriesModel(schema, encoder, network, origin, past=past, horizon=horizon)
        threshold = self.settings.threshold if encoder.takes_threshold else None
        model = Model(schema, encoder, network, origin, threshold=threshold, committee=committee)
        if self.assessment and self.assessment.holds_for(self.table, self.settings, cycle):
            return replace(model, record=self.assessment.record_for(model, self.table))
        return model

    def with_table(self, table: Table, cycle: int) -> Self:
        """To go on with an edited table. Raises ShapeChanged if only a new run can."""
        rows, wild = rows_to_learn(table, self.settings)
        encoder = None
        if isinstance(self.encoder, SeriesEncoder):
            if is_same_problem(self.table, table) and self.encoder.reads(table):
                from ..encoding.series_fitting import check_series

                encoder = self.encoder
                check_series(table, self._divide(table, rows)[0], self.settings)
        elif is_same_problem(self.table, table) and not table.is_series:
            encoder = adapted(self.encoder, table, self._divide(table, rows)[0], self.settings)
        if encoder is None:
            raise ShapeChanged(tr("The table's columns have changed, so it needs a new run."))
        schema, start = schema_of(table, rows, self.settings), self.start
        if encoder is not self.encoder:
            settings = self.settings
            start = carried(start, self.encoder, encoder)
            if not self.is_start_given and start.holds is None:
                start = start_network(start.shape, settings.start_weights, settings.seed, attempt=1)
        learned = Learned(cycle, schema.within(self._schema_at(cycle))) if cycle else None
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

    def _schema_at(self, cycle: int) -> Schema:
        return self.learned.schema if self.learned and self.learned.cycle == cycle else self.schema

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
