import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from backproplab.engine import InputError
from backproplab.engine.table import Notation
from backproplab.engine.table.arrow import texts_of
from backproplab.engine.table.classes import KnownClasses
from backproplab.engine.table.number_reading import NumberForms

NOTATIONS = [
    Notation(),
    Notation("."),
    Notation(",", "kg"),
    Notation(",", "%"),
    Notation(".", "%", in_percent=True),
]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,234.50", 1234.5),
        ("1.234,50", 1234.5),
        ("1 234,5", 1234.5),
        ("12,34,567", 1234567),
        ("$5.00", 5),
        ("($1,200.50)", -1200.5),
        ("$ (5.00)", -5),
        (" $ -   ", 0),
        ("-€3", -3),
        ("3,5 €", 3.5),
        ("(5)", -5),
        ("5-", -5),
        ("5%", 0.05),
        ("12.3 %", 0.123),
        ("(5%)", -0.05),
        ("1/2", 0.5),
        ("-1 3/4", -1.75),
        ("0,125", 0.125),
        ("1,234e3", 1234),
        ("１２．５", 12.5),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert Notation().number(text) == number


@pytest.mark.parametrize(
    "text", ["1/0", "(5", "--5", "1,23,4", "$5%", "5 kg", "1.2.3", "10-19", "1/2/3", "$", "1 2"]
)
def test_what_is_no_number(text):
    with pytest.raises(InputError, match="is not a number"):
        Notation().number(text)


def test_the_column_s_mark_decides_only_where_both_would_do():
    read = [Notation(",").number(text) for text in ("2.500", "2,500", "2.5", "0.500", "2.5000")]
    assert read == [2500, 2.5, 2.5, 0.5, 2.5]


@given(st.sampled_from(NOTATIONS), st.floats(-1e100, 1e100) | st.decimals(-999, 999, places=3))
def test_a_column_reads_back_what_it_spells(notation, number):
    assert notation.number(notation.spell(float(number))) == float(number)


pieces = st.sampled_from([*"0019.,-()$% /e", "000", "234", " kg", "１", "−", "\xa0"])


@given(st.sampled_from(NOTATIONS), st.lists(st.lists(pieces, max_size=5).map("".join), max_size=40))
def test_a_whole_column_is_read_like_its_single_cells(notation, texts):
    def one(text):
        try:
            return notation.number(text)
        except InputError:
            return math.nan

    together = NumberForms(texts_of(texts)).numbers(notation)
    assert np.array_equal(together, list(map(one, texts)), equal_nan=True)


def test_a_question_is_forgiven_more_than_a_sample():
    known = KnownClasses(["M", "F", "03", "TRUE", "NA", "ab", "AB"], Notation(missing=("-9",)))
    words = ["m", "3.0", "true", "NA", "na", "-9.0", "Ab", "7.0"]
    assert list(map(known.asked, words)) == ["M", "03", "TRUE", "NA", "", "", "Ab", "7"]
    assert list(map(known.entered, ["m", "Other", "OTHER"])) == ["m", "Other", "Other"]
