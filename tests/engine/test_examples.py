import re

import numpy as np
import pytest

from backproplab.engine import InputError, example, prepare, score, train
from backproplab.engine.examples import FIRST_EXAMPLE, examples, find_example

NAMES = [each.name for each in examples()]
DRAWN = [each.name for each in examples() if each.count]
SEQUENCES = ["running-parity", "addition", "recall"]  # A memory is found by fits and starts.


def cells(table):
    return [column.texts() for column in table.columns]


def test_the_menu():
    assert NAMES[0] == FIRST_EXAMPLE
    assert set(NAMES) == {
        *("xor", "and", "or", "parity", "full-adder", "seven-segment"),
        *("xor-classic", "four-samples", "encoder", "iris", "digits"),
        *DRAWN,
        *SEQUENCES,
        "wave",
    }
    assert set(DRAWN) == {"blobs", "circle", "moons", "spirals", "sine", "surface"}
    groups = [each.group for each in examples()]
    assert groups == sorted(groups, key=groups.index)


@pytest.mark.parametrize("name", NAMES)
def test_it_succeeds_in_a_time_that_can_be_watched(name):
    project = example(name)
    run = train(project)
    assert run.stop.reason == "precision"
    assert 5 <= run.cycle / project.notes.speed <= 20
    assert len(re.findall(r"\.(?: |$)", project.notes.description)) == 2
    for scores in score(run).sets.values():
        assert (scores.r2 if scores.accuracy is None else scores.accuracy) >= 0.9


@pytest.mark.parametrize(
    "name", [name for name in NAMES if name not in ("xor-classic", "wave", *SEQUENCES)]
)
def test_its_error_falls_calmly_from_other_seeds_too(name):
    project = example(name)
    for seed in range(5):
        run = train(project, seed=seed)
        curves = run.snapshot().curves
        assert run.stop.reason == "precision"
        assert (curves.error <= 1.5 * curves.best).all()


@pytest.mark.parametrize("name", ["xor", "xor-classic", "four-samples"])
def test_the_classics_reach_their_precision_from_every_seed(name):
    project = example(name)
    assert {train(project, seed=seed).stop.reason for seed in range(101)} == {"precision"}


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("xor", ("batch", (6,), 5, 0.01, 0)),
        ("xor-classic", ("batch", (10,), 1000, 0.00001, 10)),
        ("four-samples", ("online", (3,), 1, 0.00001, 0)),
    ],
)
def test_the_classics_keep_their_published_settings(name, wanted):
    found = example(name).settings
    assert (found.recipe, found.hidden, found.rate, found.precision, found.stall_limit) == wanted


def test_xor_classic_shows_growth():
    marks = train(example("xor-classic")).stage.marks
    assert [mark.text for mark in marks[:3]] == ["13", "16", "20"]


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("and", lambda ones: [ones == 2]),
        ("or", lambda ones: [ones > 0]),
        ("parity", lambda ones: [ones % 2]),
        ("full-adder", lambda ones: [ones % 2, ones // 2]),
    ],
)
def test_truth_tables_are_complete_and_true(name, rule):
    table = example(name).table
    inputs = np.array([column.numbers for column in table.in_role("input")])
    assert len(np.unique(inputs.T, axis=0)) == len(table) == 2 ** len(inputs)
    standards = [column.numbers for column in table.in_role("standard")]
    assert np.array_equal(standards, rule(inputs.sum(axis=0)))


@pytest.mark.parametrize("name", ["and", "parity", "seven-segment", "encoder", *SEQUENCES])
def test_bits_reach_the_network_as_0_and_1(name):
    run = prepare(example(name))
    assert set(run.model.encoder.encode_inputs(run.stage.table, np.arange(4)).flat) == {0, 1}


def test_digits_are_classes_and_their_inputs_name_a_grid():
    table = example("digits").table
    (digit,) = table.in_role("standard")
    assert (len(table), digit.kind, sorted(digit.labels[1:])) == (1797, "category", [*"0123456789"])
    names = [f"r{row}c{column}" for row in range(1, 9) for column in range(1, 9)]
    assert [column.name for column in table.in_role("input")] == names


@pytest.mark.parametrize("name", DRAWN)
def test_count_and_noise_can_be_adjusted(name):
    usual = find_example(name)
    assert cells(usual.project().table) == cells(usual.project(usual.count, usual.noise).table)
    assert [len(example(name, count).table) for count in (10, 11, 1001)] == [10, 11, 1001]
    clean, noisy = (example(name, 1000, noise).table.columns for noise in (0, 0.3))
    spreads = [np.std(a.numbers - b.numbers) for a, b in zip(clean, noisy, strict=True)]
    assert np.nanmax(spreads) == pytest.approx(0.3, rel=0.1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("moons", 9), "Count must be a whole number from 10"),
        (("moons", 100_001), "Count must be"),
        (("moons", 20.5), "Count must be"),
        (("moons", None, -0.1), "Noise must be a number from 0 to 1"),
        (("moons", None, float("nan")), "Noise must be"),
        (("iris", 50), "has no count or noise"),
        (("nor",), "no example named 'nor'. Choose from: xor, "),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(InputError, match=message):
        example(*arguments)
