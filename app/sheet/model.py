"""The table as Qt sees it. A "line" is a row of the view, and a "row" one of the table."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from ...engine import InputError, Table
from ...engine.arrays import Integers
from ...engine.language import tr
from ...engine.messages import sentences
from ..kind_names import KIND_NAMES
from ..widgets import plain_tip
from .editing import Block, write_block
from .headings import BANDS, Heading, headings_of
from .live import LiveResults
from .sorting import Sort, carried_over

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_ROLE_NAMES = {
    "input": tr("Input"),
    "standard": tr("Standard"),
    "ignored": tr("Ignored"),
    "time": tr("Time"),
    "sequence": tr("Sequence"),
    "group": tr("Group"),
}
_MEANINGS = {
    "time": tr("It makes the rows a series, to forecast."),
    "sequence": tr("Rows with the same value form one sequence, in their order."),
    "group": tr("Rows with the same value stay on one side of every split."),
    "ahead": tr("Known ahead: a forecast uses its value at the time that is forecast."),
    "past": tr("Only from the past: a forecast uses its earlier values."),
}


class SheetModel(QAbstractTableModel):
    """A preview shows the cells alone. Otherwise there are results, and a blank line to type in."""

    def __init__(
        self, parent: QObject, edit: Callable[[str, Table], object], is_preview: bool = False
    ) -> None:
        super().__init__(parent)
        self.edit, self.is_preview = edit, is_preview
        # By role, for a preview whose roles and kinds are not to be chosen.
        self.own_bands: Mapping[str, tuple[str, ...]] = {}
        self.table = Table.of([])
        self.headings: list[Heading] = []
        self.live = LiveResults()
        self.held_out: Integers = np.empty(0, np.int64)  # Sorted row ids.
        self.sorting: Sort | None = None
        self._order: Integers | None = None
        self._lines = 0

    def show_table(self, table: Table) -> None:
        before, headings = self.table, headings_of(table, not self.is_preview)
        keys, lines = [heading.key for heading in headings], len(table) + (not self.is_preview)
        if self.sorting and self.sorting.key not in keys:
            self.sorting = self._order = None
        order = None if self._order is None else carried_over(self._order, before, table)
        is_reshaped = keys != [heading.key for heading in self.headings]
        if is_reshaped:
            self.beginResetModel()
            self._lines = lines
        else:
            self._set_line_count(lines)
        self.table, self.headings, self._order = table, headings, order
        if is_reshaped:
            self.endResetModel()
        self._announce_all()

    def show_order(self, sorting: Sort | None, order: Integers | None) -> None:
        self.sorting, self._order = sorting, order
        self._announce_all()

    def band_titles(self, heading: Heading) -> tuple[str, ...]:
        return (self.own_bands or BANDS)[heading.band]

    def rows_at(self, lines: Integers) -> Integers:
        """The blank last line has none."""
        lines = lines[lines < len(self.table)]
        return lines if self._order is None else self._order[lines]

    def row_at(self, line: int) -> int | None:
        if not 0 <= line < len(self.table):
            return None
        return line if self._order is None else int(self._order[line])

    def lines_of(self, rows: Integers) -> Integers:
        return np.sort(rows) if self._order is None else np.flatnonzero(np.isin(self._order, rows))

    def is_held_out(self, row: int) -> bool:
        row_id = self.table.row_ids[row]
        place = int(np.searchsorted(self.held_out, row_id))
        return place < len(self.held_out) and self.held_out[place] == row_id

    def block_at(self, line: int, section: int, height: int, width: int) -> Block:
        """The cells from here down and to the right, as far as the table has any."""
        columns = [h.column for h in self.headings[section : section + width] if h.part == "cell"]
        return Block(self.rows_at(np.arange(line, line + height)), columns)

    def typed(self, index: Index, text: str) -> Table:
        """The table as it would be with this entry. Raises an InputError if it is refused."""
        return write_block(self.table, self.block_at(index.row(), index.column(), 1, 1), [[text]])

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._lines

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        is_own = self.headings[index.column()].part == "cell"
        return _EDITABLE if is_own and not self.is_preview else _READ_ONLY

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if (
            role not in (_Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole)
            or not index.isValid()
        ):
            return None
        heading, row = self.headings[index.column()], self.row_at(index.row())
        if row is None:
            return ""
        if heading.part != "cell":
            text = self.live.columns([heading], self.table, np.array([row]))[0].text(0)
        elif role == _Role.ToolTipRole and row in heading.column.stray_rows:
            text = heading.column.describe_stray(row)
        else:
            text = heading.column.text(row)
        return plain_tip(text) if role == _Role.ToolTipRole else text

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if self.flags(index) != _EDITABLE or str(value) == self.data(index):
            return False
        try:
            table = self.typed(index, str(value))
        except InputError:
            return False
        self.edit(tr("Edit Cell"), table)
        return True

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        if orientation == Qt.Orientation.Vertical:
            row = self.row_at(section)
            if role == _Role.DisplayRole:
                return "+" if row is None else str(row + 1)
            if row is None:
                return tr("Type here to add a sample.")
            held = [tr("Held out for validation: not trained on.")] * self.is_held_out(row)
            return sentences(*_place_in_sequence(self.table, row), *held) or None
        if not 0 <= section < len(self.headings):
            return None
        heading = self.headings[section]
        if role == _Role.DisplayRole:
            return heading.column.name
        return plain_tip(heading.column.name if self.own_bands else _describe(heading, self.table))

    def _set_line_count(self, lines: int) -> None:
        """Lines come and go at the end, which keeps the selection and any open editor in place."""
        if lines > self._lines:
            self.beginInsertRows(_ROOT, self._lines, lines - 1)
            self._lines = lines
            self.endInsertRows()
        elif lines < self._lines:
            self.beginRemoveRows(_ROOT, lines, self._lines - 1)
            self._lines = lines
            self.endRemoveRows()

    def _announce_all(self) -> None:
        if self._lines and self.headings:
            self.dataChanged.emit(
                self.index(0, 0), self.index(self._lines - 1, len(self.headings) - 1)
            )


def _place_in_sequence(table: Table, row: int) -> list[str]:
    if table.sequence is None:
        return []
    sequences = table.sequences
    length = sequences.lengths[sequences.of_row[row]]
    step = sequences.steps[row] + 1
    return [tr("Step {step:,} of the {length:,} in its sequence.", step=step, length=length)]


def _describe(heading: Heading, table: Table) -> str:
    column = heading.column
    if heading.part == "cell":
        role, kind = _ROLE_NAMES[column.role], KIND_NAMES[column.kind]
        lines = [column.name, tr("{role}, {kind}. The arrow changes them.", role=role, kind=kind)]
        if reason := column.why_read_only:
            lines.append(reason)
        elif column.role == "ignored" and column in table.given:
            lines.append(tr("Inputs are derived from it, so a question still gives it."))
        elif heading.band in _MEANINGS:
            lines.append(_MEANINGS[heading.band])
        return "\n".join(lines)
    if heading.part == "output":
        return tr("The network's answer for {name}", name=column.name)
    error = (
        tr("Standard − output. The bar shows its size.")
        if column.kind == "number"
        else tr("1 − the output for the right class. The bar shows its size.")
    )
    return f"{column.name}\n{error}"
