"""Adding and removing neurons while the others keep their weights and their numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Integers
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
                picks = np.ix_(*(kept[layer], kept[layer - 1])[: array.ndim])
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


def resized(network: Network, reshaping: Reshaping, layer: int, drawn: Network) -> Network:
    """New neurons take their weights from `drawn`. Those out of them are 0, so no output moves."""
    parameters, own = reshaping.carry(network.parameters), drawn.span(layer)
    parameters[own] = np.where(reshaping.origins[own] < 0, drawn.parameters[own], parameters[own])
    return Network(reshaping.shape, parameters, reshaping.carry_holds(network))
