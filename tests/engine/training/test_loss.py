"""The loss and the error in the user's units, in a run's snapshots and curves."""

import numpy as np
import pytest
from sklearn.metrics import log_loss, mean_absolute_error
from tables import flowers, prices

from backproplab.engine import example, open_project, prepare, save, table_of, train
from backproplab.engine.kernels import mean_losses


def amounts(kind, rows=300):
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, 2))
    y = 2 * x[:, 0] + random.normal(0, 0.2, rows)
    return table_of(
        x, {"plain": 500 + 40 * y, "log": np.exp(y + 9), "zeros": np.exp(y) * (y > -2)}[kind]
    )


def test_cross_entropy_is_scikit_learn_s_and_holds_no_penalty():
    run = train(flowers(), l2=0.1, dropout=0.2, validation=0.3, cycles=20)
    snapshot, samples = run.snapshot(), run.samples
    chances, truth = run.model.layer_values(samples.inputs)[-1], samples.standards.argmax(axis=1)
    count = len(samples.training)
    assert snapshot.loss == pytest.approx(log_loss(truth[:count], chances[:count]))
    assert snapshot.validation_loss == pytest.approx(log_loss(truth[count:], chances[count:]))
    assert (snapshot.loss_name, snapshot.amount) == ("cross-entropy", None)
    assert np.isnan(snapshot.own_error)
    assert np.isnan(snapshot.curves.series("own_error").last).all()


@pytest.mark.parametrize(
    ("source", "label"),
    [
        (example("xor"), "squared error"),
        (amounts("plain"), "squared error"),
        (prices(), "cross-entropy and squared error"),
    ],
)
def test_each_cycle_s_loss_is_that_of_its_weights(source, label):
    run, points = prepare(source), []
    for cycle in range(6):
        run.reach(cycle)
        points.append(run.model.network.parameters)
    snapshot, count = run.snapshot(), len(run.samples.training)
    samples = run.samples.inputs[:count], run.samples.standards[:count]
    wanted = mean_losses(run.trainer.shape, np.array(points), *samples, snapshot.loss_name)
    np.testing.assert_allclose(snapshot.curves.loss, wanted, rtol=1e-12)
    assert snapshot.loss_label == label


@pytest.mark.parametrize("numbers", ["float64", "float32"])
@pytest.mark.parametrize("kind", ["plain", "log", "zeros"])
def test_the_error_in_own_units_is_that_of_the_predictions(kind, numbers):
    table = amounts(kind)
    run = train(table, cycles=40, numbers=numbers, measure="max", skip_wild=False)
    snapshot = run.snapshot()
    assert (run.stage.encoder.standards[0].log_shift is None) == (kind == "plain")
    actual, answers = snapshot.amount.numbers, run.model.predict(table)[snapshot.amount.name]
    for rows, found in (
        (run.samples.training, snapshot.own_error),
        (run.samples.validation, snapshot.validation_own_error),
    ):
        wanted = mean_absolute_error(actual[rows], answers[rows])
        assert found == pytest.approx(wanted, rel=1e-9 if numbers == "float64" else 1e-4)
    kept = run.stop.kept_cycle or run.cycle
    recorded = snapshot.curves.series("own_error").validation_range[kept, 0]
    assert recorded == pytest.approx(snapshot.validation_own_error)


def test_the_kept_cycle_is_the_bottom_of_the_validation_loss():
    run = train(amounts("plain", 60), validation=0.4, patience=300, l2=0, rate=0.03, cycles=2000)
    losses = run.snapshot().curves.series("loss").validation_range[:, 0]
    assert run.stop.kept_cycle == losses.argmin() < run.cycle
    assert run.snapshot().validation_loss == losses.min()


def test_training_on_in_vain_still_names_the_cycle_that_found_the_weights(tmp_path):
    run = train(amounts("plain", 60), validation=0.4, patience=300, l2=0, rate=0.03, cycles=2000)
    found, weights = run.stop.kept_cycle, run.model.network.parameters
    run.change(run.stage.settings.but(rate=3))
    for _ in range(2):
        assert run.train().kept_cycle == found
        assert np.array_equal(run.model.network.parameters, weights)
        save(run, tmp_path / "a.bplab")
        run = open_project(tmp_path / "a.bplab").run.resume()


def test_a_long_run_keeps_the_extremes_of_its_loss():
    run, losses = prepare(example("xor"), rate=60, precision=0, stall_limit=0), []
    for cycle in range(2500):
        run.reach(cycle)
        losses.append(run.snapshot().loss)
    series, pairs = run.snapshot().curves.series("loss"), np.reshape(losses, (-1, 2))
    assert np.array_equal(series.training_range, np.sort(pairs))
    assert np.array_equal(series.last, pairs[:, 1])
