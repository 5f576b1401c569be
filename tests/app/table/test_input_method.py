"""Typing through an input method, which composes a text before it commits it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from backproplab.engine import Place, table_of

# Each event's commit and pre-edit. They all type 北京.
WAYS = {
    "composed": [("", "b"), ("", "bei"), ("北", ""), ("", "jing"), ("京", "")],
    "committed alone": [("北", ""), ("京", "")],
    "committed while composing": [("", "bei"), ("北", "j"), ("", "jing"), ("京", "")],
    "pre-edit cleared first": [("", "beijing"), ("", ""), ("北京", "")],
    "second try cancelled": [("", "beijing"), ("北京", "s"), ("", "")],
}
every_way = pytest.mark.parametrize("events", WAYS.values(), ids=WAYS)


def compose(lab, events, between=lambda: None):
    for commit, preedit in events:
        field, event = lab.focused(), QInputMethodEvent(preedit, [])
        assert field.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        event.setCommitString(commit)
        QApplication.sendEvent(field, event)
        between()
        if preedit:  # A real input method would break off.
            assert lab.focused() is field


def cities(rows=6):
    columns = {"x": list(range(rows)), "city": ["上海", "台北"] * (rows // 2)}
    return table_of(columns, {"y": [at * at % 7 + 0.5 for at in range(rows)]})


@every_way
def test_a_cell_and_the_blank_line_keep_the_first_character(lab, events):
    lab.load(cities())
    for line in (1, 6):
        lab.click_cell(line, "city")
        compose(lab, events)
        lab.type("2\n")
    assert lab.shown("city") == ["上海", "北京2", "上海", "台北", "上海", "台北", "北京2"]


def test_training_does_not_disturb_it(lab):
    lab.load(cities(), speed=50, precision=0, stall_limit=0, patience=0)
    lab.train_past(1)
    for line, events in enumerate(WAYS.values()):
        lab.click_cell(line, "city")
        compose(lab, events, lambda: lab.train_past(lab.snapshot.cycle + 1))
        assert lab.document.run.is_running
        assert lab.focused().text() == "北京"
        lab.press("Escape")


def test_a_cell_out_of_view_is_scrolled_to(lab):
    lab.load(cities(200))
    lab.click_cell(0, "city")
    lab.sheet.scrollToBottom()
    compose(lab, [("", "bei")])
    assert not lab.sheet.findChild(QLineEdit).visibleRegion().isEmpty()


@pytest.mark.parametrize("leaving", ["cancel", "click", "focus"])
def test_an_abandoned_composition_changes_nothing(lab, leaving):
    lab.load(cities())
    lab.click_cell(0, "city")
    compose(lab, [("", "bei")])
    if leaving == "cancel":
        compose(lab, [("", "")])
    elif leaving == "focus":
        lab.window.network.view.setFocus()
        assert not lab.sheet.is_editing
    lab.edit_cell(2, "x", "123")
    assert (lab.shown("city")[0], lab.shown("x")[2]) == ("上海", "123")


def test_an_output_takes_no_text(lab):
    lab.click_cell(0, "y", "output")
    event = QInputMethodEvent()
    event.setCommitString("北")
    QApplication.sendEvent(lab.focused(), event)
    assert not lab.sheet.is_editing


@every_way
def test_a_column_s_name(lab, events):
    lab.column_menu("x1", "Rename")
    compose(lab, events)
    lab.press("Return")
    assert lab.document.table.columns[0].name == "北京"


@pytest.mark.parametrize("events", [[("", "０．２５"), ("０．２５", "")], [("0", ""), (".25", "")]])
def test_a_weight(lab, events):
    place = Place(1, 0, 0)
    lab.document.selection.select_place(place)
    lab.window.network.view.setFocus()
    lab.press("F2")
    compose(lab, events)
    lab.press("Return")
    lab.settle()
    assert lab.snapshot.model.network[place] == 0.25
