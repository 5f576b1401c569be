"""Derived columns within a table."""

import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from tables import cells, column, typed

from backproplab.engine import InputError, table_of, with_derived
from backproplab.engine.table import (
    describe_table,
    gaps_made,
    is_same_problem,
    rebased,
    side_effects,
    with_choices,
)

A, B = [2.0, -3.0, 0.0, None, 1e60], [4.0, 0.0, 0.0, 1.0, 1e-60]


def plain():
    return table_of({"a": A, "b": B, "pet": list("pqpqp")}, {"y": [1, 2, 3, 4, 5]})


def derived():
    return with_derived(plain(), "a^2", "log(a*b)")


def names(columns):
    return [each.name for each in columns]


def renamed(table, old, new):
    return table.with_columns(replace(column(table, old), name=new))


@pytest.mark.parametrize(
    ("formula", "name", "values"),
    [
        ("a^2", "a²", [4, 9, 0, None, None]),
        ("a*b", "a × b", [8, 0, 0, None, 1]),
        ("a / b", "a / b", [0.5, None, None, None, None]),
        ("log(a)", "log a", [math.log(2), None, None, None, 60 * math.log(10)]),
        ("sin b", "sin b", list(map(math.sin, B))),
        ("COS(B)", "cos b", list(map(math.cos, B))),
        ("log(a)^2", "(log a)²", [math.log(2) ** 2, None, None, None, math.log(1e60) ** 2]),
        ("log a**2", "log a²", [math.log(4), math.log(9), None, None, None]),
        ("b*a²", "b × a²", [16, 0, 0, None, None]),
        ("b/a/b", "(b / a) / b", [0.5, None, None, None, 1e-60]),
        ("(b^2)^2", "(b²)²", [256, 0, 0, 1, 1e-240]),
    ],
)
def test_values_and_names(formula, name, values):
    table = with_derived(plain(), formula)
    assert names(table.in_role("input")) == ["a", "b", "pet", name]
    assert table.columns[-1].name == "y"
    np.testing.assert_allclose(column(table, name).numbers, np.array(values, float), rtol=1e-14)
    assert with_derived(table, formula).columns == table.columns


def test_names_may_hold_signs():
    table = table_of({"km/h": [6], "h": [2], "km": [8], "x": [3], "x2": [5]}, [0])
    table = with_derived(table, "km/h / h", "km/h", "log(x²)")
    assert cells(table)["(km/h) / h"] == ["3"]
    assert cells(table)["km / h"] == ["4"]
    assert column(table, "log x²").numbers[0] == math.log(9)


@pytest.mark.parametrize(
    ("formula", "fault"),
    [
        *((text, "Write x") for text in ("a", "", "1/a", "a^3", "a+b", "log()", "(a*b", 3)),
        ("a*" * 500 + "a", "Write x"),
        ("pet^2", "only be derived from numbers"),
        ("a*y", "give the answer away"),
    ],
)
def test_what_cannot_be_derived_is_refused(formula, fault):
    with pytest.raises(InputError, match=fault):
        with_derived(plain(), formula)


@pytest.mark.parametrize(
    "edit",
    [
        lambda table: typed(table, 1, "b", "-7"),
        lambda table: typed(table.insert_rows(1, 2), 2, "a", "5"),
        lambda table: table.delete_rows(np.array([0, 3])),
        lambda table: table.duplicate_rows(np.array([0, 1])),
        lambda table: table.take(np.array([4, 0])),
        lambda table: typed(table.move_column(column(table, "a"), 99), 0, "a", "3"),
        lambda table: typed(pickle.loads(pickle.dumps(table)), 0, "a", "3"),
        lambda table: rebased(typed(table, 0, "a", "3"), table, typed(table, 0, "b", "9")),
    ],
)
def test_they_follow_every_edit(edit):
    assert cells(edit(derived())) == cells(with_derived(edit(plain()), "a^2", "log(a*b)"))


