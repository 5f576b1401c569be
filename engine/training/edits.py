"""Changes made by hand to a run's network. Each is journalled, so it rewinds."""

from dataclasses import replace
from numbers import Integral
from typing import NamedTuple

from ..arrays import Floats
from ..errors import InputError
from ..language import tr
from ..network import Network, Place, Shape
from ..network.resizing import Reshaping, inserting, removing, resizing
from ..settings import DECLARATIONS, Settings

_FIRST_LAYER_SIZE = 2


class WeightEdit(NamedTuple):
    place: Place
    value: float
    is_frozen: bool | None = None  # None leaves it as it is.

    def apply(self, network: Network) -> Network:
        network = network.with_value(self.place, self.value)
        is_left = self.is_frozen is None
        return network if is_left else network.with_frozen(self.place, bool(self.is_frozen))


class SetWeights(NamedTuple):
    """All the weights and biases at once, but for those that are frozen or cut."""

    parameters: Floats

    def apply(self, network: Network) -> Network:
        return network.with_free_values(self.parameters)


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

    def reshaping(self, shape: Shape, settings: Settings) -> Reshaping:
        old = _hidden_size(shape, self.layer)
        try:
            (size,) = DECLARATIONS["hidden"].check([self.size])
        except ValueError:
            raise InputError(
                tr("A hidden layer cannot have {size} neurons.", size=repr(self.size))
            ) from None
        return resizing(shape, self.layer, [at if at < old else None for at in range(size)])


class RemoveNeuron(NamedTuple):
    layer: int
    neuron: int

    def reshaping(self, shape: Shape, settings: Settings) -> Reshaping:
        size = _hidden_size(shape, self.layer)
        if size == 1 or self.neuron not in range(size):
            raise InputError(
                tr(
                    "Layer {layer} cannot lose neuron {neuron}: it has {size}.",
                    layer=self.layer,
                    neuron=self.neuron,
                    size=size,
                )
            )
        return resizing(shape, self.layer, [at for at in range(size) if at != self.neuron])


class AddLayer(NamedTuple):
    """A hidden layer, which takes this number and is like the hidden layer beside it."""

    layer: int

    def reshaping(self, shape: Shape, settings: Settings) -> Reshaping:
        if not isinstance(self.layer, Integral) or self.layer not in shape.layer_numbers:
            raise InputError(
                tr(
                    "A network of {shape} has no place for a layer {layer}.",
                    shape=shape,
                    layer=self.layer,
                )
            )
        if shape.hidden:
            like = shape[max(self.layer - 1, 1)]
            return inserting(shape, self.layer, like.neurons, like.activation, type(like))
        size = max(_FIRST_LAYER_SIZE, min(shape.sizes))
        return inserting(shape, self.layer, size, settings.activation[0], settings.hidden_kind)


class RemoveLayer(NamedTuple):
    layer: int

    def reshaping(self, shape: Shape, settings: Settings) -> Reshaping:
        _hidden_size(shape, self.layer)
        return removing(shape, self.layer)


class SetActivation(NamedTuple):
    """A hidden layer's. Its weights stay."""

    layer: int
    activation: str

    def reshaping(self, shape: Shape, settings: Settings) -> Reshaping:
        _hidden_size(shape, self.layer)
        (name,) = DECLARATIONS["activation"].check([self.activation])
        layers = list(shape.layers)
        layers[self.layer - 1] = replace(shape[self.layer], activation=name)
        return Reshaping.of(shape, replace(shape, layers=tuple(layers)), {})


WeightChange = WeightEdit | SetWeights | Cut | Freeze
LayerChange = Resize | RemoveNeuron | AddLayer | RemoveLayer | SetActivation


def settings_for_shape(settings: Settings, shape: Shape) -> Settings:
    """The settings, with the hidden layers that a network has come to have."""
    sized = settings.but(hidden=shape.hidden, half_size=False)
    names = shape.activations[:-1]
    return sized if sized.hidden_activations == names else sized.but(activation=names)


def _hidden_size(shape: Shape, layer: int) -> int:
    if not isinstance(layer, Integral) or layer not in shape.layer_numbers[:-1]:
        raise InputError(
            tr("A network of {shape} has no hidden layer {layer}.", shape=shape, layer=layer)
        )
    return shape.sizes[layer]
