"""Weights for a layer that comes or goes, such that the next layer's sums move the least."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, evenly
from ..encoding import Steps
from ..formulas import evaluate
from ..kernels import layer_values
from ..network import ACTIVATIONS, UPDATE, Network, array_name

_MOST_ROWS = 2_000
_SUM_RANGES = ((-0.8, 0.8), (-0.4, 0.4), (0.0, 1.0), (1.0, 3.0))
_MOST_BEND = 0.015  # Of an activation's rise over a range, for it to count as straight there.
_SHUT = -5.0  # The bias of an update gate that keeps under 1%, and can still learn to open.
_RIDGE = 1e-6  # Keeps the weights small where some sources say the same.


def with_layer_passing_on(
    old: Network, new: Network, layer: int, inputs: Floats | Steps
) -> Network:
    """`new` has a further layer. It is set to pass on what it is given, in its straight part.

    Its neurons beyond those needed for that keep the weights that they have, and add nothing.
    """
    sources, sums = _sources_and_sums(old, layer, layer, inputs)
    gates = old.shape[layer].gates
    weights = np.vstack([old.weights(layer, gate) for gate in gates])
    parameters, size = new.parameters.copy(), new.shape.sizes[layer]
    own, following = new.shape.named(parameters)[layer - 1 : layer + 1]
    is_roomy = size >= sources.shape[1]
    if not is_roomy and size < len(weights):  # It can pass on neither the sources nor the sums.
        return new
    passed = np.eye(sources.shape[1]) if is_roomy else weights
    onward = weights if is_roomy else np.eye(len(passed))
    carried, count = sources @ passed.T, len(passed)

    formula = ACTIVATIONS[new.shape[layer].activation].value
    low, high = _straight_part(formula)
    least, most = carried.min(axis=0), carried.max(axis=0)
    if not new.shape.has_biases:  # Nothing can be shifted, so 0 must stay where it is.
        least, most = np.zeros(count), np.abs(carried).max(axis=0)
        low = 0.0
    # A source that hardly varies yet may come to, so it is not magnified.
    gains = (high - low) / np.maximum(most - least, high - low)
    shifts = low - gains * least
    values = evaluate(formula, z=carried * gains + shifts)
    rise = np.diff(evaluate(formula, z=np.array([low, high])))[0] / (high - low)

    own["weights"][:count] = passed * gains[:, None]
    if new.shape.has_biases:
        own["biases"][:count] = shifts
    _forget(own, count)
    onward = np.pad(onward / (gains * rise), ((0, 0), (0, size - count)))
    _set_next(following, gates, onward, (sums - values @ onward[:, :count].T).mean(axis=0))
    _keep_loops(old.layers[layer - 1], following)
    return replace(new, parameters=parameters)


def with_gap_bridged(old: Network, new: Network, layer: int, inputs: Floats | Steps) -> Network:
    """`new` lacks that layer. The next one gets the weights that come closest to its old sums."""
    sources, sums = _sources_and_sums(old, layer, layer + 1, inputs)
    parameters = new.parameters.copy()
    following = new.shape.named(parameters)[layer - 1]
    centre = sources.mean(axis=0) * new.shape.has_biases
    left, sizes, right = np.linalg.svd(sources - centre, full_matrices=False)
    shrunk = sizes / (sizes**2 + _RIDGE * sizes[0] ** 2 + 1e-12)
    weights = (sums.T @ left * shrunk) @ right
    _set_next(following, new.shape[layer].gates, weights, sums.mean(axis=0) - weights @ centre)
    _keep_loops(old.layers[layer], following)
    return replace(new, parameters=parameters)


def _set_next(
    arrays: dict[str, Floats], gates: tuple[str, ...], weights: Floats, biases: Floats
) -> None:
    """From the neurons of all the gates, one gate after another."""
    for what, stacked in (("weights", weights), ("biases", biases)):
        for gate, part in zip(gates, np.split(stacked, len(gates)), strict=True):
            if what in arrays:
                arrays[array_name(gate, what)][...] = part


def _keep_loops(old: dict[str, Floats], new: dict[str, Floats]) -> None:
    for name in (name for name in new if name.endswith("loops")):
        new[name][...] = old[name]


def _forget(arrays: dict[str, Floats], count: int) -> None:
    """The first so many neurons of a layer that feeds back are to heed no memory."""
    for name in arrays.keys() & {"loops", *(array_name(UPDATE, x) for x in ("weights", "loops"))}:
        arrays[name][:count] = 0
    if (name := array_name(UPDATE, "biases")) in arrays:
        arrays[name][:count] = _SHUT


def _sources_and_sums(
    network: Network, first: int, last: int, inputs: Floats | Steps
) -> tuple[Floats, Floats]:
    """What the first layer is given, and the last one's sums, for rows from all over the table."""
    every = inputs.every if isinstance(inputs, Steps) else inputs
    values = layer_values(network, every[evenly(len(every), _MOST_ROWS)])
    sums = [network.sums(last, values[last - 1], gate) for gate in network.shape[last].gates]
    return values[first - 1], np.hstack(sums)


def _straight_part(formula: str) -> tuple[float, float]:
    def is_straight(ends: tuple[float, float]) -> bool:
        z = np.linspace(*ends, 21)
        y = evaluate(formula, z=z)
        return np.abs(y - np.polyval(np.polyfit(z, y, 1), z)).max() < _MOST_BEND * np.ptp(y)

    return next(filter(is_straight, _SUM_RANGES), _SUM_RANGES[0])
