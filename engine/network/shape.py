"""A network's layers, without their weights."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np

from ..language import tr
from ..limits import MAX_WEIGHTS, check_limit
from .activations import MATCHED
from .layers import OWN, Dense, Layer


class OutputGroup(NamedTuple):
    """Neighbouring outputs, and the activation that "matched" means for them."""

    activation: Literal["linear", "sigmoid", "softmax"]
    size: int


@dataclass(frozen=True)
class Shape:
    """Layers are numbered from 1, since 0 stands for the inputs."""

    layers: tuple[Layer, ...]
    groups: tuple[OutputGroup, ...]

    def __post_init__(self) -> None:
        check_limit(self.count, MAX_WEIGHTS, tr("A network of {shape}", shape=self), tr("weights"))

    @classmethod
    def dense(
        cls,
        sizes: Sequence[int],
        activations: Sequence[str],
        has_biases: bool,
        groups: tuple[OutputGroup, ...],
    ) -> Self:
        pairs = zip(itertools.pairwise(sizes), activations, strict=True)
        return cls(tuple(Dense(*pair, name, has_biases) for pair, name in pairs), groups)

    def with_hidden_kind(self, kind: type[Layer]) -> Self:
        """The hidden layers are all of one kind. The outputs are always dense."""
        hidden = (kind(*astuple(layer)) for layer in self.layers[:-1])
        return replace(self, layers=(*hidden, self.layers[-1]))

    def __str__(self) -> str:
        return "-".join(map(str, self.sizes))

    def __getitem__(self, layer: int) -> Layer:
        if layer < 1:
            raise IndexError(layer)
        return self.layers[layer - 1]

    def with_sizes(self, sizes: Sequence[int]) -> Self:
        """A layer whose size changes numbers its neurons afresh."""
        layers = (
            replace(layer, sources=a, neurons=b, numbers=layer.numbers * (b == layer.neurons))
            for layer, (a, b) in zip(self.layers, itertools.pairwise(sizes), strict=True)
        )
        return replace(self, layers=tuple(layers))

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return (self.layers[0].sources, *(layer.neurons for layer in self.layers))

    @property
    def hidden(self) -> tuple[int, ...]:
        return self.sizes[1:-1]

    @property
    def layer_numbers(self) -> range:
        return range(1, len(self.sizes))

    @property
    def activations(self) -> tuple[str, ...]:
        return tuple(layer.activation for layer in self.layers)

    @property
    def has_biases(self) -> bool:
        return self.layers[0].has_biases

    @property
    def has_feedback(self) -> bool:
        return self.layers[0].has_loops

    @property
    def build(self) -> tuple[object, ...]:
        """Equal for two shapes if the parameters of one fit the other."""
        return self.sizes, self.has_biases, self.layers[0].kind

    @cached_property
    def count(self) -> int:
        """Weights and biases."""
        return sum(layer.count for layer in self.layers)

    @cached_property
    def output_activations(self) -> tuple[str, ...]:
        if self.activations[-1] != MATCHED:
            return self.activations[-1:] * self.sizes[-1]
        return tuple(group.activation for group in self.groups for _ in range(group.size))

    def activation(self, layer: int, neuron: int) -> str:
        is_output = layer == len(self.layers)
        return self.output_activations[neuron] if is_output else self[layer].activation

    def has(
        self, layer: int, neuron: int, source: int | None, gate: str = OWN, is_loop: bool = False
    ) -> bool:
        if not (0 <= layer < len(self.sizes) and 0 <= neuron < self.sizes[layer]):
            return False
        if gate != OWN and not (layer and gate in self[layer].gates):
            return False
        if is_loop:
            return bool(layer and self[layer].has_loops) and source in range(self.sizes[layer])
        return source is None or 0 <= source < self.sizes[layer - 1]

    def hidden_name(self, layer: int, neuron: int) -> str:
        number = self[layer].number_of(neuron)
        return tr("hidden {number}", number=f"{layer}.{number}" if len(self.hidden) > 1 else number)

    def named(self, flat: np.ndarray) -> list[dict[str, np.ndarray]]:
        """Views of an array that has one value for each parameter: each layer's, by name."""
        layers, used = [], 0
        for layer in self.layers:
            layers.append(arrays := {})
            for name, extent in layer.arrays.items():
                arrays[name] = flat[used : used + math.prod(extent)].reshape(extent)
                used += math.prod(extent)
        return layers
