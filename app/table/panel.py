"""The sheet in the main window, kept in step with the document."""

import time
from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QMenu

from ...engine import Table
from ...engine.arrays import Integers
from ...engine.language import tr
from ...engine.messages import counted
from ..document import Document
from ..sheet.column_commands import ColumnCommands
from ..sheet.headings import Heading
from ..sheet.model import SheetModel
from ..sheet.sorting import Sort, sorted_rows
from ..sheet.view import SheetView
from ..tasks import Cancelled, run_task
from ..widgets import Card, LiveLabel, fill_menu, label, tool_button
from .cell_commands import CellCommands

_MOST_ROWS_SORTED_LIVE = 200_000


class TablePanel(Card):
    def __init__(self, document: Document) -> None:
        self._document = document
        self.sheet = SheetModel(document, document.edit_table)
        self.view = view = SheetView(self.sheet)
        self.cells, self.columns = (
            CellCommands(view, document.notices.tell),
            ColumnCommands(view, self.sort),
        )
        self.summary = LiveLabel(tr("Sample count"), colour="muted")
        buttons = map(tool_button, (self.cells.add_row, self.cells.delete_rows))
        super().__init__(view, label(tr("Samples"), "heading"), self.summary, *buttons)
        self.summary.installEventFilter(self)
        self._is_following = False
        self._present = document.contents.table  # As it was when the sheet got its table.
        self._validation_rows: Integers | None = None
        self._resort_due = 0.0
        self._menu = fill_menu(
            QMenu(self),
            [*self.cells.entries, None, *self.cells.row_entries, None, self.columns.menu],
        )
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._pop_up)
        view.selectionModel().currentChanged.connect(self._announce_row)
        view.header.picked.connect(self._sort_results)
        document.opened.connect(self._start_afresh)
        document.contents_changed.connect(self._show_table)
        document.turns.table.connect(self._show_results)
        document.selection.changed.connect(self._show_selection)
        document.selection.rows_wanted.connect(self._select_rows)
        self._start_afresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._show_summary()
        return False

    def sort(self, heading: Heading, is_descending: bool | None) -> None:
        sheet, scores = self.sheet, self._document.report.findings.scores
        table, is_large = sheet.table, len(sheet.table) > _MOST_ROWS_SORTED_LIVE
        if is_descending is None:
            sheet.show_order(None, None)
        else:
            work = partial(sorted_rows, heading, table, scores, is_descending)
            with suppress(Cancelled):
                order = run_task(self, tr("Sorting…"), lambda _: work()) if is_large else work()
                if order is not None and sheet.table is table:
                    sheet.show_order(Sort(heading.key, is_descending), order)
        self._show_selection(scrolls=False)

    def _sort_results(self, section: int) -> None:
        """A click on a result's header sorts down, then up, then not at all."""
        heading, sorting = self.sheet.headings[section], self.sheet.sorting
        if heading.part != "cell":
            is_same = sorting and sorting.key == heading.key
            self.sort(
                heading, (False if sorting and sorting.is_descending else None) if is_same else True
            )
            self.view.scrollToTop()

    def _start_afresh(self) -> None:
        first = self._document.selection.row  # The view would put its own first row there.
        self.view.reset()
        self._present = self.sheet.table  # No row of another project is to be followed.
        self.sheet.show_order(None, None)
        self._show_table()
        self.view.scrollToTop()
        self.view.setFocus()
        if first is not None:
            self._document.selection.select_row(first)
        QTimer.singleShot(0, self, self._show_standards)  # Once the layout has its sizes.

    def _show_standards(self) -> None:
        table, view = self.sheet.table, self.view
        view.columns.start_afresh()
        view.go_to(
            view.currentIndex().row(),
            len(table.columns) - len(table.in_role("standard")) if len(table) else 0,
        )
        for bar in view.columns.bars:
            bar.setValue(0)
        view.scrollTo(view.currentIndex())

    def _show_table(self) -> None:
        view, table = self.view, self._document.table
        self.sheet.live.model = self._document.model
        shown, present, self._present = (
            self.sheet.table,
            self._present,
            self._document.contents.table,
        )
        if table is shown:
            return
        line, section = view.currentIndex().row(), view.currentIndex().column()
        row = self.sheet.row_at(line)
        self._is_following = True
        self.sheet.show_table(table)
        if not view.currentIndex().isValid():
            view.go_to(line, section)
        if shown is not present and line >= 0:
            self._leave_old_samples(shown, row, len(present))
        self._is_following = False
        self._announce_row()
        self._show_summary()

    def _leave_old_samples(self, old: Table, row: int | None, present_rows: int) -> None:
        """The cursor stays with its sample, which rows added or deleted since have moved."""
        view, table = self.view, self.sheet.table
        if row is None:  # What is typed in the blank line lands after the present rows.
            rows = np.arange(present_rows, len(table))[:1]
        elif not len(rows := np.flatnonzero(table.row_ids == old.row_ids[row])):
            return
        line = int(self.sheet.lines_of(rows)[0]) if len(rows) else len(table)
        if line != view.currentIndex().row():
            view.go_to(line, view.currentIndex().column())

    def _show_results(self) -> None:
        document, sheet = self._document, self.sheet
        sheet.live.model, sheet.live.scores = document.model, document.report.findings.scores
        self.view.repaint_results()
        snapshot = document.snapshot
        rows = snapshot.validation_rows if snapshot else None
        if rows is not self._validation_rows:
            self._validation_rows = rows
            sheet.held_out = (
                np.sort(snapshot.stage.table.row_ids[rows]) if snapshot else np.empty(0, int)
            )
            self.view.verticalHeader().viewport().update()
            self._show_summary()
        if (
            sheet.sorting
            and sheet.sorting.key[1] != "cell"
            and len(sheet.table) <= _MOST_ROWS_SORTED_LIVE
        ):
            self._sort_again(sheet.sorting)

    def _sort_again(self, sorting: Sort) -> None:
        """Follows the live error, but never moves rows from under the user's hands."""
        view, began = self.view, time.monotonic()
        is_in_use = (
            view.is_editing or view.viewport().underMouse() or len(view.selected_lines()) > 1
        )
        if not is_in_use and (began >= self._resort_due or not self._document.run.is_running):
            self.sort(
                next(h for h in self.sheet.headings if h.key == sorting.key), sorting.is_descending
            )
            self._resort_due = began + max(0.5, 50 * (time.monotonic() - began))

    def _show_summary(self) -> None:
        """The longest form that fits."""
        forms = [f" {form}" for form in _summaries(self.sheet.table, len(self.sheet.held_out))]
        measure, room = self.summary.fontMetrics().horizontalAdvance, self.summary.width()
        self.summary.show_text(next((form for form in forms if measure(form) < room), forms[-1]))

    def _announce_row(self) -> None:
        row = self.sheet.row_at(self.view.currentIndex().row())
        if row is not None and not self._is_following and self.sheet.table is self._document.table:
            self._document.selection.select_row(row)

    def _show_selection(self, scrolls: bool = True) -> None:
        view, row = self.view, self._document.selection.row
        if row is not None and self.sheet.row_at(view.currentIndex().row()) != row:
            view.setAutoScroll(scrolls)
            view.go_to(int(self.sheet.lines_of(np.array([row]))[0]), view.currentIndex().column())
            view.setAutoScroll(True)

    def _select_rows(self, rows: Integers) -> None:
        if len(rows) and (count := self.view.select_rows(rows)) < len(rows):
            self._document.notices.tell(
                tr(
                    "Selected the first {count:,} of these {total:,} scattered rows.",
                    count=count,
                    total=len(rows),
                )
            )

    def _pop_up(self, point: QPoint) -> None:
        self._menu.popup(self.view.viewport().mapToGlobal(point))


def _summaries(table: Table, held: int) -> list[str]:
    """From the longest to the shortest."""
    rows = counted(len(table), "row")
    if table.sequence is not None:
        rows = tr("{rows} in {parts}", rows=rows, parts=counted(len(table.sequences), "sequence"))
    elif table.group is not None:
        rows = tr("{rows} in {parts}", rows=rows, parts=counted(table.group_count, "group"))
    if not held:
        return [rows]
    return [
        tr("{rows}, {held:,} held out for validation (green dots)", rows=rows, held=held),
        tr("{rows}, {held:,} held out (green dots)", rows=rows, held=held),
        tr("{rows}, {held:,} held out", rows=rows, held=held),
        rows,
    ]
