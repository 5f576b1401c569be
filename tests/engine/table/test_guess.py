import numpy as np
import pytest

from backproplab.engine.errors import InputError
from backproplab.engine.table import Column, Table
from backproplab.engine.table.choices import with_choices
from backproplab.engine.table.default_roles import (
    as_standard,
    with_default_standard,
    with_unfit_ignored,
)
from backproplab.engine.table.standard_guess import guess_standard

COUNT = np.arange(1, 31)


NOISE = np.random.default_rng(0).normal(size=(200, 30))
WORDS = ["north", "south", "east"] * 10
FLAGS = ["yes", "no"] * 15
FEW = [1.5, 2.5, 4] + [np.nan] * 27


def with_guessed_roles(table, notes):
    return with_default_standard(with_unfit_ignored(table, notes), notes)


def table_of(columns):
    return Table.of(
        (Column.of_words if isinstance(cells[0], str) else Column.of_numbers)(name, cells)
        for name, cells in columns.items()
    )


def guessed(**columns):
    return with_guessed_roles(table_of(columns), [])


def series(stem, count, start=1):
    return {f"{stem}{start + n}": NOISE[n] for n in range(count)}


def roles(table):
    return [column.role for column in table.columns]


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        *((name, COUNT, "ignored") for name in ("id", "No.", "编号", "Unnamed: 0", "PassengerId")),
        ("subject_id", COUNT // 2, "ignored"),
        ("who", [f"person {n}" for n in COUNT], "ignored"),
        ("when", [f"2024-01-{n:02}" for n in COUNT], "ignored"),
        ("date", 20240100 + COUNT, "ignored"),
        ("row.names", COUNT * 2, "ignored"),
        ("Comments", ["redo", "", ""] * 10, "ignored"),
        ("note", ["do", "re", "mi"] * 10, "input"),
        ("x", COUNT, "input"),
        ("NO", COUNT / 7, "input"),
        ("heat index", COUNT * 3, "input"),
        ("id", COUNT % 2, "input"),
        ("name", ["oak", "elm", "ash"] * 10, "input"),
    ],
)
def test_what_is_ignored(name, cells, role):
    assert roles(guessed(**{name: cells, "y": COUNT / 3})) == [role, "standard"]


