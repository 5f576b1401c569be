"""Importing, saving, reopening and recovering, through the real dialogs."""

import subprocess
import sys
import time

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication
from tables import as_csv, cells, column, flowers

from backproplab.app.tasks import Cancelled, run_task
from backproplab.engine import example, open_project, read_table


def open_file(lab, path, *answers):
    with lab.answering(path, *answers) as said:
        lab.press("Ctrl+O")
    lab.document.run.set_speed(0)
    lab.settle()
    return said


def save_as(lab, path, *answers):
    with lab.answering(path, *answers) as said:
        lab.press("Ctrl+Shift+S")
    return said


def test_iris_with_no_header_is_learned_with_no_setting_touched(lab, tmp_path):
    path = as_csv(example("iris").table, tmp_path / "iris.data")
    path.write_text(path.read_text().split("\n", 1)[1])
    open_file(lab, path, "Return")
    assert (len(lab.document.table), lab.document.settings.recipe) == (150, "auto")
    assert not lab.window.isWindowModified()
    lab.train_to_the_end()
    assert lab.document.report.findings.scores.sets["training"].accuracy >= 0.95
    assert lab.window.isWindowModified()


def test_every_guess_of_the_preview_can_be_changed(lab, tmp_path):
    path = tmp_path / "years.csv"
    path.write_text("2001;2002;2003\n1,5;2;3\n4;5,5;6\n")

    def change(dialog):
        chooser = dialog.form.choosers["header"]
        chooser.setCurrentIndex(chooser.findData(True))
        chooser.activated.emit(0)
        lab.column_menu("2002", "Ignored", view=dialog.view)
        dialog.standard.setCurrentIndex(0)
        dialog.standard.activated.emit(0)
        assert dialog.summary.text().startswith("2 rows. Learning '2001' (a number) from 1 column")
        dialog.accept()

    open_file(lab, path, change)
    assert cells(lab.document.table)["2001"] == ["1.5", "4"]
    assert [each.role for each in lab.document.table.columns] == ["standard", "ignored", "input"]


def test_a_stray_word_is_pointed_out_kept_and_mended(lab, tmp_path):
    path = tmp_path / "stray.csv"
    path.write_text(
        "a,b\n" + "".join(f"{'tall' if n == 6 else n * 1.5},{n * n}\n" for n in range(20))
    )

    def look(dialog):
        assert dialog.problem.text() == "Row 7, column 'a': 'tall' is not a number."
        dialog.accept()

    open_file(lab, path, look)
    assert "Row 7, column 'a'" in lab.window.status.text()
    lab.edit_cell(6, "a", "9")
    lab.settle()
    assert lab.window.status.text().startswith("Ready")
    assert lab.notice() == ""


def test_an_unreadable_file_cannot_be_imported_and_costs_nothing(lab, tmp_path):
    path, before = tmp_path / "ragged.csv", lab.document.table
    path.write_text("a,b,c\n1,2,3\n4,5,6\n1,2,3,4,5\n7,8,9\n")

    def look(dialog):
        assert "4" in dialog.problem.text()
        assert not dialog.import_button.isEnabled()
        dialog.reject()

    open_file(lab, path, look)
    assert lab.document.table is before


def test_a_dropped_file_opens(lab, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(as_csv(flowers(), tmp_path / "flowers.csv")))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    with lab.answering("Return"):
        lab.window.dropEvent(
            QDropEvent(QPointF(500, 300), Qt.DropAction.CopyAction, data, *buttons)
        )
    lab.wait(lambda: len(lab.document.table) == 90)


def test_a_project_saved_in_mid_run_reopens_and_trains_on(lab, tmp_path):
    lab.load(flowers(), speed=60)
    lab.train_past(4)
    lab.pause()
    outputs, cycle = lab.shown("species", "error"), lab.snapshot.cycle
    save_as(lab, tmp_path / "work")
    assert not lab.window.isWindowModified()
    lab.document.run.set_speed(0)
    lab.train_to_the_end()
    end = lab.snapshot.model.network.parameters

    with lab.answering("Don't Save"):
        lab.menu("File", "Open Recent", "1  work.bplab")
    lab.settle()
    assert (lab.shown("species", "error"), lab.snapshot.cycle) == (outputs, cycle)
    assert not lab.window.isWindowModified()
    lab.document.run.set_speed(0)
    lab.train_to_the_end()
    assert np.array_equal(lab.snapshot.model.network.parameters, end)


