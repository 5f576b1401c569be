"""Whole columns are written and read as their cells are one by one."""

import csv
import io
import math
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from backproplab.engine import InputError
from backproplab.engine.readers import split_columns
from backproplab.engine.table import Column, Notation, clipboard_lines, with_texts

NOTATIONS = st.sampled_from(
    [
        Notation(),
        Notation(","),
        Notation(".", "kg", missing=("-99", "none")),
        Notation(",", "%"),
        Notation(".", "%", in_percent=True),
    ]
)
EDGES = [1e-4, 9.9e-5, 1e10, 9999999999.5, 1e15, 1e16, -0.0, 5e-324, math.nan]
NUMBERS = st.floats(-1e100, 1e100) | st.floats(-10, 10) | st.sampled_from(EDGES)
CELLS = st.text("019.,-e% ", max_size=7).map(str.strip) | st.sampled_from(
    ["", "NA", "none", "-99", "inf", "nan", "1e999", "(5)", "$1,234.5", "2 kg", "1/2", "１２", "x"]
)


def copied(*columns, mark="."):
    return b"".join(clipboard_lines(columns, mark)).decode()


def outcome(column, texts):
    try:
        return with_texts(column, np.arange(len(texts)), texts).texts()
    except InputError as error:
        return str(error)


@given(st.lists(NUMBERS, min_size=1), NOTATIONS, st.sampled_from(".,"))
def test_numbers_are_copied_as_they_are_spelled_and_paste_back(numbers, notation, mark):
    column = replace(Column.of_numbers("x", numbers), notation=replace(notation, missing=()))
    text = copied(column, mark=mark)
    assert text.splitlines() == [notation.but(mark).spell(each) or '""' for each in numbers]
    again = with_texts(column, np.arange(len(column)), split_columns(text, True)[0], mark)
    np.testing.assert_array_equal(again.numbers, numbers)


@given(st.lists(CELLS, min_size=1, max_size=4), NOTATIONS)
def test_pasted_cells_are_read_or_refused_as_typed_ones(cells, notation):
    column = replace(Column.of_numbers("x", np.zeros(len(cells))), notation=notation)
    pasted = split_columns("".join(f"{cell}\n" for cell in cells), True)[0]
    assert outcome(column, pasted) == outcome(column, cells)


@given(st.lists(st.tuples(*[st.text('aé"\t\n ,', max_size=4)] * 2), min_size=1, max_size=5))
def test_words_are_quoted_as_the_csv_module_quotes_them(rows):
    csv.writer(stream := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
    columns = list(zip(*rows, strict=True))
    text = copied(*(Column.of_words("x", words) for words in columns))
    assert text == stream.getvalue()
    assert list(map(list, split_columns(text))) == [list(map(str.strip, c)) for c in columns]


@given(st.lists(st.lists(st.sampled_from(["", "a", " 1 ", '"b"', ' "c"']), max_size=3), min_size=1))
def test_short_rows_and_empty_lines_are_filled_with_empty_cells(rows):
    width = max(1, *map(len, rows))
    expected = [[cell.strip(' "') for cell in row] + [""] * (width - len(row)) for row in rows]
    columns = split_columns("".join("\t".join(row) + "\r\n" for row in rows), True)
    assert list(map(list, zip(*columns, strict=True))) == expected


def test_a_block_longer_than_one_step_keeps_its_order():
    numbers = np.random.default_rng(0).normal(size=(2, 260_000))
    columns = [Column.of_numbers("x", each) for each in numbers]
    for column, texts in zip(columns, split_columns(copied(*columns)), strict=True):
        again = with_texts(column, np.arange(len(column)), texts)
        np.testing.assert_array_equal(again.numbers, column.numbers)
