import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss
from sklearn.utils.class_weight import compute_sample_weight

from backproplab.engine import InputError, explain, open_project, prepare, save, train
from backproplab.engine.arithmetic import mean_gradient, work_out
from backproplab.engine.kernels import mean_losses
from backproplab.engine.settings import DECLARATIONS

RANDOM = np.random.default_rng(3)
X = RANDOM.normal(size=(200, 2))
SIGNAL = X[:, 0] + RANDOM.normal(size=200)
TWO = np.where(SIGNAL > 1.6, "rare", "usual")
THREE = np.array(["a", "b", "c"])[np.digitize(SIGNAL, [-1.8, 1])]
PLAIN = {"recipe": "textbook", "output": "matched", "loss": "cross-entropy", "precision": 0}


def chances(run):
    return np.column_stack(list(run.model.predict(X, chances=True).values())[1:])


@pytest.mark.parametrize("y", [TWO, THREE, (SIGNAL > 1.6) * 1], ids=["two", "three", "flags"])
def test_with_no_hidden_layer_it_is_weighted_logistic_regression(y):
    run = train(X, y, **PLAIN, hidden=(), batch_size=0, cycles=3_000, class_weights="balanced")
    oracle = LogisticRegression(C=1e12, class_weight="balanced", tol=1e-10).fit(X, y)
    assert np.allclose(chances(run), oracle.predict_proba(X), atol=1e-5)


def test_marquardt_finds_weighted_least_squares_in_a_few_steps():
    y, own = (SIGNAL > 1.6) * 1, {"output": "linear", "optimiser": "levenberg-marquardt"}
    run = train(X, y, **PLAIN | own, hidden=(), cycles=3, class_weights={1: 7})
    oracle = LinearRegression().fit(X, y, 1 + 6 * y)
    assert np.allclose(run.model.predict(X)["y"], oracle.predict(X), atol=1e-8)


@pytest.mark.parametrize("more", [{}, {"numbers": "float32"}, {"feedback": "elman"}], ids=str)
def test_both_losses_are_weighted_by_the_training_rows_shares(more):
    settings = PLAIN | more | {"validation": 0.3, "cycles": 3, "shuffle": True, "batch_size": 16}
    run = train(X, THREE, **settings, class_weights="balanced")
    samples, snapshot, said = run.samples, run.snapshot(), chances(run)
    own = compute_sample_weight("balanced", THREE[samples.training])
    by_class = dict(zip(THREE[samples.training], own, strict=True))
    for rows, loss in (
        (samples.training, snapshot.loss),
        (samples.validation, snapshot.validation_loss),
    ):
        weights = [by_class[name] for name in THREE[rows]]
        wanted = log_loss(THREE[rows], said[rows], sample_weight=weights, normalize=False)
        assert loss == pytest.approx(wanted / len(rows), rel=1e-5)


@pytest.mark.parametrize(
    "more", [{}, {"loss": "squared"}, {"feedback": "elman", "truncation": 200}], ids=str
)
def test_the_gradient_is_the_slope_of_the_weighted_loss(more):
    run = prepare(X, THREE, **PLAIN | more, hidden=3, class_weights={"a": 9, "c": 0.5})
    network, samples = run.model.network, run.samples
    steps = 1e-6 * np.eye(network.shape.count)
    own = samples.given, samples.standards, run.stage.settings.loss, samples.weights
    above, below = (
        mean_losses(network.shape, network.parameters + s, *own) for s in (steps, -steps)
    )
    assert np.allclose(mean_gradient(run).parameters, (above - below) / 2e-6, atol=1e-7)


@pytest.mark.parametrize(("size", "numbers"), [(1, "float64"), (16, "float64"), (16, "float32")])
def test_the_worked_example_is_the_step_that_training_takes(size, numbers):
    own = {"batch_size": size, "numbers": numbers, "shuffle": True, "class_weights": "balanced"}
    run, row = prepare(X, TWO, **PLAIN, **own), int(np.argmax(TWO == "rare"))
    worked = work_out(run, row)
    update, y = worked.update, worked.trace.values[-1][0]
    assert worked.row_weight == pytest.approx(100 / (TWO == "rare").sum())
    assert worked.trace.deltas[2][0] == pytest.approx(worked.row_weight * -y)
    assert worked.loss == pytest.approx(worked.row_weight * -np.log(1 - y))
    change = update.after.parameters - worked.model.network.parameters
    assert np.allclose(change, 0.5 * update.summed.parameters / update.batch_size, atol=1e-6)
    assert "k × (t" in explain(run, row)


def test_weights_are_saved_and_an_unknown_class_is_refused(tmp_path):
    run = train(X, TWO, **PLAIN, cycles=2, class_weights={"Rare": 4})
    save(run, tmp_path / "rare.bplab")
    again = open_project(tmp_path / "rare.bplab").run.resume()
    assert np.array_equal(again.samples.weights, run.samples.weights)
    with pytest.raises(InputError, match="the classes are"):
        prepare(X, TWO, **PLAIN, class_weights={"odd": 2})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" Balanced", "balanced"),
        ("0=1,1=5", (("0", 1), ("1", 5))),
        ("ja = 2,5; nein=1", (("ja", 2.5), ("nein", 1))),
        ("<=50K=1, >50K, or so=3", (("<=50K", 1), (">50K, or so", 3))),
    ],
)
def test_weights_are_read_as_people_type_them(text, value):
    assert DECLARATIONS["class_weights"].parse(text) == value


@pytest.mark.parametrize(
    "text", ["even", "a=0", "a=-1", "a=", "=2", "a=1, a=2", "a=1, b", "a=1.2.3"]
)
def test_bad_weights_are_refused(text):
    with pytest.raises(InputError, match="Class weights must be"):
        DECLARATIONS["class_weights"].parse(text)
