"""Which runs some values, seeds and folds stand for."""

from dataclasses import replace

import numpy as np
import pytest
from tables import flowers, prices, typed

from backproplab.engine import InputError, Project, example, prepare, try_many
from backproplab.engine.table import with_choices
from backproplab.engine.trials import parse_values, plan_trials


def settings_of(plan):
    return [each.settings for each in plan.combinations]


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("rate", "1, 3; 10 30", [1, 3, 10, 30]),
        ("rate", "0,5;0.1,0.2;", [0.5, 0.1, 0.2]),
        ("hidden", "8, 4; none;8,4", [(8, 4), ()]),
        ("cycles", "1,000; 16,32", [1000, 16, 32]),
        ("optimiser", "adam,rprop", ["adam", "rprop"]),
        ("class_weights", "none; a=2, b=1", ["none", (("a", 2), ("b", 1))]),
    ],
)
def test_typed_values(name, text, values):
    assert parse_values(name, text) == values


def test_commas_that_could_be_thousands_are_asked_about():
    with pytest.raises(InputError, match="Write 100;200 or 100200"):
        parse_values("cycles", "100,200")
    assert parse_values("cycles", "10,000") == [10_000]


def test_every_combination_gets_what_its_recipe_would_choose():
    table, vary = flowers(), {"optimiser": ["adam", "descent"], "hidden": [3, (4, 2)]}
    plan = plan_trials(table, vary, fixed={"cycles": 7})
    assert settings_of(plan) == [
        prepare(table, optimiser=optimiser, hidden=hidden, cycles=7).stage.settings
        for optimiser in vary["optimiser"]
        for hidden in vary["hidden"]
    ]
    assert plan.summary == "20 runs: 4 combinations, 5 test folds, 1 seed"


def test_a_projects_own_choices_stay():
    usual = prepare(table := flowers()).stage.settings
    project = Project(table, usual.but(l2=0.5, class_weights="balanced", seed=9))
    assert settings_of(plan_trials(project, {"rate": [1]})) == [project.settings.but(rate=1)]
    same, other = settings_of(plan_trials(project, {"recipe": ["auto", "committee"]}))
    assert same == project.settings
    assert (other.is_committee, other.class_weights, other.seed) == (True, "balanced", 9)


def test_values_with_no_effect_share_their_runs():
    plan = plan_trials(example("xor"), {"optimiser": ["rprop", "adam"], "rate": [0.1, 0.2]})
    assert (len(plan.combinations), len(plan.trials)) == (4, 9)


def test_folds_are_usual_where_they_are_needed_and_fair():
    spirals = example("spirals")
    assert plan_trials(spirals, {"rate": [0.1]}).test_folds == 0
    assert plan_trials(spirals, {"validation": [0.1, 0.3]}).test_folds == 5
    assert plan_trials(flowers(30), {}).test_folds == 0
    assert plan_trials(flowers(), {}, fixed={"hold_out": "last"}).test_folds == 0
    assert plan_trials(replace(spirals.table, is_sketch=False), {}).test_folds == 5


def test_a_few_groups_are_a_fold_each():
    table = with_choices(flowers(), group="soil")
    soils = [set(table.group.texts(trial.fold)) for trial in plan_trials(table, {}).trials]
    assert sorted(map(list, soils)) == [["clay"], ["loam"], ["sand"]]


def test_a_wild_row_that_all_skip_is_not_scored():
    table = typed(prices(), 7, "price", "1e12")
    for vary, count in (({}, 119), ({"skip_wild": [True, False]}, 120)):
        trials = plan_trials(table, vary).combinations[0].trials
        assert len(np.concatenate([trial.fold for trial in trials])) == count


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"vary": {"rate": [1, 2]}, "optimiser": "rprop"}, "no effect"),
        ({"vary": {"rate": [1, 2]}, "rate": 3}, "both given and varied"),
        ({"vary": {"speed": [1]}}, "no setting named 'speed'"),
        ({"vary": {"rate": 1}}, "needs a list"),
        ({"vary": {"rate": [-1]}}, "Rate must be"),
        ({"vary": ["rate"]}, "by name"),
        ({"vary": {"threads": [1, 2]}}, "change no result"),
        ({"vary": {"seed": range(10**9)}}, "limit is 500"),
        ({"vary": {"seed": range(101)}}, "505 runs"),
        ({"test_folds": 1}, "from 2"),
        ({"seeds": 0}, "Seeds must be"),
        ({"executor": 4}, "concurrent.futures"),
        ({"cluster": 4}, "scheduler's address"),
        ({"cluster": ""}, "address is like"),
    ],
)
def test_what_cannot_be_tried_is_refused(asked, said):
    with pytest.raises(InputError, match=said):
        try_many(flowers(), **asked)


def test_values_may_be_typed_on_a_chinese_keyboard():
    assert parse_values("rate", "0.1；０．２； 0.3") == [0.1, 0.2, 0.3]
    assert parse_values("hidden", "4，2；8") == [(4, 2), (8,)]
