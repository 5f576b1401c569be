"""The straight line through samples, whether they bend away from it, and a network that is it."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, evenly
from ..formulas import evaluate
from ..network import ACTIVATIONS, Network

_MOST_ROWS, _MOST_NEIGHBOURS = 4_000, 400
_MOST_PAIRED = 16  # Inputs whose products are tried.
_BEYOND_CHANCE = 8.0  # As χ² of one degree, it is passed once in 200 times.
_GENTLE = 0.01  # So near 0, a curved activation is all but straight.


class Line(NamedTuple):
    slopes: Floats  # [input][output]
    levels: Floats

    def outputs(self, inputs: Floats) -> Floats:
        return inputs @ self.slopes + self.levels

    def built_into(self, network: Network) -> Network:
        """Two neurons of each layer carry each output u, as f(u) − f(−u).

        The others keep their weights and add nothing, so that training can take them up again.
        """
        layers, count = network.to_layers(), len(self.levels)
        weights, biases = self.slopes.T, self.levels
        for number, arrays in enumerate(layers[:-1], 1):
            formula = ACTIVATIONS[network.shape[number].activation].value
            rises = [_rise(formula, z) for z in (1.0, 2.0)]
            gain = 1.0 if math.isclose(2 * rises[0], rises[1]) else _GENTLE
            for name, values in (("weights", weights), ("biases", biases)):
                arrays[name][: 2 * count] = (gain * np.concatenate([values, -values])).tolist()
            size = len(arrays["biases"])
            weights = (np.eye(count, size) - np.eye(count, size, count)) / _rise(formula, gain)
            biases = np.zeros(count)
        layers[-1] = {"weights": weights, "biases": biases}
        return Network.from_layers(network.shape, layers)


def _rise(formula: str, z: float) -> float:
    return float(np.diff(evaluate(formula, z=np.array([-z, z])))[0])


def shows_a_bend(line: Line, inputs: Floats, standards: Floats) -> bool:
    """Whether one more term would explain, beyond chance, some of what least squares leaves.

    Tried are powers of each input and of the line's own answer, products of two inputs, and what
    is left at each row's nearest neighbour.
    """
    some = evenly(len(inputs), _MOST_ROWS)
    x, y = inputs[some] - inputs[some].mean(axis=0), standards[some]
    basis, sizes, _ = np.linalg.svd(np.column_stack([np.ones(len(x)), x]), full_matrices=False)
    basis = basis[:, sizes > 1e-8 * sizes[0]]
    if (freedom := len(x) - basis.shape[1] - 1) < 1:
        return False

    def left_of(values: Floats) -> Floats:
        return values - basis @ (basis.T @ values)

    def explains(terms: Floats, left: Floats) -> bool:
        own = left_of(terms)
        lengths = np.sum(own**2, axis=0)
        is_new = lengths > 1e-12 * np.sum(terms**2, axis=0)
        shares = (left @ own[:, is_new]) ** 2 / (lengths[is_new] * (left @ left))
        needed = _BEYOND_CHANCE + 2 * math.log(max(len(shares), 1))  # The more tries, the more.
        return bool((shares > -math.expm1(-needed / freedom)).any())

    near = x[:_MOST_NEIGHBOURS]
    distances = np.sum(near**2, axis=1) - 2 * near @ near.T
    np.fill_diagonal(distances, np.inf)
    for slopes, left in zip(line.slopes.T, left_of(y).T, strict=True):
        if left @ left < 1e-20 * len(x):
            continue
        singles = np.column_stack([x @ slopes, x])
        paired = x[:, np.argsort(-np.abs(slopes) * x.std(axis=0))[:_MOST_PAIRED]]
        first, second = np.triu_indices(paired.shape[1], 1)
        powers = np.hstack([singles**2, singles**2 * singles, paired[:, first] * paired[:, second]])
        own = left[: len(near)]
        likeness = own @ own[distances.argmin(axis=1)] / (own @ own)
        # Two rows are often each other's neighbours, and then count twice.
        if explains(powers, left) or min(len(near), freedom) * likeness**2 > 1.7 * _BEYOND_CHANCE:
            return True
    return False
