"""A network's weights at one moment."""

import functools
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import InputError
from ..grammar import MAX_MAGNITUDE
from ..kernels import compiled
from .shape import Shape
from .workspace import Workspace, address


class Place(NamedTuple):
    """One weight, or with no source one bias."""

    layer: int
    neuron: int
    source: int | None = None


@dataclass(frozen=True, eq=False)
class Network:
    shape: Shape
    parameters: Floats

    def __post_init__(self) -> None:
        if self.parameters.shape != (self.shape.offsets[-1],):
            raise ValueError(f"These parameters are not those of a network of {self.shape}.")
        self.parameters.flags.writeable = False

    @classmethod
    def from_layers(cls, shape: Shape, layers: Sequence[dict[str, Any]]) -> Self:
        """The reverse of `to_layers`."""
        parameters = np.zeros(shape.offsets[-1])
        for layer, given in zip(shape.layers, layers, strict=True):
            _fill(shape.weights_in(parameters, layer), given, "weights", layer)
            if shape.has_biases:
                _fill(shape.biases_in(parameters, layer), given, "biases", layer)
        return cls(shape, parameters)

    def to_layers(self) -> list[dict[str, Any]]:
        """[{"weights": [neuron][source], "biases": [neuron]}, …] in plain lists."""
        return [
            {"weights": self.weights(layer).tolist()}
            | ({"biases": self.biases(layer).tolist()} if self.shape.has_biases else {})
            for layer in self.shape.layers
        ]

    def weights(self, layer: int) -> Floats:
        """[neuron][source], for a layer from 1."""
        return self.shape.weights_in(self.parameters, layer)

    def biases(self, layer: int) -> Floats:
        return self.shape.biases_in(self.parameters, layer)

    def __getitem__(self, place: Place) -> float:
        if place.source is None:
            return float(self.biases(place.layer)[place.neuron])
        return float(self.weights(place.layer)[place.neuron, place.source])

    def with_value(self, place: Place, value: float) -> Self:
        if not abs(value) <= MAX_MAGNITUDE:
            raise InputError(f"A weight must be a number no larger than {MAX_MAGNITUDE:g}.")
        parameters = self.parameters.copy()
        if place.source is not None:
            self.shape.weights_in(parameters, place.layer)[place.neuron, place.source] = value
        elif self.shape.has_biases:
            self.shape.biases_in(parameters, place.layer)[place.neuron] = value
        else:
            raise InputError("This network has no biases.")
        return type(self)(self.shape, parameters)

    def outputs(self, inputs: ArrayLike) -> Floats:
        """(samples, inputs) to (samples, outputs), both encoded."""
        return self.values(inputs, self.shape.layers[-1])

    def layer_values(self, inputs: Floats) -> list[Floats]:
        """(samples, neurons) for each layer, the inputs first."""
        return [
            inputs,
            *np.split(self.values(inputs), np.cumsum(self.shape.hidden, dtype=int), axis=1),
        ]

    def values(self, inputs: ArrayLike, first_layer: int = 1) -> Floats:
        """(samples, neurons): every neuron's value from one layer on, the layers side by side."""
        rows = np.ascontiguousarray(inputs, np.float64)
        if rows.ndim != 2 or rows.shape[1] != self.shape.sizes[0]:
            raise InputError(f"Each sample needs {self.shape.sizes[0]} encoded inputs.")
        out = np.empty((len(rows), sum(self.shape.sizes[first_layer:])))
        space = _workspace(self.shape, threading.get_ident())
        compiled().propagate(
            space.plan,
            space.layers,
            address(self.parameters),
            address(rows),
            len(rows),
            first_layer,
            address(out),
            0,
            0,
        )
        return out


def _fill(target: Floats, layer: dict[str, Any], key: str, number: int) -> None:
    try:
        values = np.array(layer[key], np.float64)
    except (KeyError, TypeError, ValueError, OverflowError):
        values = np.empty(0)
    if values.shape != target.shape or not np.isfinite(values).all():
        wanted = " rows of ".join(map(str, target.shape))
        raise InputError(f"Layer {number} needs {key} that are {wanted} numbers.")
    target[...] = values


@functools.lru_cache(maxsize=8)
def _workspace(shape: Shape, _thread: int) -> Workspace:
    """Setting one up costs more than passing a screenful of samples through it."""
    return Workspace(shape)
