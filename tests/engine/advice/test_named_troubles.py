"""Each trouble is named on runs that show it, and on no healthy one."""

import numpy as np
import pytest
from scipy.optimize import linprog
from troubles import HEALTHY, advice_on_the_way, deep_sigmoids, memorising, pure_noise, small_xor

from backproplab.engine import example, prepare, table_of, train
from backproplab.engine.advice import Adviser
from backproplab.engine.advice.patterns import shows_pattern
from backproplab.engine.advice.separation import separation
from backproplab.engine.training import restart


def fixed(run, advice, **more):
    again = restart(run, run.stage.table, run.stage.settings.but(**advice.changes, **more))
    again.train()
    return again


def test_a_local_minimum_is_named_just_where_xor_sticks_and_the_new_weights_solve_it():
    endings = set()
    for seed in range(1, 11):
        given = advice_on_the_way(run := small_xor(seed), Adviser())
        endings.add(run.stop.reason)
        assert list(given) == ["local-minimum"] * (run.stop.reason != "precision")
        if given:
            assert fixed(run, given["local-minimum"]).stop.reason == "precision"
    assert endings == {"precision", "cycle-limit"}


def test_a_network_that_is_too_small_is_in_no_local_minimum():
    assert list(advice_on_the_way(small_xor(1, hidden=1), Adviser())) == ["plateau"]


@pytest.mark.parametrize("seed", range(3))
def test_vanishing_gradients_are_named_and_tanh_cures_them(seed):
    given = advice_on_the_way(run := deep_sigmoids(seed), Adviser())
    assert list(given) == ["vanishing"]
    assert fixed(run, given["vanishing"]).stop.reason == "precision"


@pytest.mark.parametrize("as_classes", [False, True])
def test_overfitting_is_named_and_stopping_early_helps(as_classes):
    given = advice_on_the_way(run := memorising(1, as_classes), Adviser())
    assert list(given) == ["overfitting"]
    stopped = fixed(run, given["overfitting"])
    assert stopped.snapshot().validation_loss < 0.8 * run.snapshot().validation_loss


@pytest.mark.parametrize("as_classes", [False, True])
@pytest.mark.parametrize("recipe", ["auto", "textbook", "batch", "online"])
def test_noise_is_no_better_than_the_baseline(recipe, as_classes):
    given = advice_on_the_way(run := pure_noise(1, recipe, as_classes), Adviser())
    assert list(given) == ["baseline"]
    if given["baseline"].changes:
        held_out = fixed(run, given["baseline"])
        assert "on the validation rows" in Adviser().advise(held_out).text


@pytest.mark.parametrize("name", HEALTHY)
def test_a_healthy_run_gets_no_advice(name):
    assert not any(advice_on_the_way(HEALTHY[name](seed), Adviser()) for seed in (1, 2))


def test_patterns_that_no_line_shows_are_not_taken_for_noise():
    bits = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(float)
    spirals = prepare(example("spirals")).samples
    assert shows_pattern(bits, bits.sum(axis=1, keepdims=True) % 2)
    assert shows_pattern(spirals.inputs, spirals.standards)


@pytest.mark.parametrize("has_biases", [True, False])
def test_separation_agrees_with_linear_programming(has_biases):
    def is_feasible(x, t):
        rows = np.column_stack([x, np.ones(len(x)) * has_biases]) * (2 * t[:, None] - 1)
        return linprog(
            np.zeros(rows.shape[1]), -rows, -np.ones(len(x)), bounds=(None, None)
        ).success

    random, verdicts = np.random.default_rng(0), []
    for case in range(120):
        inputs = int(random.integers(1, 12))
        x = random.normal(size=(int(random.integers(2, 4 * inputs + 3)), inputs))
        x = x.round() if case % 2 else x * 10.0 ** random.integers(-2, 3, inputs)
        t = random.integers(2, size=len(x))
        verdict, witnesses = separation(x, t, has_biases)
        assert verdict == is_feasible(x, t)
        assert verdict or not is_feasible(x[witnesses], t[witnesses])
        verdicts.append(verdict)
    assert 0.2 < np.mean(verdicts) < 0.8


def test_a_perceptron_is_told_why_it_does_not_settle():
    def advice(table, **settings):
        return Adviser().advise(train(table, recipe="perceptron", **{"cycles": 50} | settings))

    xor = advice(example("xor").table)
    assert xor.kind == "inseparable"
    assert "No straight line separates" in xor.text
    assert "rows 1, 2, 3 and 4" in xor.text
    assert advice(example("and").table) is None
    assert advice(example("and").table, biases=False).changes == {"biases": True}
    narrow = table_of([[1000], [1001], [1002], [1003]], [0, 0, 1, 1])
    assert advice(narrow).changes == {"scale_inputs": True}
    assert advice(narrow, scale_inputs=True) is None
