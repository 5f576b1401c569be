"""Nothing that was typed, pasted or learned is lost without a question."""

import zipfile

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from tables import FAULTS, as_csv, cells, column, flowers, prices, typed

from backproplab.engine import open_project, read_table, save, table_of, train


def as_block(table):
    return "".join("\t".join(row) + "\n" for row in zip(*cells(table).values(), strict=True))


def paste_below(lab, text):
    lab.click_cell(len(lab.document.table), lab.sheet.sheet.headings[0].column.name)
    lab.paste(text)
    lab.settle()


def trained(lab, table):
    lab.load(table)
    lab.train_to_the_end()
    return lab.snapshot.model


def rewind(lab, cycle):
    plot = lab.window.plot.plot
    lab.click(plot.viewport(), QPointF(plot.x_of(cycle), 40))
    lab.settle()
    assert lab.document.report.is_rewound


def test_going_on_from_the_past_keeps_pasted_rows(lab, tmp_path):
    trained(lab, prices())
    paste_below(lab, as_block(prices(30, seed=1)))
    rewind(lab, 20)
    lab.train_to_the_end()
    lab.window.files.save_to(tmp_path / "work.bplab")
    assert len(open_project(tmp_path / "work.bplab").table) == 150
    assert lab.snapshot.validation_rows.max() >= 120


def test_an_edit_in_the_past_is_made_to_the_present_samples(lab):
    trained(lab, prices())
    lab.edit_cell(1, "age", "44")
    paste_below(lab, as_block(prices(30, seed=1)))
    expected = cells(typed(lab.document.table, 0, "size", "77"))
    rewind(lab, 20)
    assert len(lab.document.table) == 120
    lab.edit_cell(0, "size", "77")
    lab.settle()
    assert cells(lab.document.table) == expected
    assert lab.snapshot.cycle < 40


@pytest.mark.parametrize(("command", "line"), [("delete_rows", 4), ("insert_rows", 6)])
def test_enter_after_an_edit_in_the_past_goes_to_the_next_sample(lab, command, line):
    trained(lab, prices())
    table = lab.document.table
    moved = (
        table.delete_rows(np.array([0])) if command == "delete_rows" else table.insert_rows(0, 1)
    )
    lab.document.edit_table("Move the Rows", moved)
    lab.settle()
    rewind(lab, 20)
    lab.edit_cell(5, "size", "77.77\n88.88")
    lab.settle()
    assert lab.shown("size")[line : line + 2] == ["77.77", "88.88"]
    assert lab.sheet.currentIndex().row() == lab.document.selection.row == line + 2


def test_a_row_typed_in_the_past_overwrites_none_of_the_present(lab):
    trained(lab, prices())
    paste_below(lab, as_block(prices(30, seed=1)))
    present = as_block(lab.document.table)
    rewind(lab, 20)
    lab.edit_cell(120, "size", "77\t7\t7000\tsmall")
    lab.settle()
    assert as_block(lab.document.table) == present + "77\t7\t7000\tsmall\n"


def test_a_table_exported_from_the_past_has_the_present_samples(lab, tmp_path):
    trained(lab, prices())
    paste_below(lab, as_block(prices(30, seed=1)))
    present = lab.document.table
    rewind(lab, 20)
    with lab.answering(tmp_path / "table.csv"):
        lab.press("Ctrl+E")
    written = read_table(tmp_path / "table.csv")
    assert cells(present).items() <= cells(written).items()
    prices_on_show, _ = lab.snapshot.model.answers(present)
    assert np.array_equal(column(written, "price output").numbers, prices_on_show.numbers)
    assert f"outputs of cycle {lab.snapshot.cycle}." in lab.notice()


def test_a_new_class_keeps_the_weights_and_says_that_it_is_not_learned(lab):
    before, cycle = trained(lab, flowers()).predict(flowers())["species"], lab.snapshot.cycle
    paste_below(lab, "110\t3\tpeat\t0.1\tdaisy\n")
    model = lab.snapshot.model
    assert (lab.snapshot.cycle, model.output_names[-1]) == (cycle, "daisy")
    with pytest.warns(UserWarning, match="not been trained since 'species' gained 'daisy'"):
        assert np.array_equal(model.predict(flowers())["species"], before)
    lab.train_to_the_end()
    assert lab.snapshot.model.cautions == []


def test_random_weights_are_neither_used_nor_saved_over_trained_ones_unasked(lab, tmp_path):
    trained(lab, flowers())
    lab.window.files.save_to(path := tmp_path / "work.bplab")
    lab.column_menu("width", "Ignore")
    lab.settle()
    for entry in (["Predict a File"], ["Export", "Model"]):
        with lab.answering("OK") as said:
            lab.menu("File", *entry)
        assert "has not been trained" in said[0]
    with lab.answering("Cancel") as said:
        lab.press("Ctrl+S")
    assert "holds a trained network" in said[0]
    assert open_project(path).model.origin == "trained"


def test_saving_over_a_project_that_changed_on_disk_asks_first(lab, tmp_path):
    trained(lab, flowers())
    lab.window.files.save_to(path := tmp_path / "work.bplab")
    save(train(prices()), path)
    with lab.answering("Save As…", tmp_path / "mine.bplab") as said:
        lab.press("Ctrl+S")
    assert "changed on disk" in said[0]
    assert (len(open_project(path).table), len(open_project(tmp_path / "mine.bplab").table)) == (
        120,
        90,
    )
    lab.edit_cell(0, "width", "7")
    lab.press("Ctrl+S")
    assert column(open_project(tmp_path / "mine.bplab").table, "width").numbers[0] == 7


