"""The weights that an attempt starts from."""

import math

import numpy as np

from ..arrays import Floats
from .layers import OWN, UPDATE, array_name
from .network import Network
from .shape import Shape

_UNIFORM = {"unit": (-1.0, 1.0), "half": (-0.5, 0.5), "negative": (-1.0, 0.0)}
_LONGEST_MEMORY = 10  # In steps, of a GRU's neuron before it has learned.


def start_network(shape: Shape, method: str, seed: int, attempt: int, *more: int) -> Network:
    """Any `more` numbers set the draw apart from the attempt's own."""
    random = np.random.default_rng([seed, attempt, *more])
    parameters = np.zeros(shape.count)
    for layer, arrays in enumerate(shape.named(parameters), 1):
        units, sources = shape.sizes[layer], shape.sizes[layer - 1]
        for gate in shape[layer].gates:
            weights, biases = _drawn(random, method, units, sources)
            if method == "spread" and layer == 1 and gate == OWN:
                # After Nguyen and Widrow: each neuron bends steeply, in its own part of the inputs.
                steepness = max(1.0, 0.35 * units ** (1 / sources))
                weights *= steepness / np.linalg.norm(weights, axis=1, keepdims=True)
                biases = steepness * np.linspace(-1.7, 1.7, units) * np.sign(weights[:, 0])
            if gate == UPDATE and method != "fixed":
                # A neuron keeps its value for about e^bias steps, so some last from the start.
                biases = np.linspace(0, math.log(_LONGEST_MEMORY), units)
            arrays[array_name(gate, "weights")][...] = weights
            if shape.has_biases:
                arrays[array_name(gate, "biases")][...] = biases
            if shape[layer].has_loops:
                arrays[array_name(gate, "loops")][...] = _loops(random, method, units)
    return Network(shape, parameters)


def _drawn(
    random: np.random.Generator, method: str, units: int, sources: int
) -> tuple[Floats, Floats]:
    if method == "fixed":
        return np.resize([1.0, -1.0], sources), np.ones(units)
    # Xavier's and He's biases are drawn too: at zero, all neurons bend at the origin.
    reach = math.sqrt(6 / (sources if method == "he" else sources + units))
    low, high = _UNIFORM.get(method, (-reach, reach))
    return random.uniform(low, high, (units, sources)), random.uniform(low, high, units)


def _loops(random: np.random.Generator, method: str, units: int) -> Floats:
    if method == "fixed" or method in _UNIFORM:
        return _drawn(random, method, units, units)[0]
    # Loops act again at every step. Much larger than this, they make the memory chaotic.
    return random.uniform(-1, 1, (units, units)) / math.sqrt(units)
