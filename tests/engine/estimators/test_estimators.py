"""The estimators, by scikit-learn's own checks and as its users would use them."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    check_estimator,
)

from backproplab.engine import table_of, train
from backproplab.engine.estimators import NetworkClassifier, NetworkRegressor
from backproplab.engine.settings import DECLARATIONS


def houses(rows=200, seed=0):
    """Every kind of column bears on the price, and each has gaps."""
    random = np.random.default_rng(seed)
    size, rooms, zone, lift, days = (random.integers(0, n, rows) for n in (100, 6, 3, 2, 900))
    roof = random.choice(["flat", "tiled"], rows)
    price = size / 10 + rooms + 6 * (zone == 1) + 4 * lift + 5 * (roof == "flat") + days / 200
    frame = pd.DataFrame(
        {
            "size": size.astype(float),
            "rooms": pd.array(rooms, "Int64"),
            "zone": pd.Categorical(zone * 10),
            "lift": pd.array(lift == 1, "boolean"),
            "roof": pd.array(roof, "string"),
            "sold": pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D"),
        },
        index=random.permutation(rows) + 7,
    )
    for at in range(frame.shape[1]):
        frame.iloc[at * 2 : at * 2 + 2, at] = None
    return frame, pd.Series(price, frame.index, name="price")


@pytest.mark.filterwarnings("ignore:A committee takes")
@pytest.mark.parametrize("recipe", ["auto", "committee"])
@pytest.mark.parametrize("kind", [NetworkClassifier, NetworkRegressor])
def test_scikit_learns_checks(kind, recipe, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Or one of them is skipped.
    estimator = kind(recipe, cycles=None if recipe == "auto" else 40)
    results = check_estimator(estimator, on_fail=None)
    assert {r["check_name"]: r["exception"] for r in results if r["status"] != "passed"} == {}
    assert len(results) > 45
    check_dataframe_column_names_consistency(kind.__name__, estimator)


def test_a_frame_with_categories_and_gaps_is_learned_as_train_learns_it():
    (frame, price), (new, truth) = houses(), houses(seed=1)
    fitted = pickle.loads(pickle.dumps(NetworkRegressor(hidden=4).fit(frame, price)))
    alone = train(table_of(frame, price), hidden=4)
    assert np.array_equal(fitted.predict(new), alone.model.predict(new)["price"])
    assert fitted.score(new, truth) > 0.9
    assert (fitted.settings_, fitted.n_iter_) == (alone.stage.settings, alone.cycle)
    recoded = new.assign(zone=new["zone"].cat.reorder_categories([20, 0, 10]))
    assert np.array_equal(fitted.predict(recoded[:1]), fitted.predict(new)[:1])
    assert np.isfinite(fitted.predict(new.assign(roof="thatched", size=None))).all()


def test_a_grid_search_over_the_recipe_and_other_settings():
    frame, price = houses()
    grid = {"recipe": ["auto", "committee"], "cycles": np.array([0, 60]), "biases": [np.True_]}
    search = GridSearchCV(NetworkClassifier(), grid, cv=2, scoring="roc_auc", error_score="raise")
    search.fit(frame, price > price.median())
    assert (search.best_params_["cycles"], search.best_score_ > 0.9) == (60, True)
    assert len(set(search.cv_results_["mean_test_score"])) == 4
    assert search.predict(frame).dtype == bool


def test_a_pipeline_may_hand_over_a_sparse_matrix():
    frame, price = houses()
    parts = make_column_transformer((OneHotEncoder(), ["zone"]), ("passthrough", ["size"]))
    pipeline = make_pipeline(parts.set_params(sparse_threshold=1), NetworkRegressor(hidden=()))
    assert cross_val_score(pipeline, frame[12:], price[12:], cv=2, error_score="raise").min() > 0.3


def test_every_setting_is_a_parameter():
    assert NetworkRegressor().get_params().keys() == DECLARATIONS.keys() | {"random_state"}
    assert repr(clone(NetworkRegressor(l2=0.5))) == "NetworkRegressor(l2=0.5)"
    with pytest.raises(TypeError, match="alpha"):
        NetworkRegressor(alpha=1)


@pytest.mark.parametrize("labels", [("10", "9"), ("NA", ""), ("a", "A"), ("x", "x "), (-1, 1)])
def test_labels_come_back_as_given_and_the_threshold_is_for_the_second(labels):
    x, luck = np.random.default_rng(0).random((2, 300))
    x, y = x[:, None], np.array(labels)[(luck < x).astype(int)]
    second = np.unique(y).tolist()[1]
    fitted = NetworkClassifier(hidden=(), threshold=0.8, cycles=200, rate=0.05).fit(x, y)
    chances = fitted.predict_proba(x)[:, 1]
    assert np.array_equal(fitted.predict(x) == second, chances > 0.8)
    assert chances[y == second].mean() > 0.6
    weighted = clone(fitted).set_params(class_weights={second: 9}).fit(x, y)
    assert weighted.predict_proba(x)[:, 1].mean() > chances.mean() + 0.2


def test_amounts_among_words_stay_amounts():
    rows = [[n, "ab"[n % 2], str(n / 2)] for n in range(50)] + [["?", None, "NA"]]
    fitted = NetworkRegressor(cycles=1).fit(rows, range(51))
    assert [c.kind for c in fitted.model_.schema.inputs] == ["number", "category", "number"]
    with pytest.raises(ValueError, match="Row 52, column 'x1'"):
        fitted.fit([*rows, ["few", "a", "1"]], range(52))
    with pytest.raises(NotFittedError):
        fitted.predict(rows)


def test_groups_stay_together_and_names_may_clash():
    frame, price = houses()
    frame, groups = frame.rename(columns={"size": "price", "roof": "group"}), np.arange(200) // 20
    fitted = NetworkRegressor(cycles=20).fit(frame, price, groups)
    table = table_of(frame.assign(batch=groups), price.rename("y"))
    alone = train(table, group="batch", cycles=20).model
    assert fitted.model_.network.to_layers() == alone.network.to_layers()
    assert not np.array_equal(fitted.predict(frame), fitted.fit(frame, price).predict(frame))


def test_what_goes_wrong_is_said():
    x = np.arange(60.0)[:, None]
    with pytest.warns(ConvergenceWarning):
        NetworkRegressor(optimiser="descent", rate=1e9, hidden=()).fit(x, x[:, 0])
    with pytest.warns(UserWarning, match="skip_wild=False"):
        NetworkRegressor(cycles=1).fit(x, [*range(59), 1e12])
    with pytest.warns(UserWarning, match="auto recipe instead"):
        assert NetworkRegressor("committee").fit(x[:9], x[:9, 0]).settings_.recipe == "auto"
    for settings, said in (({"lags": 2}, "lags"), ({"feedback": "gru"}, "feedback")):
        with pytest.raises(ValueError, match=f"cannot take {said}"):
            NetworkRegressor(**settings).fit(x, x[:, 0])
    with pytest.raises(ValueError, match="Rate must be"):
        NetworkRegressor(rate=-1).fit(x, x[:, 0])
    with pytest.raises(ValueError, match="infinity"):
        NetworkRegressor().fit([[1], [np.inf]], [1, 2])


def test_the_extras_are_optional():
    script = """
import sys
sys.modules |= dict.fromkeys(["sklearn", "dask", "distributed"])
import backproplab.app.cli.try_many, backproplab.app.compare.panel
print(backproplab.engine.try_many(backproplab.engine.example("xor"), seeds=1))
import backproplab.engine.estimators
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "accuracy 100.0%" in ended.stdout
    assert "extra backproplab[scikit-learn]" in ended.stderr.splitlines()[-1]
