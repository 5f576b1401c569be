"""Backpropagation in one page of plain numpy.

The app trains with compiled kernels, which the tests hold to exactly these numbers. Every array
of values has a row for each sample and a column for each neuron:

    x  what a layer is given     z  its sums     y  its values     t  the standards
    δ  how fast the loss falls as a sum rises

Layers that feed back are in textbook_feedback.py.
"""

import numpy as np

from ..arrays import Floats
from ..formulas import evaluate
from .activations import ACTIVATIONS, MATCHED
from .network import Network


def forward(network: Network, x: Floats) -> tuple[list[Floats], list[Floats]]:
    """Each layer's sums and values. Layer 0 is the inputs."""
    sums, values = [x], [x]
    for layer in network.shape.layer_numbers:
        w, b = network.weights(layer), network.biases(layer)
        z = values[-1] @ w.T + b
        sums.append(z)
        values.append(
            np.hstack([activate(name, z[:, part]) for name, part in parts(network, layer)])
        )
    return sums, values


def deltas(network: Network, x: Floats, t: Floats, cross_entropy: bool) -> dict[int, Floats]:
    """Each layer's δ, worked out from the last to the first."""
    sums, values = forward(network, x)
    last, found = len(sums) - 1, {}
    pull = t - values[last]  # How fast the squared error falls as each output rises.
    for layer in reversed(network.shape.layer_numbers):
        z, y, delta = sums[layer], values[layer], pull.copy()
        for name, part in parts(network, layer):
            # The slope of cross-entropy cancels that of its sigmoid or softmax, and leaves t − y.
            if not (cross_entropy and layer == last and name in ("sigmoid", "softmax")):
                delta[:, part] = through(name, pull[:, part], z[:, part], y[:, part])
        found[layer] = delta
        pull = delta @ network.weights(layer)  # Each source's share of the blame.
    return found


def backward(network: Network, x: Floats, t: Floats, cross_entropy: bool = False) -> Network:
    """For each weight, the direction in which the loss falls, summed over the samples."""
    values = forward(network, x)[1]
    downhill = [
        {"weights": delta.T @ values[layer - 1], "biases": delta.sum(axis=0)}
        for layer, delta in sorted(deltas(network, x, t, cross_entropy).items())
    ]
    return Network.from_layers(network.shape, downhill)


def descend(network: Network, x: Floats, t: Floats, rate: float) -> Network:
    """One step of gradient descent on the mean squared error."""
    downhill = backward(network, x, t).parameters / len(x)
    return Network(network.shape, network.parameters + rate * downhill)


def perceptron_cycle(network: Network, x: Floats, t: Floats, rate: float) -> Network:
    """One layer of steps has no slope to descend. Rosenblatt's rule mends each mistake in turn."""
    w, b = network.weights(1), network.biases(1)
    for sample, standard in zip(x, t, strict=True):
        error = standard - (w @ sample + b > 0)
        w = w + rate * np.outer(error, sample)
        b = b + rate * error * network.shape.has_biases
    return Network.from_layers(network.shape, [{"weights": w, "biases": b}])


def activate(name: str, z: Floats) -> Floats:
    if name == "softmax":
        powers = np.exp(z - z.max(axis=1, keepdims=True))
        return powers / powers.sum(axis=1, keepdims=True)
    return evaluate(ACTIVATIONS[name].value, z=z)


def through(name: str, pull: Floats, z: Floats, y: Floats) -> Floats:
    """The chain rule: from a pull on the values to the pull on the sums."""
    if name == "softmax":  # Each sum moves every value.
        return y * (pull - (pull * y).sum(axis=1, keepdims=True))
    return pull * evaluate(ACTIVATIONS[name].slope, z=z, y=y)


def parts(network: Network, layer: int) -> list[tuple[str, slice]]:
    """A layer's neurons by activation. Only the outputs can have several, one for each standard."""
    shape = network.shape
    if shape[layer].activation != MATCHED:
        return [(shape[layer].activation, slice(None))]
    ends = np.cumsum([size for _, size in shape.groups])
    return [
        (name, slice(end - size, end)) for (name, size), end in zip(shape.groups, ends, strict=True)
    ]
