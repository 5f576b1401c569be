import itertools

import numpy as np
import pytest
from tables import needles

from backproplab.engine import InputError, Settings, example, prepare, score, table_of, train
from backproplab.engine.recipes import chosen_afresh
from backproplab.engine.recipes.presets import recipe_settings
from backproplab.engine.table.build import blank_table, truth_table

OPTIMISERS = ["descent", "adam", "rprop", "levenberg-marquardt"]
IRIS = example("iris").table


def parity(bits, low=0):
    rows = np.array(list(itertools.product((0, 1), repeat=bits)))
    return table_of(np.where(rows, 1, low), np.where(rows.sum(axis=1) % 2, 1, low))


def quality(run, rows="training", test=None):
    scores = score(run, test).sets[rows]
    return scores.r2 if scores.accuracy is None else scores.accuracy


def hills(rows, noise, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 1, (rows, 6))
    heights = np.sin(2 * x[:, 0]) + x[:, 1] * x[:, 2] + noise * random.normal(size=rows)
    return x * [1, 1e3, 1e-3, 1, 1, 1], 5e4 + 1e3 * heights


def test_textbook_is_the_defaults():
    assert recipe_settings(IRIS, "textbook") == Settings()


def test_an_unknown_recipe_is_refused():
    with pytest.raises(InputError, match="Recipe must be one of auto"):
        recipe_settings(IRIS, "best")


@pytest.mark.parametrize("recipe", ["textbook", "batch", "online"])
def test_classic_recipes_learn_small_tables_as_typed(recipe):
    for table in (parity(2), example("full-adder").table, example("seven-segment").table):
        run = train(table, recipe=recipe)
        assert run.stop.reason == "precision"
        assert run.snapshot().max_error < 0.2
    assert quality(train(IRIS, recipe=recipe, cycles=10_000)) >= 0.95


@pytest.mark.parametrize("low", [0, -1])
def test_auto_solves_xor_from_every_seed(low):
    runs = [train(parity(2, low), seed=seed) for seed in range(100)]
    assert {run.stop.reason for run in runs} == {"precision"}
    assert max(run.snapshot().max_error for run in runs) < 0.1


def test_auto_learns_iris_from_any_seed():
    assert min(quality(train(IRIS, seed=seed, split_seed=seed)) for seed in range(20)) >= 0.95


def test_auto_gets_every_row_right_when_none_validates():
    turns = np.arange(97) / 16
    arm = (104 / 16 - turns) * np.array([np.sin(np.pi * turns), np.cos(np.pi * turns)])
    spirals = table_of(np.hstack([arm, -arm]).T, np.repeat([0, 1], 97))
    for table in (spirals, parity(8)):
        assert sum(quality(train(table, validation=0, seed=seed)) == 1 for seed in range(10)) >= 9


@pytest.mark.parametrize(("noise", "least"), [(0, 0.99), (0.7, 0.85)])
def test_auto_follows_amounts_closely_but_not_their_noise(noise, least):
    run = train(table_of(*hills(600, noise)))
    inputs, heights = hills(500, 0, seed=1)
    assert np.mean((run.model.predict(inputs)["y"] - heights) ** 2) <= (1 - least) * heights.var()


def test_auto_fits_a_few_amounts_in_any_units():
    x = np.arange(8.0)
    assert quality(train(table_of(x / 1e4, 1e6 * x * x))) > 0.995


def test_auto_learns_standards_of_both_kinds():
    inputs, heights = hills(300, 0)
    table = table_of(inputs, {"height": heights, "side": np.where(inputs[:, 0] > 0, "E", "W")})
    scores = score(train(table)).sets["validation"]
    assert min(scores.r2, scores.accuracy) > 0.9


def test_auto_drops_the_inputs_that_do_not_matter():
    runs = [train(needles(), **choices) for choices in ({}, {"fade": False})]
    lengths = np.linalg.norm(runs[0].model.network.weights(1), axis=0)
    assert np.median(lengths[2:]) < 0.05 * lengths[:2].min()
    faded, stopped = (quality(run, "test", needles(5000, seed=1)) for run in runs)
    assert faded > stopped


def test_auto_keeps_inputs_that_matter_only_together():
    bits = np.random.default_rng(0).integers(2, size=(2000, 16))
    table = table_of(bits, bits[:, :5].sum(axis=1) % 2)
    assert quality(train(table), "validation") == 1
    assert quality(train(table, ease_in=0), "validation") < 0.7


