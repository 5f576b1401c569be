"""Passes outside training, for networks with feedback.

A memory is the values of all the hidden layers, side by side.
"""

import functools
import threading
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..encoding import Steps
from ..network import GRU, OWN, RESET, UPDATE, Network
from .layout import Layout, address
from .plain import PLAIN, Learning, pack
from .unrolled import Unrolled, unrolled_for

MODULE = "feedback.passing"

_FORWARD_WINDOW = 16  # It changes no answer, and this many steps stay in the cache.


@dataclass(frozen=True)
class TraceBack:
    """All that the passes work out for the last step's loss. By layer, a row for each step."""

    values: list[Floats]  # The inputs first.
    before: dict[int, Floats]
    sums: dict[int, dict[str, Floats]]  # By gate, with what the loops add.
    gates: dict[int, dict[str, Floats]]  # A GRU's reset and update gates.
    candidates: dict[int, Floats]  # f(sum), which in an Elman layer is the value itself.
    pulls: dict[int, Floats]  # How fast the loss falls as each value rises.
    deltas: dict[int, dict[str, Floats]]  # The same for each sum. The outputs' have one row.
    downhill: Network

    @property
    def sizes(self) -> dict[int, Floats]:
        """The length of the gradient with respect to each hidden layer's values, at each step."""
        return {layer: np.linalg.norm(pulls, axis=1) for layer, pulls in self.pulls.items()}


def values(network: Network, steps: Steps, memory: Floats | None, with_hidden: bool) -> Floats:
    """For each row that is asked about: the outputs, after the hidden values if they are wanted."""
    shape, (layout, parameters) = network.shape, pack(network)
    width = sum(shape.sizes[1:]) if with_hidden else shape.sizes[-1]
    sizes = {(sum(shape.hidden),), (len(steps.lengths), sum(shape.hidden))}
    if memory is not None and memory.shape not in sizes:
        raise ValueError(f"This memory does not fit a network of {shape}.")
    places, back = np.unique(steps.places, return_inverse=True)
    unrolled, out = _forward_only(layout, threading.get_ident()), np.empty((len(places), width))
    pieces = unrolled.take(replace(steps, places=places), memory=memory)
    shown = 1 if with_hidden else len(shape.layers)
    _pass(unrolled, parameters, pieces, shown, address(out), width, 0)
    return out[back]


def summed_losses(
    layout: Layout, points: Floats, steps: Steps, standards: Floats, how: Learning
) -> Floats:
    unrolled, out = _forward_only(layout, threading.get_ident()), np.empty(len(points))
    unrolled.space.set_loss(how.loss, 0.0, how.row_weights)
    pieces = unrolled.take(steps, standards)
    places, parameters = layout.places, layout.zeros(layout.size)
    for at, point in enumerate(points):
        parameters[places] = point
        _pass(unrolled, parameters, pieces, 0, 0, 0, 0)
        out[at] = unrolled.own["loss"]
    return out


def backward(
    network: Network,
    steps: Steps,
    standards: Floats,
    how: Learning,
    memory: Floats | None = None,
    keeps_all: bool = False,
) -> tuple[Unrolled, Network]:
    (layout, parameters), longest = pack(network), int(steps.lengths.max(initial=1))
    unrolled = unrolled_for(layout, min(how.truncation or longest, longest), keeps_all)
    unrolled.space.set_loss(how.loss, how.flat_spot, how.row_weights)
    downhill = layout.zeros(layout.size)
    _pass(unrolled, parameters, unrolled.take(steps, standards, memory), 0, 0, 0, address(downhill))
    return unrolled, Network(network.shape, layout.unpack(downhill))


def trace_back(
    network: Network, inputs: Floats, standards: Floats, how: Learning, memory: Floats | None
) -> TraceBack:
    """`inputs` are those of some steps that follow `memory`, and `standards` the last one's."""
    shape, count = network.shape, len(inputs)
    every = Steps.in_one_sequence(np.arange(count), inputs)
    ends = np.cumsum(shape.hidden)
    found = [inputs, *np.split(values(network, every, memory, True), ends, axis=1)]
    how = how._replace(truncation=0)
    unrolled, downhill = backward(network, every[-1:], standards[None], how, memory, True)
    trace = TraceBack(found, {}, {}, {}, {}, {}, {}, downhill)
    for layer in shape.layer_numbers[:-1]:
        block = functools.partial(unrolled.block, layer, rows=count)
        before = trace.before[layer] = block("before")
        trace.pulls[layer], trace.candidates[layer] = block("pulls"), found[layer]
        gates = list(enumerate(shape[layer].gates))
        trace.deltas[layer] = {gate: block("deltas", part=part) for part, gate in gates}
        trace.sums[layer], trace.gates[layer] = {OWN: block("totals")}, {}
        if isinstance(shape[layer], GRU):
            trace.candidates[layer] = block("candidates")
            trace.gates[layer] = {gate: block("totals", part=part) for part, gate in gates[1:]}
            trace.sums[layer] = {OWN: block("sums")} | {
                gate: network.sums(layer, found[layer - 1], gate)
                + before @ network.loops(layer, gate).T
                for gate in (RESET, UPDATE)
            }
    last = len(shape.layers)
    trace.sums[last] = {OWN: network.sums(last, found[last - 1])}
    trace.deltas[last] = {OWN: unrolled.space.first_row(last, "deltas")[None]}
    return trace


def _pass(unrolled: Unrolled, parameters: np.ndarray, *arguments: int) -> None:
    PLAIN.load(MODULE).pass_sequences.call(unrolled.address, address(parameters), *arguments)


@functools.lru_cache(maxsize=8)
def _forward_only(layout: Layout, _thread: int) -> Unrolled:
    return unrolled_for(layout, _FORWARD_WINDOW)
