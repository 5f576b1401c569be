"""The compiled exponential, through the activations that use it."""

import math

import numpy as np
import pytest

from backproplab.engine import Network
from backproplab.engine.kernels import outputs
from backproplab.engine.network import HIDDEN_ACTIVATIONS, OutputGroup, Shape

BY_HAND = {
    "tanh": np.tanh,
    "relu": lambda z: np.where(z > 0, z, 0),
    "leaky-relu": lambda z: np.where(z > 0, z, 0.01 * z),
    "linear": lambda z: z,
    "sine": np.sin,
    "step": lambda z: np.heaviside(z, 0),
}
SUMS = np.concatenate([np.linspace(-700, 700, 20_001), np.linspace(-3, 3, 20_001)])


def activate(name, sums):
    sums = np.reshape(sums, (len(sums), -1))
    size = sums.shape[1]
    shape = Shape.dense((size, size), ("matched",), False, (OutputGroup("softmax", size),))
    if name != "softmax":
        shape = Shape.dense((size, size), (name,), False, (OutputGroup("linear", size),))
    return outputs(Network.from_layers(shape, [{"weights": np.eye(size)}]), sums)


def test_sigmoid_keeps_its_relative_accuracy_far_into_the_tail():
    # There a sigmoid is e^z itself, which rounding z alone changes by |z| parts in 1e16.
    ratios = activate("sigmoid", SUMS)[:, 0] * (1 + np.exp(-SUMS))
    assert (np.abs(ratios - 1) <= 2e-15 + 2e-16 * np.abs(SUMS)).all()


@pytest.mark.parametrize("name", BY_HAND)
def test_other_activations_match_numpy(name):
    wanted = BY_HAND[name](SUMS)
    np.testing.assert_allclose(activate(name, SUMS)[:, 0], wanted, rtol=0, atol=1e-15)


@pytest.mark.parametrize(("name", "low"), [("sigmoid", 0), ("tanh", -1)])
def test_huge_sums_saturate(name, low):
    values = activate(name, [-np.inf, -1e300, -710, 710, 1e300, np.inf])[:, 0]
    np.testing.assert_allclose(values, [low] * 3 + [1] * 3, rtol=0, atol=1e-300)


@pytest.mark.parametrize("name", [*HIDDEN_ACTIVATIONS, "softmax"])
def test_nan_is_never_hidden(name):
    assert np.isnan(activate(name, [np.nan])).all()


@pytest.mark.parametrize("size", [2, 3, 4, 5, 9, 12])
@pytest.mark.parametrize("offset", [0, -5000, 5000])
def test_softmax_ignores_a_common_offset(size, offset):
    sums = np.random.default_rng(size).integers(-80, 80, (70, size)) / 4
    wanted = np.exp(sums) / np.exp(sums).sum(axis=1, keepdims=True)
    np.testing.assert_allclose(activate("softmax", sums + offset), wanted, 1e-14)


def test_gelu_is_near_its_definition():
    wanted = [z * (1 + math.erf(z / 2**0.5)) / 2 for z in SUMS]
    np.testing.assert_allclose(activate("gelu", SUMS)[:, 0], wanted, rtol=0, atol=5e-4)
