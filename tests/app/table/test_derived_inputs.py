"""Derived inputs in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication
from tables import cells, column, prices

from backproplab.engine import example, open_project, table_of, with_derived


def small():
    return table_of({"a": [1, 2, 0], "b": [4, 5, 6]}, {"y": [0.5, 0.25, 0.75]})


def derive(lab, name, entry):
    lab.column_menu(name, "Derive")
    menu = lab.window.table.columns.derive_menu
    lab.wait(menu.isVisible)
    found = next(e for e in menu.actions() if e.text().replace("&", "").startswith(entry))
    lab.click(menu, menu.actionGeometry(found).center())
    lab.settle()


def outputs(lab):
    return lab.snapshot.model.outputs(lab.document.table, np.arange(len(lab.document.table)))


def test_the_menu_adds_a_column_that_follows_and_cannot_be_typed_over(lab):
    lab.load(small())
    derive(lab, "a", "Log")
    assert lab.refusal() == "'log a' counts as missing in 1 row, where 'a' is zero or less."
    derive(lab, "a", "Square")
    assert lab.shown("a²") == ["1", "4", "0"]
    lab.edit_cell(0, "a", "-3")
    lab.edit_cell(3, "a", "7")
    assert lab.shown("a²") == ["9", "4", "0", "49"]
    lab.edit_cell(0, "a²", "5")
    assert lab.refusal() == "'a²' is derived, so it changes only with its sources."
    lab.press("Esc")
    for keys in "Del", "Ctrl+D":
        lab.click_cell(1, "a²")
        lab.press(keys)
        assert "'a²' is derived" in lab.notice()
    assert lab.shown("a²") == ["9", "4", "0", "49"]
    derive(lab, "a", "Square")
    assert lab.refusal() == "The table already has 'a²'."
    lab.column_menu("a", "Rename")
    lab.type("width\n")
    assert list(cells(lab.document.table)) == ["width", "b", "log width", "width²", "y"]


def test_the_other_column_is_found_by_a_part_of_its_name(lab):
    names = [f"A rather long name for the reading of <b>sensor</b> {at}" for at in range(80)]
    lab.load(table_of({name: [at, 2.0] for at, name in enumerate(names)}, [0.5, 0.25]))
    derive(lab, names[3], "Ratio")
    picker = QApplication.activePopupWidget()
    assert picker.names.count() == 79  # Neither itself nor the standard.
    assert picker.screen().availableGeometry().contains(picker.geometry())
    lab.type("nothing\n")
    assert (picker.isVisible(), picker.names.count()) == (True, 0)
    picker.search.clear()
    lab.type("6 SENSOR")
    lab.press("Down", "Return")
    (ratio,) = lab.document.table.derived
    assert ratio.numbers.tolist() == [3 / 16, 1]


def test_pastes_and_fills_pass_over_them(lab):
    lab.load(with_derived(small(), "a*b"))
    lab.click_cell(3, "a")
    lab.paste("2\t10\t0.1\n")
    lab.click_cell(4, "a")
    lab.paste("y\ta × b\tb\ta\n0.2\t999\t10\t3\n")
    assert "Nothing was pasted into 'a × b'" in lab.notice()
    lab.click_cell(0, "a")
    lab.click_cell(1, "y", extends=True)
    lab.press("Ctrl+C", "Ctrl+D")
    lab.click_cell(5, "a")
    lab.press("Ctrl+V")
    assert lab.shown("a × b") == ["4", "4", "0", "20", "30", "4", "10"]
    assert lab.shown("y") == ["0.5", "0.5", "0.75", "0.1", "0.2", "0.5", "0.25"]
    lab.click_cell(0, "b")
    lab.click_cell(0, "y", extends=True)
    lab.press("Del")
    assert [lab.shown(name)[0] for name in ("a", "b", "a × b", "y")] == ["1", "", "", ""]


def test_what_befalls_a_source_is_said_and_can_be_undone(lab):
    lab.load(with_derived(small(), "a*b"))
    lab.column_menu("b", "Standard")
    assert "'a × b' is now ignored" in lab.refusal()
    lab.column_menu("a × b", "Input")
    assert "standard 'b'" in lab.refusal()
    derive(lab, "y", "Sine")
    assert "standard 'y'" in lab.refusal()
    lab.press("Ctrl+Z")
    lab.column_menu("b", "Delete")
    assert lab.refusal() == "'a × b' keeps its values, but is no longer derived."
    assert lab.shown("a × b") == ["4", "10", "0"]
    lab.press("Ctrl+Z")
    lab.edit_cell(0, "b", "8")
    assert lab.shown("a × b") == ["8", "10", "0"]


def test_in_mid_run_it_keeps_what_was_learned_and_undoes(lab):
    lab.load(prices())
    lab.steps(20)
    before, weights = outputs(lab), lab.snapshot.model.network.parameters
    for entry in "Square", "Log", "Sine", "Cosine":
        derive(lab, "age", entry)
    assert (lab.snapshot.cycle, lab.snapshot.model.encoder.input_count) == (20, 6)
    assert lab.snapshot.stage.marks[-1].text == "Inputs changed"
    np.testing.assert_allclose(outputs(lab), before, atol=1e-14)
    lab.steps(3)
    assert lab.snapshot.model.network.weights(1)[:, 2:].any()
    lab.document.run.rewind(5)
    lab.settle()
    assert list(cells(lab.document.table)) == ["size", "age", "price", "band"]
    lab.press(*["Ctrl+Z"] * 4)
    lab.settle()
    assert np.array_equal(lab.snapshot.model.network.parameters, weights)


def test_deriving_it_again_while_rewound_adds_no_second(lab):
    lab.load(prices())
    lab.steps(10)
    derive(lab, "age", "Square")
    lab.steps(2)
    lab.document.run.rewind(5)
    lab.settle()
    derive(lab, "age", "Square")
    assert (lab.snapshot.cycle, lab.snapshot.model.input_names) == (5, ["size", "age", "age²"])


def test_the_map_and_ask_go_by_the_ignored_sources(lab):
    lab.load(example("circle"), hidden=())
    for name in "x", "y":
        derive(lab, name, "Square")
        lab.column_menu(name, "Ignored")
    lab.settle()
    lab.train_to_the_end()
    model = lab.snapshot.model
    assert model.input_names == ["x²", "y²"]
    assert np.mean(model.predict(lab.document.table)["class"] == lab.shown("class")) > 0.97
    assert [span.name for span in lab.document.map_grid.spans(model)] == ["x", "y"]
    view = lab.window.side.show_page("map").view
    lab.settle()
    view.grab()
    start, old = view.point_of(0), cells(lab.document.table)["x"]
    lab.drag(view, start, start + QPointF(9, 9), start + QPointF(15, 15))
    table = lab.document.table
    assert cells(table)["x"] != old
    assert np.array_equal(column(table, "x²").numbers, column(table, "x").numbers ** 2)
    lab.pause()
    ask = lab.window.side.show_page("ask")
    lab.settle()
    assert [field.span.name for field in ask.fields] == ["x", "y"]
    ask.fields[0].entry.setFocus()
    ask.fields[0].entry.selectAll()
    lab.type("0.5\n")
    assert column(lab.document.view_options.asked, "x²").numbers.tolist() == [0.25]


@pytest.mark.parametrize("last", ["Input", "Delete"])
def test_earlier_test_rows_and_pins_outlive_them(lab, last, tmp_path):
    lab.load(prices())
    lab.document.edit_test("Test", prices(seed=1))
    derive(lab, "age", "Square")
    lab.column_menu("age", "Ignored")
    lab.steps(5)
    assert lab.document.report.findings.scores.summary()["test"]["rows"] == 120
    lab.press("Ctrl+P")
    lab.wait(lambda: lab.document.contents.pins)
    lab.column_menu("age", last)
    lab.settle()
    assert lab.window.files.save_to(tmp_path / "work.bplab")
    project = open_project(tmp_path / "work.bplab")
    pinned = project.pins[0].run.model
    assert pinned.input_names == ["size", "age²"]
    np.testing.assert_allclose(
        pinned.predict(project.table)["price"], project.model.predict(project.table)["price"]
    )
