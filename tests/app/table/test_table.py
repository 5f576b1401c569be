"""The sheet, through keys, clicks and the clipboard."""

import numpy as np
import pytest
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QAbstractItemModelTester
from tables import cells, column, prices

from backproplab.engine import prepare, table_of
from backproplab.engine.table.build import truth_table


def test_columns_are_grouped_by_role(lab):
    lab.load(prices())
    lab.column_menu("size", "Standard")
    assert [(h.column.name, h.band) for h in lab.sheet.sheet.headings][:5] == [
        ("age", "input"),
        ("size", "standard"),
        ("price", "standard"),
        ("band", "standard"),
        ("size", "output"),
    ]


def test_the_model_keeps_qt_s_rules(lab):
    complaints = []
    usual = qInstallMessageHandler(lambda _kind, _context, text: complaints.append(text))
    tester = QAbstractItemModelTester(
        lab.sheet.model(), QAbstractItemModelTester.FailureReportingMode.Warning
    )
    lab.edit_cell(4, "x1", "3")
    lab.menu("Edit", "Delete Rows")
    lab.column_menu("x1", "Delete Column")
    lab.press("Ctrl+Z", "Ctrl+Z")
    qInstallMessageHandler(usual)
    assert tester.model() is lab.sheet.model()
    assert not [text for text in complaints if "FAIL" in text]


def test_typing_in_the_blank_line_adds_samples(lab):
    lab.click_cell(4, "x1")
    lab.type("0.5\t0,25\t1\n2\t3\n")
    assert cells(lab.document.table) == {
        "x1": ["-1", "-1", "1", "1", "0.5", "2"],
        "x2": ["-1", "1", "-1", "1", "0.25", "3"],
        "y": ["0", "1", "1", "0", "1", ""],
    }
    lab.settle()
    assert 0 < float(lab.shown("y", "output")[5]) < 1
    assert lab.shown("y", "error")[5] == ""


@pytest.mark.parametrize(
    ("text", "reason"),
    [("abc", "not a number"), ("inf", "not a number"), ("1,234", "could be"), ("1e999", "limit")],
)
def test_an_invalid_entry_is_refused_in_place(lab, text, reason):
    before = lab.document.table
    lab.edit_cell(1, "x2", text)
    assert reason in lab.refusal()
    assert lab.sheet.is_editing
    lab.press("Esc")
    assert lab.document.table is before
    assert lab.document.undo_stack.count() == 0


def test_paste_grows_the_table_in_one_undo_step(lab):
    before = cells(lab.document.table)
    lab.click_cell(3, "x2")
    lab.paste("5\t0.5\t7\r\n6\t0.6\t8\r\n")
    after = cells(lab.document.table)
    assert (after["x2"][3:], after["y"][3:], after["y1"]) == (
        ["5", "6"],
        ["0.5", "0.6"],
        ["", "", "", "7", "8"],
    )
    lab.press("Ctrl+Z")
    assert cells(lab.document.table) == before
    lab.press("Ctrl+Shift+Z")
    assert cells(lab.document.table) == after


def test_a_paste_with_a_stray_word_changes_nothing(lab):
    before = lab.document.table
    lab.click_cell(0, "x1")
    lab.paste("1,2,0\n3,oops,1\n")
    assert "Row 2, column 'x2': 'oops' is not a number" in lab.notice()
    assert lab.document.table is before


def test_a_table_pasted_into_a_blank_one_brings_its_names(lab):
    lab.press("Ctrl+N")
    lab.settle()
    assert "No row has a standard" in lab.window.status.text()
    lab.paste("height\tcolour\tkind\n1.5\tred\ta\n2.5\tblue\tb\n3\tred\ta\n")
    lab.document.run.set_speed(0)
    lab.settle()
    assert [(c.name, c.kind, c.role) for c in lab.document.table.columns] == [
        ("height", "number", "input"),
        ("colour", "category", "input"),
        ("kind", "category", "standard"),
    ]
    lab.train_to_the_end()
    assert lab.shown("kind", "output") == ["a", "b", "a"]


