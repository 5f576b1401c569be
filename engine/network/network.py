"""A network's weights at one moment."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from ..errors import InputError
from ..grammar import MAX_MAGNITUDE
from ..language import tr
from .layers import OWN, array_name
from .shape import Shape

FREE, FROZEN, CUT = range(3)  # Training moves only free parameters. A cut one stays at zero.
Holds = NDArray[np.int8]


class Place(NamedTuple):
    """One weight, or with no source one bias."""

    layer: int
    neuron: int
    source: int | None = None
    gate: str = OWN  # In a GRU, which of the neuron's sums it adds to.
    is_loop: bool = False  # The source is a neuron of the same layer, one step before.

    @property
    def array(self) -> str:
        """The name of the layer's array that holds it."""
        what = "loops" if self.is_loop else "biases" if self.source is None else "weights"
        return array_name(self.gate, what)


@dataclass(frozen=True, eq=False)
class Network:
    shape: Shape
    parameters: Floats  # Layer by layer: its `arrays`, with weights as [neuron][source].
    holds: Holds | None = None  # FREE, FROZEN or CUT for each parameter; None if all are free.

    def __post_init__(self) -> None:
        for array in (self.parameters, self.holds):
            if array is not None:
                if array.shape != (self.shape.count,):
                    raise ValueError(
                        f"These parameters are not those of a network of {self.shape}."
                    )
                array.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.shape, self.parameters, self.holds)

    @classmethod
    def from_layers(cls, shape: Shape, layers: Sequence[dict[str, Any]]) -> Self:
        """The reverse of `to_layers`."""
        parameters = np.zeros(shape.count)
        for number, (arrays, given) in enumerate(zip(shape.named(parameters), layers, strict=True)):
            for name, array in arrays.items():
                _fill(array, given, name, number + 1)
        return cls(shape, parameters)

    @cached_property
    def layers(self) -> list[dict[str, Floats]]:
        """Each layer's arrays by name."""
        return self.shape.named(self.parameters)

    def to_layers(self) -> list[dict[str, Any]]:
        """[{"weights": [neuron][source], "biases": [neuron]}, …] in plain lists."""
        return [{name: array.tolist() for name, array in each.items()} for each in self.layers]

    def weights(self, layer: int, gate: str = OWN) -> Floats:
        """[neuron][source], for a layer from 1."""
        return self.layers[layer - 1][array_name(gate, "weights")]

    def loops(self, layer: int, gate: str = OWN) -> Floats:
        """[neuron][neuron of the same layer, one step before], for a layer that feeds back."""
        return self.layers[layer - 1][array_name(gate, "loops")]

    def biases(self, layer: int, gate: str = OWN) -> Floats:
        arrays, name = self.layers[layer - 1], array_name(gate, "biases")
        return arrays[name] if name in arrays else np.zeros(self.shape.sizes[layer])

    def sums(self, layer: int, sources: Floats, gate: str = OWN) -> Floats:
        """What that layer's neurons add up from the layer before and their biases: not by loops."""
        return sources @ self.weights(layer, gate).T + self.biases(layer, gate)

    def __getitem__(self, place: Place) -> float:
        if place.source is None:
            return float(self.biases(place.layer, place.gate)[place.neuron])
        return float(self.layers[place.layer - 1][place.array][place.neuron, place.source])

    @property
    def is_free(self) -> NDArray[np.bool_]:
        """For each parameter, whether training may move it."""
        return np.full(self.shape.count, True) if self.holds is None else self.holds == FREE

    def is_layer_frozen(self, layer: int) -> bool:
        return self.holds is not None and bool(self.holds[self.span(layer)].all())

    def after(self, layer: int) -> "Network":
        """The rest of the network, which takes that layer's values as its inputs."""
        shape = replace(self.shape, layers=self.shape.layers[layer:])
        return Network(shape, self.parameters[self.span(layer + 1).start :])

    def is_frozen(self, place: Place) -> bool:
        """A cut weight is frozen too."""
        return self.holds is not None and bool(self.holds[self.span(place)][0] != FREE)

    def is_cut(self, place: Place) -> bool:
        return self.holds is not None and bool(self.holds[self.span(place)][0] == CUT)

    def span(self, where: Place | int) -> slice:
        """Where among the parameters one of them lies, or a whole layer's do."""
        shape, number = self.shape, where.layer if isinstance(where, Place) else where
        parts = [at for at in where[:3] if at is not None] if isinstance(where, Place) else [where]
        if (
            not all(isinstance(at, Integral) for at in parts)
            or number not in shape.layer_numbers
            or (isinstance(where, Place) and not shape.has(*where))
        ):
            raise InputError(tr("A network of {shape} has no such weight or layer.", shape=shape))
        layer, first = shape[number], sum(each.count for each in shape.layers[: number - 1])
        if not isinstance(where, Place):
            return slice(first, first + layer.count)
        for name, extent in layer.arrays.items():
            if name == where.array:
                first += where.neuron * math.prod(extent[1:]) + (where.source or 0)
                return slice(first, first + 1)
            first += math.prod(extent)
        raise InputError(tr("This network has no biases."))

    def with_value(self, place: Place, value: float) -> Self:
        """A value for a cut weight joins it again."""
        if not isinstance(place, Place):
            raise InputError(tr("Name the weight by a Place(layer, neuron, source)."))
        if not (
            isinstance(value, Real) and abs(value) < math.inf and abs(int(value)) <= MAX_MAGNITUDE
        ):
            raise InputError(
                tr("A weight must be a number no larger than {most:g}.", most=MAX_MAGNITUDE)
            )
        parameters = self.parameters.copy()
        parameters[self.span(place)] = value
        network = replace(self, parameters=parameters)
        return network._with_holds(self.span(place), FREE) if self.is_cut(place) else network

    def with_free_values(self, parameters: Floats) -> Self:
        """What is frozen or cut keeps its value."""
        try:
            values = np.array(parameters, np.float64)
        except (TypeError, ValueError, OverflowError):
            values = np.empty(0)
        if values.shape != self.parameters.shape or not (np.abs(values) <= MAX_MAGNITUDE).all():
            raise InputError(
                tr(
                    "A network of {shape} takes {count:,} numbers, none larger than {most:g}.",
                    shape=self.shape,
                    count=self.shape.count,
                    most=MAX_MAGNITUDE,
                )
            )
        return replace(self, parameters=np.where(self.is_free, values, self.parameters))

    def with_cut(self, place: Place) -> Self:
        return self.with_value(place, 0.0)._with_holds(self.span(place), CUT)

    def with_frozen(self, where: Place | int, is_frozen: bool) -> Self:
        """What is cut stays cut."""
        span, hold = self.span(where), FROZEN if is_frozen else FREE
        if self.holds is None:
            return self._with_holds(span, hold)
        return self._with_holds(span, np.where(self.holds[span] == CUT, CUT, hold))

    def _with_holds(self, span: slice, hold: Any) -> Self:
        holds = np.zeros(self.shape.count, np.int8) if self.holds is None else self.holds.copy()
        holds[span] = hold
        return replace(self, holds=holds if holds.any() else None)


def _fill(target: Floats, layer: dict[str, Any], key: str, number: int) -> None:
    try:
        values = np.array(layer[key], np.float64)
    except (KeyError, TypeError, ValueError, OverflowError):
        values = np.empty(0)
    if values.shape != target.shape or not np.isfinite(values).all():
        raise InputError(_needs(number, key, *target.shape))
    target[...] = values


def _needs(layer: int, array: str, *extent: int) -> str:
    if len(extent) == 1:
        return tr(
            "Layer {layer} needs {array} that are {count} numbers.",
            layer=layer,
            array=array,
            count=extent[0],
        )
    rows, count = extent
    return tr(
        "Layer {layer} needs {array} that are {rows} rows of {count} numbers.",
        layer=layer,
        array=array,
        rows=rows,
        count=count,
    )
