"""The weights that an attempt starts from."""

import math

import numpy as np

from .network import Network
from .shape import Shape

_UNIFORM = {"unit": (-1.0, 1.0), "half": (-0.5, 0.5), "negative": (-1.0, 0.0)}


def start_network(shape: Shape, method: str, seed: int, attempt: int, *more: int) -> Network:
    """Any `more` numbers set the draw apart from the attempt's own."""
    random = np.random.default_rng([seed, attempt, *more])
    parameters = np.zeros(shape.count)
    for layer, arrays in enumerate(shape.named(parameters), 1):
        units, sources = shape.sizes[layer], shape.sizes[layer - 1]
        if method == "fixed":
            weights, biases = np.resize([1.0, -1.0], sources), np.ones(units)
        else:
            # Xavier's and He's biases are drawn too: at zero, all neurons bend at the origin.
            reach = math.sqrt(6 / (sources if method == "he" else sources + units))
            low, high = _UNIFORM.get(method, (-reach, reach))
            weights = random.uniform(low, high, (units, sources))
            biases = random.uniform(low, high, units)
        if method == "spread" and layer == 1:
            # After Nguyen and Widrow: each neuron bends steeply, in its own part of the inputs.
            steepness = max(1.0, 0.35 * units ** (1 / sources))
            weights *= steepness / np.linalg.norm(weights, axis=1, keepdims=True)
            biases = steepness * np.linspace(-1.7, 1.7, units) * np.sign(weights[:, 0])
        arrays["weights"][...] = weights
        if shape.has_biases:
            arrays["biases"][...] = biases
    return Network(shape, parameters)
