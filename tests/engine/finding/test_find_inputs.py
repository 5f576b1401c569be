import functools
import itertools
import warnings
from dataclasses import replace

import numpy as np
import pytest
from tables import flowers, prices

from backproplab.engine import InputError, assess, example, find_inputs, prepare, table_of, train
from backproplab.engine.finding import find, request_for
from backproplab.engine.model.model import Member

BONUS = {"iron": 0, "nickel": 4, "zinc": -3}


def truth(heat, time, stirs, metal):
    """Highest at 160, 3.5, 4 and nickel, where it is 94."""
    return 90 - (heat - 160) ** 2 / 200 - 2 * (time - 3.5) ** 2 - (stirs - 4) ** 2 + BONUS[metal]


@functools.cache
def reactor():
    random, rows = np.random.default_rng(0), 600
    inputs = {
        "heat": random.uniform(100, 200, rows).round(1),
        "time": random.uniform(1, 5, rows).round(2),
        "stirs": random.integers(1, 7, rows),
        "metal": random.choice(list(BONUS), rows).tolist(),
    }
    table = table_of(inputs, {"yield": list(map(truth, *inputs.values()))})
    return train(table, hidden=(24, 24), cycles=600, l2=0, patience=0)


def first(found):
    return {name: values[0] for name, values in found.items()}


def quietly(*arguments, **wishes):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return find_inputs(*arguments, **wishes)


def on_a_grid(heats, metals):
    cells = itertools.product(heats, np.linspace(1.02, 4.98, 41), range(1, 7), metals)
    return reactor().model.predict(list(map(list, cells)))["yield"]


@pytest.mark.parametrize("seed", range(3))
def test_the_known_maximum_is_found(seed):
    best = first(quietly(reactor(), maximise="yield", seed=seed))
    assert (best["stirs"], best["metal"]) == (4, "nickel")
    assert truth(*(best[name] for name in ("heat", "time", "stirs", "metal"))) > 93
    assert best["yield"] > on_a_grid(np.linspace(101, 199, 50), BONUS).max() - 0.1


def test_locks_and_bounds_hold_and_the_best_within_them_is_found():
    found = quietly(
        reactor(), maximise="yield", lock={"metal": "zinc"}, bounds={"heat": (None, 130)}
    )
    assert set(found["metal"]) == {"zinc"} and found["heat"].max() <= 130
    assert found["yield"][0] > on_a_grid(np.linspace(101, 130, 30), ["zinc"]).max() - 0.1
    found = quietly(reactor(), maximise="yield", bounds={"metal": "iron;zinc", "stirs": "4.5.."})
    assert (found["metal"][0], found["stirs"][0]) == ("iron", 5)


def test_the_minimum_is_in_the_worst_corner():
    worst = first(quietly(reactor(), minimise="yield"))
    assert (worst["metal"], worst["stirs"]) == ("zinc", 1)
    assert worst["heat"] < 108
    assert worst["yield"] < reactor().model.predict(reactor().stage.table)["yield"].min()


def test_a_value_is_reached_with_the_least_change_and_every_answer_is_the_model_s():
    start = {"heat": 120, "time": 3.5, "stirs": 4, "metal": "iron"}
    found = find_inputs(reactor(), reach={"yield": 85.5}, start=start, vary=["heat", "time"])
    assert (found["heat"][0], found["time"][0]) == (pytest.approx(130, abs=2), 3.5)
    assert found["yield"] == pytest.approx(85.5, abs=0.05)
    again = reactor().model.predict({name: found[name] for name in start})
    assert again["yield"] == pytest.approx(found["yield"], rel=1e-12)


def test_a_value_out_of_reach_is_said_to_be():
    with pytest.warns(UserWarning, match=r"'yield' cannot reach 120 .* closest found is 9[34]"):
        assert len(find_inputs(reactor(), reach={"yield": 120})["yield"]) == 1


def test_whatever_a_sample_reaches_is_found_among_many_inputs():
    inputs = np.random.default_rng(0).normal(size=(300, 30))
    run = train(inputs, inputs.sum(axis=1), hidden=(), cycles=200)
    for wanted in np.quantile(inputs.sum(axis=1), [0.01, 0.9]):
        name = run.model.schema.standards[0].name
        assert find(request_for(run, reach={name: wanted})).is_reached


