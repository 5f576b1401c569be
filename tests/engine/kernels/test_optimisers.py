"""Each optimiser against its plain numpy version."""

import itertools
from collections import Counter

import numpy as np
import pytest

from backproplab.engine import InputError, Network, Place, example, train
from backproplab.engine.optimisers import OPTIMISERS

from . import plain
from .cases import MIXED, Case, after, random_case, reach

BLOCK = 64
SMALL = [("softmax", 3), ("linear", 1), ("sigmoid", 1)]
CHOICES = [
    {"rate": 0.02},
    {"rate": 0.02, "momentum": 0.8, "divisor": "sqrt-n"},
    {"rate": 0.002, "divisor": "1", "l1": 0.05},
    {"rate": 0.02, "l2": 0.1},
    {"rate": 0.01, "optimiser": "adam"},
    {"rate": 0.01, "optimiser": "adam", "l1": 0.01, "l2": 0.1},
    {"rate": 0.02, "l1": 0.05, "l2": 0.5, "relative_penalty": True},
]


def assert_trains_like_numpy(case, settings, orders, rounding=1e-10):
    wanted = plain.train(*case.problem, settings, orders)
    found = reach(case.trainer(settings), len(orders)).network().parameters
    np.testing.assert_allclose(found, wanted, rtol=0, atol=rounding)


def shuffled_order(rows, seed, cycle):
    """Read off the weights of one linear neuron that averages its standards as it meets them."""
    blank = random_case((rows + 1,), rows, output="linear", groups=[("linear", 1)], biases=False)
    network = Network(blank.shape, 0 * blank.network.parameters)
    # Each sample has an input of its own, whose weight records how much error was left for it.
    case = Case(network, np.hstack([np.eye(rows), np.ones((rows, 1))]), np.ones((rows, 1)))
    trainer = case.trainer(settings := case.settings(rate=0.01, shuffle=True, seed=seed))
    start = reach(trainer, cycle).saved().with_network(network)
    trainer = case.trainer(settings, start=start)
    left = reach(trainer, cycle + 1).network().parameters[:rows]
    np.testing.assert_allclose(np.sort(left)[::-1], 0.01 * 0.99 ** np.arange(rows), rtol=1e-4)
    return np.argsort(-left)


@pytest.mark.parametrize("choices", CHOICES, ids=str)
@pytest.mark.parametrize("size", [0, 3, 8, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK, 135, 136])
def test_batches_of_every_size(choices, size):
    case = random_case((2, 3), 135, groups=SMALL)
    settings = case.settings(loss="cross-entropy", batch_size=size, **choices)
    assert_trains_like_numpy(case, settings, [np.arange(135)] * 2)


@pytest.mark.parametrize("choices", CHOICES, ids=str)
@pytest.mark.parametrize("biases", [True, False])
def test_one_sample_at_a_time(choices, biases):
    case = random_case((2, 5, 3), 7, groups=SMALL, biases=biases)
    assert_trains_like_numpy(case, case.settings(**choices), [np.arange(7)] * 3)


@pytest.mark.parametrize("penalties", [{}, {"l1": 0.01, "l2": 0.01}])
def test_rprop(penalties):
    case = random_case((2, 5), 70, groups=SMALL)
    settings = case.settings(optimiser="rprop", batch_size=0, **penalties)
    assert_trains_like_numpy(case, settings, [np.arange(70)] * 25)


@pytest.mark.parametrize("size", [1, 7, BLOCK + 1])
@pytest.mark.parametrize("optimiser", ["descent", "adam"])
def test_shuffling_changes_only_the_order(size, optimiser, rounding):
    case = random_case((5, 3), 75, groups=SMALL)
    settings = case.settings(optimiser=optimiser, rate=0.01, batch_size=size, shuffle=True, seed=5)
    orders = [shuffled_order(75, 5, cycle) for cycle in range(2)]
    assert not np.array_equal(*orders)
    assert_trains_like_numpy(case, settings, orders, rounding)


def test_every_order_is_about_as_likely():
    pairs = itertools.product(range(20), range(15))
    counts = Counter(tuple(shuffled_order(3, seed, cycle)) for seed, cycle in pairs)
    assert len(counts) == 6
    assert all(30 <= count <= 70 for count in counts.values())


@pytest.mark.parametrize("l2", [0, 0.01])
@pytest.mark.parametrize(
    ("sizes", "rows", "options"),
    [
        ((2, 3), 30, {"output": "sigmoid", "groups": [("linear", 1)]}),
        ((3, 5, 2), BLOCK + 5, {"groups": MIXED}),
        ((3, 6), 2 * BLOCK, {"output": "linear", "groups": [("linear", 2)], "biases": False}),
        ((4,), 9, {"groups": SMALL}),
    ],
)
def test_levenberg_marquardt(sizes, rows, options, l2):
    case = random_case(sizes, rows, **options)
    trainer = case.trainer(case.settings(optimiser="levenberg-marquardt", l2=l2))
    wanted = plain.marquardt(*case.problem, l2, cycles=4)
    np.testing.assert_allclose(reach(trainer, 4).network().parameters, wanted, rtol=0, atol=1e-6)


def test_levenberg_marquardt_stays_at_a_minimum():
    case = random_case((3,), 20, output="linear", groups=[("linear", 1)])
    trainer = case.trainer(case.settings(optimiser="levenberg-marquardt"))
    wanted = np.linalg.lstsq(np.c_[case.inputs, np.ones(20)], case.standards[:, 0])[0]
    np.testing.assert_allclose(reach(trainer, 50).network().parameters, wanted, atol=1e-8)


@pytest.mark.parametrize(("name", "most"), [("xor-classic", 13), ("four-samples", 10)])
def test_levenberg_marquardt_needs_few_cycles(name, most):
    runs = [train(example(name), optimiser="levenberg-marquardt", seed=seed) for seed in range(41)]
    assert {run.stop.reason for run in runs} == {"precision"}
    assert np.median([run.cycle for run in runs]) <= most


def test_levenberg_marquardt_refuses_a_large_network():
    with pytest.raises(InputError, match="up to 2,000 weights"):
        train(example("xor"), optimiser="levenberg-marquardt", hidden=(50, 50))


@pytest.mark.parametrize("name", OPTIMISERS)
def test_every_optimiser_goes_downhill_and_spares_what_is_frozen(name):
    case = random_case((3, 4), 40, groups=SMALL)
    place = Place(2, 1, 3)
    case.network = network = case.network.with_frozen(1, True).with_cut(place)
    settings = case.settings(optimiser=name, rate=0.01, batch_size=0, l2=0.001)

    def loss(each):
        return plain.loss(each, case.inputs, case.standards)

    change = after(case, settings) - network.parameters
    assert change @ plain.central_differences(loss, network) < 0
    later = reach(case.trainer(settings), 30).network()
    assert loss(later) < loss(network)
    assert np.array_equal(later.parameters[network.span(1)], network.parameters[network.span(1)])
    assert later[place] == 0
