"""The focus, and the menus' access keys."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication
from tables import flowers


def test_space_does_nothing_after_a_button_has_hidden_itself(lab):
    lab.load(flowers(), cycles=5)
    lab.train_to_the_end()
    button, table = lab.window.side.show_page("results").committee, lab.document.table
    lab.wait(button.isVisible)
    button.setFocus()
    lab.click(button)
    lab.wait(lambda: not button.isVisible())
    lab.pause()
    assert not isinstance(QApplication.focusWidget(), QAbstractButton)
    lab.press("Space")
    assert lab.document.table is table
    parked = lab.focused()
    lab.press("Tab")
    assert lab.focused() is not parked


def test_a_notice_s_fix_passes_the_focus_to_no_other_control(lab):
    lab.document.notices.tell("Something is amiss.", "Mend", lambda: None)
    lab.window.caption.remedy.setFocus()
    lab.press("Space")
    assert lab.focused() is lab.window.caption


@pytest.mark.parametrize("title", ["&File", "&Train"])
def test_a_menu_uses_no_access_key_twice(lab, title):
    (menu,) = (each.menu() for each in lab.window.menuBar().actions() if each.text() == title)
    texts = ["&Pause"] * (title == "&Train") + [each.text() for each in menu.actions()]
    keys = re.findall("&(.)", " ".join(texts).lower())
    assert len(keys) > 15 and len(keys) == len(set(keys))
