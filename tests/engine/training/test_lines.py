"""`auto` is never worse than a straight line on samples that are one, and keeps real bends."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from backproplab.engine import Freeze, open_project, prepare, save, score, table_of, train
from backproplab.engine.network import HIDDEN_ACTIVATIONS
from backproplab.engine.scores.baselines import steady_line
from backproplab.engine.training.lines import Line, shows_a_bend

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # Of rows beyond the range.


def plane(rows, inputs, noise, seed=0):
    random = np.random.default_rng([rows, inputs, seed])
    x = random.normal(size=(rows, inputs))
    return x, 50 + x @ random.normal(size=inputs) / inputs**0.5 + noise * random.normal(size=rows)


@pytest.mark.parametrize("noise", [0, 0.2, 1])
@pytest.mark.parametrize(("rows", "inputs"), [(20, 1), (30, 5), (100, 3), (300, 40), (4500, 8)])
def test_on_new_rows_it_errs_no_more_than_least_squares(rows, inputs, noise):
    x, y = plane(rows + 1000, inputs, noise)
    run = train(table_of(x[:rows], y[:rows]))
    line = LinearRegression().fit(x[run.samples.training], y[run.samples.training])
    answers = run.model.predict(x[rows:])["y"], line.predict(x[rows:])
    own, straight = (np.mean((each - y[rows:]) ** 2) for each in answers)
    assert own <= 1.02 * straight + 1e-6
    assert run.stop.message.endswith("so the network is now that line.")


def test_categories_and_several_standards_share_the_line():
    x, y = plane(200, 2, 0)
    kinds = np.arange(200) % 3
    inputs = {"a": x[:, 0], "b": x[:, 1], "kind": np.array(list("pqr"))[kinds].tolist()}
    run = train(table_of(inputs, {"y": y + kinds**2, "z": 1e6 * x[:, 0] - 1e5 * (kinds == 1)}))
    assert run.stop.is_line
    assert score(run).sets["validation"].r2 > 1 - 1e-6


@pytest.mark.parametrize("activation", HIDDEN_ACTIVATIONS)
def test_any_activation_can_carry_a_line(activation):
    x, y = plane(60, 3, 0)
    run = train(table_of(x, y), hidden=(5, 2, 3), activation=activation)
    wanted = LinearRegression().fit(x, y).predict(2 * x)
    assert run.model.predict(2 * x)["y"] == pytest.approx(wanted, abs=0.03)


@pytest.mark.parametrize("rows", [8, 25, 60, 400])
@pytest.mark.parametrize("curve", [np.square, np.abs, np.exp, lambda x: np.sin(3 * x)])
def test_a_curve_stays_a_curve(rows, curve):
    x = np.linspace(-1.5, 1.5, rows)
    noise = np.random.default_rng(0).normal(0, 0.05, rows)
    assert not train(table_of(x, curve(x) + noise)).stop.is_line


@pytest.mark.parametrize(("rows", "inputs"), [(20, 1), (40, 6), (100, 20)])
def test_chance_seldom_shows_a_bend_and_a_product_does(rows, inputs):
    def bends(x, y):
        return shows_a_bend(Line(*steady_line(x, y[:, None])), x, y[:, None])

    planes = [plane(rows, inputs, 0.3, seed) for seed in range(40)]
    assert sum(bends(x, y) for x, y in planes) <= 2
    assert sum(bends(x, y + (x @ np.linalg.lstsq(x, y - 50)[0]) ** 2) for x, y in planes[:20]) >= 15


def test_what_the_user_has_set_is_left_alone():
    table = table_of(*plane(100, 2, 0.1))
    for choices in ({"line_fallback": False}, {"patience": 50}, {"cycles": 5}, {"hidden": 1}):
        assert not train(table, **choices).stop.is_line
    frozen = prepare(table)
    frozen.change(Freeze(1))
    assert not frozen.train().is_line


@pytest.mark.parametrize("rows", [30, 300])
def test_a_line_is_saved_and_can_bend_again(rows, tmp_path):
    x, y = plane(rows, 2, 0.05)
    run = train(table_of(x, y))
    save(run, tmp_path / "line.bplab")
    assert open_project(tmp_path / "line.bplab").run.stage.stop.is_line
    table = run.stage.table
    run.change(table.with_columns(replace(table.columns[-1], numbers=y + np.abs(x[:, 0]))))
    assert not run.train().is_line
    assert score(run).sets["training"].r2 > 0.97
