import csv
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLineEdit
from tables import prices

from backproplab.app.tasks import ProgressDialog
from backproplab.engine import table_of


def asking(lab, table):
    lab.load(table)
    lab.train_to_the_end()
    return lab.window.side.show_page("ask")


def test_a_whole_file_is_predicted(lab, tmp_path):
    asking(lab, prices())
    (source := tmp_path / "new.csv").write_text("id,age,size\n007,10,150\nB,20,900\n")
    with lab.answering(source, "Return", tmp_path / "out.csv"):
        lab.menu("File", "Predict a File")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    expected = lab.snapshot.model.predict([[150, 10], [900, 20]])["price"]
    assert [float(row["price"]) for row in rows] == expected.tolist()
    assert [row["id"] for row in rows] == ["007", "B"]
    assert [row["caution"] for row in rows] == ["", "size is outside the training range"]


@pytest.mark.parametrize(
    "flags", [(), ("--chances",), ("--cautions",), ("--chances", "--cautions")]
)
def test_a_predicted_file_is_what_the_command_line_prints(lab, call, tmp_path, flags):
    asking(lab, prices())
    lab.window.files.save_to(project := tmp_path / "work.bplab")
    (source := tmp_path / "new.csv").write_text("id,age,size,price\n007,10,150,1\nB,20,900,2\n")

    def choose(dialog):
        for at in (1, 2):
            dialog.kept.item(at).setCheckState(Qt.CheckState.Unchecked)
        dialog.intervals.setChecked(False)
        dialog.chances.setChecked("--chances" in flags)
        dialog.remarks.setChecked("--cautions" in flags)
        bands = [dialog.sheet.band_titles(heading)[0] for heading in dialog.sheet.headings]
        assert (bands[:2], set(bands[2:])) == (["From the file"] * 2, {"Predictions"})
        dialog.grab()
        dialog.accept()

    with lab.answering(source, choose, tmp_path / "out.csv"):
        lab.menu("File", "Predict a File")
    printed = call("predict", project, source, "--keep", "id", "--keep", "price", *flags).out
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == printed.splitlines()


def test_an_export_is_of_the_network_as_it_is_once_the_file_is_chosen(lab, tmp_path):
    lab.steps(1)

    def train_and_save(dialog):
        lab.document.run.set_speed(0)
        lab.document.run.train()
        lab.wait(lambda: lab.snapshot.stage.stop and not lab.document.run.is_running)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "late.csv"))
        dialog.accept()

    for answer in train_and_save, tmp_path / "after.csv":
        with lab.answering(answer):
            lab.menu("File", "Export", "Weights")
    assert (tmp_path / "late.csv").read_bytes() == (tmp_path / "after.csv").read_bytes()
    assert "still going on" not in lab.notice()


def test_an_export_in_mid_run_says_so(lab, tmp_path):
    lab.set_setting("precision", 0)
    lab.train_past(2)
    with lab.answering(tmp_path / "early.py"):
        lab.menu("File", "Export", "Model")
    assert "Training is still going on" in lab.notice()


def test_the_model_weights_and_history_are_exported(lab, tmp_path):
    lab.steps(4)
    for entry, name in (
        ("Model", "net.py"),
        ("Weights", "weights.csv"),
        ("Error History", "history.csv"),
    ):
        with lab.answering(tmp_path / name):
            lab.menu("File", "Export", entry)
    exported = {}
    exec((tmp_path / "net.py").read_text(encoding="utf-8"), exported)
    assert exported["predict"](1, -1) == pytest.approx(
        [float(lab.shown("y", "output")[2])], rel=1e-9
    )
    assert len((tmp_path / "weights.csv").read_text(encoding="utf-8").splitlines()) == 1 + 25
    assert len((tmp_path / "history.csv").read_text(encoding="utf-8").splitlines()) == 1 + 5


@pytest.mark.parametrize(
    ("view", "word"), [("Network", "<a & b>"), ("Plot", "cross-entropy"), ("Map", "<a & b>")]
)
def test_views_are_saved_as_pictures_and_copied(lab, tmp_path, view, word):
    lab.load(table_of({"<a & b>": [0, 0, 1, 1], "c": [0, 1, 0, 1]}, [0, 1, 1, 0]))
    lab.steps(9)
    for name in ("view.png", "view.svg"):
        with lab.answering(tmp_path / name):
            lab.menu("File", "Export", f"{view} Picture")
    assert word in " ".join(ElementTree.parse(tmp_path / "view.svg").getroot().itertext())
    lab.menu("Edit", "Copy Picture", view)
    copied = QGuiApplication.clipboard().image()
    with Image.open(tmp_path / "view.png") as saved:
        assert saved.size == (copied.width(), copied.height())
        pixels = np.asarray(saved.convert("RGB")).astype(int)
    assert (np.ptp(pixels, axis=2) > 80).any()


def test_a_run_becomes_a_gif_and_the_window_returns_to_its_end(lab, tmp_path):
    lab.steps(7)
    with lab.answering(tmp_path / "run.gif"):
        lab.menu("File", "Export", "Run as GIF")
    with Image.open(tmp_path / "run.gif") as film:
        assert film.n_frames == 8
    lab.settle()
    assert (lab.snapshot.cycle, lab.document.report.is_rewound) == (7, False)


def test_a_frame_of_a_gif_shows_its_own_cycle_s_outputs(lab, tmp_path):
    lab.load("xor")
    lab.train_to_the_end()
    with lab.answering(tmp_path / "run.gif"):
        lab.menu("File", "Export", "Run as GIF")
    lab.document.notices.dismiss()
    lab.document.run.rewind(0)
    lab.settle()
    lab.window.arrangement.views.grab().save(str(tmp_path / "start.png"))
    with Image.open(tmp_path / "run.gif") as film, Image.open(tmp_path / "start.png") as start:
        corner = 8, film.height - start.height - 8
        first = film.convert("RGB").crop((*corner, 8 + start.width, film.height - 8))
        misses = np.abs(np.asarray(first, int) - np.asarray(start.convert("RGB"), int)).max(axis=2)
    place = lab.sheet.mapTo(lab.window.arrangement.views, QPoint())
    in_the_table = misses[place.y() :, place.x() :][: lab.sheet.height(), : lab.sheet.width()]
    assert (in_the_table > 60).mean() < 0.007  # The GIF has fewer colours.


def test_a_cancelled_gif_leaves_no_file(lab, tmp_path):
    lab.load("xor")
    lab.train_to_the_end()
    timer = QTimer(interval=5)
    timer.timeout.connect(
        lambda: isinstance(box := QApplication.activeModalWidget(), ProgressDialog) and box.reject()
    )
    timer.start()
    (folder := tmp_path / "films").mkdir()
    with lab.answering(folder / "run.gif"):
        lab.menu("File", "Export", "Run as GIF")
    timer.stop()
    lab.settle()
    assert not list(folder.iterdir())
    assert not lab.document.report.is_rewound
