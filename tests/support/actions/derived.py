"""Deriving inputs from the column menu."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def derive_an_input(user):
    user.go_to_a_cell()
    commands = user.lab.window.table.columns
    commands.menu.aboutToShow.emit()
    submenu = commands.derive_menu
    if submenu.menuAction() in commands.menu.actions() and submenu.isEnabled():
        user.random.choice(submenu.actions()).trigger()
        if picker := QApplication.activePopupWidget():
            last = user.random.choice([Qt.Key.Key_Return, Qt.Key.Key_Return, Qt.Key.Key_Escape])
            for key in *[Qt.Key.Key_Down] * user.random.randrange(3), last:
                QTest.keyClick(picker.search, key)


ACTIONS = {derive_an_input: 4}
