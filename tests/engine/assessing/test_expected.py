import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import simulated
from tables import flowers, prices, typed

from backproplab.engine import (
    InputError,
    Place,
    Project,
    Table,
    WeightEdit,
    assess,
    example,
    open_project,
    prepare,
    read_table,
    save,
    score,
    train,
)
from backproplab.engine.assessing import held_out_answers, outlook_for
from backproplab.engine.assessing.course import Course
from backproplab.engine.encoding.split import folds_of
from backproplab.engine.model import Estimate, Expected
from backproplab.engine.progress import unwatched
from backproplab.engine.scores import uncertainty
from backproplab.engine.table import Column

FAULTS = Path(__file__).parents[2] / "support" / "faults"
QUICK = {"hidden": (6,), "activation": ("tanh",), "cycles": 40, "rate": 0.03, "threads": 1}


def made(problem, rows, seed=0):
    return problem(np.random.default_rng(seed), rows)


def test_coin_flips_average_a_half():
    runs = [train(made(simulated.coin_flips, 300, seed), **QUICK) for seed in range(16)]
    assert np.mean([assess(run, folds=5).score for run in runs]) == pytest.approx(0.5, abs=0.02)
    assert np.mean([score(run).sets["training"].accuracy for run in runs]) > 0.55


def test_always_guessing_the_commonest_class_gains_nothing_from_how_folds_are_dealt():
    right = []
    for seed in range(300):
        table = made(simulated.coin_flips, 60, seed)
        heads = table.columns[-1].codes == 1
        for fold in folds_of(table, 10, seed, is_for_scoring=True):
            right.append(np.mean(heads[fold] == (np.delete(heads, fold).mean() > 0.5)))
    assert np.mean(right) == pytest.approx(0.5, abs=0.02)  # Dealt by class, it is 0.55.


@pytest.mark.parametrize(
    ("problems", "widest"),
    [
        ((simulated.two_classes, simulated.rare_class), 0.3),
        ((simulated.noisy_curve, simulated.skewed), 0.4),
    ],
)
def test_the_interval_covers_the_true_score(problems, widest):
    covered, widths = [], []
    for problem in problems:
        new = made(problem, 10_000, seed=99)
        for seed in range(15):
            expected = assess(run := train(made(problem, 300, seed), **QUICK), folds=5)
            truth = getattr(score(run, new).sets["test"], expected.measure)
            covered.append(expected.low <= truth <= expected.high)
            widths.append(expected.high - expected.low)
    assert np.mean(covered) >= 0.9
    assert np.median(widths) < widest


def test_rows_of_one_group_count_for_less():
    run = train(made(simulated.grouped_amounts, 300), **QUICK)
    held = held_out_answers(run)
    scores = held.scores(run.stage.encoder, run.stage.table, run.samples.training)
    held = replace(held, folds=np.zeros(300, int))
    grouped, apart = (
        uncertainty.expected_of(each, scores, [])
        for each in (held, replace(held, units=np.arange(300)))
    )
    assert grouped.high - grouped.low > 2 * (apart.high - apart.low)


@pytest.mark.parametrize("problem", [simulated.skewed, simulated.four_classes])
def test_each_answer_is_that_of_a_run_that_never_had_the_row(problem):
    run = train(table := made(problem, 120), **QUICK)
    held = held_out_answers(run, folds=5)
    assert held.rows.tolist() == list(range(120))
    rows = held.rows[held.folds == 2]
    alone = train(Project(table.delete_rows(rows), run.stage.settings)).model
    ours, theirs = held.outputs[held.folds == 2], alone.outputs(table, rows)
    decoded = run.model.encoder.standards[0].decode(ours)
    assert decoded == pytest.approx(alone.encoder.standards[0].decode(theirs))


def test_a_class_that_a_fold_never_met_counts_as_missed():
    table = typed(flowers(), 0, flowers().in_role("standard")[0].name, "aaa")
    held = held_out_answers(train(table, **QUICK))
    assert held.outputs[0, 0] == 0
    assert held.outputs.sum(axis=1) == pytest.approx(1)


def test_groups_and_copies_stay_in_one_fold():
    held = held_out_answers(train(made(simulated.grouped_amounts, 200), **QUICK))
    assert (np.ptp(held.folds.reshape(20, 10), axis=1) == 0).all()
    flips = made(simulated.coin_flips, 80)
    copies = Table.of(column.take(np.tile(np.arange(80), 5)) for column in flips.columns)
    expected = assess(train(copies, cycles=150), folds=5)
    assert expected.low < 0.5 < expected.high and expected.high - expected.low > 0.2


def test_with_the_last_rows_held_out_no_fold_learns_from_later_ones():
    x = np.random.default_rng(0).normal(size=300)
    y = np.where(np.arange(300) < 270, x, -x)
    table = Table.of([Column.of_numbers("x", x, "input"), Column.of_numbers("y", y, "standard")])
    held = held_out_answers(run := train(table, hold_out="last", **QUICK))
    assert (held.source, held.rows.tolist()) == ("later", list(range(180, 300)))
    answers = run.model.encoder.standards[0].decode(held.outputs)
    assert answers[-30:] @ x[-30:] > 0.9 * np.sum(x[-30:] ** 2)


