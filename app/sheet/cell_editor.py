"""Typing into a cell. An entry that cannot be taken stays open, with the reason beside it."""

from PySide6.QtCore import QEvent, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ...engine import InputError
from ...engine.language import tr
from ...engine.messages import sentences
from ..widgets import ENTER, Refusal
from .model import Index, SheetModel
from .widths import widened

_LEAVING = (*ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Up, Qt.Key.Key_Down)


class CellEditor(QStyledItemDelegate):
    def __init__(self, view: QTableView, sheet: SheetModel) -> None:
        super().__init__(view)
        self._view, self._sheet = view, sheet
        self._index = QPersistentModelIndex()
        self._is_opening_to_compose = False
        self._composing: QLineEdit | None = None  # It is open, but the view still has the focus.
        self._has_commit = False

    @property
    def is_composing(self) -> bool:
        return self._composing is not None

    def compose(self, event: QInputMethodEvent) -> None:
        """Takes what an input method sends to the view.

        Moving the focus would break off a composition, so it stays until that has ended. Qt does
        the like, but drops a first text that comes with no pre-edit.
        """
        view, current = self._view, self._view.currentIndex()
        is_typing = event.commitString() or event.preeditString()
        if not self._composing and is_typing and current.flags() & Qt.ItemFlag.ItemIsEditable:
            view.scrollTo(current)
            self._is_opening_to_compose, self._has_commit = True, False
            view.edit(current)
            self._is_opening_to_compose = False
            if self._composing:
                self._composing.setEnabled(True)
        if editor := self._composing:
            self._has_commit |= bool(event.commitString())
            QApplication.sendEvent(editor, event)
            if self._has_commit and not event.preeditString():
                self._composing = None
                editor.setFocus()
            elif not event.preeditString():
                self.stop_composing()

    def stop_composing(self) -> None:
        """What was committed is kept. A pre-edit alone leaves the cell as it was."""
        if editor := self._composing:
            self._composing = None
            if self._has_commit:
                self.commitData.emit(editor)
            if editor.isVisible():
                self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.NoHint)
            QApplication.inputMethod().reset()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self._index = QPersistentModelIndex(index)
        editor = QLineEdit(parent)
        editor.setAccessibleName(self._sheet.headings[index.column()].column.name)
        editor.textChanged.connect(self._view.updateEditorGeometries)
        if self._is_opening_to_compose:
            editor.setEnabled(False)  # Until it is open, or Qt would give it the focus.
            self._composing = editor
        return editor

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if editor is self._composing:
            self._composing = None
        super().destroyEditor(editor, index)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        assert isinstance(editor, QLineEdit)
        cell, room = self._view.visualRect(index), self._view.viewport().width()
        editor.setGeometry(widened(cell, editor.fontMetrics(), editor.text(), room))

    def setModelData(self, editor: QWidget, model: object, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        # Enter and Tab have checked the entry already, so a refusal here follows a click elsewhere.
        if not self._sheet.setData(index, editor.text()) and (reason := self._refusal(editor)):
            Refusal(self._view.horizontalHeader(), sentences(reason, tr("The cell is unchanged.")))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (
            isinstance(watched, QLineEdit)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _LEAVING
        ):
            return super().eventFilter(watched, event)
        if reason := self._refusal(watched):
            Refusal(watched, reason)
        else:
            self.commitData.emit(watched)
            if watched.isVisible():  # An edit that moves its own row has closed it already.
                self.closeEditor.emit(watched, QAbstractItemDelegate.EndEditHint.NoHint)
            self._view.keyPressEvent(event)
        return True

    def _refusal(self, editor: QLineEdit) -> str:
        try:
            if editor.text() != self._sheet.data(self._index):
                self._sheet.typed(self._index, editor.text())
        except InputError as error:
            return str(error)
        return ""
