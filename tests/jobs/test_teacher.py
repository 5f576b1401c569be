"""A teacher builds XOR by hand in a lecture, shows its hidden space, and compares momentum."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QToolButton


def begin_lecture(lab, size):
    lab.press("F11")
    lab.window.showNormal()  # The test's screen is no projector.
    lab.window.resize(*size)
    lab.settle()


def button_of(lab, entry):
    buttons = lab.window.controls.findChildren(QToolButton)
    return next(each for each in buttons if each.defaultAction() is entry and each.isVisible())


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_lecture(lab, size):
    window, side, view = lab.window, lab.window.side, lab.window.network.view
    begin_lecture(lab, size)
    assert lab.focused() is view and not window.caption.isVisible()
    for menu in (each.menu() for each in window.menuBar().actions()):
        assert menu.sizeHint().height() < 680

    minus = window.network.headings.buttons["minus", 1]
    lab.hover(minus)
    place = minus.geometry()
    for _ in range(4):
        assert (minus.pos() - place.topLeft()).manhattanLength() <= 1
        lab.click(minus)
        lab.settle()
    first = view.scene.links[0].number_box(0, 0).center().toPoint()
    QTest.mouseDClick(view, Qt.MouseButton.LeftButton, pos=first)
    lab.type("4\t4\t4\t4\t4\t-4\t8\t-8\t-4\n")  # OR, AND, and the one without the other.
    lab.settle()
    assert [float(each) for each in lab.shown("y", "output")] == pytest.approx(
        [0, 1, 1, 0], abs=0.03
    )
    assert view.selected is None and lab.snapshot.cycle == 0

    slider = side.spaces.slider
    lab.click(slider, slider.box_at(1).center())
    lab.wait(lambda: slider.position == 1)
    hidden = side.page("hidden").view
    hidden.grab()
    corners = [[0, 0], [1, 0], [1, 0], [1, 1]]
    assert hidden.space.points[:4] == pytest.approx(np.array(corners), abs=0.02)
    assert hidden.frame.area.height() > size[1] / 4

    lab.click(button_of(lab, window.controls.new_weights_action))
    lab.document.edit_settings("A seed that finds XOR", seed=3)
    lab.document.run.set_speed(0)
    assert lab.train_to_the_end().reason == "precision"
    plain_cycles = lab.snapshot.cycle
    lab.press("Ctrl+5")
    compare = side.page("compare")
    lab.click(compare.pin_button)
    lab.wait(lambda: lab.document.contents.pins)
    lab.hover(compare)
    enlarge = window.layout_commands.buttons["side"]
    assert enlarge.isVisible()
    lab.click(enlarge)
    lab.click(button_of(lab, window.layout_commands.settings_action))
    assert window.form.fields["momentum"].isVisible() and not view.isVisible()
    lab.set_setting("momentum", 0.9)
    assert lab.train_to_the_end().reason == "precision"
    assert lab.snapshot.cycle < plain_cycles / 4
    assert compare.runs.progress.text().endswith(f" {lab.snapshot.cycle:,} cycles")

    landscape = compare.landscape.view
    lab.wait(lambda: landscape.grab() and not landscape.surveyor.is_busy)
    plain, swinging = landscape.survey.pin_paths[0], landscape.survey.path.parameters
    assert plain[0] == pytest.approx(swinging[0]) and plain[-1] != pytest.approx(swinging[-1])
    assert landscape.axes.area.height() > size[1] / 3
    lab.press("Escape", "Escape")
    assert window.table.isVisible() and window.caption.isVisible()


def test_the_first_screen_is_no_busier_than_that_of_release_0_1(lab):
    window, kinds = lab.window, (QAbstractButton, QComboBox, QLineEdit, QAbstractSlider)
    lab.hover(window.controls.figures)
    controls = [
        each
        for kind in kinds
        for each in window.findChildren(kind)
        if each.isVisible() and not any(map(each.inherits, ("QScrollBar", "QTableCornerButton")))
    ]
    menus = [each.menu() for each in window.menuBar().actions()]
    entries = [
        each for menu in menus for each in menu.actions() if each.isVisible() and each.text()
    ]
    assert len(controls) <= 23 and len(menus) <= 5 and len(entries) <= 55


@pytest.mark.parametrize(
    ("example", "tabs"),
    [
        ("xor", "Map Results Arithmetic Ask Compare"),
        ("recall", "Memory Results Arithmetic Ask Compare"),
        ("wave", "Series Memory Results Arithmetic Compare"),
    ],
)
def test_no_project_has_more_than_five_tabs(lab, example, tabs):
    lab.load(example)
    side = lab.window.side
    assert [side.tabText(at) for at in range(side.count()) if side.isTabVisible(at)] == tabs.split()
