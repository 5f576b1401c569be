"""What the exports say of their accuracy, and the workbook's intervals."""

from dataclasses import replace

import numpy as np
import pytest
from exported import (
    FIRST_ROW,
    PREDICTION,
    answered,
    c_answers,
    metadata,
    opened,
    paste,
    put,
    python_answers,
    runtime_for,
    type_in,
)

from backproplab.engine import assess, table_of, train
from backproplab.engine.exports import export_model
from backproplab.engine.model import Margin
from backproplab.engine.model.expected import Estimate, Expected, RareClass
from backproplab.engine.model.margins import NORMAL_POINTS, OUTPUT, Term
from backproplab.engine.model.track_record import TrackRecord, checksum

from .cases import AWKWARD, CASES, Case, assert_agrees


def with_record(model, expected=None, margins=None):
    margins = margins or (None,) * len(model.encoder.standards)
    return replace(model, record=TrackRecord(checksum(model.voters), None, expected, margins))


def with_margins(case):
    """Lopsided and uneven, with limits that some rows reach and others lie far beyond."""
    terms = Term(OUTPUT, (-1.0, 0.0, 2.0), (0.3, -0.2, 0.4)), Term(2, (-0.4, 0.5), (-1.0, 0.1))
    quantiles = tuple(np.expm1(NORMAL_POINTS / 2).tolist())
    answers = np.sort(case.model.predict(case.rows)["load"])
    margins = Margin(terms, quantiles, answers[1] * 0.9, answers[2] * 1.1), Margin((), quantiles)
    return with_record(case.model, margins=margins)


def said(book):
    """The sentences under the heading Accuracy."""
    lines = [book.get_cell_value(0, row, PREDICTION - 1) or "" for row in range(FIRST_ROW, 40)]
    return " ".join(lines[lines.index("Accuracy") + 1 :]).strip()


def test_every_format_states_the_score_of_an_assessed_run(tmp_path):
    x = np.linspace(0, 3, 80)
    y = x + np.random.default_rng(0).normal(0, 0.3, 80)
    run = train(table_of({"x": x}, {"y": y}), cycles=30)
    assert said(opened(run.model, tmp_path)) == "Its accuracy on new rows has not been measured."
    expected = assess(run, folds=2)
    book = opened(run.model, tmp_path, 1)
    assert said(book).startswith(f"{expected} The RMSE of 'y' is {expected.rmse['y'].score:.3g} (")
    assert book.get_cell_value(1, 3, 1).startswith(str(expected))
    for name, mark in (("model.py", "#"), ("model.c", "*")):
        export_model(run.model, tmp_path / name)
        head = (tmp_path / name).read_text("utf-8")[:900]
        assert str(expected) in " ".join(head.replace(mark, "").split())
    runtime = runtime_for(run.model, tmp_path)
    assert str(expected) in runtime.get_modelmeta().description
    assert metadata(runtime)["expected"]["low"] == expected.low


def test_a_name_in_the_statement_stays_text(tmp_path):
    score, case = Estimate(0.7, 0.6, 0.8), CASES["no numbers"]
    for name in ("".join(AWKWARD[2:6]), AWKWARD[9]):
        rare = RareClass(name, 9, 5)
        expected = Expected("accuracy", {"accuracy": score}, {}, 90, "folds", 5, 0.5, rare)
        model = with_record(case.model, expected)
        assert_agrees(case, python_answers(model, case.rows, tmp_path))
        assert_agrees(case, c_answers(model, case.rows, tmp_path))
        assert "is found in 5" in (tmp_path / "model.c").read_text("utf-8").replace("\n *", "")


@pytest.mark.parametrize("share", [0.9, 0.37, 0.999])
@pytest.mark.parametrize("name", ["one ramp", "committee of logs"])
def test_the_intervals_are_the_models(name, share, tmp_path):
    rows = [["NA", "a", 1.0], *([depth, "a", 9 - depth] for depth in np.linspace(2, 9, 7).tolist())]
    model = with_margins(Case(CASES[name].model, rows))
    wanted = np.array(model.bounds(model.schema.read(rows), np.arange(len(rows)), share))
    book = opened(model, tmp_path, len(rows))
    put(book, 0, FIRST_ROW + 2, PREDICTION, share)
    paste(book, rows)
    titles = [f"{100 * share:g}% {end}" for end in ("low", "high")]
    np.testing.assert_allclose(answered(book, titles, len(rows)), wanted[0].T, 1e-8)
    for at, row in enumerate(rows):
        type_in(book, row)
        found = [[book.get_cell_value(0, r, PREDICTION + c) for c in (1, 2)] for r in (5, 6)]
        np.testing.assert_allclose(found, wanted[:, :, at], 1e-8)


def test_the_stored_intervals_are_what_their_formulas_give(tmp_path):
    book = opened(with_margins(CASES["committee of logs"]), tmp_path)
    stored = {cell: book.get_cell_value(*cell) for cell in book.get_all_cells()}
    stored = {cell: value for cell, value in stored.items() if isinstance(value, float)}
    book.evaluate()
    assert {cell: book.get_cell_value(*cell) for cell in stored} == pytest.approx(stored)