def test_one_derived_in_old_samples_joins_those_derived_since():
    old = plain()
    present = renamed(with_derived(typed(old, 0, "b", "3"), "a^2"), "pet", "b²")
    table = rebased(with_derived(old, "a^2", "b^2"), old, present)
    assert sorted(names(table.derived)) == ["a²", "b² (2)"]
    assert column(table, "b² (2)").numbers[0] == 9


def test_an_edit_elsewhere_shares_their_cells():
    table = derived()
    edited = typed(table, 0, "b", "1")
    assert column(edited, "a²") is column(table, "a²")
    assert column(edited, "a × b") is not column(table, "a × b")


def test_they_cannot_be_written():
    table = derived()
    with pytest.raises(InputError, match="'a²' is derived"):
        typed(table, 0, "a²", "1")
    assert cells(table.with_columns(column(table, "a²").take(np.zeros(5, int)))) == cells(table)


def test_names_follow_unless_the_user_gave_them():
    table = renamed(renamed(derived(), "a × b", "area"), "pet", "w²")
    assert names(renamed(table, "a", "w").derived) == ["w² (2)", "area", "log area"]
    assert names(renamed(renamed(table, "a", "w"), "w", "v").derived)[0] == "v²"
    assert "as 'w × b'" in column(renamed(table, "a", "w"), "area").why_read_only


@pytest.mark.parametrize(
    "edit",
    [
        lambda table: table.delete_columns([column(table, "b")]),
        lambda table: table.with_columns(column(table, "b").as_kind("category")),
    ],
)
def test_without_its_source_a_column_keeps_its_cells(edit):
    before = derived()
    after = edit(before)
    assert cells(after)["a × b"] == cells(before)["a × b"]
    assert side_effects(before, after) == ["'a × b' keeps its values, but is no longer derived."]
    assert cells(typed(after, 0, "a × b", "1"))["log (a × b)"][0] == "0"


@pytest.mark.parametrize("kind", ["number", "category"])
def test_no_input_comes_from_a_standard(kind):
    before = derived()
    after = before.with_columns(column(before, "b").as_kind(kind).as_role("standard"))
    assert names(after.in_role("input")) == ["a", "pet", "a²"]
    assert side_effects(before, after)[0].startswith("'log (a × b)' is now ignored")


def test_nor_can_it_be_made_one_again():
    table = derived()
    table = table.with_columns(column(table, "b").as_role("standard"))
    again = table.with_columns(column(table, "log (a × b)").as_role("input"))
    assert column(again, "log (a × b)").role == "ignored"
    with pytest.raises(InputError, match="standard 'b'"):
        with_derived(table, "sin(a × b)")


def test_a_question_gives_the_sources_even_if_they_are_ignored():
    table = with_choices(derived(), ignore=["a", "b", "pet"])
    assert names(table.given) == ["a", "b"]
    assert describe_table(table).endswith(
        "2 columns, deriving 'a²', 'log (a × b)'; ignoring 'pet'."
    )
    assert names(with_choices(table, ignore=["log (a × b)"]).given) == ["a"]


def test_gaps_are_explained():
    table = with_derived(plain(), "log a", "a^2", "sin a")
    assert [gaps_made(table, each) for each in table.derived] == [
        "'log a' counts as missing in 2 rows, where 'a' is zero or less.",
        "'a²' counts as missing in 1 row, where it would be too large.",
        None,
    ]


def test_which_edits_leave_the_problem_the_same():
    before = plain()
    table = with_derived(before, "a^2")
    alone = with_choices(table, ignore=["a"])
    for old, new in (before, table), (table, alone), (alone, alone.delete_columns(alone.given[:1])):
        assert is_same_problem(old, new)
        assert is_same_problem(new, old)
    for ignored in ["b"], ["a", "a²"]:
        assert not is_same_problem(table, with_choices(table, ignore=ignored))
    assert not is_same_problem(table, with_choices(table, kinds={"a²": "category"}))
    assert not is_same_problem(table, with_choices(table, standards=["a"]))
