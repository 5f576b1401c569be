"""Adding and removing neurons and layers while the others keep their weights and their numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Integers
from .layers import Layer
from .network import Network
from .shape import Shape

Neurons = Sequence[int | None]  # For each neuron of a new layer, the old one that it is, or None.


class Reshaping(NamedTuple):
    shape: Shape
    origins: Integers  # For each new parameter, its place among the old ones, or −1.

    @classmethod
    def of(cls, old: Shape, shape: Shape, neurons: dict[int, Neurons]) -> Self:
        """`neurons` is given for the layers that change. Layer 0 is the inputs."""
        kept = [
            np.array([-1 if at is None else at for at in neurons.get(layer, range(size))])
            for layer, size in enumerate(shape.sizes)
        ]
        origins = np.empty(shape.count, np.int64)
        pairs = zip(old.named(np.arange(old.count)), shape.named(origins), strict=True)
        for layer, (before, after) in enumerate(pairs, 1):
            for name, array in after.items():
                sources = kept[layer if name.endswith("loops") else layer - 1]
                picks = np.ix_(*(kept[layer], sources)[: array.ndim])
                # The row and column that are added stand for −1.
                array[...] = np.pad(before[name], (0, 1), constant_values=-1)[picks]
        return cls(shape, origins)

    def carry(self, values: np.ndarray) -> np.ndarray:
        """From one value for each old parameter to one for each new: 0 where there was none."""
        return np.where(self.origins < 0, 0, values[..., self.origins]).astype(values.dtype)

    def carry_holds(self, network: Network) -> np.ndarray | None:
        holds = None if network.holds is None else self.carry(network.holds)
        return holds if holds is not None and holds.any() else None


def resizing(shape: Shape, layer: int, neurons: Neurons) -> Reshaping:
    old = shape[layer]
    numbers, highest = [], max(old.numbers, default=old.neurons)
    for neuron in neurons:
        highest += neuron is None
        numbers.append(highest if neuron is None else old.number_of(neuron))
    layers = list(shape.layers)
    is_plain = numbers == list(range(1, len(numbers) + 1))
    layers[layer - 1] = replace(old, neurons=len(neurons), numbers=() if is_plain else (*numbers,))
    layers[layer] = replace(layers[layer], sources=len(neurons))
    return Reshaping.of(shape, replace(shape, layers=tuple(layers)), {layer: neurons})


def inserting(shape: Shape, layer: int, size: int, activation: str, kind: type[Layer]) -> Reshaping:
    following = shape[layer]
    new = kind(following.sources, size, activation, following.has_biases)
    return _splicing(shape, layer, 1, new, replace(following, sources=size))


def removing(shape: Shape, layer: int) -> Reshaping:
    return _splicing(shape, layer, 2, replace(shape[layer + 1], sources=shape[layer].sources))


def _splicing(old: Shape, first: int, count: int, *new: Layer) -> Reshaping:
    """Some layers give way to others, whose parameters are all new."""
    before, after = old.layers[: first - 1], old.layers[first - 1 + count :]
    shape = replace(old, layers=(*before, *new, *after))
    head, tail = (sum(layer.count for layer in part) for part in (before, after))
    middle = np.full(shape.count - head - tail, -1)
    return Reshaping(
        shape, np.concatenate([np.arange(head), middle, np.arange(old.count - tail, old.count)])
    )


def filled(network: Network, reshaping: Reshaping, drawn: Network) -> Network:
    """Each new parameter is taken from `drawn`."""
    parameters = np.where(
        reshaping.origins < 0, drawn.parameters, reshaping.carry(network.parameters)
    )
    return Network(reshaping.shape, parameters, reshaping.carry_holds(network))


def resized(network: Network, reshaping: Reshaping, layer: int, drawn: Network) -> Network:
    """New neurons take their weights from `drawn`. Those out of them are 0, so no output moves."""
    own = np.zeros_like(drawn.parameters)
    own[drawn.span(layer)] = drawn.parameters[drawn.span(layer)]
    origins = reshaping.shape.named(reshaping.origins)[layer - 1]
    for name, array in reshaping.shape.named(own)[layer - 1].items():
        if name.endswith("loops"):  # No loop leads from a new neuron to an old one.
            array[origins["weights"][:, 0] >= 0] = 0
    return filled(network, reshaping, replace(drawn, parameters=own))
