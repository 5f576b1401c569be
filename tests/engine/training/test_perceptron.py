"""Rosenblatt's rule, against scikit-learn's and against sums by hand."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron
from tables import flowers, prices, typed

from backproplab.engine import InputError, example, prepare, table_of, train
from backproplab.engine.network import textbook

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def cloud(noise, rows=150):
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, 3))
    side = x @ [1, -2, 0.5] + 0.3 + random.normal(0, noise, rows)
    return x[np.abs(side) > 0.1], (side[np.abs(side) > 0.1] > 0).astype(int)


@pytest.mark.parametrize("noise", [0, 1])
def test_every_cycle_is_scikit_learn_s_and_the_textbook_s(noise):
    x, t = cloud(noise)
    run = prepare(table_of(x, t), recipe="perceptron", rate=0.25)
    network = start = run.model.network
    while not run.stop and run.cycle < 12:
        run.train(1)
        oracle = Perceptron(eta0=0.25, max_iter=run.cycle, tol=None, shuffle=False)
        oracle.fit(x, t, coef_init=start.weights(1).copy(), intercept_init=start.biases(1).copy())
        network = textbook.perceptron_cycle(network, x, t[:, None], 0.25)
        for wanted in (np.r_[oracle.coef_[0], oracle.intercept_], network.parameters):
            np.testing.assert_allclose(run.model.network.parameters, wanted, atol=1e-12)
    assert run.cycle > 1


def test_and_by_hand():
    start = [{"weights": [[0, 0]], "biases": [0]}]
    run = train(table_of(CORNERS, [0, 0, 0, 1]), start, recipe="perceptron", rate=1)
    assert (run.cycle, run.model.network.parameters.tolist()) == (5, [2, 1, -2])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "table",
    [
        example("and").table,
        example("or").table,
        table_of(CORNERS, [-1, -1, -1, 1]),
        table_of(CORNERS, {"lamp": ["off", "on", "on", "on"]}),
        table_of(CORNERS, {"which": ["a", "b", "c", "d"]}),
        table_of(*cloud(0)),
    ],
)
def test_it_gets_every_separable_row_right(table, seed):
    run = train(table, recipe="perceptron", seed=seed)
    (standard,) = table.in_role("standard")
    wanted = standard.numbers.tolist() if standard.kind == "number" else standard.texts()
    assert run.stop.reason == "precision"
    assert run.model.predict(table)[standard.name].tolist() == wanted


def test_settings_that_need_a_slope_change_nothing_or_are_refused():
    table, idle = example("xor").table, {"momentum": 0.9, "l1": 1, "l2": 1, "flat_spot": 1}
    plain, other = (train(table, recipe="perceptron", cycles=9, **each) for each in ({}, idle))
    assert np.array_equal(plain.model.network.parameters, other.model.network.parameters)
    assert not any(map(other.stage.settings.applies, [*idle, "loss", "hidden", "optimiser"]))
    for wrong in ({"hidden": 3}, {"optimiser": "adam"}):
        with pytest.raises(InputError, match="A step has no slope"):
            prepare(table, recipe="perceptron", **wrong)
    with pytest.raises(InputError, match="Activation must be"):
        prepare(table, activation="step")


def test_a_standard_that_a_step_cannot_give_is_refused_and_the_run_is_kept():
    with pytest.raises(InputError, match="only two answers, but 'price'"):
        prepare(prices(), recipe="perceptron")
    with pytest.raises(InputError, match=r"cannot answer -1.*Turn on Scale standards"):
        prepare(table_of(CORNERS, [-1, 1, 1, 1]), recipe="perceptron", scale_standards=False)
    run = train(example("xor").table, recipe="perceptron", cycles=3)
    with pytest.raises(InputError, match="only two answers"):
        run.change(typed(run.stage.table, 0, "y", "0.5"))
    assert run.train(2) is None
    assert prepare(flowers(), recipe="perceptron").trainer.shape.sizes[-1] == 3