def test_auto_fades_only_where_its_penalty_suits():
    assert recipe_settings(needles()).fade
    assert not recipe_settings(needles(300)).fade
    assert not recipe_settings(example("digits").table).fade
    for choices in (
        *({"patience": 9}, {"stall_limit": 9}, {"fade": False}, {"validation": 0}),
        *({"optimiser": "rprop"}, {"loss": "squared"}, {"hidden": ()}, {"scale_inputs": False}),
    ):
        settings = recipe_settings(needles(), **choices)
        assert not (settings.fade or settings.input_penalty)
        assert settings.patience or settings.stall_limit


@pytest.mark.parametrize(
    "choices", [{"rate": 0.002}, {"batch_size": 4}, {"batch_size": 0}, {"hidden": 4}], ids=str
)
def test_auto_suits_a_fade_to_the_users_steps(choices):
    run = train(needles(), **{"hidden": 12} | choices)
    assert run.stop.has_faded
    assert quality(run, "test", needles(5000, seed=1)) > 0.84


def test_auto_settles_on_many_exact_amounts():
    run = train(table_of(*hills(5000, 0)))
    assert run.stop.has_faded
    assert quality(run, "test", table_of(*hills(500, 0, seed=1))) > 0.999


def test_auto_ends_on_samples_that_contradict_each_other():
    run = train(table_of([0, 0, 1, 1], ["a", "b", "a", "a"]))
    assert (run.stop.reason, quality(run)) == ("size-limit", 0.75)


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize("batches", [{}, {"batch_size": 1}, {"batch_size": 0}], ids=str)
def test_auto_suits_the_rest_to_the_users_optimiser(optimiser, batches):
    for table in (IRIS, table_of(*hills(200, 0))):
        assert quality(train(table, optimiser=optimiser, **batches)) >= 0.93


def test_auto_keeps_levenberg_marquardt_within_its_size():
    table = table_of(np.random.default_rng(0).random((500, 300)), np.arange(500))
    assert prepare(table, optimiser="levenberg-marquardt").model.network.shape.count < 2000


def test_auto_holds_rows_out_only_where_they_can_be_spared():
    repeated = parity(2).take(np.arange(20_000) % 4)
    mostly_unknown = table_of(np.arange(100), [1.5, 2, 3] + [None] * 97)
    for table in (parity(2), parity(8), repeated, mostly_unknown):
        assert recipe_settings(table).validation == 0
    assert recipe_settings(IRIS).validation > 0


def test_auto_goes_by_shape_and_not_by_names():
    *inputs, species = IRIS.columns
    renamed = table_of(np.transpose([column.numbers for column in inputs]), species.texts())
    assert recipe_settings(renamed) == recipe_settings(IRIS)


def test_auto_gives_a_long_table_few_cycles():
    x = np.arange(1_000_000.0)
    assert 10 <= recipe_settings(table_of(x, x)).cycles <= 100


def test_overrides_stand_and_are_checked():
    overrides = {"hidden": (), "rate": 0.123, "l2": 0.0, "batch_size": 7, "validation": 0.5}
    for table in (IRIS, parity(2)):
        settings = recipe_settings(table, **overrides)
        assert {name: getattr(settings, name) for name in overrides} == overrides
    with pytest.raises(InputError, match="Batch size must be"):
        recipe_settings(IRIS, batch_size=-1)


@pytest.mark.parametrize(
    "table",
    [
        blank_table(),
        truth_table(6),
        IRIS.delete_columns(IRIS.columns),
        IRIS.delete_columns(IRIS.in_role("input")),
        IRIS.delete_columns(IRIS.in_role("standard")),
        IRIS.with_columns(IRIS.columns[-1].as_kind("number")),
    ],
    ids=repr,
)
def test_auto_has_settings_even_for_a_table_that_cannot_be_trained_on(table):
    settings = recipe_settings(table)
    assert settings.recipe == "auto"
    with pytest.raises(InputError):
        prepare(table)


def test_choices_that_clash_with_a_fresh_preset_keep_the_present_one():
    table = example("iris").table
    preset = recipe_settings(table)
    own = preset.but(hidden=(), feedback="gru", optimiser="levenberg-marquardt")
    assert chosen_afresh(table, own, preset) == (own, preset)
