"""The column menu's submenu that adds derived inputs."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from ...engine import InputError
from ...engine.language import tr, tr_as
from ...engine.messages import listed, quoted, sentences
from ...engine.table import OPERATIONS, Column, derive, formula_text, gaps_made, why_no_source
from ..widgets import Refusal, action, plain_entry, with_remark
from .column_picker import ColumnPicker
from .view import SheetView

_TITLES = {
    "square": tr_as("derived input", "&Square"),
    "product": tr_as("derived input", "&Product…"),
    "ratio": tr_as("derived input", "&Ratio…"),
    "log": tr_as("derived input", "&Log"),
    "sine": tr_as("derived input", "S&ine"),
    "cosine": tr_as("derived input", "&Cosine"),
}
_QUESTIONS = {"product": tr("Multiply {names} by"), "ratio": tr("Divide {names} by")}
_LONGEST_HINT = 28  # In letters.


class DeriveMenu(QMenu):
    """`show_column` goes to a new column."""

    def __init__(self, view: SheetView, show_column: Callable[[Column], object]) -> None:
        super().__init__(tr("Deri&ve an Input"), view)
        self._view, self._sheet = view, view.sheet
        self._show_column = show_column

    def offer(self, columns: Sequence[Column], section: int) -> None:
        """Each of the columns gets one of its own."""
        self.clear()
        self.setEnabled(any(column.kind == "number" for column in columns))
        metrics, other = self.fontMetrics(), Column.of_numbers("…", [])
        for operation, title in _TITLES.items():
            count = OPERATIONS[operation].source_count
            hint = formula_text(operation, [columns[0], other][:count])
            hint = metrics.elidedText(
                hint, Qt.TextElideMode.ElideMiddle, _LONGEST_HINT * metrics.averageCharWidth()
            )
            text = with_remark(title, plain_entry(hint)) if len(columns) == 1 else title
            self.addAction(action(self, text, partial(self._begin, operation, columns, section)))

    def _begin(self, operation: str, columns: Sequence[Column], section: int) -> None:
        table, header = self._sheet.table, self._view.header
        fit = [column for column in columns if not why_no_source(table, column)]
        others = [c for c in table.columns if [c] != fit and not why_no_source(table, c)]
        if not fit:
            Refusal(header, why_no_source(table, columns[0]) or "")
        elif OPERATIONS[operation].source_count == 1:
            self._add(operation, fit)
        elif not others:
            name = quoted(fit[0].name)
            Refusal(header, tr("There is no other number column for {name} to go with.", name=name))
        else:
            question = _QUESTIONS[operation].format(
                names=listed([column.name for column in fit], 2)
            )
            picker = ColumnPicker(self._view, question, others, partial(self._add, operation, fit))
            self._sheet.modelAboutToBeReset.connect(picker.close)
            picker.pop_up(header.viewport().mapToGlobal(header.name_box(section).bottomLeft()))

    def _add(self, operation: str, columns: Sequence[Column], *other: Column) -> None:
        table, made = self._sheet.table, []
        try:
            for column in columns:
                if column not in other:
                    sources = [table.column(each.id) for each in (column, *other)]
                    table, new = derive(table, operation, sources)
                    made.append(new)
        except InputError as error:
            Refusal(self._view.header, str(error))
            return
        is_new = table is not self._sheet.table
        if is_new:
            self._sheet.edit(tr("Derive an Input"), table)
        self._show_column(made[-1])
        if not is_new:
            names = listed([column.name for column in made], 3)
            Refusal(self._view.header, tr("The table already has {names}.", names=names))
        elif gaps := [text for column in made if (text := gaps_made(table, column))]:
            Refusal(self._view.header, sentences(*gaps[:2]))
