import math

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from backproplab.engine import score, train
from backproplab.engine.scores import Ranking


def guesses(rows, digits=12):
    random = np.random.default_rng(rows)
    chances = random.random(rows).round(digits)
    return random.random(rows) < chances**2, chances


@pytest.mark.parametrize(("rows", "digits"), [(9, 12), (300, 12), (300, 1), (20_000, 3)])
def test_areas_agree_with_scikit_learn(rows, digits):
    given = guesses(rows, digits)
    ranking = Ranking.of(*given)
    assert ranking.roc_auc == pytest.approx(metrics.roc_auc_score(*given))
    assert ranking.average_precision == pytest.approx(metrics.average_precision_score(*given))
    assert ranking.brier == pytest.approx(metrics.brier_score_loss(*given))


@pytest.mark.parametrize("digits", [1, 12])
def test_curves_agree_with_scikit_learn(digits):
    given = guesses(300, digits)
    curve = Ranking.of(*given).curve
    false_alarms, recall, _ = metrics.roc_curve(*given, drop_intermediate=False)
    assert np.allclose(curve.false_alarms, false_alarms)
    assert np.allclose(curve.recall, recall)
    assert np.allclose(curve.precision[1:], metrics.precision_recall_curve(*given)[0][-2::-1])


def test_a_curve_of_many_rows_is_short_and_keeps_its_area():
    ranking = Ranking.of(*guesses(100_000))
    curve = ranking.curve
    assert len(curve.recall) < 1_000
    assert np.trapezoid(curve.recall, curve.false_alarms) == pytest.approx(ranking.roc_auc, 1e-3)


def test_calibration_agrees_with_scikit_learn():
    given = guesses(2_000)
    bins, (share, chance) = Ranking.of(*given).calibration, calibration_curve(*given, n_bins=10)
    assert np.allclose([bins.share, bins.chance], [share, chance])
    test = binomtest(round(share[3] * bins.rows[3]), int(bins.rows[3]))
    assert (bins.low[3], bins.high[3]) == pytest.approx(test.proportion_ci(method="wilson"))


def test_thin_bins_are_joined_and_one_class_has_no_area():
    assert Ranking.of(*guesses(70)).calibration.rows.min() >= 20
    alone = Ranking.of(np.ones(3, bool), np.array([0.0, 0.5, 1.0]))
    assert alone.calibration.rows.tolist() == [3]
    assert math.isnan(alone.roc_auc)


def test_each_of_many_classes_is_scored_against_the_rest():
    random = np.random.default_rng(1)
    x = random.normal(size=(300, 2))
    y = np.array(["a", "b", "c"])[np.digitize(x[:, 0] + random.normal(size=300), [-1, 0.5])]
    run = train(x, y, validation=0, cycles=30)
    summary = score(run).summary()["training"]
    answers, *chances = run.model.predict(x, chances=True).values()
    for name, own in zip("abc", chances, strict=True):
        wanted = {
            "recall": metrics.recall_score(y == name, answers == name),
            "precision": metrics.precision_score(y == name, answers == name),
            "roc_auc": metrics.roc_auc_score(y == name, own),
            "average_precision": metrics.average_precision_score(y == name, own),
        }
        assert {key: summary[key]["y"][name] for key in wanted} == pytest.approx(wanted)


def test_a_rare_class_is_calibrated_in_finer_bins():
    random = np.random.default_rng(0)
    chances = random.random(20_000) ** 3 / 10
    bins = Ranking.of(random.random(len(chances)) < chances, chances).calibration
    assert bins.edges[1:-1].tolist() == [0.01, 0.02, 0.05]
    assert ((bins.low < bins.chance) & (bins.chance < bins.high)).all()


def test_all_classes_are_calibrated_at_once_by_the_answers_given():
    random = np.random.default_rng(2)
    x = random.normal(size=(2_000, 1))
    y = np.array(["a", "b", "c"])[np.digitize(x[:, 0] + random.normal(size=2_000), [-1, 0.5])]
    run = train(x, y, validation=0, cycles=10)
    answers, *chances = run.model.predict(x, chances=True).values()
    confidence = score(run).sets["training"].classes[0].confidence
    wanted = metrics.brier_score_loss(answers == y, np.max(chances, axis=0))
    assert confidence.brier == pytest.approx(wanted)