def test_unsaved_work_is_asked_about(lab, tmp_path):
    lab.edit_cell(0, "y", "1")
    assert lab.window.isWindowModified()
    with lab.answering("Cancel") as said:
        lab.press("Ctrl+Q")
    assert "Save your work" in said[0]
    assert lab.window.isVisible()
    with lab.answering("Save", tmp_path / "mine.bplab"):
        lab.menu("File", "Examples", "AND")
    assert cells(open_project(tmp_path / "mine.bplab").table)["y"] == ["1", "1", "1", "0"]
    assert lab.window.files.state.name == "AND"


def test_undoing_every_edit_clears_the_mark(lab):
    lab.load(flowers())
    lab.edit_cell(0, "width", "1")
    lab.settle()
    lab.press("Ctrl+Z")
    lab.settle()
    assert not lab.window.isWindowModified()


def test_a_failed_save_is_said_and_the_work_stays_marked(lab, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    save_as(lab, folder / "work.bplab")
    lab.edit_cell(0, "y", "1")
    folder.rename(tmp_path / "unplugged")
    with lab.answering("OK") as said:
        lab.press("Ctrl+S")
    assert "Cannot write" in said[0]
    assert lab.window.isWindowModified()


def test_a_damaged_project_is_said_and_harms_nothing(lab, tmp_path):
    (path := tmp_path / "bad.bplab").write_bytes(b"PK\x03\x04 and no more")
    before = lab.document.table
    assert "damaged" in open_file(lab, path, "OK")[0]
    assert lab.document.table is before


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_table_is_exported_with_its_outputs(lab, tmp_path, suffix):
    lab.steps(5)
    with lab.answering(tmp_path / f"out{suffix}"):
        lab.press("Ctrl+E")
    written = column(read_table(tmp_path / f"out{suffix}"), "y output").numbers
    assert written.tolist() == [float(text) for text in lab.shown("y", "output")]


def test_long_work_can_be_cancelled(lab):
    def endless(progress):
        while True:
            time.sleep(0.01)
            progress(0.5)

    timer = QTimer(interval=20)
    timer.timeout.connect(lambda: (box := QApplication.activeModalWidget()) and box.reject())
    timer.start()
    with pytest.raises(Cancelled):
        run_task(lab.window, "Working…", endless)
    timer.stop()


EDIT_AND_WAIT = """
import sys
from pathlib import Path
import numpy as np
from PySide6.QtWidgets import QApplication
from backproplab.app.window.main_window import MainWindow
from backproplab.engine.examples import find_example
from backproplab.engine.table import with_texts
application = QApplication([])
window = MainWindow(find_example("xor"), Path(sys.argv[1]))
table = window.document.table
edited = with_texts(table.columns[2], np.array([0]), ["0.25"])
window.document.edit_table("Edit", table.with_columns(edited))
application.exec()
"""


def test_edits_are_recovered_after_a_kill_but_not_from_a_living_window(lab, tmp_path):
    folder = tmp_path / "recovery"
    with subprocess.Popen([sys.executable, "-c", EDIT_AND_WAIT, folder]) as other:
        try:
            lab.wait(lambda: list(folder.glob("*.bplab")))
            assert not lab.window.files.offer_recovery()
        finally:
            other.kill()
    with lab.answering("Recover") as said:
        assert lab.window.files.offer_recovery()
    assert "XOR" in said[0]
    assert lab.shown("y") == ["0.25", "1", "1", "0"]
    assert lab.window.isWindowModified()
    with lab.answering("Don't Save"):
        lab.press("Ctrl+Q")
    assert not list(folder.iterdir())


def test_the_preview_keeps_chosen_roles_when_it_reads_the_file_again(lab, tmp_path):
    path = tmp_path / "stray.csv"
    rows = "".join(f"{n * n},{'tall' if n == 6 else n * 1.5},{n / 7:.2f}\n" for n in range(20))
    path.write_text("price,height,age\n" + rows)

    def choose(dialog):
        dialog.standard.setCurrentIndex(0)
        dialog.standard.activated.emit(0)
        dialog.mend.click()
        dialog.accept()

    open_file(lab, path, choose)
    assert [each.role for each in lab.document.table.columns] == ["standard", "input", "input"]
    assert lab.document.table.columns[0].notation.missing == ("tall",)