def test_the_maximum_is_never_below_a_sample_s_however_many_inputs_must_change():
    inputs = np.random.default_rng(0).normal(size=(100, 150))
    run = train(table_of(inputs, {"y": inputs.sum(axis=1)}), hidden=(), cycles=100)
    answers = run.model.predict(inputs)["y"]
    found = quietly(run, maximise="y", row=int(np.argsort(answers)[-5]))
    assert found["y"][0] > answers.max() - 0.02 * answers.std()


def test_it_keeps_to_where_the_samples_are_and_names_the_nearest():
    """The samples lie along a = b, and the corner a = 10, b = 0 would give ten times as much."""
    random = np.random.default_rng(0)
    a = random.uniform(0, 10, 300)
    b = a + random.uniform(-1, 1, 300)
    run = train(table_of({"a": a, "b": b}, {"y": a - b}), hidden=(), cycles=300)
    best = first(quietly(run, maximise="y"))
    assert 0.9 < best["a"] - best["b"] < 1.6
    row = best["nearest row"]
    assert np.hypot(a[row] - best["a"], b[row] - best["b"]) < 0.8
    wider = first(quietly(run, maximise="y", leeway=10))
    assert wider["y"] > best["y"] and wider["distance"] > best["distance"]
    for far in (10, 1e99):
        with pytest.warns(UserWarning, match="so the answer is a guess"):
            find_inputs(run, maximise="y", lock={"a": far}, bounds={"b": (-np.inf, 2)})


def test_shares_still_add_up_and_one_that_cannot_move_is_named():
    shares = np.random.default_rng(0).dirichlet([3, 3, 3], 300)
    run = train(table_of(dict(zip("abc", shares.T, strict=True)), {"y": shares @ [3, 2, 1]}))
    found = quietly(run, maximise="y")
    assert found["a"] + found["b"] + found["c"] == pytest.approx(1, abs=0.005)
    assert found["a"][0] > shares[:, 0].max() - 0.05
    with pytest.warns(UserWarning, match="the locked inputs fix 'a'"):
        find_inputs(run, maximise="y", vary="a")


def test_derived_inputs_follow_their_sources():
    x = np.linspace(-3, 3, 120)
    run = train(table_of({"x": x}, {"y": (x - 1) ** 2}), derive="x^2", hidden=(), l2=0)
    found = quietly(run, minimise="y")
    assert found["x"][0] == pytest.approx(1, abs=0.1) and "x²" not in found
    with pytest.raises(InputError, match="x²"):
        find_inputs(run, minimise="y", lock="x²")


def test_a_date_is_a_whole_day_within_its_bounds():
    days = np.datetime64("2024-01-01") + np.random.default_rng(0).permutation(200)
    rises = (days - days.min()).astype(float)
    run = train(table_of({"day": days, "x": rises % 3}, {"y": rises}))
    found = quietly(run, maximise="y", bounds={"day": "..2024-03-15"})
    assert np.datetime64("2024-03-10") <= found["day"][0] <= np.datetime64("2024-03-15")
    assert (found["day"] == found["day"].astype("M8[D]")).all()


@pytest.mark.filterwarnings("ignore:.*give the answer away")
def test_a_class_s_chance_is_an_aim():
    run = train(flowers())
    best = first(find_inputs(run, maximise="species=bluebell"))
    assert best["species=bluebell"] > 0.95 and 101 < best["length"] < 103
    assert best["constant"] == 0.1
    found = find_inputs(run, reach={"species=clover": "50%"})
    assert found["species=clover"] == pytest.approx(0.5, abs=0.003)


def test_an_assessed_run_gives_each_answer_its_interval():
    run = train(prices())
    assert "price low" not in quietly(run, maximise="price")
    assess(run)
    found = quietly(run, maximise="price")
    asked = table_of({name: found[name] for name in ("size", "age")}, {"y": found["price"]})
    bounds = run.model.bounds(run.model.schema.read(asked), np.arange(len(asked)))[0]
    assert np.array([found["price low"], found["price high"]]) == pytest.approx(np.array(bounds))


def test_a_standard_may_be_named_like_the_end_of_an_interval():
    size, noise = np.random.default_rng(0).uniform(0, 1, (2, 80))
    cells = {"size": size, "price": 9 * size + noise + 20, "price low": 5 * size + noise}
    assess(run := train(cells, standards=["price", "price low"], cycles=50), folds=2)
    found = quietly(run, maximise="price")
    assert (found["price low"] + 10 < found["price low (interval)"]).all()
    assert (found["price low (interval)"] < found["price"]).all()


