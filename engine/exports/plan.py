"""A model as every format sees it: named columns, and layers with their activations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from ..encoding import Code, DateCode, NumberCode
from ..encoding.encoder import spans
from ..errors import InputError
from ..language import in_english, tr
from ..messages import quoted
from ..model import Margin, Model, Range, Schema, SeriesModel
from ..network import Shape
from ..progress import Progress, unwatched
from ..table import OPERATIONS, Column
from ..table.derivation import OPERANDS, Operation
from .forecast import ForecastPlan
from .networks import ExportLayer, Voter, voters_of
from .replacing import PRODUCER

_REPORTS = 200


class Field(NamedTuple):
    """An input or a standard, and the neurons from `first` to before `end` that stand for it.

    A column that only serves as a source has none.
    """

    column: Column
    code: Code
    first: int
    end: int
    met: Range | None  # A number input's range in training.
    threshold: float | None = None  # A two-class standard's, if one is set.
    margin: Margin | None = None  # An amount's, if held-out rows have shown it.

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def classes(self) -> tuple[str, ...]:
        return () if isinstance(self.code, NumberCode) else self.code.classes

    @property
    def knots(self) -> tuple[float, ...]:
        """There is a ramp between each two. The ramps are the last of the field's neurons."""
        return self.code.knots if isinstance(self.code, NumberCode) else ()

    @property
    def ramp_neurons(self) -> range:
        return range(self.end - max(len(self.knots) - 1, 0), self.end)

    @property
    def ends(self) -> tuple[float, float]:
        """Outside these, a number is doubtful. If training met none, every number is."""
        return (self.met.low, self.met.high) if self.met else (1.0, -1.0)


class Derived(NamedTuple):
    field: Field
    operation: Operation
    sources: dict[str, int]  # For each name in its formula, a place in the plan's `cells`.


@dataclass
class ProgressTally:
    """Tells the progress by the numbers written, which are the bulk of a file."""

    report: Progress
    total: int
    done: int = 0

    def add(self, count: int) -> None:
        self.done += count
        if self.done * _REPORTS % self.total < count * _REPORTS:
            self.report(self.done / self.total)


@dataclass(frozen=True, eq=False)
class ExportPlan:
    model: Model
    inputs: tuple[Field, ...]  # What a question gives.
    derived: tuple[Derived, ...]  # Each after its sources.
    standards: tuple[Field, ...]
    voters: tuple[Voter, ...]
    tally: ProgressTally
    wants_doubts: bool = False  # As one more output, in a format that has no other way to warn.
    many_rows: int | None = None  # That a workbook answers at once. None is as many as are quick.

    @classmethod
    def of(cls, model: Model, progress: Progress | None = None) -> Self:
        voters = voters_of(model)
        count = sum(layer.weights.size for voter in voters for layer in voter.layers)
        return cls(
            model,
            *_inputs(model),
            tuple(_standards(model)),
            voters,
            ProgressTally(progress or unwatched, count),
        )

    @property
    def shape(self) -> Shape:
        return self.model.network.shape

    @property
    def layers(self) -> tuple[ExportLayer, ...]:
        """The first voter's. The others' differ only in their numbers."""
        return self.voters[0].layers

    @property
    def is_committee(self) -> bool:
        return len(self.voters) > 1

    @cached_property
    def forecast(self) -> ForecastPlan | None:
        return ForecastPlan.of(self.model) if isinstance(self.model, SeriesModel) else None

    @property
    def bounded(self) -> list[Field]:
        """The standards that can have an interval."""
        return [field for field in self.standards if field.margin]

    @property
    def dates(self) -> list[Field]:
        return [field for field in self.inputs if isinstance(field.code, DateCode)]

    def check_fits(self, format_name: str) -> None:
        """For a format that takes one row of numbers and classes at a time."""
        if self.model.series:
            what = tr("a forecast")
        elif self.shape.has_feedback:
            kind = "GRU" if self.layers[0].gates else "Elman"
            what = tr("a feedback network, such as this {kind} one", kind=kind)
        elif self.dates:
            what = tr("the date input {name}", name=quoted(self.dates[0].name))
        else:
            return
        raise InputError(
            tr(
                "{format} cannot hold {what}. Export Python (.py) or C (.c).",
                format=format_name,
                what=what,
            )
        )

    @cached_property
    def cells(self) -> list[Field]:
        """The inputs that are given, and then those that are derived."""
        return [*self.inputs, *(each.field for each in self.derived)]

    @property
    def encoded(self) -> list[int]:
        """The places of the `cells` that have neurons, in the order of those."""
        firsts = {f.first: at for at, f in enumerate(self.cells) if f.first < f.end}
        return [firsts[first] for first in sorted(firsts)]

    @property
    def encoded_cells(self) -> list[Field]:
        return list(map(self.cells.__getitem__, self.encoded))

    @property
    def title(self) -> str:
        how = "trained in" if self.model.origin == "trained" else "untrained, from"
        many = f", a committee of {len(self.voters)}" * self.is_committee
        return f"Neural network {self.shape}{many}, {how} {PRODUCER}"

    @property
    def activations(self) -> list[str]:
        """Those in use, softmax included."""
        parts = (part for layer in self.layers for part in (layer, *layer.gates.values()))
        return sorted({stretch.activation for part in parts for stretch in part.stretches})

    @property
    def output_names(self) -> list[str]:
        return self.neuron_names(len(self.layers))

    @in_english()
    def neuron_names(self, layer: int) -> list[str]:
        if layer == 0:
            return self.model.input_names
        if layer == len(self.layers):
            return self.model.output_names
        return [self.shape.hidden_name(layer, at) for at in range(self.shape.sizes[layer])]

    def rows(self, layer: ExportLayer, by_source: bool = False) -> Iterator[list[float]]:
        """Each neuron's weights, or each source's."""
        for weights in layer.weights.T if by_source else layer.weights:
            self.tally.add(len(weights))
            yield weights.tolist()


def one_line(name: str) -> str:
    """A name for a place where only printable characters may stand."""
    return "".join(character if character.isprintable() else " " for character in name)


def _inputs(model: Model) -> tuple[tuple[Field, ...], tuple[Derived, ...]]:
    schema = model.schema
    codes = model.series.sources if model.series else model.encoder.inputs
    encoded = {f.column: f for f in _fields(schema, schema.inputs, codes)}
    derived = [column for column in schema.heads.derived if column in schema.heads.in_use]
    places = {column.id: at for at, column in enumerate((*schema.given, *derived))}

    def field(column: Column) -> Field:
        source = Field(column, NumberCode(column.id, 0.0), 0, 0, schema.ranges.get(column.id))
        return encoded.get(column, source)

    return tuple(map(field, schema.given)), tuple(
        Derived(
            field(column),
            OPERATIONS[column.derivation.operation],
            dict(zip(OPERANDS, map(places.__getitem__, column.source_ids), strict=False)),
        )
        for column in derived
        if column.derivation
    )


def _standards(model: Model) -> Iterator[Field]:
    fields = _fields(model.schema, model.schema.standards, model.encoder.standards)
    for at, field in enumerate(fields):
        yield field._replace(
            threshold=model.threshold if field.code.takes_threshold else None,
            margin=model.track.margins[at] if model.track else None,
        )


def _fields(schema: Schema, columns: Sequence[Column], codes: Sequence[Code]) -> tuple[Field, ...]:
    return tuple(
        Field(column, code, span.start, span.stop, schema.ranges.get(column.id))
        for column, code, span in zip(columns, codes, spans(codes), strict=True)
    )
