import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import cells, column, flowers, typed

from backproplab.engine import InputError, table_of
from backproplab.engine.table import Column
from backproplab.engine.table.build import truth_table


def test_an_edit_leaves_the_old_table_and_shares_the_other_columns():
    before = flowers()
    after = typed(before, 2, "width", "7")
    assert column(before, "width").text(2) != "7" == column(after, "width").text(2)
    assert column(after, "length") is column(before, "length")


def test_row_ids_outlive_edits_and_are_never_used_again():
    table = table_of([1, 2, 3], [4, 5, 6]).delete_rows(np.array([2])).insert_rows(0, 1)
    table = table.duplicate_rows(np.array([1]))
    assert table.row_ids.tolist() == [3, 0, 4, 1]
    assert cells(table)["x"] == ["", "1", "1", "2"]


@given(st.lists(st.floats(-1e100, 1e100) | st.just(np.nan), min_size=1))
def test_numbers_survive_a_change_of_kind_and_back(numbers):
    again = Column.of_numbers("n", numbers).as_kind("category").as_kind("number")
    assert np.array_equal(again.numbers, numbers, equal_nan=True)


def test_words_are_kept_when_a_column_becomes_numbers():
    mixed = Column.of_words("n", ["1", "two", ""]).as_kind("number")
    assert (mixed.texts(), mixed.stray_rows.tolist()) == (["1", "two", ""], [1])


def test_a_truth_table_counts_in_binary():
    assert cells(truth_table(2)) == {"x1": list("0011"), "x2": list("0101"), "y": [""] * 4}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: table_of([[1, 2], [3]], [1, 2]), "Row 2 of the inputs has 1 value"),
        (lambda: table_of([1, 2], [1]), "has 1 rows, not 2"),
        (lambda: table_of([1, np.inf], [1, 2]), "Row 2"),
        (lambda: flowers().insert_rows(0, 10**9), "the limit is 50,000,000"),
    ],
)
def test_bad_tables_are_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()
