"""What a run does when classes, rows and scales change under it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import cells, flowers, prices, typed

from backproplab.engine import (
    Place,
    Project,
    WeightEdit,
    example,
    open_project,
    prepare,
    save,
    score,
    table_of,
    train,
)
from backproplab.engine.scores.weak_spots import shortcomings
from backproplab.engine.table.conform import appended
from backproplab.engine.table.rebasing import rebased

some_classes = st.lists(st.sampled_from(["ant", "bee", "cat", "dog"]), min_size=2, unique=True)


def table_with(colours, kinds):
    rows = np.arange(24)
    inputs = {"size": rows, "colour": np.resize(np.array(colours, object), 24)}
    return table_of(inputs, {"kind": np.resize(kinds, 24).tolist(), "mass": rows**2})


@given(some_classes, some_classes, some_classes, some_classes, st.sampled_from([(), (3,)]))
def test_classes_that_stay_keep_their_answers(colours, kinds, new_colours, new_kinds, hidden):
    run = prepare(table_with(colours, kinds), hidden=hidden)
    run.train(5)
    rows = [[3, colour] for colour in new_colours]
    before = run.model.predict(rows, chances=True)
    run.change(table_with(new_colours, new_kinds))
    with pytest.warns(UserWarning) if set(new_kinds) - set(kinds) else np.errstate():
        after = run.model.predict(rows, chances=True)
    assert after["mass"] == pytest.approx(before["mass"], abs=1e-9)
    if stayed := [f"kind={kind}" for kind in kinds if kind in new_kinds]:
        old, new = (np.array([answers[name] for name in stayed]) for answers in (before, after))
        assert new / new.sum(axis=0) == pytest.approx(old / old.sum(axis=0), abs=1e-9)


def test_a_change_of_classes_rewinds_and_is_saved(tmp_path):
    run = prepare(flowers())
    run.train(5)
    early = run.at(4).model.network.parameters
    run.change(typed(run.stage.table, 0, "soil", "peat"))
    run.train(5)
    assert np.array_equal(run.at(4).model.network.parameters, early)
    again = run.at(7)
    again.train(3)
    save(run, tmp_path / "work.bplab")
    for model in (again.model, open_project(tmp_path / "work.bplab").model):
        assert np.array_equal(model.network.parameters, run.model.network.parameters)


def test_appended_rows_count_as_met_only_once_they_are_trained_on(tmp_path):
    run = train(prices())
    run.change(
        appended(
            run.stage.table,
            table_of({"size": [300], "age": [1]}, {"price": [9e3], "band": ["large"]}),
        )
    )
    save(run, tmp_path / "work.bplab")
    asked = run.model.schema.read([[250, 1]])
    assert len(run.model.doubts(asked)) == 1
    with pytest.warns(UserWarning, match="outside the training range"):
        open_project(tmp_path / "work.bplab").model.predict([[250, 1]])
    run.train(1)
    assert run.model.doubts(asked) == []


@pytest.mark.parametrize(("hold_out", "first"), [("random", 0), ("last", 198)])
def test_appended_rows_give_their_share_to_validation(hold_out, first):
    run = prepare(prices(), hold_out=hold_out)
    run.train(1)
    run.change(appended(run.stage.table, prices(100, seed=1)))
    held = run.samples.validation
    assert len(held) == pytest.approx(22, abs=1)
    assert first <= held.min() < 220 - 11 <= held.max() + 11


def test_a_copy_of_a_trained_row_is_never_held_out():
    run = prepare(prices())
    run.train(1)
    trained = run.samples.training
    run.change(appended(run.stage.table, run.stage.table.take(trained)))
    assert len(run.samples.validation) == 120 - len(trained)


def test_numbers_of_another_size_get_a_fresh_scaling_and_others_do_not():
    run = train(table_of(np.arange(100.0), np.arange(100.0)))
    assert Project.of(run).renewed()[1] is None
    run.change(table_of(np.arange(100.0) * 1000, np.arange(100.0)))
    assert "'x' no longer suit" in Project.of(run).renewed()[1]
    assert score(train(Project.of(run))).sets["validation"].r2 > 0.999


def test_weights_typed_before_the_first_cycle_begin_the_history():
    run = prepare(example("xor"))
    run.reach(0)
    run.change(WeightEdit(Place(2, 0), 30.0))
    run.reach(0)
    error = run.snapshot().error
    run.train(3)
    assert run.snapshot().curves.error_range[0].tolist() == [error, error]
    assert run.journal.checkpoints[0].stage.start[Place(2, 0)] == 30


def test_a_run_that_learns_nothing_is_no_worse_than_the_mean_and_says_so():
    noise = np.random.default_rng(3).normal(size=(300, 2))
    run = train(table_of(noise[:, 0], noise[:, 1]), rate=1e-9)
    assert run.stop.message.startswith("Failed")
    assert score(run).sets["training"].r2 == pytest.approx(0, abs=1e-9)
    assert "failed to learn 'y'" in next(shortcomings(score(run)))


def test_an_edit_of_an_old_table_is_carried_over():
    old = table_of({"a": [1, 2, 3], "b": ["u", "v", "w"], "c": [0, 0, 0]}, [4, 5, 6])
    present = typed(
        typed(old.delete_rows(np.array([0])).insert_rows(2, 1), 2, "a", "7"), 0, "a", "9"
    )
    edited = typed(typed(old.insert_rows(3, 1), 3, "a", "8"), 1, "b", "x").delete_rows(
        np.array([2])
    )
    edited = typed(
        edited.delete_columns(old.columns[2:3]).insert_column(0, "new", "input"), 1, "new", "1"
    )
    assert cells(rebased(edited, old, present)) == {
        "new": ["1", "", ""],
        "a": ["9", "7", "8"],
        "b": ["x", "", ""],
        "y": ["5", "", ""],
    }
