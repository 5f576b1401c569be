from dataclasses import asdict

import numpy as np
import pytest
from tables import flowers, prices

from backproplab.engine import InputError, example, prepare, table_of, train
from backproplab.engine.responses.importance import permutation_importance
from backproplab.engine.trials import cross_validation, run_trials, spread, vary_setting


def outcomes_of(table, trials):
    found = []
    run_trials(table, trials, found.append, lambda _share: None)
    return found


def test_each_trial_is_the_run_that_its_settings_give_alone():
    project = example("xor")
    found = outcomes_of(
        project.table, vary_setting(project.table, project.settings, "rate", [2, 8], seeds=3)
    )
    assert len({(each.trial.settings.rate, each.trial.settings.seed) for each in found}) == 6
    for outcome in found:
        alone = train(project, rate=outcome.trial.settings.rate, seed=outcome.trial.settings.seed)
        assert np.array_equal(
            outcome.run.resume().model.network.parameters, alone.model.network.parameters
        )
    cycles, levels = spread([each.run.curves for each in found])
    assert cycles[-1] == max(each.run.curves.last_cycle for each in found)
    assert levels[1, -1] == np.median([each.error for each in found])


def test_folds_cover_every_row_once_and_are_never_trained_on():
    table = flowers()
    found = outcomes_of(table, cross_validation(table, prepare(table).stage.settings, 5))
    assert sorted(np.concatenate([each.trial.fold for each in found])) == list(range(90))
    for outcome in found:
        assert np.bincount(outcome.trial.fold // 30).tolist() == [6, 6, 6]
        alone = train(table.delete_rows(outcome.trial.fold), **asdict(outcome.trial.settings))
        assert outcome.run.resume().model.network.to_layers() == alone.model.network.to_layers()
        assert outcome.run.stage.table is table
        assert outcome.score > 0.8


def test_a_setting_with_no_effect_is_not_varied():
    table = flowers()
    with pytest.raises(InputError, match="no effect"):
        vary_setting(table, prepare(table, optimiser="rprop").stage.settings, "rate", [1, 2], 1)


def test_importance_ranks_the_inputs():
    known = prices()
    size, age, price = (column.numbers for column in known.columns[:3])
    inputs = {"luck": np.random.default_rng(9).random(120), "age": age, "size": size}
    table = table_of(inputs, price)
    rises = permutation_importance(train(table).model, table)
    assert rises["size"] > 3 * rises["age"] > 9 * abs(rises["luck"])
