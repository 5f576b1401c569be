"""Passes outside training: for predictions, maps and the worked arithmetic. All are in float64."""

import functools
import threading
import weakref
from dataclasses import dataclass
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import InputError
from ..network import Network, Shape
from .layout import Layout, address
from .variants import Variant
from .workspace import Workspace

# One variant for all, so that a row's answer never depends on what it is asked with.
_PLAIN = Variant()
LEAST_CHANCE = _PLAIN.least_chance
_packed: weakref.WeakKeyDictionary[Network, tuple[Layout, np.ndarray]] = weakref.WeakKeyDictionary()


class Learning(NamedTuple):
    """How a backward pass goes. With dropout, it meets the gates that training would."""

    loss: str = "squared"
    flat_spot: float = 0.0
    dropout: float = 0.0
    seed: int = 0
    cycle: int = 0
    turn: int = 0  # The first sample's place in the cycle's order.


@dataclass(frozen=True)
class Trace:
    """All that one sample's passes work out, by layer. `values` begins with the inputs."""

    values: list[Floats]
    sums: dict[int, Floats]
    deltas: dict[int, Floats]
    gates: dict[int, Floats]  # With dropout, what each hidden layer's values are multiplied by.
    downhill: Network  # delta × source in each weight's place: minus the loss's gradient

    def passed(self, layer: int) -> Floats:
        """What the next layer is given."""
        return self.values[layer] * self.gates.get(layer, 1.0)


def are_passes_loaded() -> bool:
    return _PLAIN.is_loaded("propagation")


def load_passes() -> ModuleType:
    """The first call imports numba, and compiles or loads the kernels that every network needs."""
    return _PLAIN.load("propagation")


def outputs(network: Network, inputs: ArrayLike) -> Floats:
    """(samples, inputs) to (samples, outputs), both encoded."""
    return _values(network, inputs, len(network.shape.layers))


def layer_values(network: Network, inputs: Floats) -> list[Floats]:
    """(samples, neurons) for each layer, the inputs first."""
    ends = np.cumsum(network.shape.hidden, dtype=int)
    return [inputs, *np.split(_values(network, inputs, 1), ends, axis=1)]


def trace(network: Network, inputs: Floats, standards: Floats, how: Learning) -> Trace:
    space, downhill = _backward(network, inputs[None], standards[None], how)
    layers = network.shape.layer_numbers

    def each(name: str, among: range) -> dict[int, Floats]:
        return {layer: space.first_row(layer, name) for layer in among}

    values = [np.array(inputs, np.float64), *each("values", layers).values()]
    gates = each("gates", layers[:-1]) if how.dropout else {}
    return Trace(values, each("sums", layers), each("deltas", layers), gates, downhill)


def summed_downhill(network: Network, inputs: Floats, standards: Floats, how: Learning) -> Network:
    """Σ delta × source over these samples, in each weight's place."""
    return _backward(network, inputs, standards, how)[1]


def mean_losses(
    shape: Shape, parameters: Floats, inputs: Floats, standards: Floats, loss: str
) -> Floats:
    """The loss that a run's history would record, for each row of (points, `shape.count`).

    The first call compiles a routine of its own, or loads it.
    """
    _check_samples(shape, inputs, standards)
    points, layout = np.ascontiguousarray(parameters, np.float64), Layout(shape, _PLAIN)
    if points.ndim != 2 or points.shape[1] != shape.count:
        raise ValueError(f"These parameters are not those of a network of {shape}.")
    space, out = _workspace(layout, threading.get_ident()), np.empty(len(points))
    space.set_loss(loss, 0.0)
    places = layout.places()
    arrays = (
        layout.zeros(layout.size),
        layout.samples(inputs, False),
        layout.samples(standards, True),
    )
    _PLAIN.load("survey").write_losses.call(
        space.address,
        *(address(points), len(points), address(places), len(places)),
        *map(address, arrays),
        len(inputs),
        address(out),
    )
    return out / (len(inputs) or np.nan)


def _check_samples(shape: Shape, inputs: Floats, standards: Floats) -> None:
    rows = len(inputs)
    if (inputs.shape, standards.shape) != ((rows, shape.sizes[0]), (rows, shape.sizes[-1])):
        raise ValueError(f"These samples do not fit a network of {shape}.")


def _values(network: Network, inputs: ArrayLike, first_layer: int) -> Floats:
    rows, sizes = np.ascontiguousarray(inputs, np.float64), network.shape.sizes
    if rows.ndim != 2 or rows.shape[1] != sizes[0]:
        raise InputError(f"Each sample needs {sizes[0]} encoded inputs.")
    out, (layout, parameters) = np.empty((len(rows), sum(sizes[first_layer:]))), _pack(network)
    space = _workspace(layout, threading.get_ident())
    load_passes().write_values.call(
        space.address, address(parameters), address(rows), len(rows), first_layer, address(out)
    )
    return out


def _backward(
    network: Network, inputs: Floats, standards: Floats, how: Learning
) -> tuple[Workspace, Network]:
    shape, rows, (layout, parameters) = network.shape, len(inputs), _pack(network)
    _check_samples(shape, inputs, standards)
    space, downhill = Workspace(layout, keeps_sums=True), layout.zeros(layout.size)
    space.set_loss(how.loss, how.flat_spot)
    space.set_dropout(how.dropout)
    arrays = parameters, downhill, layout.samples(inputs, False), layout.samples(standards, True)
    load_passes().add_downhill.call(
        space.address, *map(address, arrays), rows, how.seed, how.cycle, how.turn
    )
    return space, Network(shape, layout.unpack(downhill))


def _pack(network: Network) -> tuple[Layout, np.ndarray]:
    if (found := _packed.get(network)) is None:
        layout = Layout(network.shape, _PLAIN)
        found = _packed[network] = layout, layout.pack(network.parameters)
    return found


@functools.lru_cache(maxsize=8)
def _workspace(layout: Layout, _thread: int) -> Workspace:
    """Setting one up costs more than passing a screenful of samples through it."""
    return Workspace(layout)
