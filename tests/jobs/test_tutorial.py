"""Three people's whole tasks, from the keyboard."""

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from tables import as_csv, prices

from backproplab.engine import open_project, read_table
from backproplab.engine.table.export import write_table


def as_fast_as_possible(lab):
    lab.press(*["Ctrl+]"] * 20)


def rounded_outputs(lab):
    return [round(float(text)) for text in lab.shown("y", "output")]


def test_a_student_learns_xor_steps_changes_it_to_xnor_and_rewinds(lab):
    as_fast_as_possible(lab)
    lab.train_to_the_end()
    learned = lab.snapshot.cycle
    assert rounded_outputs(lab) == [0, 1, 1, 0]
    for _ in range(13):
        lab.press("F8")
        lab.settle()
    assert lab.snapshot.cycle == learned + 1

    lab.press(*["Ctrl+["] * 10, "F5", "Alt+3", "Ctrl+Home", "Right", "Right")
    lab.type("1\n0\n0\n1\n")
    assert lab.document.run.is_running
    as_fast_as_possible(lab)
    lab.wait(lambda: not lab.document.run.is_running)
    lab.settle()
    assert rounded_outputs(lab) == [1, 0, 0, 1]

    lab.press("Alt+4", "Home")
    lab.settle()
    while lab.snapshot.cycle < learned / 2:
        lab.press("PgDown")
        lab.settle()
    assert (lab.shown("y"), rounded_outputs(lab)) == (["0", "1", "1", "0"], [0, 1, 1, 0])


def test_a_teacher_compares_three_rates_saves_and_films(lab, tmp_path):
    lab.menu("File", "Examples", "Two spirals")
    lab.press("Ctrl+T")
    dialog = lab.window.side.page("compare").trials
    lab.wait(lambda: QApplication.activeWindow() is dialog)
    lab.press("Tab")
    lab.type("0.003; 0.01; 0.03\t1\n")
    lab.wait(lambda: not dialog.is_busy)
    dialog.tree.setFocus()
    lab.press("Ctrl+A", "Alt+P")
    lab.wait(lambda: lab.document.contents.pins)
    lab.press("Down", "Alt+A")
    lab.wait(dialog.isHidden)
    lab.settle()
    assert lab.snapshot.cycle > 0

    with lab.answering(tmp_path / "class.bplab"):
        lab.press("Ctrl+S")
    rates = sorted(pin.settings.rate for pin in open_project(tmp_path / "class.bplab").pins)
    assert rates == [0.003, 0.01, 0.03]
    with lab.answering(tmp_path / "spirals.gif"):
        lab.menu("File", "Export", "Run as GIF")
    with Image.open(tmp_path / "spirals.gif") as film:
        assert film.n_frames > 40


def test_an_engineer_learns_two_standards_predicts_and_exports(lab, tmp_path):
    write_table(prices(300), tmp_path / "houses.xlsx")

    def pick_a_second_standard(dialog):
        dialog.view.setFocus()
        lab.press("Left", "Alt+Down")
        QTest.keyClick(QApplication.activePopupWidget(), "s")
        QTest.keyClick(dialog.view, Qt.Key.Key_Return)

    with lab.answering(tmp_path / "houses.xlsx", pick_a_second_standard):
        lab.press("Ctrl+O")
    as_fast_as_possible(lab)
    lab.train_to_the_end()
    lab.press("Ctrl+2", "Tab", "Down")
    assert float(lab.window.side.page("results").grid.lines["validation"]["r2"]) > 0.98

    new = prices(10, seed=5)
    with lab.answering(as_csv(new, tmp_path / "new.csv"), "Return", tmp_path / "answers.xlsx"):
        lab.menu("File", "Predict a File")
    answers = {column.name: column for column in read_table(tmp_path / "answers.xlsx").columns}
    assert np.allclose(answers["price"].numbers, answers["price (given)"].numbers, rtol=0.1)
    with lab.answering(tmp_path / "model.xlsx"):
        lab.press("Ctrl+Shift+E")
    assert lab.notice() == "Wrote model.xlsx."
