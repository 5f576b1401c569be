"""Layers come and go, and what was learned stays as far as it can."""

import numpy as np
import pytest
from tables import flowers, prices

from backproplab.engine import Cut, Freeze, InputError, Place, WeightEdit, prepare
from backproplab.engine.network import textbook
from backproplab.engine.training import (
    AddLayer,
    RemoveLayer,
    SetActivation,
    SetWeights,
    restart,
)

ENDLESS = {"patience": 0, "stall_limit": 0, "precision": 0}


def trained(table, cycles=60, **settings):
    run = prepare(table, **ENDLESS | {"hidden": [5, 4]} | settings)
    run.train(cycles)
    return run


def last_sums(run):
    inputs = run.samples.inputs[: len(run.samples.training)]
    return textbook.forward(run.model.network, inputs)[0][-1]


@pytest.mark.parametrize("layer", [1, 2, 3])
@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "gelu", "sine", "linear"])
def test_a_new_layer_hardly_moves_the_outputs(activation, layer):
    run = trained(flowers(), activation=[activation])
    before = last_sums(run)
    run.change(AddLayer(layer))
    assert run.stage.settings.hidden == ((5, 5, 4), (5, 5, 4), (5, 4, 4))[layer - 1]
    share = 1e-9 if activation in ("relu", "linear") else 0.05
    assert np.abs(last_sums(run) - before).max() < share * np.ptp(before)


@pytest.mark.parametrize("biases", [True, False])
def test_a_first_hidden_layer_keeps_the_straight_line(biases):
    run = trained(prices(), hidden=[], activation=["tanh"], biases=biases)
    before = last_sums(run)
    run.change(AddLayer(1))
    assert run.model.network.shape.activations[0] == "tanh"
    assert np.abs(last_sums(run) - before).max() < 0.05 * np.ptp(before)


def test_without_a_layer_the_next_is_fitted_by_least_squares():
    run = trained(flowers(), activation=["tanh", "relu"])
    inputs, before = run.samples.inputs[: len(run.samples.training)], last_sums(run)
    sources = textbook.forward(run.model.network, inputs)[1][1]
    design = np.column_stack([sources, np.ones(len(sources))])
    first = run.model.network.weights(1)
    run.change(RemoveLayer(2))
    assert last_sums(run) == pytest.approx(design @ np.linalg.lstsq(design, before)[0], abs=0.02)
    assert np.array_equal(run.model.network.weights(1), first)
    assert (run.stage.settings.hidden, run.stage.settings.hidden_activations) == ((5,), ("tanh",))


def test_another_activation_keeps_the_weights():
    run = trained(flowers(), activation=["tanh"])
    before = run.model.network.parameters
    run.change(SetActivation(2, "relu"))
    assert np.array_equal(run.model.network.parameters, before)
    assert run.stage.settings.activation == run.model.network.shape.activations[:2]
    assert run.stage.settings.activation == ("tanh", "relu")


def test_holds_stay_with_the_layers_that_stay():
    run = trained(flowers())
    for change in Cut(Place(1, 2, 0)), Freeze(3), AddLayer(2):
        run.change(change)
    network = run.model.network
    assert network.is_cut(Place(1, 2, 0))
    assert [network.is_layer_frozen(layer) for layer in (1, 2, 3, 4)] == [False, False, False, True]


def test_layer_changes_replay_exactly():
    run, seen = trained(flowers(), 3), {}
    for change in AddLayer(1), SetActivation(1, "relu"), RemoveLayer(2), RemoveLayer(1):
        run.change(change)
        run.train(2)
        seen[run.cycle] = run.model.network.parameters
        run.train(1)
    for cycle, parameters in seen.items():
        assert np.array_equal(run.at(cycle).model.network.parameters, parameters)


def test_a_cut_outlasts_reset_but_a_freeze_in_mid_run_does_not():
    run = trained(flowers(), 3)
    run.change(Cut(Place(1, 0, 0)))
    run.change(WeightEdit(Place(1, 1, 0), 7, is_frozen=True))
    assert run.model.network.is_frozen(Place(1, 1, 0))
    network = restart(run, run.stage.table, run.stage.settings).model.network
    assert network.is_cut(Place(1, 0, 0))
    assert not network.is_frozen(Place(1, 1, 0))


def test_setting_all_weights_spares_the_frozen():
    run = trained(flowers(), 3)
    run.change(Freeze(1))
    before = run.model.network
    run.change(SetWeights(np.ones(before.shape.count)))
    assert np.array_equal(run.model.network.weights(1), before.weights(1))
    assert (run.model.network.weights(2) == 1).all()


@pytest.mark.parametrize(
    "change",
    [
        *(AddLayer(0), AddLayer(4), AddLayer(1.5), RemoveLayer(3), RemoveLayer(0)),
        *(SetActivation(3, "tanh"), SetActivation(1, "cubic")),
        *(SetWeights([1, 2]), SetWeights("many")),
    ],
    ids=repr,
)
def test_an_impossible_change_is_refused(change):
    run = trained(flowers(), 1)
    before = run.model.network.parameters
    with pytest.raises(InputError):
        run.change(change)
    assert np.array_equal(run.model.network.parameters, before)
