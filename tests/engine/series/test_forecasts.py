"""Training on a series, and what it then forecasts."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from series_tables import dated, priced, random_walk, sales

from backproplab.engine import (
    InputError,
    Project,
    Table,
    explain,
    forecast,
    open_project,
    prepare,
    save,
    score,
    train,
)
from backproplab.engine.project import Pin, SavedRun, save_project
from backproplab.engine.series.smoothing import DAMPING, Smoothing
from backproplab.engine.table import Column, with_choices
from backproplab.engine.trials import plan_trials


def with_cells(table, name, rows, values):
    column = next(each for each in table.columns if each.name == name)
    numbers = column.numbers.copy()
    numbers[rows] = values
    return table.with_columns(replace(column, numbers=numbers))


def assert_same(one, other):
    assert one.keys() == other.keys()
    assert all(np.array_equal(one[name], other[name]) for name in one)


@pytest.mark.parametrize(
    "table", [dated(sales()), priced(), with_choices(priced(), known_ahead=["price"])]
)
def test_nothing_is_fitted_on_the_future(table):
    run = prepare(table)
    held, count = run.samples.validation, len(run.samples.training)
    assert run.samples.training.max() < held.min()
    for column in table.columns[1:]:
        table = with_cells(table, column.name, held, np.linspace(-900, 5000, len(held)))
    other = prepare(table)
    assert (other.stage.settings, other.stage.encoder) == (run.stage.settings, run.stage.encoder)
    assert np.array_equal(other.samples.inputs[:count], run.samples.inputs[:count])
    assert np.array_equal(other.samples.standards[:count], run.samples.standards[:count])
    assert not np.array_equal(other.samples.standards[count:], run.samples.standards[count:])
    assert np.isfinite(other.samples.inputs).all()


def test_an_input_from_the_past_does_not_reach_its_own_row():
    table = priced()
    run, row = prepare(table), len(table) - 3
    other = prepare(with_cells(table, "price", row, 99))
    assert np.flatnonzero((run.samples.inputs != other.samples.inputs).any(axis=1))[0] == row + 1
    assert run.model.input_names[-2:] == ["price t−1", "price t−2"]


def test_the_smoothing_is_holts_damped_trend():
    values, alpha, gamma = sales(30), 0.4, 0.25
    level, slope, levels = values[0], 0.0, []
    for value in values:  # In the textbook's form, where the slope is smoothed too.
        new = alpha * value + (1 - alpha) * (level + DAMPING * slope)
        level, slope = new, gamma * (new - level) + (1 - gamma) * DAMPING * slope
        levels.append(level)
    smoothing = Smoothing(np.zeros(1), values[0], 0, alpha, alpha * gamma)
    assert smoothing.states(values).level[1:] == pytest.approx(levels)


def test_a_seasonal_series_is_forecast_within_its_band():
    values = sales(132)
    run = train(dated(values[:120]))
    ahead, scores = forecast(run, 12), score(run)
    assert ahead["sales"] == pytest.approx(values[120:], rel=0.1)
    assert np.mean((ahead["sales low"] < values[120:]) & (values[120:] < ahead["sales high"])) > 0.7
    assert "less than repeating the last season" in scores.series.verdict(0)
    assert forecast(run, 60)["sales high"][:12] == pytest.approx(ahead["sales high"])
    assert (forecast(run, 12, interval=0.5)["sales high"] < ahead["sales high"]).all()


def test_the_network_learns_what_no_smoothing_can():
    values = [0.3]
    for _ in range(400):
        values.append(3.9 * values[-1] * (1 - values[-1]))
    run = train(values[:-2], horizon=2)
    scores = score(run).series
    assert scores.own[0].rmse < 0.2 * scores.smoothing[0].rmse
    assert forecast(run)["y"] == pytest.approx(values[-2:], abs=0.05)


def test_a_straight_line_goes_on():
    assert forecast(train(np.arange(30.0)), 3)["y"] == pytest.approx([30, 31, 32], abs=0.2)
    assert forecast(train(np.full(30, 7.0)), 3)["y"] == pytest.approx([7] * 3)


def test_a_random_walk_is_said_to_be_unbeaten_and_its_band_holds():
    walks = [random_walk(310, seed) for seed in range(20)]
    runs = [train(walk[:300]) for walk in walks]
    assert sum(score(run).series.beats_baseline(0) for run in runs) <= 4
    bands = [(forecast(run, 10), walk[300:]) for run, walk in zip(runs, walks, strict=True)]
    assert 0.8 < np.mean([(f["y low"] < y) & (y < f["y high"]) for f, y in bands]) < 0.99


def test_scores_are_of_the_whole_horizon():
    values = sales()
    run = train(dated(values), horizon=3)
    first, scores = int(run.samples.validation[0]), score(run)
    targets = [
        start + step for start in range(first, 120) for step in range(3) if start + step < 120
    ]
    baseline = np.sqrt(np.mean([(values[at] - values[at - 12]) ** 2 for at in targets]))
    assert scores.series.baseline[0].rmse == pytest.approx(baseline)
    assert sorted(scores.sets["validation"].scored_rows) == sorted(targets)


@pytest.mark.parametrize(
    "settings", [{}, {"log_series": False}, {"feedback": "elman", "cycles": 50}]
)
def test_every_route_gives_one_answer(settings):
    values = sales()
    run = train(table := dated(values), horizon=1, **settings)
    model, snapshot, held = run.model, run.snapshot(), run.samples.validation
    (answers,) = model.answers(table)
    errors = np.abs(values - answers.numbers)
    assert snapshot.own_error == pytest.approx(errors[run.samples.training].mean())
    assert snapshot.validation_own_error == pytest.approx(errors[held].mean())
    assert score(run).sets["validation"].numbers[0].predicted == pytest.approx(
        answers.numbers[held]
    )
    (parts,) = model.parts(table, int(held[0]))
    assert (np.prod if parts.is_product else np.sum)(parts[:4]) == pytest.approx(parts.answer)
    assert f"{answers.numbers[held[0]]:.8g}" in explain(run, int(held[0]))
    assert model.series.cells(table, 20)[:2] == [f"{values[19]:g}", f"{values[18]:g}"]


@pytest.mark.parametrize("feedback", ["none", "elman"])
def test_blank_rows_at_the_end_show_the_forecast(feedback):
    run = train(table := dated(np.r_[sales(), [np.nan] * 5]), feedback=feedback, cycles=50)
    assert run.model.answers(table)[0].numbers[-5:] == pytest.approx(forecast(run, 5)["sales"])


def test_a_forecast_is_the_fit_of_its_own_values():
    """Stepping ahead and running along the table are two routes to the same states."""
    values = sales()
    run = train(table := dated(values), validation=0.1, horizon=12)
    held, trial = run.samples.validation, score(run).series.trial[:, 0]
    assert run.model.answers(with_cells(table, "sales", held, trial))[0].numbers[
        held
    ] == pytest.approx(trial)


def test_inputs_that_are_known_ahead(tmp_path):
    table = with_choices(priced(blank=3), known_ahead=["price"])
    run = train(table)
    assert forecast(run, 3)["sales"] == pytest.approx(
        100 - 5 * table.columns[1].numbers[-3:], abs=1.5
    )
    with pytest.warns(UserWarning, match="'price' is given for 3 steps of 5"):
        forecast(run, 5)
    assert forecast(run, future={"price": [9, 11]})["sales"] == pytest.approx([55, 45], abs=1.5)
    (path := tmp_path / "future.csv").write_text("date,price\n2020-05-28,11\n2020-05-27,9\n")
    assert forecast(run, future=path)["sales"] == pytest.approx([55, 45], abs=1.5)
    path.write_text("date,price\n2021-05-28,11\n2021-05-29,9\n")
    with pytest.raises(InputError, match="begins at 2020-05-27"):
        forecast(run, future=path)
    with pytest.raises(InputError, match="'price' is missing"):
        forecast(run, future={"cost": [1, 2]})
    with pytest.raises(InputError, match="Row 2 of the future has no 'price'"):
        forecast(run, future={"price": [9, None, 10]})


def test_several_standards_and_a_category():
    table = dated(sales())
    more = Column.of_numbers("costs", sales(seed=1) / 2, "standard")
    kind = Column.of_words("sky", np.resize(["sun", "rain", "fog", "sun", "sun"], 120).tolist())
    ahead = forecast(train(Table.of([*table.columns, more, kind])), 6)
    assert list(ahead)[1:] == [n + s for n in ("sales", "costs") for s in ("", " low", " high")]
    assert ahead["costs"] == pytest.approx(ahead["sales"] / 2, rel=0.08)


def test_edits_in_mid_run_rewind_and_keep_the_weights():
    run = prepare(table := dated(sales()))
    run.train(30)
    before, weights = forecast(run), run.model.network.parameters
    run.change(with_cells(table, "sales", 119, 330))
    run.change(run.stage.settings.but(horizon=3))
    assert np.array_equal(run.model.network.parameters, weights)
    assert len(forecast(run)["sales"]) == 3
    assert forecast(run)["sales"][0] > before["sales"][0]
    run.train(30)
    early = prepare(table)
    early.train(20)
    assert_same(forecast(run.at(20)), forecast(early))


def test_another_horizon_leaves_a_run_ended():
    run = train(dated(sales()))
    run.change(run.stage.settings.but(horizon=3))
    assert run.stop


@pytest.mark.parametrize("feedback", ["none", "elman"])
@pytest.mark.parametrize(
    "table", [dated(sales()), with_choices(priced(blank=20), known_ahead=["price"])]
)
def test_projects_forecast_alike_even_without_their_samples(table, feedback, tmp_path):
    run, path = train(table, cycles=40, feedback=feedback), tmp_path / "series.bplab"
    save(run, path)
    assert_same(forecast(open_project(path)), forecast(run))
    assert_same(forecast(pickle.loads(pickle.dumps(run.model))), forecast(run))
    again = open_project(path).run.resume()
    for each in (again, run):
        each.train(5)
    assert_same(forecast(again), forecast(run))
    project = replace(Project.of(run), table=table.take(slice(0)), pins=(Pin.of(SavedRun.of(run)),))
    for _ in range(2):
        save_project(project, path)
        project = open_project(path)
        assert_same(forecast(project), forecast(run))
    assert not np.isin(project.run.stage.table.columns[-1].numbers, table.columns[-1].numbers).any()


def test_the_wrong_question_is_refused():
    model = train(dated(sales()), cycles=5).model
    with pytest.raises(InputError, match="Use forecast"):
        model.predict({"sales": 1})
    for wrong in ({"steps": 0}, {"steps": 1.5}, {"interval": 90}, {"future": {"x": [1]}}):
        with pytest.raises(InputError):
            model.forecast(**wrong)
    with pytest.raises(InputError, match="no folds"):
        plan_trials(dated(sales()), {}, test_folds=5)
    with pytest.raises(InputError, match="did not learn a series"):
        forecast(train([[0], [1]], [0, 1]))


def test_a_day_and_a_clock_in_two_columns_outlast_their_samples(tmp_path):
    hours = 3600.0 * np.arange(100)
    day = Column.of_times("day", hours - hours % 86400, "time")
    clock = Column.of_times("clock", hours % 86400, "time", "%H:%M")
    run = train(table := Table.of([day, clock, Column.of_numbers("y", sales(100), "standard")]))
    save_project(replace(Project.of(run), table=table.take(slice(0))), path := tmp_path / "a.bplab")
    project = open_project(path)
    assert project.model.forecast_table(1).columns[0].texts() == ["1970-01-05 04:00"]
    assert project.renewed()[0].run


def test_a_pin_follows_an_edit_of_the_series():
    run = train(table := dated(sales()))
    pin = Pin.of(SavedRun.of(run)).within(table.take(slice(110)))
    assert np.array_equal(pin.run.model.network.parameters, run.model.network.parameters)
    assert forecast(pin.run.model, 1)["date"][0] == np.datetime64("2019-03")
