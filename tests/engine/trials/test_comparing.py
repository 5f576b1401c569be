"""Scores, ranks and verdicts, against runs alone, scikit-learn and SciPy."""

from dataclasses import asdict

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import balanced_accuracy_score, r2_score
from tables import flowers

from backproplab.engine import example, table_of, train, try_many
from backproplab.engine.trials import error_spread
from backproplab.engine.trials.noise import chance_within, is_beyond_noise


def unseen_answers(table, result):
    """Each row's, from a run of its own that never met the row's fold."""
    answers = np.empty(len(table), object)
    for outcome in result.outcomes:
        fold = outcome.trial.fold
        alone = train(table.delete_rows(fold), **asdict(outcome.trial.settings))
        (answers[fold],) = alone.model.predict(table.take(fold)).values()
    return answers.tolist()


def curve(rows=100):
    x, noise = np.random.default_rng(0).uniform(-2, 2, (2, rows))
    return x, x * x + noise / 5 + 1e6


def test_each_trial_is_the_run_that_its_settings_give_alone():
    project = example("xor")
    comparison = try_many(project, vary={"rate": [2, 8]})
    found = list(comparison.outcomes.values())
    assert len({(each.trial.settings.rate, each.trial.settings.seed) for each in found}) == 6
    for outcome in found:
        alone = train(project, rate=outcome.trial.settings.rate, seed=outcome.trial.settings.seed)
        assert outcome.run.model.network.to_layers() == alone.model.network.to_layers()
    cycles, levels = error_spread([each.run.curves for each in found])
    assert cycles[-1] == max(each.cycles for each in found)
    assert levels[1, -1] == np.median([each.error for each in found])
    assert (comparison.best, comparison.fair_score) == ({"rate": 8}, None)
    assert "fewest cycles" in str(comparison) and "within" not in str(comparison)
    assert "says nothing of new" in str(comparison)


def test_auto_and_a_committee_are_scored_on_the_same_unseen_rows():
    table = table_of(x := curve()[0], y := curve()[1])
    comparison = try_many(x, y, vary={"recipe": ["auto", "committee"]}, test_folds=3, cycles=40)
    one, other = ([o.trial.fold.tolist() for o in each.outcomes] for each in comparison.results)
    assert one == other
    assert sorted(np.concatenate(one)) == list(range(100))
    for result in comparison.results:
        assert result.score == pytest.approx(r2_score(y, unseen_answers(table, result)))
        is_committee = result.combination.values["recipe"] == "committee"
        assert bool(result.typical.run.model.committee) == is_committee


def test_scores_of_other_rows_are_not_ranked():
    vary = {"recipe": ["auto", "committee"]}
    comparison = try_many(*curve(), vary=vary, test_folds=0, seeds=1, cycles=3)
    assert [row["standing"] for row in comparison.rows()] == ["unranked"] * 2
    assert comparison.best is None
    assert "cannot be ranked" in str(comparison)


def test_a_class_that_most_folds_lack_still_counts():
    y = ["common"] * 98 + ["rare"] * 2
    table = table_of(curve()[0], y)
    (result,) = try_many(table, cycles=50).results
    assert np.mean(result.scores) > 0.75
    assert result.score == balanced_accuracy_score(y, unseen_answers(table, result)) == 0.5


def test_folds_of_one_row_have_a_score_together():
    (result,) = try_many(x := np.arange(12.0), 3 * x, test_folds=12, hidden=(), cycles=600).results
    assert result.scores == []
    assert result.score > 0.9


def test_a_real_lead_is_told_from_noise():
    comparison = try_many(*curve(), vary={"hidden": [(), 8, 9]}, cycles=300, rate=0.03)
    assert [each.standing for each in comparison.results] == ["best", "close", "behind"]
    assert comparison.results[-1].combination.values == {"hidden": ()}
    assert "1 other is within noise" in str(comparison)


def test_on_coin_flips_the_winner_is_lucky_and_its_fair_score_is_not():
    won, fair = [], []
    for seed in range(12):
        random = np.random.default_rng(seed)
        x, y = random.normal(size=(60, 8)), ["heads", "tails"] * 30
        comparison = try_many(x, y, vary={"seed": range(8)}, test_folds=3, cycles=0, hidden=())
        won.append(comparison.results[0].score)
        fair.append(comparison.fair_score)
        assert comparison.results[-1].score <= fair[-1] <= won[-1]
        assert fair[-1] == won[-1] or f"{fair[-1]:.1%}, which is nearer" in str(comparison)
    assert np.mean(won) > 0.56
    assert np.mean(fair) == pytest.approx(0.5, abs=0.05)


def test_one_combination_that_cannot_be_trained_stops_no_other():
    vary = {"output": ["step", "matched"], "class_weights": ["none", {"daisy": 2}]}
    rows = try_many(flowers(), vary=vary, cycles=5, test_folds=2).rows()
    assert [row["standing"] for row in rows] == ["unranked", "failed", "failed", "failed"]
    assert "no slope" in rows[1]["problem"]
    assert "daisy" in rows[3]["problem"]


@pytest.mark.parametrize("count", [2, 3, 5, 30])
def test_the_noise_test_is_students(count):
    assert chance_within(2.5, count - 1) == pytest.approx(1 - 2 * stats.t.sf(2.5, count - 1), 1e-5)
    for leads in np.random.default_rng(count).normal(2 / count**0.5, 1, (50, count)):
        is_ahead = stats.ttest_1samp(leads, 0, alternative="greater").pvalue < 0.025
        assert is_beyond_noise(leads, are_folds=False) == is_ahead
        assert is_beyond_noise(leads, are_folds=True) <= is_ahead