def test_copy_cut_fill_and_clear(lab):
    lab.click_cell(0, "x1")
    lab.click_cell(1, "x2", extends=True)
    lab.press("Ctrl+X")
    assert QGuiApplication.clipboard().text() == "-1\t-1\n-1\t1\n"
    assert lab.shown("x1") == ["", "", "1", "1"]
    lab.paste("7")
    assert (lab.shown("x1"), lab.shown("x2")) == (["7", "7", "1", "1"], ["7", "7", "-1", "1"])
    lab.click_cell(1, "y")
    lab.click_cell(3, "y", extends=True)
    lab.press("Ctrl+D")
    assert lab.shown("y") == ["0", "1", "1", "1"]
    lab.press("Del")
    assert lab.shown("y") == ["0", "", "", ""]
    assert lab.document.undo_stack.count() == 4


def test_copied_text_stays_text_and_pastes_back(lab):
    lab.load(table_of({"word": ["=1+1", 'say "hi"', "c"], "x": [1, 2, 3]}, [1, 2, 3]))
    lab.click_cell(0, "word")
    lab.click_cell(1, "x", extends=True)
    lab.press("Ctrl+C")
    assert not QGuiApplication.clipboard().text().startswith("=")
    lab.click_cell(3, "word")
    lab.press("Ctrl+V")
    assert lab.shown("word")[3:] == ["=1+1", 'say "hi"']


def test_insert_duplicate_and_delete_rows(lab):
    lab.click_cell(1, "y")
    lab.click_cell(2, "y", extends=True)
    lab.press("Ctrl+Shift+D")
    assert lab.shown("x2") == ["-1", "1", "-1", "1", "-1", "1"]
    lab.press("Ctrl+I")
    assert lab.shown("y") == ["0", "1", "1", "", "", "1", "1", "0"]
    lab.press("Ctrl+A", "Ctrl+Del")
    lab.settle()
    assert len(lab.document.table) == 0
    lab.window.grab()
    lab.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert lab.shown("y") == ["0", "1", "1", "0"]


def test_the_network_follows_the_columns(lab):
    lab.steps(2)
    lab.column_menu("x1", "Rename")
    lab.type("x2\n")
    assert "already a column named 'x2'" in lab.refusal()
    lab.press("Ctrl+A")
    lab.type("<b>left\n")
    lab.settle()
    assert lab.snapshot.model.input_names == ["<b>left", "x2"]
    assert lab.snapshot.cycle == 2
    assert "&lt;b&gt;left" in lab.sheet.model().headerData(0, lab.sheet.header.orientation(), 3)

    lab.column_menu("<b>left", "Move Right")
    lab.settle()
    assert lab.snapshot.model.input_names == ["x2", "<b>left"]
    assert lab.shown("<b>left") == ["-1", "-1", "1", "1"]
    assert "new run" in lab.notice()
    lab.column_menu("x2", "Add Input")
    lab.column_menu("x2", "Category")
    lab.settle()
    assert lab.snapshot.model.input_names == ["x2 = 1", "<b>left", "x1"]
    lab.column_menu("x1", "Delete Column")
    lab.column_menu("x2", "Ignored")
    lab.settle()
    assert lab.snapshot.model.network.shape.sizes[0] == 1


def test_sorting_never_changes_the_training_order(lab):
    lab.load(prices())
    table = lab.document.table
    lab.steps(5)
    lab.column_menu("price", "Sort Descending", "error")
    errors = np.abs(np.array(lab.shown("price", "error"), float))
    assert (np.diff(errors) <= 0).all()
    lab.column_menu("size", "Sort Ascending")
    assert lab.document.table is table
    smallest = int(column(table, "size").numbers.argmin())
    lab.edit_cell(0, "size", "999")
    assert column(lab.document.table, "size").numbers[smallest] == 999
    assert lab.shown("size")[0] == "999"
    lab.column_menu("size", "Training Order")
    assert lab.shown("size")[smallest] == "999"


