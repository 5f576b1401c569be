import csv
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication
from tables import flowers, prices

from backproplab.app.tasks import ProgressDialog
from backproplab.engine import read_table, table_of


def asking(lab, table):
    lab.load(table)
    lab.train_to_the_end()
    return lab.window.side.show_page("ask")


def enter(lab, field, text):
    field.entry.setFocus()
    lab.press("Ctrl+A")
    lab.type(text + "\n")


def test_typed_inputs_give_the_model_s_answer_and_light_the_network(lab):
    panel = asking(lab, prices())
    enter(lab, panel.fields[0], "150")
    enter(lab, panel.fields[1], "10")
    model = lab.snapshot.model
    bars = {name: figure for name, _, figure, _ in panel.answers.bars}
    assert float(bars["price"]) == pytest.approx(model.predict([[150, 10]])["price"][0], rel=1e-4)
    assert bars["band"] == "large"
    assert float(bars["large"][:-1]) + float(bars["small"][:-1]) == pytest.approx(100, abs=0.1)
    lab.window.grab()
    assert lab.window.network.view.scene.inputs.notes == [["150"], ["10"]]
    assert not panel.warning.isVisible()

    enter(lab, panel.fields[1], "500")
    assert "'age' is outside the training range" in panel.warning.text()
    enter(lab, panel.fields[1], "old")
    assert "not a number" in lab.refusal()


def test_sliders_lists_and_the_curve(lab):
    panel = asking(lab, flowers())
    panel.fields[0].slider.setFocus()
    lab.press("End")
    assert panel.answers.bars[0][2] == "clover"
    assert panel.response.answers.argmax(axis=1)[[0, -1]].tolist() == [0, 2]
    panel.fields[2].chooser.setFocus()
    lab.press("End")
    assert lab.document.view_options.asked.columns[2].text(0) == "sand"
    lab.click(panel.importance_button)
    assert panel.importances.bars[0][0] == "length"
    lab.window.grab()
    lab.window.side.show_page("results")
    assert lab.document.view_options.asked is None


@pytest.mark.parametrize(
    ("mark", "unit", "size", "pattern"),
    [(",", "", 1, r"\d+(,\d+)?"), (".", "%", 20, r"\d+(\.\d+)?%"), (",", "%", 1, r"\d+(,\d+)?%")],
)
def test_numbers_are_written_as_their_columns_are(lab, tmp_path, mark, unit, size, pattern):
    xs = np.linspace(1, 2, 60) * size
    lines = [f"{x:.2f}{unit};{x / 2 + 1:.2f}{unit}".replace(".", mark) for x in xs]
    (path := tmp_path / "table.csv").write_text("\n".join(["x;y", *lines]))
    panel = asking(lab, read_table(path))
    enter(lab, panel.fields[0], f"{1.5 * size}{unit}".replace(".", mark))
    lab.window.grab()
    answer, axes = panel.answers.bars[0][2], [panel.response.axes]
    texts = [
        answer,
        panel.fields[0].entry.text(),
        lab.window.network.view.scene.outputs.notes[0][0],
    ]
    view = lab.window.side.show_page("map").view
    lab.window.grab()
    for each in (*axes, view.chart.axes):
        texts += [text for axis in (each.x, each.y) for _, text in axis.ticks(6)]
    assert all(re.fullmatch(pattern, text) for text in texts), texts
    assert float(answer.rstrip("%").replace(",", ".")) == pytest.approx(0.75 * size + 1, rel=0.03)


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
