"""Changes made by hand to a run's network. Each is journalled, so it rewinds."""

from numbers import Integral
from typing import NamedTuple

from ..errors import InputError
from ..network import Network, Place, Shape
from ..network.resizing import Neurons
from ..settings import DECLARATIONS


class WeightEdit(NamedTuple):
    place: Place
    value: float

    def apply(self, network: Network) -> Network:
        return network.with_value(self.place, self.value)


class Cut(NamedTuple):
    """The weight becomes 0 and stays so, until it is given a value."""

    place: Place

    def apply(self, network: Network) -> Network:
        return network.with_cut(self.place)


class Freeze(NamedTuple):
    """Training leaves one weight or bias as it is, or all of a layer's."""

    where: Place | int
    is_frozen: bool = True

    def apply(self, network: Network) -> Network:
        return network.with_frozen(self.where, self.is_frozen)


class Resize(NamedTuple):
    """A hidden layer gains neurons that do not yet move the outputs, or loses its last ones."""

    layer: int
    size: int

    def neurons(self, shape: Shape) -> Neurons:
        old = _hidden_size(shape, self.layer)
        try:
            (size,) = DECLARATIONS["hidden"].check([self.size])
        except ValueError:
            raise InputError(f"A hidden layer cannot have {self.size!r} neurons.") from None
        return [at if at < old else None for at in range(size)]


class RemoveNeuron(NamedTuple):
    layer: int
    neuron: int

    def neurons(self, shape: Shape) -> Neurons:
        size = _hidden_size(shape, self.layer)
        if size == 1 or self.neuron not in range(size):
            raise InputError(f"Layer {self.layer} cannot lose neuron {self.neuron}: it has {size}.")
        return [at for at in range(size) if at != self.neuron]


WeightChange = WeightEdit | Cut | Freeze
LayerChange = Resize | RemoveNeuron


def _hidden_size(shape: Shape, layer: int) -> int:
    if not isinstance(layer, Integral) or layer not in shape.layer_numbers[:-1]:
        raise InputError(f"A network of {shape} has no hidden layer {layer}.")
    return shape.sizes[layer]