def test_outputs_are_in_the_user_s_units_and_validation_rows_are_marked(lab):
    lab.load(prices())
    lab.train_to_the_end()
    table = lab.document.table
    assert np.allclose(
        np.array(lab.shown("price", "output"), float), column(table, "price").numbers, rtol=0.1
    )
    assert set(lab.shown("band", "output")) == {"large", "small"}
    marked = [row for row in range(len(table)) if lab.sheet.sheet.is_held_out(row)]
    assert marked
    assert marked == lab.snapshot.validation_rows.tolist()


def test_a_standard_out_of_reach_is_said_and_can_be_scaled(lab):
    lab.load("xor")
    lab.edit_cell(1, "y", "40")
    lab.settle()
    assert "wants 40, but a sigmoid output only reaches 0 to 1" in lab.notice()
    lab.click(lab.window.caption.remedy)
    lab.train_to_the_end()
    assert float(lab.shown("y", "output")[1]) == pytest.approx(40, abs=2)


def test_the_notice_of_a_standard_out_of_reach_follows_the_output(lab):
    lab.load("xor", scale_standards=False)
    lab.edit_cell(1, "y", "40")
    for output, is_said in (("linear", False), ("sigmoid", True)):
        lab.settle()
        lab.set_setting("output", output)
        lab.settle()
        assert ("only reaches" in lab.notice()) == is_said


def test_one_click_takes_numbered_classes_as_amounts(lab):
    lab.load(table_of(np.arange(30.0), [str(n // 10) for n in range(30)]))
    assert "taken as classes" in lab.notice()
    lab.click(lab.window.caption.remedy)
    assert column(lab.document.table, "y").kind == "number"


def test_a_truth_table_is_filled_in_and_learned(lab):
    with lab.answering("Return"):
        lab.menu("File", "New Truth Table")
    lab.document.run.set_speed(0)
    lab.click_cell(0, "y")
    lab.type("0\n0\n0\n1\n0\n1\n1\n1\n")
    lab.train_to_the_end()
    assert [round(float(text)) for text in lab.shown("y", "output")] == [0, 0, 0, 1, 0, 1, 1, 1]


def test_auto_chooses_again_when_all_the_standards_arrive_at_once(lab):
    lab.load(truth_table(7))
    lab.click_cell(0, "y")
    lab.paste("".join(f"{row.bit_count() % 2}\n" for row in range(128)))
    assert lab.document.settings == prepare(lab.document.table).stage.settings


def test_one_copied_cell_pastes_as_one(lab):
    lab.load(table_of({"genre": ["Action|Comedy", "a,b"], "x": [1, 2]}, [1, 2]))
    lab.click_cell(0, "genre")
    lab.press("Ctrl+C", "Down", "Ctrl+V")
    assert (lab.shown("genre"), lab.shown("x")) == (["Action|Comedy"] * 2, ["1", "2"])


def test_a_trained_run_outlives_a_spell_with_no_standards(lab):
    lab.load(table_of(np.arange(900.0).reshape(-1, 3), np.arange(300.0)))
    lab.steps(2)
    lab.click_cell(0, "y")
    lab.click_cell(299, "y", extends=True)
    lab.press("Del")
    lab.settle()
    lab.edit_cell(0, "y", "5")
    lab.settle()
    assert lab.snapshot.cycle == 2


def test_columns_follow_the_window_s_width(lab):
    for width in (1800, 1150):
        lab.window.resize(width, 720)
        lab.settle()
        assert (
            0.5
            < sum(slot.width for slot in lab.sheet.columns.slots.values())
            / lab.sheet.viewport().width()
            <= 1
        )
