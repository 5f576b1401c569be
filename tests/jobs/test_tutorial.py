"""docs/tutorial.md, step by step, with what each step promises."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit
from tables import as_csv, prices

from backproplab.app.theme import series_colour
from backproplab.engine import open_project, read_table
from backproplab.engine.table.export import write_table

XOR, XNOR = [0, 1, 1, 0], [1, 0, 0, 1]


def as_fast_as_possible(lab):
    lab.press(*["Ctrl+]"] * 20)


def rounded_outputs(lab):
    return [round(float(text)) for text in lab.shown("y", "output")]


def drawn_weights(lab):
    lab.window.grab()
    return lab.window.network.view.scene.model.network.parameters.tolist()


def watch_it_learn(lab):
    as_fast_as_possible(lab)
    assert lab.train_to_the_end().reason == "precision"
    assert rounded_outputs(lab) == XOR and "differ" in lab.window.caption.text.text()


def change_its_mind(lab, types_slowly):
    if not types_slowly:
        lab.press(*["Ctrl+["] * 10)
    lab.press("F5", "Alt+3", "Ctrl+Home", "Right", "Right")
    for standard in XNOR:
        if types_slowly:
            lab.wait(lambda: not lab.document.run.is_running)
        lab.type(f"{standard}\n")
    assert types_slowly or lab.document.run.is_running
    as_fast_as_possible(lab)
    if not lab.document.run.is_running:
        lab.press("F5")
    lab.wait(lambda: not lab.document.run.is_running)
    lab.settle()
    assert rounded_outputs(lab) == XNOR and "differ" not in lab.window.caption.text.text()
    assert "samples" in [mark.kind for mark in lab.snapshot.stage.marks]


def go_back(lab, learned):
    lab.press("Alt+4", "Home")
    lab.settle()
    assert lab.snapshot.cycle == 0
    plot = lab.window.plot.plot
    lab.drag(plot.viewport(), *(QPointF(plot.x_of(learned * share), 40) for share in (0.2, 0.7)))
    lab.settle()
    assert (lab.shown("y"), rounded_outputs(lab)) == ([*map(str, XOR)], XOR)
    assert "differ" in lab.window.caption.text.text()


def rebuild_it(lab):
    network, side = lab.window.network, lab.window.side
    for _ in range(4):
        lab.click(network.headings.buttons["minus", 1])
        lab.settle()
    lab.menu("Train", "New Weights")
    assert lab.train_to_the_end().reason == "precision"
    assert (lab.snapshot.model.network.shape.hidden, rounded_outputs(lab)) == ((2,), XNOR)
    slider = side.spaces.slider
    lab.click(slider, slider.box_at(1).center())
    lab.wait(lambda: slider.position == 1)
    hidden = side.page("hidden").view
    hidden.grab()
    points, signs = np.c_[hidden.space.points[:4], np.ones(4)], 2 * np.array(XNOR) - 1
    assert (points @ np.linalg.lstsq(points, signs)[0] * signs > 0).all()

    learned = drawn_weights(lab)
    edge = network.view.scene.links[0].number_box(0, 0).center()
    lab.drag(network.view, edge, edge + QPointF(0, -20), edge + QPointF(0, -40))
    lab.settle()
    assert drawn_weights(lab) != learned
    lab.menu("Edit", "Undo")
    lab.settle()
    assert drawn_weights(lab) == learned


def walk(lab, presses):
    for _ in range(presses):
        lab.press("F8")
        lab.settle()
    return lab.window.side.page("arithmetic").place.text().strip()


def follow_the_arithmetic(lab):
    cycle, view = lab.snapshot.cycle, lab.window.network.view
    lab.click_cell(1, "x1")
    assert (walk(lab, 12), lab.snapshot.cycle) == ("Row 2, step 12/12", cycle)
    assert (walk(lab, 1), lab.snapshot.cycle) == ("Row 2, step 1/12", cycle + 1)

    walk(lab, 11)  # Where the diagram shows the weights after the update.
    lab.set_setting("recipe", "textbook")
    lab.settle()
    assert lab.snapshot.model.network.shape.hidden == (2,)
    lab.window.grab()
    first = view.scene.links[0].number_box(0, 0).center().toPoint()
    QTest.mouseDClick(view, Qt.MouseButton.LeftButton, pos=first)
    lab.type("0.1\t0.2\t0.3\t0.4\t0.5\t0.6\t0.7\t0.8\t0.9\n")
    lab.settle()
    typed = drawn_weights(lab)
    assert sorted(typed) == [tenths / 10 for tenths in range(1, 10)]
    lab.steps(1)
    assert drawn_weights(lab) != typed
    assert walk(lab, 12).endswith("12/12")
    lab.menu("Train", "Reset")
    lab.settle()
    assert drawn_weights(lab) == typed


def compare_rates(lab, folder):
    with lab.answering("Don't Save"):
        lab.menu("File", "Examples", "Two spirals")
    lab.press("Ctrl+T")
    dialog = lab.window.side.page("compare").trials
    lab.wait(lambda: QApplication.activeWindow() is dialog)
    lab.click(dialog.run_button)
    lab.wait(lambda: not dialog.is_busy)
    assert len(dialog.comparison.outcomes) == 9
    dialog.tree.setFocus()
    lab.press("Ctrl+A", "Alt+P")
    lab.wait(lambda: lab.document.contents.pins)
    lab.press("Down", "Alt+A")
    lab.wait(dialog.isHidden)
    lab.settle()
    assert lab.snapshot.cycle > 0
    lab.press("Ctrl+5")
    landscape = lab.window.side.page("compare").landscape.view
    lab.wait(lambda: landscape.grab() and landscape.survey and not landscape.surveyor.is_busy)
    assert len(landscape.survey.pin_paths) == 3

    with lab.answering(folder / "class.bplab"):
        lab.press("Ctrl+S")
    assert len({pin.settings.rate for pin in open_project(folder / "class.bplab").pins}) == 3
    with lab.answering(QFileDialog.accept):
        lab.menu("File", "Export", "Run as GIF")
    with Image.open(folder / "class.gif") as film:
        assert film.n_frames > 40
        film.seek(film.n_frames - 1)
        pixels = np.asarray(film.convert("RGB"), int)
    for pin in range(3):
        assert np.abs(pixels - series_colour(pin).getRgb()[:3]).max(axis=2).min() <= 8


def use_your_own_data(lab, folder):
    write_table(prices(300), folder / "houses.xlsx")

    def pick_a_second_standard(dialog):
        dialog.view.setFocus()
        lab.press("Left", "Alt+Down")
        QTest.keyClick(QApplication.activePopupWidget(), "s")
        QTest.keyClick(dialog.view, Qt.Key.Key_Return)

    def choose_a_workbook(dialog):
        (kind,) = (each for each in dialog.nameFilters() if each.startswith("Excel workbook"))
        dialog.selectNameFilter(kind)
        dialog.filterSelected.emit(kind)
        dialog.findChild(QLineEdit, "fileNameEdit").setText("model")
        dialog.accept()

    with lab.answering(folder / "houses.xlsx", pick_a_second_standard):
        lab.press("Ctrl+O")
    as_fast_as_possible(lab)
    lab.train_to_the_end()
    lab.press("Ctrl+2")
    results = lab.window.side.page("results")
    lab.wait(results.headline.figure.text)
    assert "new rows" in results.headline.title.text()
    assert len(lab.document.table.in_role("standard")) == 2

    new = prices(10, seed=5)
    with lab.answering(as_csv(new, folder / "new.csv"), "Return", folder / "answers.xlsx"):
        lab.menu("File", "Predict a File")
    answers = {column.name: column for column in read_table(folder / "answers.xlsx").columns}
    assert np.allclose(answers["price"].numbers, answers["price (given)"].numbers, rtol=0.1)
    with lab.answering(choose_a_workbook):
        lab.press("Ctrl+Shift+E")
    assert lab.notice() == "Wrote model.xlsx."


@pytest.mark.parametrize("types_slowly", [False, True])
def test_the_tutorial(lab, tmp_path, types_slowly):
    watch_it_learn(lab)
    learned = lab.snapshot.cycle
    change_its_mind(lab, types_slowly)
    go_back(lab, learned)
    rebuild_it(lab)
    if not types_slowly:  # Nothing later depends on it.
        follow_the_arithmetic(lab)
        compare_rates(lab, tmp_path)
        use_your_own_data(lab, tmp_path)
