"""A dialog that stays open beside the window."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog

from .keys import is_key


class SideDialog(QDialog):
    """It keeps its keys. A Mac's menu bar stays the window's, and would paste into the table."""

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
            and not is_key(event, "quit")
        ):
            event.accept()
            return True
        return super().event(event)
