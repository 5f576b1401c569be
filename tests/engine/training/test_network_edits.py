"""Cutting, freezing and resizing keep what was learned."""

import warnings

import numpy as np
import pytest
from tables import flowers, typed

from backproplab.engine import (
    Cut,
    Freeze,
    InputError,
    Place,
    RemoveNeuron,
    Resize,
    WeightEdit,
    open_project,
    prepare,
    save,
)
from backproplab.engine.optimisers import OPTIMISERS


def trained(**settings):
    run = prepare(flowers(), hidden=[4, 3], patience=0, stall_limit=0, precision=0, **settings)
    run.train(5)
    return run


def outputs(run):
    return run.model.pass_through(run.samples.inputs)


@pytest.mark.parametrize("numbers", ["float64", "float32"])
@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_training_moves_all_but_the_cut_and_the_frozen(optimiser, numbers):
    run = trained(optimiser=optimiser, numbers=numbers, l2=0.01, activation=["tanh"])
    for change in Cut(Place(1, 0, 1)), Freeze(2), Freeze(Place(3, 0)):
        run.change(change)
    before = run.model.network
    run.train(10)
    after = run.model.network
    assert after.weights(1)[0, 1] == 0
    assert (after.weights(1) != before.weights(1)).sum() == before.weights(1).size - 1
    assert np.array_equal(after.weights(2), before.weights(2))
    assert np.array_equal(after.biases(2), before.biases(2))
    assert (after.biases(3) == before.biases(3)).tolist() == [True, False, False]


def test_a_value_mends_a_cut_and_a_thawed_layer_moves_again():
    run = trained(activation=["tanh"])
    for change in Cut(Place(1, 0, 1)), Freeze(2), WeightEdit(Place(1, 0, 1), 1), Freeze(2, False):
        run.change(change)
    before = run.model.network
    run.train(3)
    assert (run.model.network.parameters != before.parameters).all()


def test_new_neurons_do_not_move_the_outputs_and_then_learn():
    run = trained(activation=["tanh"])
    before, network = outputs(run), run.model.network
    run.change(Resize(1, 7))
    assert run.stage.settings.hidden == (7, 3)
    assert np.array_equal(run.model.network.weights(1)[:4], network.weights(1))
    assert outputs(run) == pytest.approx(before, abs=1e-12)
    run.train(3)
    assert run.model.network.weights(2)[:, 4:].all()


def test_the_neurons_beside_a_removed_one_keep_their_weights_and_cuts():
    run = trained()
    run.change(Cut(Place(1, 3, 0)))
    before = run.model.network
    run.change(RemoveNeuron(1, 1))
    assert np.array_equal(run.model.network.weights(1), before.weights(1)[[0, 2, 3]])
    assert np.array_equal(run.model.network.weights(2), before.weights(2)[:, [0, 2, 3]])
    run.train(5)
    assert run.model.network.weights(1)[2, 0] == 0


def test_a_cut_outlasts_a_new_class_and_saving(tmp_path):
    run = trained()
    run.change(Cut(Place(1, 0, 1)))
    run.change(typed(run.stage.table, 3, "species", "clover"))
    save(run, tmp_path / "cut.bplab")
    again = open_project(tmp_path / "cut.bplab").run.resume()
    for each in run, again:
        each.train(5)
    assert again.model.network.weights(1)[0, 1] == 0
    assert np.array_equal(again.model.network.parameters, run.model.network.parameters)


@pytest.mark.parametrize("change", [WeightEdit(Place(1, 0, 0), 5), Resize(1, 9)])
def test_a_reopened_run_gives_no_past_that_never_was(tmp_path, change):
    run = trained()
    changed_at, before = run.cycle, run.model.network.parameters
    run.change(change)
    run.train(10)
    save(run, tmp_path / "run.bplab")
    again = open_project(tmp_path / "run.bplab").run.resume()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        past = again.at(7)
    assert bool(caught) == (past.cycle != 7)
    # Checkpoints go by the clock, so one may fall just before the change.
    true = [run.at(past.cycle).model.network.parameters] + [before] * (past.cycle == changed_at)
    assert any(np.array_equal(past.model.network.parameters, each) for each in true)


@pytest.mark.parametrize(
    "change",
    [
        *(Resize(3, 2), Resize(1, 0), Resize(1.0, 2), RemoveNeuron(1, 4), Freeze(9), Cut(1)),
        *(Cut(Place(1, 9, 0)), Cut(Place(1, 0.5, 0)), WeightEdit(Place(1, 0), "1")),
        *(WeightEdit(Place(1, 0), np.float32(value)) for value in ("inf", "nan")),
    ],
)
def test_an_impossible_change_leaves_the_run_as_it_was(change):
    run = trained()
    before = run.model.network.parameters
    with pytest.raises(InputError):
        run.change(change)
    assert np.array_equal(run.model.network.parameters, before)
    assert not run.journal.changes
