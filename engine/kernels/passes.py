"""Passes outside training: for predictions, maps and the worked arithmetic. All are in float64."""

import functools
import threading
from dataclasses import dataclass
from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..encoding import Steps
from ..encoding.steps import own_inputs
from ..errors import InputError
from ..language import tr
from ..network import Network, Shape
from . import feedback_passes
from .layout import Layout, address
from .plain import PLAIN, Learning, pack
from .workspace import Workspace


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


def are_passes_loaded(has_feedback: bool = False) -> bool:
    return PLAIN.is_loaded("propagation") and (
        not has_feedback or PLAIN.is_loaded(feedback_passes.MODULE)
    )


def load_passes(has_feedback: bool = False) -> ModuleType:
    """The first call imports numba, and compiles or loads the kernels that such networks need."""
    if has_feedback:
        PLAIN.load(feedback_passes.MODULE)
    return PLAIN.load("propagation")


def outputs(network: Network, inputs: ArrayLike | Steps, memory: Floats | None = None) -> Floats:
    """(samples, inputs) to (samples, outputs), both encoded.

    With feedback, each row of an array is one step on from `memory`, or from a blank one.
    """
    return _values(network, inputs, memory, len(network.shape.layers))


def layer_values(
    network: Network, inputs: Floats | Steps, memory: Floats | None = None
) -> list[Floats]:
    """(samples, neurons) for each layer, the inputs first."""
    ends = np.cumsum(network.shape.hidden, dtype=int)
    return [own_inputs(inputs), *np.split(_values(network, inputs, memory, 1), ends, axis=1)]


def step(network: Network, inputs: Floats, memory: Floats | None) -> tuple[Floats, Floats]:
    """One step of each of some sequences: their outputs, and the memories that it leaves."""
    values, size = _values(network, inputs, memory, 1), sum(network.shape.hidden)
    return values[:, size:], values[:, :size]


def memories(network: Network, inputs: Floats) -> Floats:
    """What each step of one sequence leaves."""
    steps = Steps.in_one_sequence(np.arange(len(inputs)), inputs)
    return _values(network, steps, None, 1)[:, : sum(network.shape.hidden)]


def trace(network: Network, inputs: Floats, standards: Floats, how: Learning) -> Trace:
    space, downhill = _backward(network, inputs[None], standards[None], how)
    layers = network.shape.layer_numbers

    def each(name: str, among: range) -> dict[int, Floats]:
        return {layer: space.first_row(layer, name) for layer in among}

    values = [np.array(inputs, np.float64), *each("values", layers).values()]
    gates = each("gates", layers[:-1]) if how.dropout else {}
    return Trace(values, each("sums", layers), each("deltas", layers), gates, downhill)


def summed_downhill(
    network: Network, inputs: Floats | Steps, standards: Floats, how: Learning
) -> Network:
    """Σ delta × source over these samples, in each weight's place."""
    if network.shape.has_feedback:
        _check_samples(network.shape, inputs, standards, how.row_weights)
        return feedback_passes.backward(network, _as_steps(inputs), standards, how)[1]
    return _backward(network, own_inputs(inputs), standards, how)[1]


def mean_losses(
    shape: Shape,
    parameters: Floats,
    inputs: Floats | Steps,
    standards: Floats,
    loss: str,
    row_weights: Floats | None = None,
) -> Floats:
    """The loss that a run's history would record, for each row of (points, `shape.count`).

    The first call compiles a routine of its own, or loads it.
    """
    _check_samples(shape, inputs, standards, row_weights)
    points, layout = np.ascontiguousarray(parameters, np.float64), Layout(shape, PLAIN)
    if points.ndim != 2 or points.shape[1] != shape.count:
        raise ValueError(f"These parameters are not those of a network of {shape}.")
    if shape.has_feedback:
        summed = feedback_passes.summed_losses(
            layout, points, _as_steps(inputs), standards, Learning(loss, row_weights=row_weights)
        )
        return summed / (len(inputs) or np.nan)
    space, out = _workspace(layout, threading.get_ident()), np.empty(len(points))
    space.set_loss(loss, 0.0, row_weights)
    places = layout.places
    arrays = (
        layout.zeros(layout.size),
        layout.samples(own_inputs(inputs), False),
        layout.samples(standards, True),
    )
    PLAIN.load("survey").write_losses.call(
        space.address,
        *(address(points), len(points), address(places), len(places)),
        *map(address, arrays),
        len(inputs),
        address(out),
    )
    return out / (len(inputs) or np.nan)


def _as_steps(inputs: Floats | Steps) -> Steps:
    if isinstance(inputs, Steps):
        return inputs
    each = np.arange(len(inputs) + 1)
    return Steps(each[:-1], inputs, each, each[:-1])


def _check_samples(
    shape: Shape, inputs: Floats | Steps, standards: Floats, row_weights: Floats | None
) -> None:
    if row_weights is not None and row_weights.shape != (len(inputs),):
        raise ValueError("There must be one weight for each sample.")
    given = inputs.inputs if isinstance(inputs, Steps) else inputs
    if (given.shape[1:], standards.shape) != (shape.sizes[:1], (len(inputs), shape.sizes[-1])):
        raise ValueError(f"These samples do not fit a network of {shape}.")


def _values(
    network: Network, inputs: ArrayLike | Steps, memory: Floats | None, first_layer: int
) -> Floats:
    sizes = network.shape.sizes
    rows = np.ascontiguousarray(inputs.inputs if isinstance(inputs, Steps) else inputs, np.float64)
    if rows.ndim != 2 or rows.shape[1] != sizes[0]:
        raise InputError(tr("Each sample needs {count} encoded inputs.", count=sizes[0]))
    if network.shape.has_feedback:
        steps = inputs if isinstance(inputs, Steps) else _as_steps(rows)
        return feedback_passes.values(network, steps, memory, with_hidden=first_layer == 1)
    rows = own_inputs(inputs) if isinstance(inputs, Steps) else rows
    out, (layout, parameters) = np.empty((len(rows), sum(sizes[first_layer:]))), pack(network)
    space = _workspace(layout, threading.get_ident())
    load_passes().write_values.call(
        space.address, address(parameters), address(rows), len(rows), first_layer, address(out)
    )
    return out


def _backward(
    network: Network, inputs: Floats, standards: Floats, how: Learning
) -> tuple[Workspace, Network]:
    shape, rows, (layout, parameters) = network.shape, len(inputs), pack(network)
    _check_samples(shape, inputs, standards, how.row_weights)
    if shape.has_feedback:
        raise ValueError("A network with feedback is traced by trace_back.")
    space, downhill = Workspace(layout, keeps_sums=True), layout.zeros(layout.size)
    space.set_loss(how.loss, how.flat_spot, how.row_weights)
    space.set_dropout(how.dropout)
    arrays = parameters, downhill, layout.samples(inputs, False), layout.samples(standards, True)
    load_passes().add_downhill.call(
        space.address, *map(address, arrays), rows, how.seed, how.cycle, how.turn
    )
    return space, Network(shape, layout.unpack(downhill))


@functools.lru_cache(maxsize=8)
def _workspace(layout: Layout, _thread: int) -> Workspace:
    """Setting one up costs more than passing a screenful of samples through it."""
    return Workspace(layout)
