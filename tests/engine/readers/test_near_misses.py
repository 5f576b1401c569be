"""Cells that are nearly, but not quite, like the others of their column."""

import numpy as np
import pytest
import xlsxwriter

from backproplab.engine import (
    InputError,
    ReadingNote,
    append_file,
    open_project,
    read_like,
    read_table,
    save,
    table_of,
    train,
)

pytestmark = pytest.mark.filterwarnings("ignore::backproplab.engine.ReadingNote")

AMOUNTS = np.random.default_rng(0).uniform(1, 9, 120).round(2).tolist()


def table_from(folder, cells, name="x", separator=","):
    path = folder / "data.csv"
    lines = [f"{cell}{separator}{at}" for at, cell in enumerate(cells)]
    path.write_text("\n".join([f"{name}{separator}y", *lines]), encoding="utf-8")
    return read_table(path, standards=["y"])


def test_a_cell_formatted_as_a_percentage_is_the_amount_that_it_shows(tmp_path):
    table = table_from(tmp_path, [10 * amount for amount in AMOUNTS], "humidity (%)")
    with xlsxwriter.Workbook(tmp_path / "later.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, ["humidity (%)", "y"])
        cells = [(0.5, "0%"), (0.505, "0.0%"), (0.5, "General"), (50, '0"%"'), (1, "0%")]
        for row, (value, style) in enumerate(cells, 3):
            sheet.write(row, 1, value, book.add_format({"num_format": style}))
            sheet.write(row, 2, row)
    wanted = [50, 50.5, 0.5, 50, 100]
    assert read_like(tmp_path / "later.xlsx", table.columns).columns[0].numbers.tolist() == wanted
    assert append_file(table, tmp_path / "later.xlsx").columns[0].numbers[-5:].tolist() == wanted


def test_a_small_percentage_without_its_sign(tmp_path):
    column = table_from(tmp_path, ["0.93", *(f"{a / 5:.2f}%" for a in AMOUNTS)]).columns[0]
    assert column.numbers[0] == column.notation.number("0.93%")


@pytest.mark.parametrize("form", ["{}. {}", "{} {}"])
def test_numbered_words_are_classes(tmp_path, form):
    names = [form.format(*pair) for pair in enumerate(["Poor", "Fair", "Very Good"], 1)]
    column = table_from(tmp_path, names[:1] * 110 + names[1:] * 5).columns[0]
    assert column.kind == "category" and sorted(column.labels[1:]) == names


@pytest.mark.parametrize(("usual", "other"), [("{} mm", "{} cm"), ("${}", "€{}")])
def test_numbers_in_another_unit_are_named(tmp_path, usual, other):
    cells = [(usual if at % 5 else other).format(amount) for at, amount in enumerate(AMOUNTS)]
    with pytest.raises(InputError, match=r"Row 1, column 'x'.* but the column is in"):
        train(table_from(tmp_path, cells))


@pytest.mark.parametrize("codes", [(-9999, -999), (-999, -99), (-999, 9999)])
def test_two_missing_codes_in_one_column(tmp_path, codes):
    column = table_from(tmp_path, [*codes, *codes, *AMOUNTS]).columns[0]
    assert np.flatnonzero(column.missing).tolist() == [0, 1, 2, 3]


def test_missing_codes_are_found_in_arrays_too():
    x = [-999, *AMOUNTS]
    with pytest.warns(ReadingNote, match="Took -999 as a code"):
        assert train(x, range(len(x)), cycles=1).stage.table.columns[0].missing[0]
    assert not table_of(x, range(len(x))).columns[0].missing.any()


@pytest.mark.parametrize(("count", "slip"), [(15, 452.0), (120, 45.2)])
def test_a_slipped_decimal_point_is_wild(count, slip):
    with pytest.warns(UserWarning, match=f"has {slip:g} in row 1,"):
        train([slip, *AMOUNTS[: count - 1]], AMOUNTS[::-1][:count], cycles=1)


def test_a_cell_read_by_its_neighbours_mark_is_named(tmp_path):
    cells = [str(amount).replace(".", ",") for amount in AMOUNTS]
    model = train(table_from(tmp_path, cells, separator=";"), cycles=1).model
    with pytest.warns(UserWarning, match="Took '2.500' as 2.5, since"):
        model.predict({"x": ["2.500", "5.5"]})


def test_saving_replaces_only_a_project(tmp_path):
    run = train(table_from(tmp_path, AMOUNTS), cycles=1)
    before = (tmp_path / "data.csv").read_bytes()
    with pytest.raises(InputError, match="is not a project"):
        save(run, tmp_path / "data.csv")
    assert (tmp_path / "data.csv").read_bytes() == before
    for _ in range(2):
        save(run, tmp_path / "model.zip")
    assert len(open_project(tmp_path / "model.zip").table) == len(AMOUNTS)
