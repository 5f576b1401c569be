"""Typing one value in place."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QWidget

from ...engine.errors import InputError
from .keys import ENTER
from .refusal import Refusal


class FloatingEditor(QLineEdit):
    """Edits one value in place. `accept` raises an InputError to refuse the text."""

    ended = Signal(int)  # By a key: 1 for Tab, -1 for Shift+Tab, and else 0.

    def __init__(
        self, parent: QWidget, name: str, text: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(text, parent)
        self._accept, self._is_done = accept, False
        self.setAccessibleName(name)
        self.selectAll()
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if self._commit():
                self._end(0)
        elif event.key() == Qt.Key.Key_Escape:
            self._end(0)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        if self._commit():
            self._end(1 if next else -1)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        passing = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
        if not self._is_done and event.reason() not in passing and self._commit():
            self.finish()

    def finish(self) -> None:
        self._is_done = True
        if self.hasFocus() and (parent := self.parentWidget()):
            parent.setFocus()
        self.hide()
        self.deleteLater()

    def _end(self, step: int) -> None:
        self.finish()
        self.ended.emit(step)

    def _commit(self) -> bool:
        try:
            if self.isModified():
                self._accept(self.text())
        except InputError as error:
            Refusal(self, str(error))
            return False
        return True


def finish_typing(window: QWidget) -> None:
    """Take an entry that is still open, before a command acts on the value that it replaces."""
    if isinstance(field := window.focusWidget(), QLineEdit | QAbstractSpinBox):
        field.clearFocus()
