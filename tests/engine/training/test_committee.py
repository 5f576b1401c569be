import copy
import pickle
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from backproplab.engine import (
    InputError,
    Place,
    Project,
    Resize,
    Run,
    WeightEdit,
    example,
    explain,
    open_project,
    prepare,
    read_table,
    save,
    score,
    table_of,
    train,
)
from backproplab.engine.network import textbook
from backproplab.engine.project.file import save_project
from backproplab.engine.project.without_samples import without_samples
from backproplab.engine.training.blending import best_shares

SMALL = {"recipe": "committee", "hidden": (8,), "cycles": 12, "ramps": 3}


def cells(rows=240, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, 3))
    return x, 3 * (x[:, 0] > 0.4) + x[:, 1] ** 2 + 0.3 * random.normal(size=rows)


def weights(run):
    return np.array([member.network.parameters for member in run.model.committee])


@pytest.fixture(scope="module")
def table():
    return table_of(*cells())


@pytest.fixture(scope="module")
def trained(table):
    return train(table, **SMALL)


def test_it_learns_a_threshold_and_a_curve(table):
    x, y = cells(2_000, seed=1)
    errors = train(table, recipe="committee").model.predict(x)["y"] - y
    assert 1 - errors.var() / y.var() > 0.9


def test_a_far_out_row_gets_no_far_out_amount():
    x = np.random.default_rng(0).normal(size=(300, 2))
    model = train(x, y := x.sum(axis=1), recipe="committee", cycles=30).model
    assert model.predict([60, 60])["y"][0] < 3 * y.max()


def test_it_finds_inputs_that_only_matter_together():
    x = np.random.default_rng(0).integers(0, 2, (1_200, 12))
    y = x[:, :4].sum(axis=1) % 2
    answers = train(x[:600], y[:600], recipe="committee").model.predict(x[600:])["y"]
    assert np.mean(answers.round() == y[600:]) > 0.97


def test_its_baseline_is_a_straight_line_though_it_has_ramps(trained):
    x, y = cells()
    residual = np.linalg.lstsq(np.c_[x, np.ones(len(x))], y)[1][0]
    (line,) = score(trained).sets["training"].baselines
    assert line.r2 == pytest.approx(1 - residual / len(y) / y.var())


def test_the_answer_is_the_members_average_by_their_shares(table, trained):
    model, rows = trained.model, np.arange(len(table))
    inputs = model.inputs_for(table, rows)
    each = [textbook.forward(net, inputs)[1][-1] for net, _ in model.committee]
    shares = [member.share for member in model.committee]
    assert len(shares) == 16 and min(shares) >= 0 and len(set(shares)) > 1
    assert model.outputs(table, rows) == pytest.approx(np.average(each, 0, shares))


def test_each_member_learns_as_it_would_alone_without_its_fold(table, trained):
    fresh, held = prepare(table, **SMALL), []
    for number in range(16):
        alone = fresh.member(number)
        alone.train()
        assert np.array_equal(alone.model.network.parameters, weights(trained)[number])
        held.append(alone.samples.validation)
    for kind in range(4):
        assert sorted(np.concatenate(held[4 * kind :][:4])) == list(range(len(table)))


def test_no_member_is_moved_by_the_standards_of_its_fold(table):
    y = cells()[1]
    run, other = (prepare(table, **SMALL) for _ in range(2))
    held = run.member(1).samples.validation
    y[held] += 5
    standard = table.in_role("standard")[0]
    other.change(table.with_columns(replace(standard, numbers=y)))
    run.train(), other.train()
    is_same = (weights(run) == weights(other)).all(axis=1)
    assert np.flatnonzero(is_same).tolist() == [1, 5, 9, 13]


@pytest.mark.parametrize(("threads", "seconds"), [(1, 1), (2, 1e-7), (0, 1e-4)])
def test_threads_and_pauses_change_no_bit(table, trained, threads, seconds):
    run, seen = prepare(table, **SMALL, threads=threads), {}
    while not run.has_reached(99):
        run.advance(seconds)
        if run.is_measured:
            assert np.array_equal(seen.setdefault(run.cycle, weights(run)), weights(run))
    assert np.array_equal(weights(run), weights(trained))
    assert run.stage.shares == trained.stage.shares
    mine, theirs = (each.snapshot().curves.buckets for each in (run, trained))
    assert np.array_equal(mine, theirs, equal_nan=True)


def test_any_past_cycle_and_any_copy_go_on_to_the_same_end(trained):
    past = trained.at(5)
    assert {member.share for member in past.model.committee} == {1 / 16}
    for run in (pickle.loads(pickle.dumps(past)), past):
        run.train()
        assert np.array_equal(weights(run), weights(trained))


def test_the_curves_are_the_members_and_their_median(trained):
    curves = trained.snapshot().curves
    losses = np.array([member.loss for member in curves.members])
    assert losses.shape == (16, 13)
    assert np.array_equal(curves.loss, np.quantile(losses, 0.5, axis=0, method="higher"))
    (alone := trained.member(3)).reach(12)
    assert alone.snapshot().loss == losses[3, -1]


