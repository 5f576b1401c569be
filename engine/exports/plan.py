"""A model as every format sees it: named columns, and layers with their activations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats
from ..encoding import Code, DateCode, NumberCode
from ..encoding.encoder import spans
from ..errors import InputError
from ..messages import quoted
from ..model import Model, Range, Schema, SeriesModel
from ..network import Network, Shape
from ..progress import Progress
from ..table import OPERATIONS, Column
from ..table.derivation import OPERANDS, Operation
from .forecast import ForecastPlan
from .replacing import PRODUCER

_WEIGHTS_BETWEEN_REPORTS = 10_000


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

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def ends(self) -> tuple[float, float]:
        """Outside these, a number is doubtful. If training met none, every number is."""
        return (self.met.low, self.met.high) if self.met else (1.0, -1.0)


class Derived(NamedTuple):
    field: Field
    operation: Operation
    sources: dict[str, int]  # For each name in its formula, a place in the plan's `cells`.


class Stretch(NamedTuple):
    """Neighbouring neurons with one activation. A softmax is always a stretch of its own."""

    activation: str
    first: int
    end: int


class Layer(NamedTuple):
    number: int  # From 1.
    weights: Floats  # [neuron][source]
    biases: Floats | None
    stretches: tuple[Stretch, ...]
    loops: Floats | None  # [neuron][neuron], from the step before.
    gates: dict[str, "Layer"]  # Those of a GRU, by name.


@dataclass(frozen=True, eq=False)
class Plan:
    model: Model
    inputs: tuple[Field, ...]  # What a question gives.
    derived: tuple[Derived, ...]  # Each after its sources.
    standards: tuple[Field, ...]
    layers: tuple[Layer, ...]
    report: Progress
    wants_doubts: bool = False  # As one more output, in a format that has no other way to warn.

    @classmethod
    def of(cls, model: Model, progress: Progress | None = None) -> Self:
        network, shape = model.network, model.network.shape
        if not np.isfinite(network.parameters).all():
            raise InputError("This network cannot be exported: its weights are not all finite.")
        return cls(
            model,
            *_inputs(model),
            tuple(
                field._replace(threshold=model.threshold) if field.code.takes_threshold else field
                for field in _fields(model.schema, model.schema.standards, model.encoder.standards)
            ),
            tuple(_layer(network, number) for number in shape.layer_numbers),
            progress or (lambda _: None),
        )

    @property
    def shape(self) -> Shape:
        return self.model.network.shape

    @cached_property
    def forecast(self) -> ForecastPlan | None:
        return ForecastPlan.of(self.model) if isinstance(self.model, SeriesModel) else None

    @property
    def dates(self) -> list[Field]:
        return [field for field in self.inputs if isinstance(field.code, DateCode)]

    def check_fits(self, format_name: str) -> None:
        """For a format that takes one row of numbers and classes at a time."""
        if self.model.series:
            what = "a forecast"
        elif self.shape.has_feedback:
            what = (
                f"a feedback network, such as this {'GRU' if self.layers[0].gates else 'Elman'} one"
            )
        elif self.dates:
            what = f"the date input {quoted(self.dates[0].name)}"
        else:
            return
        raise InputError(f"{format_name} cannot hold {what}. Export Python (.py) or C (.c).")

    @property
    def cells(self) -> list[Field]:
        """The inputs that are given, and then those that are derived."""
        return [*self.inputs, *(each.field for each in self.derived)]

    @property
    def encoded(self) -> list[int]:
        """The places of the `cells` that have neurons, in the order of those."""
        firsts = {f.first: at for at, f in enumerate(self.cells) if f.first < f.end}
        return [firsts[first] for first in sorted(firsts)]

    @property
    def title(self) -> str:
        how = "trained in" if self.model.origin == "trained" else "untrained, from"
        return f"Neural network {self.shape}, {how} {PRODUCER}"

    @property
    def activations(self) -> list[str]:
        """Those in use, softmax included."""
        parts = (part for layer in self.layers for part in (layer, *layer.gates.values()))
        return sorted({stretch.activation for part in parts for stretch in part.stretches})

    def neuron_names(self, layer: int) -> list[str]:
        if layer == 0:
            return self.model.input_names
        if layer == len(self.layers):
            return self.model.output_names
        return [self.shape.hidden_name(layer, at) for at in range(self.shape.sizes[layer])]

    def rows(self, layer: Layer, by_source: bool = False) -> Iterator[list[float]]:
        """Each neuron's weights, or each source's. As the bulk of a file, they set the progress."""
        weights = layer.weights.T if by_source else layer.weights
        sizes = [other.weights.size for other in self.layers]
        before, width = sum(sizes[: layer.number - 1]), weights.shape[1]
        step = max(1, _WEIGHTS_BETWEEN_REPORTS // width)
        for first in range(0, len(weights), step):
            self.report((before + first * width) / sum(sizes))
            yield from weights[first : first + step].tolist()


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


def _fields(schema: Schema, columns: Sequence[Column], codes: Sequence[Code]) -> tuple[Field, ...]:
    return tuple(
        Field(column, code, span.start, span.stop, schema.ranges.get(column.id))
        for column, code, span in zip(columns, codes, spans(codes), strict=True)
    )


def _layer(network: Network, number: int, gate: str = "") -> Layer:
    shape = network.shape
    feeds_back = shape.has_feedback and number < len(shape.sizes) - 1
    gates = [] if gate else filter(None, shape[number].gates)
    return Layer(
        number,
        network.weights(number, gate),
        network.biases(number, gate) if shape.has_biases else None,
        (Stretch("sigmoid", 0, shape.sizes[number]),) if gate else _stretches(shape, number),
        network.loops(number, gate) if feeds_back else None,
        {name.strip("_"): _layer(network, number, name) for name in gates},
    )


def _stretches(shape: Shape, layer: int) -> tuple[Stretch, ...]:
    if shape.activations[layer - 1] != "matched":
        return (Stretch(shape.activations[layer - 1], 0, shape.sizes[layer]),)
    stretches: list[Stretch] = []
    end = 0
    for activation, size in shape.groups:
        first, end = end, end + size
        if stretches and stretches[-1].activation == activation != "softmax":
            first = stretches.pop().first
        stretches.append(Stretch(activation, first, end))
    return tuple(stretches)
