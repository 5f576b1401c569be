"""The focus, and the menus' access keys."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu
from tables import flowers

from backproplab.engine import Place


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


@pytest.mark.parametrize("place", [None, Place(1, 0), Place(1, 0, 0)])
def test_no_menu_uses_an_access_key_twice(lab, place):
    if place:  # These change the entries' words.
        lab.document.selection.select_place(place)
        lab.menu("Edit", "Network", "Freeze the Layer")
        lab.wait(lambda: "haw" in lab.window.network.commands.freeze.text())
    twice, count = [], 0
    for menu in (lab.window.menuBar(), *lab.window.findChildren(QMenu)):
        texts = [each.text() for each in menu.actions()]
        texts += ["&Pause"] * (lab.window.controls.step_action in menu.actions())
        keys = re.findall("&(.)", " ".join(texts).replace("&&", "").lower())
        twice += [
            text
            for text in texts
            for key in keys
            if keys.count(key) > 1 and f"&{key}" in text.lower()
        ]
        count += len(keys)
    assert count > 100 and not twice
