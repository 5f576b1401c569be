import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backproplab.engine.errors import InputError
from backproplab.engine.table import cells, date_forms, escaping
from backproplab.engine.table.notation import parse_number

quick = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(("text", "number"), [(" 1,5 ", 1.5), ("−2", -2), ("3.", 3), ("1e3", 1000)])
def test_typed_numbers(text, number):
    assert parse_number(text) == number


def test_a_missing_word_is_nan():
    assert math.isnan(parse_number(" N/A "))


@pytest.mark.parametrize("text", ["abc", "inf", "1,234", "1e200", "1_0"])
def test_other_text_is_refused_by_name(text):
    with pytest.raises(InputError, match=f"'{text}'"):
        parse_number(text)


@quick
@given(st.floats(-1e100, 1e100))
def test_a_formatted_number_reads_back(number):
    assert parse_number(cells.format_number(number)) == number


@pytest.mark.parametrize(
    "text", ["2024-01-31T10:00:00Z", "1/31/24", "31.01.2024", "5 Jan 2024", "May 5, 2024", "9:30"]
)
def test_dates(text):
    assert date_forms.is_date(text)


@pytest.mark.parametrize("text", ["10-19", "May", "1.5", "2024"])
def test_not_dates(text):
    assert not date_forms.is_date(text)


@quick
@given(st.text("'=+-@1a", max_size=4))
def test_an_escaped_formula_reads_back(text):
    escaped = escaping.escape_formula(text)
    assert not escaped.startswith(("=", "@"))
    assert escaping.unescape_formula(escaped) == text
