"""The sheet's widget: moving about, and selections as ranges."""

import bisect
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QItemSelectionRange,
    Qt,
    QTimer,
)
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame

from ...engine.arrays import Integers
from ...engine.language import tr
from ..widgets import ENTER, ViewActions
from .cell_editor import CellEditor
from .editing import Block
from .headers import ColumnHeader, RowHeader
from .model import Index, SheetModel
from .painting import paint_cells
from .pinned_view import PinnedView

_Select = QItemSelectionModel.SelectionFlag
_MOST_RANGES = 2_000  # Qt's selections slow down with the square of their ranges.


class SheetView(PinnedView):
    def __init__(self, sheet: SheetModel) -> None:
        super().__init__(sheet)
        self.header, self._editor = ColumnHeader(self), CellEditor(self, sheet)
        self._measured: list[tuple[object, ...]] = []
        self.setAccessibleName(tr("Samples"))
        self.setHorizontalHeader(self.header)
        self.setVerticalHeader(RowHeader(self, sheet))
        self.setModel(sheet)
        self.setItemDelegate(self._editor)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setMinimumSize(200, 90)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.AnyKeyPressed)
        self.own_actions = ViewActions(self)
        self.edit_action = self.own_actions.add(tr("Edit t&he Cell"), self._edit_cell, "edit_cell")
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._first_tabbed: int | None = None  # Where Enter returns to after a row of Tabs.
        self._column_anchor = 0
        sheet.modelReset.connect(self.fit_columns)
        sheet.dataChanged.connect(self._refresh_headers)
        self.header.picked.connect(self._pick_column)
        self._fit_rows()

    @property
    def is_editing(self) -> bool:
        return self.state() == QAbstractItemView.State.EditingState

    def fit_columns(self) -> None:
        """Wide enough for the names and the first rows, and wider if there is room to spare."""
        self._measured = self._looks()
        self.columns.measure()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model():
            self._fit_rows()
            self.columns.start_afresh()

    def repaint_results(self) -> None:
        headings, slots = self.sheet.headings, self.columns.slots
        left = next((slots[at].left for at in slots if headings[at].part != "cell"), None)
        if left is not None:
            self.viewport().update(self.viewport().rect().adjusted(left, 0, 0, 0))

    def go_to(self, line: int, section: int) -> None:
        line = min(line, self.sheet.rowCount() - 1)
        section = min(section, self.sheet.columnCount() - 1)
        self.selectionModel().setCurrentIndex(
            self.sheet.index(max(line, 0), max(section, 0)), _Select.ClearAndSelect
        )

    def selected_ranges(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(place) for place in range(selection.count())]

    def selected_blocks(self) -> list[Block]:
        parts = self.selected_ranges()
        return [
            self.sheet.block_at(part.top(), part.left(), part.height(), part.width())
            for part in parts
        ]

    def selected_lines(self) -> Integers:
        is_selected = np.zeros(self.sheet.rowCount(), bool)
        for part in self.selected_ranges():
            is_selected[part.top() : part.bottom() + 1] = True
        return np.flatnonzero(is_selected)

    def selected_rows(self) -> Integers:
        return self.sheet.rows_at(self.selected_lines())

    def selected_sections(self) -> list[int]:
        parts = self.selected_ranges()
        return sorted(
            {section for part in parts for section in range(part.left(), part.right() + 1)}
        )

    def select_block(self, top: int, left: int, bottom: int, right: int) -> None:
        corners = self.sheet.index(top, left), self.sheet.index(bottom, right)
        self.selectionModel().select(QItemSelection(*corners), _Select.ClearAndSelect)

    def select_rows(self, rows: Integers) -> int:
        """Returns how many it could."""
        lines, sheet, selection = self.sheet.lines_of(rows), self.sheet, QItemSelection()
        runs = np.split(lines, np.flatnonzero(np.diff(lines) > 1) + 1)[:_MOST_RANGES]
        for run in runs:
            selection.select(
                sheet.index(int(run[0]), 0), sheet.index(int(run[-1]), sheet.columnCount() - 1)
            )
        self.go_to(int(lines[0]), self.currentIndex().column())
        self.selectionModel().select(selection, _Select.ClearAndSelect)
        return sum(map(len, runs))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            wanted = paint_cells(painter, self, event.rect(), self.selected_ranges())
        for section, width in wanted.items():
            QTimer.singleShot(0, self, partial(self.columns.widen, section, width))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, line, section = event.key(), self.currentIndex().row(), self.currentIndex().column()
        first_tabbed, self._first_tabbed = self._first_tabbed, None
        if key in ENTER and not self.sheet.is_preview:
            is_back = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.go_to(
                line + (-1 if is_back else 1), section if first_tabbed is None else first_tabbed
            )
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and (typed := self._typed_sections()):
            if key == Qt.Key.Key_Tab:
                place = line * len(typed) + bisect.bisect_right(typed, section)
            else:
                place = line * len(typed) + bisect.bisect_left(typed, section) - 1
            if not 0 <= place < len(typed) * self.sheet.rowCount():
                event.ignore()  # Past either end, Tab leaves the sheet.
                return
            self.go_to(place // len(typed), typed[place % len(typed)])
            if place // len(typed) == line:
                self._first_tabbed = section if first_tabbed is None else first_tabbed
        else:
            if event.text():
                self._first_tabbed = first_tabbed
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # A Mac's menu bar would take Backspace from the input method, and clear the cells.
        if event.type() == QEvent.Type.ShortcutOverride and self._editor.is_composing:
            event.accept()
            return True
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._editor.compose(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._editor.stop_composing()
        super().focusOutEvent(event)

    def mousePressEvent(self, event: Any) -> None:
        self._first_tabbed = None
        super().mousePressEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        self._editor.stop_composing()
        super().currentChanged(current, previous)
        self.verticalHeader().viewport().update()

    def _edit_cell(self) -> None:
        current = self.currentIndex()
        if current.flags() & Qt.ItemFlag.ItemIsEditable and not self.is_editing:
            self.scrollTo(current)  # Or the editor would have nowhere to open.
            self.edit(current)

    def _typed_sections(self) -> list[int]:
        headings = enumerate(self.sheet.headings)
        return [at for at, h in headings if h.part == "cell" and not h.column.derivation]

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(round(1.55 * self.fontMetrics().height()))

    def _looks(self) -> list[tuple[object, ...]]:
        """What calls for new widths when it changes. An edit of a cell seldom does."""
        columns = self.sheet.table.columns
        return [(c.name, c.kind, c.role, c.labels[:40], bool(len(c))) for c in columns]

    def _refresh_headers(self) -> None:
        if self._looks() != self._measured:
            self.fit_columns()
        self.header.viewport().update()
        self.verticalHeader().viewport().update()
        if self.verticalHeader().width() != self.verticalHeader().sizeHint().width():
            self.updateGeometries()

    def _pick_column(self, section: int, extends: bool) -> None:
        if self.sheet.headings[section].part != "cell":
            return
        if not extends:
            self._column_anchor = section
            self.go_to(max(self.rowAt(0), 0), section)
        left, right = sorted((min(self._column_anchor, self.sheet.columnCount() - 1), section))
        self.select_block(0, left, max(len(self.sheet.table) - 1, 0), right)
        self.setFocus()
