import numpy as np
import pytest
from scipy.stats import binned_statistic
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from tables import column, prices

from backproplab.engine import score, table_of, train
from backproplab.engine.assessing import held_out_answers
from backproplab.engine.scores import Spread, Trend


def test_the_measures_of_amounts_agree_with_scikit_learn():
    run = train(table := prices(), validation=0, cycles=20)
    truth, answers = column(table, "price").numbers, run.model.predict(table)["price"]
    summary = score(run).summary()["training"]
    assert summary["mae"]["price"] == pytest.approx(metrics.mean_absolute_error(truth, answers))
    assert summary["mean_residual"]["price"] == pytest.approx(np.mean(truth - answers))


def test_a_trend_follows_a_bend_and_a_widening_noise():
    random = np.random.default_rng(0)
    x = random.uniform(1, 3, 60_000)
    trend = Trend.of(x, (x - 2) ** 2 + x * random.normal(size=len(x)))
    assert trend.mean == pytest.approx((trend.position - 2) ** 2, abs=0.12)
    assert trend.high - trend.low == pytest.approx(2 * 1.2816 * trend.position, rel=0.05)


def test_a_trend_never_parts_equal_positions_and_skips_gaps():
    random = np.random.default_rng(0)
    x, y = random.integers(0, 3, 900).astype(float), random.normal(size=900)
    means = binned_statistic(x, y, bins=[-0.5, 0.5, 1.5, 2.5]).statistic
    for by_value in (False, True):
        trend = Trend.of(np.r_[x, np.nan, 1], np.r_[y, 5, np.inf], by_value)
        assert trend.position.tolist() == [0, 1, 2]
        assert trend.mean == pytest.approx(means)


def test_a_spread_is_a_histogram_that_a_wild_row_cannot_flatten():
    residuals = np.r_[np.random.default_rng(0).normal(size=500), 1e9]
    spread = Spread.of(residuals)
    within = np.clip(residuals, spread.edges[0], spread.edges[-1])
    assert spread.counts.tolist() == np.histogram(within, spread.edges)[0].tolist()
    assert spread.counts.max() < 150
    assert spread.bars[-1] == len(spread.counts) - 1


@pytest.mark.parametrize("residuals", [[0.0], [0.0] * 50, [3.0] * 9, [np.nan, np.inf], [1e-300, 0]])
def test_odd_residuals_still_have_bars(residuals):
    spread = Spread.of(residuals := np.array(residuals))
    assert spread.counts.sum() == np.isfinite(residuals).sum()
    assert (np.diff(spread.edges) > 0).all()
    assert len(Trend.of(residuals, residuals).mean) <= 1


def test_the_straight_line_is_cross_validated_by_the_same_folds():
    run = train(table := prices(), cycles=5)
    held = held_out_answers(run)
    (line,) = held.scores(run.model.encoder, table, run.samples.training).baselines
    x = np.column_stack([column(table, name).numbers[held.rows] for name in ("size", "age")])
    wanted = cross_val_predict(LinearRegression(), x, line.actual, cv=PredefinedSplit(held.folds))
    assert line.predicted == pytest.approx(wanted, rel=1e-3)


def test_classes_that_few_rows_have_do_not_wreck_the_straight_line():
    random = np.random.default_rng(0)
    x, kinds = random.normal(size=400), [f"k{n % 3 if n > 29 else 3 + n}" for n in range(400)]
    table = table_of({"x": x, "kind": kinds}, x + 0.3 * random.normal(size=400))
    run = train(table, cycles=5)
    held = held_out_answers(run)
    assert held.scores(run.model.encoder, table, run.samples.training).baselines[0].r2 > 0.85
