"""Actions, and the menus and buttons that show them."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QMenu,
    QToolButton,
    QWidget,
)

from ..theme import icon, keep_icon_scaled
from .escaping import without_key


class _Action(QAction):
    """Qt would leave the (O) of "打开(&O)" on its button and in its tip."""

    def setText(self, text: str) -> None:
        old, words = without_key(self.text()), without_key(text)
        has_own_words, has_own_tip = self.iconText() != old, self.toolTip() != old
        super().setText(text)
        if not has_own_words:
            self.setIconText(words if "(&" in text else "")
        if not has_own_tip:
            self.setToolTip(words if "(&" in text else "")


def action(
    parent: QObject,
    text: str,
    slot: Callable[[], object],
    keys: str | Sequence[str] | QKeySequence.StandardKey = (),
    icon_name: str = "",
    checked: bool | None = None,
) -> QAction:
    result = _Action(parent)
    result.setText(text)
    if isinstance(keys, QKeySequence.StandardKey):
        result.setShortcuts(keys)
    else:
        result.setShortcuts(
            [QKeySequence(each) for each in ([keys] if isinstance(keys, str) else keys)]
        )
    if keys:
        shown = result.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        result.setToolTip(f"{result.toolTip()} ({shown})")
    if icon_name:
        result.setIcon(icon(icon_name))
        result.setIconVisibleInMenu(False)
    result.setCheckable(checked is not None)
    result.setChecked(bool(checked))
    result.triggered.connect(lambda: slot())
    return result


def fill_menu(menu: QMenu, entries: Iterable[QAction | QMenu | None]) -> QMenu:
    """None is a separator."""
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, QMenu):
            menu.addMenu(entry)
        else:
            menu.addAction(entry)
    return menu


def changing_menu(
    parent: QWidget,
    title: str,
    entries: Callable[[QMenu], Iterable[QAction | None]],
    if_empty: str = "",
) -> QMenu:
    """Filled afresh whenever it opens. The entries that have it as their parent go with it."""
    menu = QMenu(title, parent)

    def refill() -> None:
        menu.clear()
        if fill_menu(menu, entries(menu)).isEmpty():
            menu.addAction(if_empty).setEnabled(False)

    menu.aboutToShow.connect(refill)
    return menu


def tool_button(default: QAction, with_text: bool = False) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(default)
    button.setAccessibleName(default.iconText())
    keep_icon_scaled(button, 18 if with_text else 16)
    if with_text and not default.icon().isNull():
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button
