"""A table view whose cells lie where `ColumnGeometry` puts them."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QRegion, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QTableView

from .columns import ColumnGeometry
from .model import Index, SheetModel

_SHIFT = Qt.KeyboardModifier.ShiftModifier


class PinnedView(QTableView):
    def __init__(self, sheet: SheetModel) -> None:
        super().__init__()
        self.sheet, self.columns = sheet, ColumnGeometry(self, sheet)
        # Where a selection starts. Qt goes by pixels, and a column out of view has none.
        self._anchor = QPersistentModelIndex()
        self._is_extending = False
        self.columns.moved.connect(self._follow_columns)

    def visualRect(self, index: Index) -> QRect:
        if not (slot := self.columns.slots.get(index.column())):
            return QRect()
        line = index.row()
        return QRect(slot.left, self.rowViewportPosition(line), slot.width, self.rowHeight(line))

    def indexAt(self, point: QPoint) -> QModelIndex:
        return self.sheet.index(self.rowAt(point.y()), self.columns.section_at(point.x()))

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        return QRegion(self.viewport().rect())

    def setSelection(self, rect: QRect, command: QItemSelectionModel.SelectionFlag) -> None:
        end = self.indexAt(rect.bottomRight())
        if not end.isValid():
            return
        if not (command & QItemSelectionModel.SelectionFlag.Current and self._anchor.isValid()):
            self._anchor = QPersistentModelIndex(end)
        lines = sorted((self._anchor.row(), end.row()))
        sections = sorted((self._anchor.column(), end.column()))
        corners = map(self.sheet.index, lines, sections)
        self.selectionModel().select(QItemSelection(next(corners), next(corners)), command)

    def currentChanged(self, current: Index, previous: Index) -> None:
        if not self._is_extending:
            self._anchor = QPersistentModelIndex(current)
        super().currentChanged(current, previous)

    def scrollTo(
        self,
        index: Index,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        if index.isValid():
            self.columns.reveal(index.column())
            super().scrollTo(index, hint)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if dy:
            super().scrollContentsBy(0, dy)

    def updateGeometries(self) -> None:
        self.columns.choose_widths()  # First, since the height of the header follows from them.
        super().updateGeometries()
        self.columns.arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() and event.text().isprintable():
            self.scrollTo(self.currentIndex())  # Or the editor would have nowhere to open.
        self._handle(super().keyPressEvent, event, bool(event.modifiers() & _SHIFT))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._handle(super().mousePressEvent, event, bool(event.modifiers() & _SHIFT))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, width = event.position().x(), self.viewport().width()
        if event.buttons() & Qt.MouseButton.LeftButton and not 0 <= x < width:
            bar = self.columns.bar_at(x)
            bar.setValue(bar.value() + (1 if x > 0 else -1))
        self._handle(super().mouseMoveEvent, event, True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()) or event.modifiers() & _SHIFT:
            QApplication.sendEvent(self.columns.bar_at(event.position().x()), event)
            event.accept()
        else:
            super().wheelEvent(event)

    def _handle(self, handler: Callable[[Any], None], event: object, extends: bool) -> None:
        self._is_extending = extends
        try:
            handler(event)
        finally:
            self._is_extending = False

    def _follow_columns(self) -> None:
        self.updateEditorGeometries()
        self.viewport().update()
        self.horizontalHeader().viewport().update()
