"""pandas, and the other shapes in which Python holds samples."""

import numpy as np
import pandas as pd
import pytest
from tables import cells

from backproplab.engine import InputError, read_table, score, table_of, train


@pytest.fixture(scope="module")
def frame():
    size = np.arange(60.0) * 7 % 60
    return pd.DataFrame(
        {
            "id": [f"{n:03}" for n in range(60)],
            "size": size,
            "floor": pd.Categorical([1, 2, 3] * 20),
            "price": size + np.resize([0.5, 50, 10], 60),
        }
    )


@pytest.fixture(scope="module")
def run(frame):
    with pytest.warns(UserWarning, match="Learning 'price'"):
        return train(frame)


def test_a_frame_is_read_like_a_file(run):
    assert [(c.role, c.kind) for c in run.stage.table.columns] == [
        ("ignored", "text"),
        ("input", "number"),
        ("input", "category"),
        ("standard", "number"),
    ]
    messy = pd.DataFrame({"rate": ["5%", "?", "1.5%"], "day": pd.date_range("2024", periods=3)})
    table = read_table(messy.assign(y=[1.5, 2, 3]))
    assert (cells(table)["rate"], table.columns[1].role) == (["0.05", "", "0.015"], "ignored")


def test_inputs_and_standards_may_be_given_apart_or_by_name(frame, run):
    for other in (
        train(frame[["size", "floor"]], frame["price"]),
        train(frame, "price"),
        train(frame, standards=["price"], ignore=["id"]),
    ):
        assert np.array_equal(
            other.model.predict(frame)["price"], run.model.predict(frame)["price"]
        )
    with pytest.raises(InputError, match=r"train\(x, y\)"):
        train(np.zeros((3, 2)))


def test_one_row_in_any_shape(frame, run):
    expected = run.model.predict(frame)["price"][1]
    for row in (
        frame.iloc[1],
        frame.iloc[[1]],
        {"Size": 7, "floor": "2"},
        [{"floor": 2.0, "size": "7"}],
        [7, 2],
        np.array([7, 2]),
    ):
        assert run.model.predict(row)["price"] == pytest.approx([expected])
    with pytest.raises(InputError, match="Give rows of 2 inputs each: 'size', 'floor'"):
        run.model.predict([7, 2, 1])


def test_kept_values_come_back_untouched(frame, run):
    answers = run.model.predict(frame, keep=["id", "price"])
    assert list(answers) == ["id", "price (given)", "price"]
    assert answers["id"].tolist() == frame["id"].tolist()


def test_every_kind_of_nothing_is_missing():
    inputs = {
        "whole": pd.array([1, pd.NA], "Int64"),
        "flag": pd.array([True, pd.NA], "boolean"),
        "word": pd.array(["a", pd.NA], "string"),
        "level": pd.Categorical([2, None]),
        "plain": [1.5, pd.NA],
        "masked": np.ma.array([1, 2], mask=[False, True]),
    }
    table = table_of(inputs, pd.Series([1, 2], name="load"))
    assert [column.missing.tolist() for column in table.in_role("input")] == [[False, True]] * 6
    assert table.columns[-1].name == "load"


def test_kinds_override_and_numbers_in_strings_are_pointed_out():
    table = table_of(
        {"zip": [10, 20], "pay": ["1,200.50", "$7"]}, [1, 2], {"zip": "category", 2: "number"}
    )
    assert [(c.kind, c.texts()) for c in table.columns[:2]] == [
        ("category", ["10", "20"]),
        ("number", ["1200.5", "7"]),
    ]
    with pytest.warns(UserWarning, match="kinds="):
        table_of([str(n / 2) for n in range(30)], range(30))


def test_a_test_table_is_matched_by_name_or_else_by_order(frame, run):
    inputs = frame[["floor", "size"]]
    tests = [
        table_of(inputs, frame["price"]),
        table_of(inputs.to_numpy()[:, ::-1], frame["price"].tolist()),
        frame,
    ]
    scores = {score(run, test).sets["test"].r2 for test in tests}
    assert len(scores) == 1
    assert scores.pop() > 0.99
