"""Ramps: where they lie, what they encode, and all that must carry them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import typed

from backproplab.engine import (
    Place,
    Settings,
    explain,
    open_project,
    prepare,
    read_table,
    save,
    table_of,
    train,
    with_derived,
)
from backproplab.engine.arithmetic.blocks import Equation
from backproplab.engine.arithmetic.phrasing import Phrasing
from backproplab.engine.arithmetic.steps import place_blocks
from backproplab.engine.arithmetic.worked import work_out
from backproplab.engine.encoding.fitting import fit_encoder

RANDOM = np.random.default_rng(0)
X = RANDOM.lognormal(3, 1, 200)
MIXED = table_of(
    {"x": np.where(X < 15, np.nan, X), "kind": ["a", "b", "c", "a"] * 50, "z": np.arange(200.0)},
    {"y": RANDOM.normal(size=200)},
)


def fitted(cells, ramps, rows=None):
    table = table_of({"x": cells}, {"y": np.arange(len(cells)) + 0.5})
    rows = np.arange(len(table)) if rows is None else rows
    return fit_encoder(table, rows, Settings(ramps=ramps, scale_inputs=True)), table


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.floats(-1e100, 1e100) | st.integers(0, 3).map(float), min_size=3, max_size=40),
    st.integers(1, 9),
)
def test_each_rises_evenly_between_its_knots(cells, count):
    encoder, table = fitted([*cells, np.nan], count)
    (code,), inputs = encoder.inputs, encoder.encode_inputs(table, np.arange(len(table)))
    assert (len(set(cells)) > 2) <= len(code.ramps) <= count
    assert inputs.shape[1] == 1 + code.marks_gaps + len(code.ramps)
    for at, (low, high) in enumerate(code.ramps, 1 + code.marks_gaps):
        assert low < high
        shares = [(x - low) / (high - low) for x in (*cells, code.fill)]
        np.testing.assert_allclose(inputs[:, at], np.clip(shares, 0, 1) - 0.5, atol=1e-12)


def test_they_share_the_rows_evenly_and_hold_no_exact_cell():
    knots = fitted(X, 4)[0].inputs[0].knots
    np.testing.assert_allclose(np.histogram(X, knots)[0], 50, atol=3)
    assert not set(knots) & set(X)


def test_they_are_fitted_to_the_training_rows_alone():
    assert fitted(np.arange(100.0), 2, np.arange(21))[0].inputs[0].knots == (0, 10, 20)


def test_a_common_value_gets_a_steep_ramp_above_it():
    assert fitted([0.0] * 60 + list(range(100, 140)), 4)[0].inputs[0].ramps[0] == (0, 100)


def test_flags_dates_and_series_get_none():
    days = pd.date_range("2020-01-01", periods=60)
    frame = pd.DataFrame({"day": days, "flag": [0, 1] * 30, "y": X[:60]})
    model = prepare(read_table(frame, kinds={"day": "date"}, standards=["y"]), ramps=4).model
    assert not model.encoder.has_ramps
    series = prepare(read_table(frame.assign(x=X[60:120]), time="day", standards=["y"]), ramps=4)
    assert not any(code.knots for code in series.model.series.sources)


def test_with_them_a_single_neuron_learns_a_threshold():
    x = np.linspace(0, 8, 161)
    y = np.clip(x - 3, 0, 1) * 10
    options = {"hidden": (), "validation": 0, "l2": 0, "l1": 0, "optimiser": "rprop", "cycles": 500}
    errors = [
        np.abs(
            train(table_of({"x": x}, {"y": y}), ramps=n, **options).model.predict(x[:, None])["y"]
            - y
        )
        for n in (0, 8)
    ]
    assert errors[1].max() < 0.3 < 3 < errors[0].max()


def test_they_are_named_and_saved(tmp_path):
    run = train(MIXED, ramps=2, cycles=5, validation=0)
    assert run.model.input_names[-3:] == ["z", "z 0 to 100", "z 100 to 199"]
    save(run, tmp_path / "run.bplab")
    model = open_project(tmp_path / "run.bplab").model
    assert model.input_names == run.model.input_names
    assert model.predict(MIXED)["y"].tolist() == run.model.predict(MIXED)["y"].tolist()


@pytest.mark.parametrize(
    "edit",
    [
        lambda table: typed(table, 0, "kind", "new"),
        lambda table: typed(table, 0, "z", "150"),
        lambda table: with_derived(table, "z^2"),
    ],
)
def test_an_edit_of_the_table_keeps_the_other_rows_answers(edit):
    run = train(MIXED, ramps=3, cycles=5, validation=0)
    before = run.model.predict(MIXED)["y"]
    run.change(edit(run.stage.table))
    assert run.cycle == 5
    np.testing.assert_allclose(run.model.predict(MIXED)["y"][1:], before[1:], 1e-6)
    assert all(code.knots for code in run.model.encoder.inputs if not hasattr(code, "classes"))


@pytest.mark.parametrize("row", [0, 50, 150])
def test_the_arithmetic_works_out_a_ramp(row):
    run = prepare(MIXED, ramps=2, validation=0)
    say, neuron = Phrasing(work_out(run, row), 6, 10), run.model.input_names.index("z 0 to 100")
    (equation,) = [b for b in place_blocks(say, Place(0, neuron)) if isinstance(b, Equation)]
    _, numbers, value = equation.rights
    assert f"max({row}, 0)" in numbers
    assert eval(numbers) == pytest.approx(float(value)) == min(row / 100, 1) - 0.5
    assert "is a ramp" in explain(run, 1)
