"""A model's networks as every format sees them. A lone network is a committee of one."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..language import tr
from ..model import Model
from ..network import Network, Shape


class Stretch(NamedTuple):
    """Neighbouring neurons with one activation. A softmax is always a stretch of its own."""

    activation: str
    first: int
    end: int


class ExportLayer(NamedTuple):
    number: int  # From 1.
    weights: Floats  # [neuron][source]
    biases: Floats | None
    stretches: tuple[Stretch, ...]
    loops: Floats | None  # [neuron][neuron], from the step before.
    gates: dict[str, "ExportLayer"]  # Those of a GRU, by name.


class Voter(NamedTuple):
    number: int  # Among all the committee's members, from 1.
    share: float
    layers: tuple[ExportLayer, ...]


def voters_of(model: Model) -> tuple[Voter, ...]:
    if not all(np.isfinite(network.parameters).all() for network, _ in model.voters):
        raise InputError(tr("This network cannot be exported: its weights are not all finite."))
    numbers = [at for at, member in enumerate(model.committee, 1) if member.share] or [1]
    return tuple(
        Voter(number, float(share), tuple(_layer(network, n) for n in network.shape.layer_numbers))
        for number, (network, share) in zip(numbers, model.voters, strict=True)
    )


def _layer(network: Network, number: int, gate: str = "") -> ExportLayer:
    shape = network.shape
    feeds_back = shape.has_feedback and number < len(shape.sizes) - 1
    gates = [] if gate else filter(None, shape[number].gates)
    return ExportLayer(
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
