"""Backpropagation through time in plain numpy, for one sequence. It goes on from textbook.py.

Every array has a row for each step. Besides the letters used there:

    h  a hidden layer's values     before  the same one step earlier, and 0 at the first
    r, u  a GRU's reset and update gates     c  its candidate
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from . import textbook
from .layers import GRU, OWN, RESET, UPDATE, array_name
from .network import Network
from .textbook import activate, through


class Step(NamedTuple):
    """What one layer works out at one step. An Elman layer is a GRU with r = 1 and u = 0."""

    x: Floats
    before: Floats
    r: Floats
    u: Floats
    z: Floats
    c: Floats
    h: Floats


def step(network: Network, layer: int, x: Floats, before: Floats) -> Step:
    def gate(name: str) -> Floats:
        z = network.sums(layer, x, name) + network.loops(layer, name) @ before
        return activate("sigmoid", z)

    r, u = np.ones_like(before), np.zeros_like(before)
    if isinstance(network.shape[layer], GRU):
        r, u = gate(RESET), gate(UPDATE)
    z = network.sums(layer, x) + r * (network.loops(layer) @ before)
    c = activate(network.shape[layer].activation, z)
    return Step(x, before, r, u, z, c, u * before + (1 - u) * c)


def unroll(network: Network, x: Floats) -> list[list[Step]]:
    """Each hidden layer's steps."""
    layers = []
    for layer, size in enumerate(network.shape.hidden, 1):
        steps, h = [], np.zeros(size)
        for given in x:
            steps.append(step(network, layer, given, h))
            h = steps[-1].h
        layers.append(steps)
        x = np.array([each.h for each in steps])
    return layers


def forward(network: Network, x: Floats) -> list[Floats]:
    """Each layer's values. Layer 0 is the inputs."""
    hidden = [np.array([each.h for each in steps]) for steps in unroll(network, x)]
    return [x, *hidden, textbook.forward(network.after(len(hidden)), hidden[-1])[1][-1]]


def backward(
    network: Network, x: Floats, t: Floats, cross_entropy: bool = False, truncation: int = 0
) -> Network:
    """For each weight, the direction in which the loss falls, summed over the steps.

    A step whose standards are NaN has no loss. With a truncation, blame does not cross the cuts
    that lie so many steps apart, counted from the end.
    """
    layers, has_standard = unroll(network, x), ~np.isnan(t).any(axis=1)
    top, h = network.after(len(layers)), np.array([each.h for each in layers[-1]])
    downhill = textbook.backward(top, h[has_standard], t[has_standard], cross_entropy).layers
    pulls = np.zeros_like(h)  # How fast the loss falls as each value rises, by way of those above.
    deltas = textbook.deltas(top, h[has_standard], t[has_standard], cross_entropy)[1]
    pulls[has_standard] = deltas @ top.weights(1)
    for layer, steps in reversed(list(enumerate(layers, 1))):
        sums = {name: np.zeros(size) for name, size in network.shape[layer].arrays.items()}
        below, later = np.zeros((len(x), len(steps[0].x))), 0.0
        for at in reversed(range(len(x))):
            below[at], later = step_back(network, layer, steps[at], pulls[at] + later, sums)
            if truncation and (len(x) - at) % truncation == 0:
                later = 0.0
        downhill, pulls = [sums, *downhill], below
    return Network.from_layers(network.shape, downhill)


def step_back(
    network: Network, layer: int, now: Step, pull: Floats, downhill: dict[str, Floats]
) -> tuple[Floats, Floats]:
    """Adds one step's share to `downhill`. Gives the pulls on x, and on the values before."""
    x, before, r, u, z, c, _ = now
    own = through(network.shape[layer].activation, pull * (1 - u), z, c)
    deltas = {
        OWN: own,
        RESET: own * (network.loops(layer) @ before) * r * (1 - r),
        UPDATE: pull * (before - c) * u * (1 - u),
    }
    on_x, on_before = np.zeros_like(x), pull * u  # What is kept passes its blame straight back.
    for gate in network.shape[layer].gates:
        delta, looped = deltas[gate], deltas[gate] * (r if gate == OWN else 1)
        downhill[array_name(gate, "weights")] += np.outer(delta, x)
        downhill[array_name(gate, "loops")] += np.outer(looped, before)
        if network.shape.has_biases:
            downhill[array_name(gate, "biases")] += delta
        on_x = on_x + delta @ network.weights(layer, gate)
        on_before = on_before + looped @ network.loops(layer, gate)
    return on_x, on_before
