"""The clipboard, filling, and adding and deleting rows. Each is one undo step."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QByteArray, QObject

from ...engine import InputError, Table
from ...engine.language import tr, tr_as
from ...engine.messages import sentences
from ...engine.progress import Progress
from ...engine.table import clipboard_lines
from ..sheet import editing
from ..sheet.editing import Block
from ..sheet.live import LiveResults
from ..sheet.view import SheetView
from ..spreadsheet import copied_text, copy_text, has_copied_cells, known_mark, mark_to_write
from ..tasks import Cancelled, run_task
from ..widgets import action
from . import pasting
from .pasting import Pasted, PastePlacement


class _Copy(NamedTuple):
    checksum: int | None
    own_columns: int  # How many of its columns were no results.
    mark: str


class CellCommands(QObject):
    def __init__(self, view: SheetView, notify: Callable[[str], object]) -> None:
        super().__init__(view)
        self._view, self._sheet, self._notify = view, view.sheet, notify
        self._last_copy = _Copy(None, 0, ".")
        own = view.own_actions
        self.cut = own.add(tr_as("clipboard", "Cu&t"), self._cut, "cut")
        self.copy = action(view, tr("&Copy"), self._copy, "copy")
        self.paste = action(view, tr("&Paste"), self._paste, "paste")
        self.clear = own.add(tr("Cl&ear"), self._clear, "clear")
        self.fill_down = action(view, tr("&Fill Down"), self._fill_down, "fill_down")
        self.select_all = action(view, tr("Select &All"), view.selectAll, "select_all")
        self.add_row = action(view, tr("Add Ro&w"), self._add_row, icon_name="plus")
        self.insert_rows = action(view, tr("&Insert Rows"), self._insert_rows, "insert_rows")
        self.duplicate_rows = action(
            view, tr("Dup&licate Rows"), self._duplicate_rows, "duplicate_rows"
        )
        self.delete_rows = own.add(tr("&Delete Rows"), self._delete_rows, "delete_rows", "delete")
        self.entries = [
            view.edit_action,
            *(self.cut, self.copy, self.paste, self.clear, self.fill_down, self.select_all),
        ]
        self.row_entries = [self.add_row, self.insert_rows, self.duplicate_rows, self.delete_rows]

    def _change(self, text: str, work: Callable[[Table, Progress], Table]) -> bool:
        table = self._sheet.table
        try:
            changed = run_task(self._view, f"{text}…", lambda progress: work(table, progress))
        except InputError as error:
            self._notify(sentences(str(error), tr("Nothing was changed.")))
            return False
        except Cancelled:
            return False
        if changed.columns != table.columns:
            self._sheet.edit(text, changed)
        return True

    def _copy(self) -> bool:
        sheet, rows = self._sheet, self._view.selected_rows()
        headings = [sheet.headings[section] for section in self._view.selected_sections()]
        own = [heading.column for heading in headings if heading.part == "cell"]
        table, live, mark = sheet.table, LiveResults(), mark_to_write(sheet.table)
        live.model, live.scores = sheet.live.model, sheet.live.scores

        def work(progress: Progress) -> tuple[QByteArray, int]:
            is_stretch = len(rows) and (np.diff(rows) == 1).all()  # Then nothing need be moved.
            part = slice(rows[0], rows[-1] + 1) if is_stretch else rows
            results = live.columns(headings[len(own) :], table, rows, progress)
            text, checksum = QByteArray(), 0
            for lines in clipboard_lines([c.take(part) for c in own] + results, mark, progress):
                text.append(lines)
                checksum = zlib.crc32(lines, checksum)
            return text, checksum

        try:
            text, checksum = run_task(self._view, tr("Copy…"), work)
        except Cancelled:
            return False
        self._last_copy = _Copy(checksum, len(own), mark)
        copy_text(text)
        return True

    def _cut(self) -> None:
        if self._copy():
            self._clear(tr_as("clipboard", "Cut"))

    def _clear(self, text: str = "") -> None:
        blocks = self._view.selected_blocks()
        self._change(
            text or tr("Clear"), lambda table, _: editing.fill_blocks(table, _writable(blocks), "")
        )

    def _paste(self) -> None:
        view, sheet, last = self._view, self._sheet, self._last_copy
        if not (data := copied_text()):
            return
        lines, sections, blocks = (
            view.selected_lines(),
            view.selected_sections(),
            view.selected_blocks(),
        )
        top, left = int(lines[0]) if len(lines) else 0, sections[0] if sections else 0
        has_cells, region_mark = has_copied_cells(), known_mark()
        under_cursor = [each.column for each in sheet.headings[left:] if each.part == "cell"]
        done: list[PastePlacement] = []

        def work(table: Table, progress: Progress) -> Table:
            is_own = zlib.crc32(data) == last.checksum
            is_from_sheet, mark = is_own or has_cells, last.mark if is_own else region_mark
            pasted = Pasted(str(data, "utf-8", "replace"), is_own, is_from_sheet, mark)
            if pasting.is_blank(table) and left == 0 and pasting.is_whole_table(pasted.text):
                table, remark = pasting.pasted_table(table, pasted, progress)
                done.append(PastePlacement([], (), remark))
                return table
            if not under_cursor:
                raise InputError(
                    tr("Outputs and errors come from the network. Paste into the other columns.")
                )
            from ...engine.readers import split_columns

            cells = split_columns(pasted.text, is_from_sheet, lambda share: progress(share / 2))
            if is_own and last.own_columns == len(under_cursor):
                cells = cells[: len(under_cursor)]  # Without the results.
            if (len(cells), len(cells[0])) == (1, 1) and top < len(table):
                mark, doubt = pasting.decimal_mark(PastePlacement(cells, under_cursor[:1]), pasted)
                done.append(PastePlacement([], (), doubt))
                return editing.fill_blocks(table, _writable(blocks), cells[0][0], mark)
            is_below = pasting.is_blank(table.take(sheet.rows_at(np.array([top]))))
            block = pasting.placed(cells, table, under_cursor, is_below, is_own)
            mark, doubt = pasting.decimal_mark(block, pasted)
            done.append(block._replace(remark=sentences(block.remark, doubt)))
            at = Block(sheet.rows_at(np.arange(top, top + len(block.cells[0]))), block.columns)
            return editing.write_block(
                table, at, block.cells, mark, lambda share: progress((1 + share) / 2)
            )

        if self._change(tr("Paste"), work) and done:
            self._show_pasted(done[0], top)

    def _show_pasted(self, block: PastePlacement, top: int) -> None:
        if block.remark:
            self._notify(block.remark)
        if block.cells:
            keys = [heading.key for heading in self._sheet.headings]
            sections = [keys.index((column.id, "cell")) for column in block.columns]
            left, bottom = min(sections), top + len(block.cells[0]) - 1
            right = max(*sections, left + len(block.cells) - 1)
            self._view.select_block(top, left, bottom, right)

    def _fill_down(self) -> None:
        """A selection of one row is filled from the row above it."""
        blocks = [
            self._sheet.block_at(
                part.top() - is_single, part.left(), part.height() + is_single, part.width()
            )
            for part in self._view.selected_ranges()
            for is_single in [part.height() == 1 and part.top() > 0]
        ]
        self._change(tr("Fill Down"), lambda table, _: editing.fill_down(table, _writable(blocks)))

    def _add_row(self) -> None:
        count = len(self._sheet.table)
        if self._change(tr("Add Row"), lambda table, _: editing.with_new_rows(table, count, 1)):
            table, headings = self._sheet.table, enumerate(self._sheet.headings)
            given = (*table.in_role("time"), *table.given)
            self._view.go_to(count, next((at for at, h in headings if h.column in given), 0))
            self._view.setFocus()

    def _insert_rows(self) -> None:
        rows = self._view.selected_rows()
        at, count = int(rows[0]) if len(rows) else len(self._sheet.table), max(len(rows), 1)
        if self._change(
            tr("Insert Rows"), lambda table, _: editing.with_new_rows(table, at, count)
        ):
            self._view.select_rows(np.arange(at, at + count))

    def _duplicate_rows(self) -> None:
        rows = self._view.selected_rows()
        if len(rows) and self._change(
            tr("Duplicate Rows"), lambda table, _: table.duplicate_rows(rows)
        ):
            self._view.select_rows(rows.max() + 1 + np.arange(len(rows)))

    def _delete_rows(self) -> None:
        rows, lines = self._view.selected_rows(), self._view.selected_lines()
        section = self._view.currentIndex().column()
        if len(rows) and self._change(tr("Delete Rows"), lambda table, _: table.delete_rows(rows)):
            self._view.go_to(int(lines[0]), section)


def _writable(blocks: list[Block]) -> list[Block]:
    """Without the derived columns, which follow by themselves. Raises if there are no others."""
    columns = [column for block in blocks for column in block.columns]
    if columns and all(column.derivation for column in columns):
        raise InputError(columns[0].why_read_only)
    return [Block(rows, [c for c in columns if not c.derivation]) for rows, columns in blocks]