def test_a_committee_is_searched_as_a_whole():
    request = request_for(reactor(), maximise="yield")
    other = prepare(reactor().stage.table, hidden=(24, 24)).model.network
    model = replace(
        request.model, committee=(Member(request.model.network, 0.5), Member(other, 0.5))
    )
    best = find(replace(request, model=model)).answers[0]
    assert best.value == pytest.approx(model.answers(best.question)[0].numbers[0])
    assert best.value < 92


def test_with_feedback_the_question_takes_its_row_s_place():
    run = train(example("running-parity"))
    table, name = run.stage.table, run.model.schema.standards[0].name
    bits = table.given[0].numbers
    for row in (2, 3, 4, 5):
        found = quietly(run, maximise=name, row=row)
        is_odd = bits[table.sequences.rows(0)[:row]].sum() % 2
        assert found[table.given[0].name][0] == 1 - is_odd


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ({}, "Give one aim"),
        ({"maximise": "heat"}, "Choose from 'yield'"),
        ({"reach": {"yield": "much"}}, "not a number"),
        ({"maximise": "yield", "bounds": {"heat": "300..400"}}, "no value like its samples'"),
        ({"maximise": "yield", "bounds": {"stirs": (2.2, 2.8)}}, "no value like its samples'"),
        ({"maximise": "yield", "bounds": {"heat": (150, 120)}}, "above its high one"),
        ({"maximise": "yield", "lock": {"metal": "gold"}}, "no class 'gold'"),
        ({"maximise": "yield", "lock": {"heat": np.inf}}, "'heat'"),
        ({"maximise": "yield", "lock": ["heat", "time", "stirs", "metal"]}, "Every input"),
        ({"maximise": "yield", "lock": "heat", "vary": "heat"}, "both be locked and vary"),
        ({"maximise": "yield", "row": 600}, "no such row"),
        ({"maximise": "yield", "count": 0}, "above 0"),
    ],
)
def test_bad_wishes_are_refused(wishes, words):
    with pytest.raises(InputError, match=words):
        find_inputs(reactor(), **wishes)


def test_a_series_and_a_bare_model_are_refused():
    with pytest.raises(InputError, match="its own past"):
        find_inputs(prepare(example("wave")), maximise="y")
    with pytest.raises(InputError, match="no samples"):
        find_inputs(reactor().model, maximise="yield")


@functools.cache
def houses(slips=0):
    """Those built late and sold early are dearest, which tempts a search to sell them first."""
    random = np.random.default_rng(0)
    sold = random.integers(2000, 2011, 300)
    built, size = sold - random.integers(0, 12, 300), random.uniform(50, 200, 300).round(1)
    built[:slips] = sold[:slips] + 1
    price = 3 * (built - 2000) - 3 * (sold - 2000) + size / 10
    table = table_of({"built": built, "sold": sold, "size": size}, {"price": price})
    return train(table, hidden=(), cycles=200)


@pytest.mark.parametrize("lock", [{}, {"built": 2009}, {"sold": 2001}])
def test_a_number_that_is_at_most_another_in_every_sample_stays_so(lock):
    found = quietly(houses(), maximise="price", lock=lock, leeway=10)
    assert (found["built"] <= found["sold"]).all() and found["built"][0] == found["sold"][0]


@pytest.mark.parametrize(("slips", "is_kept"), [(1, True), (3, True), (30, False)])
def test_an_order_bears_a_few_slips_in_the_samples(slips, is_kept):
    found = quietly(houses(slips), maximise="price", leeway=10)
    assert (found["built"] <= found["sold"]).all() == is_kept


def test_a_number_that_is_seldom_large_is_in_no_order_for_that():
    garden, pool = np.random.default_rng(0).uniform(1, 9, 300).round(1), np.zeros(300)
    pool[:3] = 10
    run = train(table_of({"pool": pool, "garden": garden}, {"price": pool - garden}), hidden=())
    best = first(quietly(run, maximise="price", leeway=10))
    assert best["pool"] > best["garden"]


def test_locks_may_break_an_order():
    best = first(quietly(houses(), maximise="price", lock={"built": 2009, "sold": 2003}))
    assert (best["built"], best["sold"]) == (2009, 2003)
