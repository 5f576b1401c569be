"""The workbook's sheet Many rows, calculated by IronCalc."""

import numpy as np
import pytest
from exported import FIRST_PASTED, MANY, answered, opened, paste

from backproplab.engine import InputError
from backproplab.engine.exports import export_model

from .cases import CASES, INPUTS, MIXED, Case, as_committee, assert_agrees, model_of

COMMITTEE = CASES["committee"]


def filled(case):
    """A row with no cell has no answer, so this one says that its first is missing."""
    return [["NA" if row[0] is None else row[0], *row[1:]] for row in case.rows]


def standards(case):
    return [column.name for column in case.model.schema.standards]


def warning(book):
    return book.get_cell_value(MANY, 4, 1)


@pytest.mark.parametrize("name", CASES)
def test_agrees_with_predict(name, tmp_path):
    case = CASES[name]
    book = opened(case.model, tmp_path, len(case.rows))
    paste(book, filled(case))
    assert_agrees(case, answered(book, standards(case), len(case.rows)))
    assert warning(book) == ""


@pytest.mark.parametrize("output", ["matched", "linear"])
@pytest.mark.parametrize("standard", ["size", "sold"])
def test_gives_the_chance_of_the_answer(standard, output, tmp_path):
    model = model_of(INPUTS, {standard: MIXED[standard]}, activations=("tanh", output))
    case = as_committee(Case(model, COMMITTEE.rows), 0.4, 0.6)
    book = opened(case.model, tmp_path, len(case.rows))
    paste(book, filled(case))
    wanted = case.model.predict(case.rows, chances=True)
    chances = [wanted[f"{standard}={name}"][at] for at, name in enumerate(wanted[standard])]
    found = answered(book, ["Its chance"], len(case.rows))
    np.testing.assert_allclose(np.ravel(found), chances, atol=1e-9)


def test_pasted_headings_say_which_column_is_which(tmp_path):
    book = opened(COMMITTEE.model, tmp_path, len(COMMITTEE.rows))
    rows = [[f" {name}" for name in INPUTS], *filled(COMMITTEE)]
    paste(book, [["id", *row[::-1], "Colour"] for row in rows], FIRST_PASTED - 1)
    assert_agrees(COMMITTEE, answered(book, standards(COMMITTEE), len(COMMITTEE.rows)))


def test_nothing_is_answered_while_a_heading_is_absent(tmp_path):
    book = opened(COMMITTEE.model, tmp_path, 2)
    paste(book, [["colour", "mass"], COMMITTEE.rows[0]], FIRST_PASTED - 1)
    assert warning(book) == "No column has the heading weight."
    assert answered(book, ["price", "kind"], 1) == [["", ""]]


def test_says_when_there_are_too_many_rows(tmp_path):
    book = opened(COMMITTEE.model, tmp_path, 2)
    assert "up to 2 rows" in book.get_cell_value(MANY, 2, 1)
    paste(book, COMMITTEE.rows[:3])
    assert "no answer below" in warning(book)


def test_a_note_names_what_is_wrong_and_spoils_no_other_row(tmp_path):
    book, good = opened(COMMITTEE.model, tmp_path, 6), COMMITTEE.rows[0]
    rows = [["pink", 99.0, *good[2:]], ["pink", "heavy"], [*good[:2], "?", *good[3:]], [], good]
    paste(book, rows)
    prices, notes = zip(*answered(book, ["price", "Note"], 5), strict=True)
    assert notes == (
        *("Unlike training: colour and 1 more", "Not a number: weight", "Missing: smokes"),
        *("", ""),
    )
    assert (prices[1], prices[3]) == ("#VALUE!", "")
    assert prices[4] == pytest.approx(COMMITTEE.model.predict([good])["price"][0])


def test_a_model_too_wide_for_a_row_still_answers_one(tmp_path):
    model = model_of({"x": [1, 2]}, {"y": [1, 3]}, (16_380,), ("linear", "linear"), biases=False)
    book = opened(model, tmp_path, None)
    assert "The other sheets" in book.get_cell_value(0, 2, 1)
    with pytest.raises(InputError, match="working of one row"):
        export_model(model, tmp_path / "model.xlsx", rows=5)


@pytest.mark.parametrize(("rows", "fault"), [(-1, "cannot answer -1"), (10**6, "the limit is")])
def test_refuses_a_bad_number_of_rows(rows, fault, tmp_path):
    with pytest.raises(InputError, match=fault):
        export_model(COMMITTEE.model, tmp_path / "model.xlsx", rows=rows)
