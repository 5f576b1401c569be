"""Training in float32, and the error that its small batches take on the way."""

import numpy as np
import pytest

from backproplab.engine import open_project, prepare, save, table_of, train

X = np.random.default_rng(0).uniform(-1, 1, (2_000, 3))
TABLE = table_of(X, np.sin(3 * X[:, 0]) + X[:, 1] * X[:, 2])
SETTINGS = {"numbers": "float32", "batch_size": 32, "validation": 0, "stall_limit": 0}


def true_error(run):
    misses = run.model.pass_through(run.samples.inputs) - run.samples.standards
    return np.abs(misses).sum(axis=1).mean()


def test_auto_takes_float32_only_for_a_large_job():
    assert prepare(TABLE.delete_rows(np.arange(100, 2_000))).stage.settings.numbers == "float64"
    assert prepare(TABLE, hidden=[40, 40]).stage.settings.numbers == "float32"
    assert prepare(TABLE, recipe="textbook", hidden=[40, 40]).stage.settings.numbers == "float64"


def test_the_plotted_error_keeps_close_to_the_true_one():
    run, ratios = prepare(TABLE, **SETTINGS, precision=0), []
    assert run.trainer.plan.runs_error
    run.train(5)
    for _ in range(40):
        run.train(1)
        ratios.append(run.snapshot().error / true_error(run))
    assert 0.9 < np.median(ratios) < 1.15


@pytest.mark.parametrize("by", [0, 1], ids=["by an input", "by the standard"])
def test_the_error_of_sorted_rows_is_measured_on_the_finished_weights(by):
    y = X[:, 0] + X[:, 1]
    order = np.argsort([X[:, 2], y][by])
    run = prepare(table_of(X[order], y[order]), **SETTINGS, shuffle=False, rate=0.03)
    run.train(2)
    assert run.snapshot().error == pytest.approx(true_error(run), rel=1e-4)
    assert prepare(table_of(X, y), **SETTINGS, shuffle=False).trainer.plan.runs_error


@pytest.mark.parametrize(
    ("ending", "reason"), [({"precision": 0.1}, "precision"), ({"cycles": 3}, "cycle-limit")]
)
def test_a_run_ends_with_the_error_of_its_own_weights(ending, reason):
    run = train(TABLE, **SETTINGS, **ending)
    assert run.stop.reason == reason
    assert run.snapshot().error == pytest.approx(true_error(run), rel=1e-4)


def test_a_saved_run_goes_on_to_the_same_bits(tmp_path):
    run = prepare(TABLE, **SETTINGS, precision=0, dropout=0.1)
    run.train(4)
    save(run, tmp_path / "run.bplab")
    again = open_project(tmp_path / "run.bplab").run.resume()
    for each in run, again:
        each.train(4)
    assert np.array_equal(again.model.network.parameters, run.model.network.parameters)


def test_a_typed_weight_beyond_float32_is_its_largest_and_the_project_reopens(tmp_path):
    start = [{"weights": [[-1e50, 0, 0]]}, {"weights": [[1]]}]
    save(train(TABLE, **SETTINGS, start=start, cycles=1), tmp_path / "run.bplab")
    assert open_project(tmp_path / "run.bplab").model.network.parameters[0] == pytest.approx(
        -3.4e38, rel=0.01
    )