def test_sequences_go_whole():
    project = example("running-parity")
    held = held_out_answers(train(project, cycles=3), folds=5)
    of_row = project.table.sequences.of_row[held.rows]
    assert all(np.ptp(held.folds[of_row == each]) == 0 for each in np.unique(of_row))


@pytest.mark.parametrize("ending", ["paused", "interrupted", "ended", "went on"])
def test_a_course_repeats_the_run(ending):
    run = prepare(table := prices(), **QUICK)
    run.train(7)
    run.change(run.stage.settings.but(rate=0.001))
    run.train(9)
    if ending == "interrupted":
        run.interrupt()
    for _ in range({"ended": 1, "went on": 2}.get(ending, 0)):
        run.train()
    again = Course.of(run).followed_on(table, unwatched)
    assert again.network.parameters == pytest.approx(run.model.network.parameters)


def test_a_rare_class_does_not_flatter():
    run = train(read_table(FAULTS / "rare-class.csv"), cycles=30)
    expected = assess(run, folds=5)
    assert expected.estimates["accuracy"].score > 0.97 and expected.score < 0.7
    assert "rare class 'yes'" in expected.remarks[0]
    run.change(run.stage.settings.but(threshold=0.02))
    assert run.model.expected.rare.found > expected.rare.found
    assert replace(run.model, threshold=0.9).expected is None


def test_a_test_file_gives_wilsons_interval():
    stats = pytest.importorskip("scipy.stats")
    run = train(made(simulated.two_classes, 100), **QUICK)
    expected = assess(run, made(simulated.two_classes, 400, seed=1))
    oracle = stats.binomtest(round(400 * expected.score), 400).proportion_ci(method="wilson")
    assert (expected.low, expected.high) == pytest.approx(oracle, abs=5e-4)
    for freedom in (1, 2, 4, 9, 50):
        assert uncertainty._t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=0.01)


def test_a_test_file_of_rows_that_were_trained_on_is_passed_over():
    run = train(table := made(simulated.two_classes, 100), **QUICK)
    assert outlook_for(run, table.take(np.arange(60))).source == "folds"


@pytest.mark.parametrize(
    "change",
    [
        lambda run: run.change(typed(run.stage.table, 0, "size", "99")),
        lambda run: run.change(run.stage.settings.but(rate=0.5)),
        lambda run: run.change(WeightEdit(Place(1, 0, 0), 3.0)),
        lambda run: run.train(1),
    ],
)
def test_it_is_never_stale(change, tmp_path):
    assess(run := train(prices(), **QUICK), folds=2)
    change(run)
    save(run, tmp_path / "a.bplab")
    for model in (run.model, open_project(tmp_path / "a.bplab").model):
        assert model.expected is None and not model.has_margins


def test_it_outlasts_saving_and_the_model_holds_no_rows(tmp_path):
    expected = assess(run := train(made(simulated.fanning, 3000), **QUICK), folds=2)
    save(run, tmp_path / "a.bplab")
    assert open_project(tmp_path / "a.bplab").expected == expected
    assert len(pickle.dumps(run.model)) < 12_000


def test_what_has_none_says_why():
    by_hand = train(prices(), **QUICK)
    by_hand.change(WeightEdit(Place(1, 0, 0), 3.0))
    by_hand.change(by_hand.stage.settings.but(rate=0.01))
    by_hand.train()
    for run, reason in (
        (train(example("xor")), "truth table"),
        (train(np.sin(np.arange(60.0)), cycles=2), "forecasts"),
        (prepare(prices()), "not been trained"),
        (by_hand, "by hand"),
    ):
        with pytest.raises(InputError, match=reason):
            assess(run)
    assert assess(by_hand, prices(seed=1)).source == "test"


@pytest.mark.parametrize(
    ("estimate", "figures"),
    [
        ((0.8712, 0.81, 0.92), ["87%", "81%", "92%"]),
        ((0.9996, 0.95, 0.99999), ["99.96%", "95.00%", "100.00%"]),
        ((1.0, 0.96, 1.0), ["100%", "96%", "100%"]),
    ],
)
def test_a_score_is_never_rounded_up_to_perfect(estimate, figures):
    expected = Expected("accuracy", {"accuracy": Estimate(*estimate)}, {}, 100, "folds", 5, 0.5)
    assert expected.figures() == figures


def test_a_rare_class_with_no_held_out_row_does_not_pass_for_found():
    run = train(made(simulated.rare_class, 400), **QUICK)
    test = made(simulated.rare_class, 200, seed=1)
    test = test.take(
        np.flatnonzero(np.array(test.columns[-1].labels)[test.columns[-1].codes] == "c0")
    )
    expected = assess(run, test)
    assert expected.score <= 0.5 and expected.high > 0.95
    assert "counts as missed" in expected.remarks[0]


def test_repeated_measurements_are_dealt_out_row_by_row():
    random = np.random.default_rng(0)
    x = random.integers(0, 2, (400, 3)).astype(float)
    expected = assess(train(x, 2 * x[:, 0] + random.normal(size=400), **QUICK))
    assert expected.low < 0.5 < expected.high < expected.low + 0.25
    with pytest.raises(InputError, match="truth table"):  # Mere copies.
        assess(train(x, x.sum(axis=1) % 2, **QUICK))
