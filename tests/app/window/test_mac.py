"""What a Mac does differently, played through on any system."""

import pytest
from driver import Driver
from PySide6.QtCore import QEvent, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QAction,
    QFileOpenEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
)
from PySide6.QtWidgets import QApplication, QMenu, QTextBrowser
from tables import as_csv, prices

from backproplab.app.widgets import key_name, keys
from backproplab.engine import example
from backproplab.engine.project import save_project
from backproplab.resources import FOLDER


@pytest.fixture
def mac(launch, monkeypatch):
    monkeypatch.setattr(keys, "IS_MAC", True)
    return launch()


def menus_of(window):
    return {each.menuAction(): each for each in window.findChildren(QMenu)}


def entries_in(menu, menus):
    for entry in menu.actions():
        yield entry
        if entry in menus:
            yield from entries_in(menus[entry], menus)


def press_natively(lab, key):
    """As Qt's Cocoa menus do: unless the focus claims it, any entry with the key fires."""
    sequence = QKeySequence(key)
    claim = QKeyEvent(
        QEvent.Type.ShortcutOverride, sequence[0].key(), sequence[0].keyboardModifiers()
    )
    claim.ignore()
    QApplication.sendEvent(lab.focused(), claim)
    for entry in entries_in(lab.window.menuBar(), menus_of(lab.window)):
        if entry.isEnabled() and entry.shortcut() == sequence and not claim.isAccepted():
            entry.trigger()
            break
    lab.settle()


def test_a_view_s_keys_do_nothing_elsewhere(mac):
    mac.click_cell(1, "x1")
    contents = mac.document.contents
    for elsewhere in (mac.window.form.fields["rate"], mac.window.plot.plot):
        elsewhere.setFocus()
        for key in ("Ctrl+Backspace", "Backspace", "Ctrl+X", "L", "+", "Shift+Backspace"):
            press_natively(mac, key)
    mac.press("go_to_table")
    press_natively(mac, "L")  # Which is to be typed into the cell.
    mac.press("edit_cell")
    assert mac.sheet.is_editing
    press_natively(mac, "Ctrl+Backspace")
    mac.press("Esc")
    QApplication.sendEvent(mac.sheet, QInputMethodEvent("bei", []))
    press_natively(mac, "Backspace")
    QApplication.sendEvent(mac.sheet, QInputMethodEvent("", []))
    assert mac.document.contents is contents

    press_natively(mac, "Ctrl+Backspace")
    assert len(mac.document.table) == 3
    mac.press("go_to_network")
    press_natively(mac, "L")
    assert len(mac.document.shape.hidden) == 2


def test_a_dialog_beside_the_window_keeps_its_keys(mac):
    mac.click_cell(1, "x1")
    mac.press("try_many")
    dialog = mac.window.side.page("compare").trials
    mac.wait(lambda: QApplication.activeWindow() is dialog)
    dialog.tree.setFocus()
    press_natively(mac, "Ctrl+I")
    assert len(mac.document.table) == 4
    dialog.close()


def test_the_mouse_needs_no_focus_and_an_open_menu_shows_the_keys(mac):
    mac.click_cell(1, "x1")
    mac.press("go_to_plot")
    entry, bar = mac.window.table.cells.delete_rows, mac.window.menuBar()
    menus = menus_of(mac.window)
    menu = next(
        menus[title]
        for title in entries_in(bar, menus)
        if title in menus and entry in menus[title].actions()
    )
    menu.popup(bar.mapToGlobal(bar.rect().bottomLeft()))
    assert entry.shortcut() == QKeySequence("Ctrl+Backspace")
    mac.click(menu, menu.actionGeometry(entry).center())
    assert len(mac.document.table) == 3
    assert entry.shortcut().isEmpty()


def test_keys_edit_train_and_rewind_and_texts_name_them(mac):
    mac.click_cell(0, "y")
    mac.press("Alt+Return")
    mac.type("1\n")
    assert mac.shown("y")[0] == "1"
    train = key_name("train")
    assert "F5" not in train and train in mac.window.controls.train_action.toolTip()
    mac.steps(3)
    mac.wait(lambda: train in mac.window.status.text())
    for command, cycle in (("first_cycle", 0), ("leap_on", 1), ("last_cycle", 3)):
        mac.press("go_to_plot", command)
        mac.settle()
        assert mac.snapshot.cycle == cycle
    mac.press("guide")
    guide = mac.window.findChild(QTextBrowser)
    assert f"Train ({train})" in guide.toPlainText() and "{" not in guide.toPlainText()
    guide.window().close()


def test_only_the_right_entries_can_move_and_no_remark_is_read_as_a_key(mac):
    menus, role = menus_of(mac.window), QAction.MenuRole
    bar = mac.window.menuBar()
    for menu in [menus[each] for each in entries_in(bar, menus) if each in menus]:
        menu.aboutToShow.emit()
    assert not [each.text() for each in entries_in(bar, menus) if "\t" in each.text()]
    entries = [entry for title in bar.actions() for entry in menus[title].actions()]
    assert {
        e.text(): e.menuRole() for e in entries if e.text() and e.menuRole() != role.NoRole
    } == {
        "&Quit": role.QuitRole,
        "&About Backprop Lab": role.AboutRole,
        **dict.fromkeys(("Cut", "Copy", "Paste", "Select All"), role.TextHeuristicRole),
    }


def test_a_pinch_zooms_and_a_resting_finger_does_not(lab):
    view, point = lab.window.network.view, QPointF(100, 100)
    camera = view.builder.camera
    lab.wheel(view, point, 0)
    assert view.builder.camera is camera
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(kind, device, 2, point, point, point, 0.5, QPointF())
    QApplication.sendEvent(view, pinch)
    assert view.builder.camera.zoom > 1.3 * camera.zoom


def test_finder_s_files_wait_for_the_window_and_open_from_a_lesson_too(
    application, launch, tmp_path, monkeypatch
):
    def hand_over(path):
        QApplication.sendEvent(application, QFileOpenEvent(QUrl.fromLocalFile(path)))

    save_project(example("sine"), tmp_path / "北京 sine.bplab")
    hand_over(tmp_path / "北京 sine.bplab")
    lab = launch()
    window = lab.window
    monkeypatch.setattr(application, "open_file", window.open_file)
    lab.wait(lambda: window.files.state.name == "北京 sine")

    hand_over(min((FOLDER / "lessons").glob("*.lesson")))
    lab.wait(lambda: window.lessons.away and window.lessons.away.isVisible())
    Driver(lab.qtbot, window.lessons.away).settle()

    def accept_late(preview):
        hand_over(tmp_path / "北京 sine.bplab")
        lab.qtbot.wait(150)
        assert window.files.state.name == "北京 sine" and not opened
        lab.wait(lambda: preview.table is not None)
        preview.accept()

    as_csv(prices(), tmp_path / "houses.csv")
    opened = []
    lab.document.opened.connect(lambda: opened.append(len(lab.document.table)))
    with lab.answering(accept_late):
        hand_over(tmp_path / "houses.csv")
    lab.wait(lambda: len(opened) == 2)
    assert opened == [len(prices()), len(example("sine").table)]
    assert window.isVisible() and window.lessons.away is None