@pytest.mark.parametrize(
    "text",
    [
        (FAULTS / "february.tsv").read_text(),
        "35.0\t300\t178\n47.9\t380\t162\n",
        "Water\tnote\tSTRENGTH\tcement\n178\tx\t35\t300\n162\ty\t47.9\t380\n",
    ],
)
def test_rows_pasted_below_land_by_name_or_in_the_file_s_order(lab, text):
    lab.load(read_table(FAULTS / "january.csv", standards=["strength"]))
    paste_below(lab, text)
    added = {name: texts[-2:] for name, texts in cells(lab.document.table).items()}
    assert added == {"strength": ["35", "47.9"], "cement": ["300", "380"], "water": ["178", "162"]}


def test_the_sheet_s_own_rows_paste_as_they_were_copied(lab):
    lab.load(read_table(FAULTS / "january.csv", standards=["strength"]))
    lab.click_cell(0, "cement")
    lab.click_cell(0, "strength", "error", extends=True)
    lab.press("Ctrl+C")
    lab.click_cell(5, "cement")
    lab.press("Ctrl+V")
    assert [texts[-1] for texts in cells(lab.document.table).values()] == ["31.5", "280", "180"]


def test_an_outgrown_run_serves_until_train_starts_afresh(lab, tmp_path):
    old = trained(lab, prices(20))
    with lab.answering(as_csv(prices(200, seed=1), tmp_path / "more.csv")):
        lab.menu("File", "Append Rows")
    lab.settle()
    assert np.array_equal(lab.snapshot.model.network.parameters, old.network.parameters)
    lab.train_to_the_end()
    assert "from 20 rows to 220" in lab.notice()
    assert (len(lab.document.settings.hidden), len(lab.snapshot.validation_rows)) == (2, 22)
    lab.press("Ctrl+Return")
    lab.train_to_the_end()
    assert lab.snapshot.model.network.shape == old.network.shape


def test_correcting_a_wild_cell_mends_the_scaling(lab):
    table = read_table(FAULTS / "one-outlier.csv")
    lab.load(table)
    assert "'a' has 9999 in row 8" in lab.notice()
    lab.load(table, skip_wild=False)
    lab.train_to_the_end()
    lab.edit_cell(7, "a", "7.295")
    lab.train_to_the_end()
    assert lab.document.report.findings.scores.sets["validation"].r2 > 0.99


def test_a_pin_carries_nothing_deleted_into_the_file(lab, tmp_path):
    size = np.r_[123456.789, np.arange(29.0)]
    inputs = {"size": size, "ward": ["Secret Ward", *["a", "b"] * 14, "a"], "age": size % 7}
    trained(lab, table_of(inputs, size % 5))
    lab.press("Ctrl+P")
    lab.click_cell(0, "size")
    lab.press("Ctrl+Del")

    def saved():
        lab.window.files.save_to(tmp_path / "work.bplab")
        with zipfile.ZipFile(tmp_path / "work.bplab") as archive:
            content = b"".join(map(archive.read, archive.namelist()))
        return content, open_project(tmp_path / "work.bplab").pins[0]

    content, pin = saved()
    assert not any(each in content for each in (b"Secret", b"123456.789", size[:1].tobytes()))
    assert len(pin.run.stage.table) == 29
    lab.column_menu("ward", "Delete Column")
    content, pin = saved()
    assert b"ward" not in content
    assert (pin.run, pin.curves.last_cycle > 0) == (None, True)


def test_restoring_a_pin_keeps_the_present_samples_unless_asked(lab):
    model = trained(lab, prices())
    lab.press("Ctrl+P")
    paste_below(lab, as_block(prices(10, seed=1)))
    lab.steps(3)
    lab.window.side.show_page("compare").runs.restore_buttons[0].click()
    lab.settle()
    assert np.array_equal(lab.snapshot.model.network.parameters, model.network.parameters)
    assert len(lab.document.table) == 130
    lab.press("Ctrl+Return")
    assert len(lab.document.table) == 120


def test_the_map_invents_no_row_in_imported_data_until_adding_is_on(lab):
    lab.load(read_table(FAULTS / "january.csv"))
    view = lab.window.side.show_page("map").view
    for count in (5, 6):
        lab.window.grab()
        point = view.chart.axes.area.topLeft() + QPointF(4, 4)
        QTest.mouseDClick(view, Qt.MouseButton.LeftButton, pos=point.toPoint())
        assert len(lab.document.table) == count
        lab.menu("Edit", "Add Samples on the Map")


def test_a_refusal_does_not_outlive_the_next_paste(lab):
    lab.click_cell(0, "x1")
    lab.paste("1\tno")
    assert "Nothing was changed" in lab.notice()
    lab.paste("1,234.50\t$5.00\n(5)\t5%\n")
    assert lab.notice() == ""
    assert [lab.shown(name)[:2] for name in ("x1", "x2")] == [["1234.5", "-5"], ["5", "0.05"]]
