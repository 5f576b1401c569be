"""Actions, and the menus and buttons that show them."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from ..theme import icon, keep_icon_scaled
from . import keys
from .escaping import without_key

_Role = QAction.MenuRole
# Without a role, a Mac would guess one from the text, and take the network's Cut for the table's.
# Its file dialogs need these four, which can only be guessed, from exactly Qt's own words.
_GUESSED = {"cut": "Cut", "copy": "Copy", "paste": "Paste", "select_all": "Select All"}
_ROLES = {"quit": _Role.QuitRole} | dict.fromkeys(_GUESSED, _Role.TextHeuristicRole)


class _Action(QAction):
    """Its tip names its key. Qt would leave the (O) of "打开(&O)" there and on its button."""

    def __init__(self, parent: QObject, command: str) -> None:
        super().__init__(parent)
        self._command, self._has_own_tip = command, False
        self.setMenuRole(_ROLES.get(command, _Role.NoRole))

    def setText(self, text: str) -> None:
        words, has_own_words = without_key(text), self.iconText() != without_key(self.text())
        if keys.IS_MAC and self._command in _GUESSED:
            text = QCoreApplication.translate("QCocoaMenuItem", _GUESSED[self._command])
        super().setText(text)
        if not has_own_words:
            self.setIconText(words if "(&" in text else "")
        if not self._has_own_tip:
            self._show_tip(words if self._command or "(&" in text else "")

    def setToolTip(self, tip: str) -> None:
        self._has_own_tip = True
        self._show_tip(tip)

    def _show_tip(self, tip: str) -> None:
        super().setToolTip(keys.with_key(tip, self._command) if self._command else tip)


def action(
    parent: QObject,
    text: str,
    slot: Callable[[], object],
    command: str = "",
    icon_name: str = "",
    checked: bool | None = None,
) -> QAction:
    """`command` is its id in key_table.py, if it has keys."""
    result = _Action(parent, command)
    result.setText(text)
    if command:
        result.setShortcuts(keys.keys_of(command))
    if icon_name:
        result.setIcon(icon(icon_name))
        result.setIconVisibleInMenu(False)
    result.setCheckable(checked is not None)
    result.setChecked(bool(checked))
    result.triggered.connect(lambda: slot())
    return result


class ViewActions(QObject):
    """Actions whose keys work only while their view has the focus. The mouse can always use them.

    A Mac's menu bar fires an entry's key wherever the focus is. So an action has its keys only
    while the view has the focus, or while an open menu shows them.
    """

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self._commands: dict[QAction, str] = {}
        self._is_in_open_menu = False
        view.installEventFilter(self)

    def add(
        self, text: str, slot: Callable[[], object], command: str, icon_name: str = ""
    ) -> QAction:
        entry = action(self, text, slot, command, icon_name)
        entry.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._view.addAction(entry)
        self._commands[entry] = command
        self._give_keys()
        return entry

    def show_in(self, menu: QMenu) -> None:
        menu.aboutToShow.connect(self._open_menu, Qt.ConnectionType.UniqueConnection)
        menu.aboutToHide.connect(self._close_menu, Qt.ConnectionType.UniqueConnection)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._give_keys()
        return False

    def _open_menu(self) -> None:
        self._is_in_open_menu = True
        self._give_keys()

    def _close_menu(self) -> None:
        self._is_in_open_menu = False
        self._give_keys()

    def _give_keys(self) -> None:
        has_keys = self._is_in_open_menu or self._view.hasFocus()
        for entry, command in self._commands.items():
            entry.setShortcuts(keys.keys_of(command) if has_keys else [])


def offer(entry: QAction, applies: bool) -> None:
    """Qt would still let an invisible action be triggered."""
    entry.setVisible(applies)
    entry.setEnabled(applies)


def fill_menu(menu: QMenu, entries: Iterable[QAction | QMenu | None]) -> QMenu:
    """None is a separator."""
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry, QMenu):
            entry.menuAction().setMenuRole(_Role.NoRole)
            menu.addMenu(entry)
        else:
            menu.addAction(entry)
            if isinstance(owner := entry.parent(), ViewActions):
                owner.show_in(menu)
    return menu


def with_remark(entry: str, remark: str) -> str:
    """A menu's entry with a remark at the right, where a Mac would read it as a key."""
    return f"{entry} – {remark}" if keys.IS_MAC else f"{entry}\t{remark}"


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
