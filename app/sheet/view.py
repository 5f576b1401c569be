"""The sheet's widget: moving about, and selections as ranges."""

from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QItemSelectionRange, QRect, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QTableView

from ...engine.arrays import Integers
from ..theme import scaled_font
from ..widgets import ENTER
from .cell_editor import CellEditor
from .editing import Block
from .headers import ARROW_WIDTH, ColumnHeader, RowHeader
from .headings import Heading
from .model import Index, SheetModel
from .painting import PADDING, paint_cells

_Select = QItemSelectionModel.SelectionFlag
_MOST_RANGES = 2_000  # Qt's selections slow down with the square of their ranges.


class SheetView(QTableView):
    def __init__(self, sheet: SheetModel) -> None:
        super().__init__()
        self.sheet, self.header = sheet, ColumnHeader(self, sheet)
        self._natural_widths: list[int] = []
        self._extra_width = 0
        self.setAccessibleName("Samples")
        self.setHorizontalHeader(self.header)
        self.setVerticalHeader(RowHeader(self, sheet))
        self.setModel(sheet)
        self.setItemDelegate(CellEditor(self, sheet))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setMinimumSize(260, 110)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._first_tabbed: int | None = None  # Where Enter returns to after a row of Tabs.
        self._column_anchor = 0
        sheet.modelReset.connect(self.fit_columns)
        sheet.dataChanged.connect(self._refresh_headers)
        self.header.picked.connect(self._pick_column)

    @property
    def is_editing(self) -> bool:
        return self.state() == QAbstractItemView.State.EditingState

    def fit_columns(self) -> None:
        """Wide enough for the names and the first rows, and wider if there is room to spare."""
        self._natural_widths = [self._natural_width(heading) for heading in self.sheet.headings]
        self._spread_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        widths = map(self.columnWidth, range(self.sheet.columnCount()))
        if [width - self._extra_width for width in widths] == self._natural_widths:
            self._spread_columns()  # Unless the user has dragged one to a width of their own.

    def _spread_columns(self) -> None:
        widths = self._natural_widths
        spare = self.width() - self.verticalHeader().sizeHint().width() - 12 - sum(widths)
        self._extra_width = min(max(spare // max(len(widths), 1), 0), 56)
        for section, width in enumerate(widths):
            self.setColumnWidth(section, width + self._extra_width)

    def repaint_results(self) -> None:
        headings = self.sheet.headings
        if count := 2 * len(self.sheet.table.in_role("standard")):
            left = self.columnViewportPosition(len(headings) - count)
            self.viewport().update(
                QRect(left, 0, self.viewport().width() - left, self.viewport().height())
            )

    def go_to(self, line: int, section: int) -> None:
        line, section = (
            min(line, self.sheet.rowCount() - 1),
            min(section, self.sheet.columnCount() - 1),
        )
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
            paint_cells(painter, self, self.sheet, event.rect(), self.selected_ranges())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, line, section = event.key(), self.currentIndex().row(), self.currentIndex().column()
        first_tabbed, self._first_tabbed = self._first_tabbed, None
        if key in ENTER and not self.sheet.is_preview:
            is_back = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.go_to(
                line + (-1 if is_back else 1), section if first_tabbed is None else first_tabbed
            )
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and (own := len(self.sheet.table.columns)):
            place = (
                line * own
                + min(section, own - (key == Qt.Key.Key_Tab))
                + (1 if key == Qt.Key.Key_Tab else -1)
            )
            if not 0 <= place < own * self.sheet.rowCount():
                event.ignore()  # Past either end, Tab leaves the sheet.
                return
            self.go_to(*divmod(place, own))
            if place // own == line:
                self._first_tabbed = section if first_tabbed is None else first_tabbed
        else:
            if event.text():
                self._first_tabbed = first_tabbed
            super().keyPressEvent(event)

    def mousePressEvent(self, event: Any) -> None:
        self._first_tabbed = None
        super().mousePressEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.verticalHeader().viewport().update()

    def _refresh_headers(self) -> None:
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

    def _natural_width(self, heading: Heading) -> int:
        measure, column = self.fontMetrics().horizontalAdvance, heading.column
        name = QFontMetrics(scaled_font(self.font(), 1, bold=True)).horizontalAdvance(column.name)
        if heading.part == "cell" and heading.is_numeric:
            cells = max(
                (measure(heading.shown_text(row)) for row in range(min(len(column), 12))), default=0
            )
        elif heading.is_numeric:
            cells = measure("−0.000000")
        else:
            cells = max(map(measure, column.labels[:40])) + measure("100% ") * (
                heading.part == "output"
            )
        floor = (
            "Standards"
            if column.role == "standard"
            else "category"
            if self.sheet.is_preview
            else "0.0"
        )
        return min(
            max(
                name + ARROW_WIDTH - PADDING + 2,
                cells + 2,
                measure(floor) + 10 * self.sheet.is_preview,
            )
            + 2 * PADDING,
            200,
        )