@pytest.mark.parametrize(
    ("name", "cells"), [("built", 1990 + COUNT), ("model year", 70 + COUNT // 3), ("id", COUNT)]
)
def test_the_standard_is_never_a_year_or_an_identifier(name, cells):
    assert roles(guessed(x=COUNT, y=COUNT / 3, **{name: cells}))[1] == "standard"


@pytest.mark.parametrize(
    ("numbers", "kind"),
    [
        (np.arange(50) % 10, "category"),
        (np.arange(49) % 10, "number"),
        (np.arange(99) % 11, "number"),
        (np.arange(50) % 2 / 2, "number"),
        ([0, 1, 1, 0], "number"),
    ],
)
def test_whole_numbers_as_classes(numbers, kind):
    column = as_standard(Column.of_numbers("y", numbers))
    assert (column.kind, column.role) == (kind, "standard")


A, B, C = NOISE[-3:]
PIXELS = {f"x{n}": (NOISE[n] > 0) * 255 for n in range(2, 150)}
# The columns, the standards, and the rivals in a toss-up.
EVIDENCE = {
    "last": ({"a": A, "b": B, "c": C}, ["c"], []),
    **{
        name: ({name: FLAGS, "a": A, "site": WORDS}, [name], [])
        for name in ("class", "Label", "TARGET", "outcome", "y", "Klasse", "类别", "class_label")
    },
    "named in the middle": ({"a": A, "target": B, "c": C}, ["target"], []),
    "two names": ({"Class": WORDS, "Survived": FLAGS, "a": A}, ["Survived"], ["Class"]),
    "a coordinate": ({"x": A, "y": B, "z": C}, ["z"], []),
    "part of a name": ({"response time": A, "b": B, "c": C}, ["c"], []),
    "captions": ({"label": [f"p{n}" for n in COUNT], "a": A, "b": B}, ["b"], []),
    "a likely name": ({"price": A, "b": B, "c": C}, ["c"], ["price"]),
    "flag after id": ({"id": COUNT, "ill": FLAGS, "a": A, "b": B}, ["ill"], ["b"]),
    "flag after nameless id": (
        {"x1": COUNT * 8191, "x2": FLAGS, "x3": A, "x4": B},
        ["x2"],
        ["x4"],
    ),
    "sex after id": ({"id": COUNT, "sex": FLAGS, "a": A, "b": B}, ["b"], ["sex"]),
    "two flags": ({"id": COUNT, "a": FLAGS, "b": B, "c": COUNT % 2}, ["c"], []),
    "constant": ({"a": A, "b": B, "c": ["v1"] * 30}, ["b"], []),
    "empty words": ({"a": A, "b": B, "c": ["odd"] + [""] * 29}, ["b"], []),
    "empty numbers": ({"a": A, "b": B, "c": FEW}, ["b"], ["c"]),
    "empty but named": ({"a": A, "b": B, "target": FEW}, ["target"], []),
    "counter": ({"a": A, "b": B, "t": COUNT}, ["b"], []),
    "rent": ({"a": A, "b": B, "rent": 1950 + COUNT}, ["rent"], []),
    "like years": ({"a": A, "b": B, "c": 1950 + COUNT}, ["c"], ["b"]),
    "nameless pixels": ({"x1": COUNT % 10, **PIXELS}, ["x1"], []),
    "pixels, label last": ({**PIXELS, "x150": COUNT % 10}, ["x150"], []),
    "named pixels": ({"shape": WORDS, **series("pixel", 120)}, ["shape"], []),
    "a spectrum": ({"octane": A, **series("", 5, 900)}, ["octane"], []),
    "wide regression": (series("x", 120), ["x120"], []),
    "classes first": ({"x1": COUNT % 3, **series("x", 13, 2)}, ["x1"], ["x14"]),
    "a factor first": ({"x1": COUNT % 3, **series("x", 3, 2)}, ["x4"], ["x1"]),
    "outputs": ({"X1": A, "Y1": B, "Y2": C}, ["Y1", "Y2"], []),
    "corners": ({"x1": A, "y1": B, "x2": C, "y2": A * B}, ["y2"], []),
    "shares": ({"Open": A, "Close": B, "Volume": C}, ["Close"], []),
}


@pytest.mark.parametrize("case", EVIDENCE)
def test_the_standard_is_chosen_by_evidence(case):
    columns, standards, rivals = EVIDENCE[case]
    notes = []
    table = with_guessed_roles(table_of(columns), notes)
    assert [column.name for column in table.in_role("standard")] == standards
    unchosen = table.with_columns(*(c.as_role("input") for c in table.in_role("standard")))
    assert [column.name for column in guess_standard(unchosen).rivals] == rivals
    for name in {*rivals, list(columns)[-1]} - {*standards}:
        assert f"'{name}'" in " ".join(notes)


def test_roles_that_were_given_stay():
    table = table_of({"a": A, "id": COUNT, "class": FLAGS})
    table = with_guessed_roles(table.with_columns(table.columns[0].as_role("standard")), [])
    assert roles(table) == ["standard", "ignored", "input"]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("class", "category"), ("class_id", "category"), ("class size", "number"), ("y", "number")],
)
def test_many_whole_numbers_are_classes_if_so_named(name, kind):
    standard = guessed(a=A, **{name: COUNT % 12}).columns[1]
    assert (standard.role, standard.kind) == ("standard", kind)


def test_a_replaced_standard_is_a_number_again():
    table = with_choices(guessed(a=COUNT / 3, b=COUNT % 3), standards=["A"])
    assert (roles(table), table.columns[1].kind) == (["standard", "input"], "number")


def test_several_flags_stay_numbers():
    table = with_choices(guessed(x=COUNT, a=COUNT % 2, b=1 - COUNT % 2), standards=[2, "3"])
    assert [column.kind for column in table.in_role("standard")] == ["number", "number"]


def test_ignoring_the_standard_picks_the_next():
    table = with_choices(guessed(a=COUNT, b=COUNT % 3, c=COUNT), ignore=["c"], kinds={2: "number"})
    assert (roles(table), table.columns[1].kind) == (["input", "standard", "ignored"], "number")


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"standards": ["z"]}, "no column 'z'.*'a', 'b'"),
        ({"ignore": [0]}, "from 1 to 2"),
        ({"standards": [1], "ignore": ["a"]}, "cannot be a standard and be ignored"),
        ({"kinds": {"a": "colour"}}, "not a kind"),
    ],
)
def test_wrong_choices(choices, message):
    with pytest.raises(InputError, match=message):
        with_choices(guessed(a=COUNT, b=COUNT), **choices)