@given(st.integers(0, 10_000))
def test_the_shares_are_the_best_that_add_up_to_one(seed):
    random = np.random.default_rng(seed)
    errors = random.normal(size=(4, 12)) * random.uniform(0.2, 2, (4, 1)) + random.normal(size=12)
    products = errors @ errors.T
    oracle = minimize(
        lambda s: s @ products @ s,
        np.full(4, 0.25),
        bounds=[(0, 1)] * 4,
        constraints={"type": "eq", "fun": lambda s: s.sum() - 1},
    )
    shares = best_shares(products)
    assert shares.min() >= 0 and shares.sum() == pytest.approx(1)
    assert shares @ products @ shares <= oracle.fun + 1e-5


def test_rows_keep_their_folds_when_others_come_and_go(table):
    run = train(table, **SMALL)
    before, shares = table.row_ids[run.member(2).samples.validation], run.stage.shares
    edited = table.take(np.arange(30, len(table)))
    run.change(edited)
    assert edited.row_ids[run.member(2).samples.validation].tolist() == [*before[before >= 30]]
    assert run.stage.shares == shares
    assert run.train().cycle == 24


@pytest.mark.parametrize(("size", "folds"), [(8, 4), (80, 3)])
def test_a_group_lies_in_one_fold(tmp_path, size, folds):
    x, y = cells()
    lines = (f"{row // size},{x[row, 0]},{x[row, 1]},{y[row]}" for row in range(len(y)))
    (path := tmp_path / "batches.csv").write_text("\n".join(["batch,a,b,y", *lines]))
    run = prepare(read_table(path, standards=["y"], group="batch"), **SMALL)
    assert len(run.model.committee) == 4 * folds
    for number in range(folds):
        assert set(np.bincount(run.member(number).samples.validation // size)) - {0} == {size}


def test_it_reopens_whole_and_goes_on_alike(tmp_path, table, trained):
    save(trained, path := tmp_path / "c.bplab")
    project = open_project(path)
    assert np.array_equal(project.model.predict(table)["y"], trained.model.predict(table)["y"])
    reopened, original = project.run.resume(), copy.copy(trained)
    assert np.array_equal(weights(reopened.at(4)), weights(trained.at(4)))
    for run in (reopened, original):
        run.train()
    assert np.array_equal(weights(reopened), weights(original))
    assert len(reopened.snapshot().curves.members) == 16


def test_it_answers_without_its_samples(tmp_path, table, trained):
    bare = without_samples(Project.of(trained).run)
    save_project(Project(bare.stage.table, bare.stage.settings, bare), path := tmp_path / "c.bplab")
    run = open_project(path).run.resume()
    run.reach(run.cycle)
    assert np.array_equal(run.model.predict(table)["y"], trained.model.predict(table)["y"])


@pytest.mark.parametrize("seconds", [1, 1e-7])
def test_when_one_member_diverges_all_stop_at_the_last_good_cycle(table, seconds):
    wild = SMALL | {"optimiser": "descent", "cycles": 300, "fade": False}
    wild |= {"activation": "linear", "batch_size": 0, "relative_penalty": False, "rate": 0.5}
    first = min(prepare(table, **wild).member(n).train().cycle for n in range(16))
    run = prepare(table, **wild)
    while not run.has_reached(999):
        run.advance(seconds)
    assert (run.stop.reason, run.cycle) == ("diverged", first) and 0 < first < 300
    assert np.isfinite(weights(run)).all()


def test_a_table_too_large_to_copy_for_each_fold_is_refused():
    kinds = [f"k{row % 900}" for row in range(120_000)]
    table = table_of({"kind": kinds}, np.arange(len(kinds)) % 7 + 0.5)
    with pytest.raises(InputError, match="a copy for each fold"):
        prepare(table, recipe="committee")


def test_the_member_on_show_is_explained(table, trained):
    run = copy.copy(trained)
    run.shown = 6
    assert np.array_equal(run.model.network.parameters, weights(run)[6])
    assert explain(run, 0) == explain(run.member(6), 0) != explain(run.member(7), 0)


def test_what_a_committee_cannot_do_is_refused_by_name(table, trained):
    for change in (WeightEdit(Place(1, 0, 0), 1.0), Resize(1, 9)):
        with pytest.raises(InputError, match="by hand"):
            copy.copy(trained).change(change)
    with pytest.raises(InputError, match="numbered 0 to 15"):
        trained.member(16)
    with pytest.raises(InputError, match="40 different samples"):
        prepare(example("xor"), recipe="committee")
    with pytest.raises(InputError, match="cannot learn a series"):
        prepare(np.sin(np.arange(200.0)), recipe="committee", lags=3)
    with pytest.raises(InputError, match="cannot learn a series"):
        Run.begin(table, trained.stage.settings.but(feedback="gru"))
    with pytest.raises(InputError, match="their own start weights"):
        prepare(table, trained.model.network.to_layers(), recipe="committee")


def test_in_float32_the_folds_are_copied_once_and_a_member_is_worked_out_exactly():
    random = np.random.default_rng(0)
    x = random.normal(size=(4000, 20))
    run = prepare(table_of(x, x[:, 0]), recipe="committee", numbers="float32", hidden=2, cycles=2)
    run.train(1)
    tracemalloc.start()
    run.change(run.stage.settings.but(rate=0.001))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < run.samples.inputs.nbytes
    for number in (0, 1, 0):
        own = run.member(number).samples
        rows = np.concatenate([own.training, own.validation])
        assert np.array_equal(own.inputs, run.stage.encoder.encode_inputs(run.stage.table, rows))
