"""A table of the model's answers, to be read, copied or saved."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from ...engine import Table
from ...engine.language import tr
from ...engine.messages import counted
from ...engine.table import Column, copied_table
from ..document import Document
from ..sheet.model import SheetModel
from ..sheet.view import SheetView
from ..spreadsheet import copy_text, mark_to_write
from ..tasks import run_task
from ..widgets import STRETCH, Card, column, label, plain_tip, row
from .dialogs import TABLE_KINDS, choose_destination, faults_told
from .writings import of_table

_MOST_CAUTIONS, _DIGITS_SHOWN = 4, 5


class AnswersDialog(QDialog):
    """`bands` head the given columns and the answers. Copies and files have every digit."""

    def __init__(
        self, parent: QWidget, document: Document, title: str, stem: str, bands: tuple[str, str]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(min(1000, parent.width() - 40), min(600, parent.height() - 40))
        self._document, self._stem = document, stem
        self.table = Table.of([])
        self.sheet = SheetModel(self, lambda _text, _table: None, is_preview=True)
        self.sheet.own_bands = {"input": bands[:1], "standard": bands[1:]}
        self.view = SheetView(self.sheet)
        self.view.setTabKeyNavigation(False)
        self.summary, self.cautions = label("", "heading"), label("", "problem", wraps=True)
        self.copied = label("", "muted")
        buttons, roles = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        self.copy_button = buttons.addButton(tr("C&opy"), roles.ActionRole)
        self.save_button = buttons.addButton(tr("&Save…"), roles.AcceptRole)
        buttons.addButton(QDialogButtonBox.StandardButton.Close)
        self.copy_button.clicked.connect(self._copy)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._middle, self._status = row(Card(self.view), spacing=10), row(self.summary, spacing=14)
        self._middle.setStretch(0, 1)
        self._status.addStretch()
        self._status.addWidget(self.copied)
        self._foot = row(STRETCH, buttons, spacing=14)
        parts = self._middle, self._status, self.cautions, self._foot
        self.setLayout(column(*parts, spacing=8, margin=14))
        self.save_button.setDefault(True)
        self.save_button.setFocus()

    def show_answers(self, table: Table, given: int) -> None:
        """The first `given` columns are what was asked."""
        self.table = table
        # Roles only group the preview.
        asked = (replace(each, role="input") for each in table.columns[:given])
        self.sheet.show_table(table.with_columns(*asked, *map(_shown, table.columns[given:])))
        self.view.fit_columns()
        self.view.go_to(0, len(table.columns) - 1)
        self.view.go_to(0, given)
        self.copied.clear()

    def say(self, summary: str, cautions: Sequence[str]) -> None:
        shown, rest = cautions[:_MOST_CAUTIONS], cautions[_MOST_CAUTIONS:]
        more = [tr("And {count:,} more: point here to read them.", count=len(rest))] * bool(rest)
        self.summary.setText(summary)
        self.cautions.setText("\n".join([*shown, *more]))
        self.cautions.setToolTip(plain_tip("\n".join(rest[:30])))
        self.cautions.setVisible(bool(cautions))

    def shrink_to_fit(self) -> None:
        """For a table of few rows or columns."""
        line, table = self.fontMetrics().height(), self.table
        around = 13 + len(self.cautions.text().splitlines())
        height = around * line + len(table) * self.view.rowHeight(0)
        self.resize(self.size().boundedTo(QSize((12 + 8 * len(table.columns)) * line, height)))

    def accept(self) -> None:
        """It stays open, with its choices, until the file is written."""
        with faults_told(self):
            if path := choose_destination(self, self.windowTitle(), self._stem, TABLE_KINDS):
                write = of_table(self._document, self.table).write
                run_task(self, tr("Writing {name}…", name=path.name), partial(write, path))
                rows = counted(len(self.table), "row")
                self._document.notices.tell(
                    tr("Wrote {rows} to {name}.", rows=rows, name=path.name)
                )
                super().accept()

    def _copy(self) -> None:
        with faults_told(self):
            work = partial(copied_table, self.table, mark_to_write(self._document.table))
            copy_text(run_task(self, tr("Copy…"), work))
            self.copied.setText(tr("Copied {rows}.", rows=counted(len(self.table), "row")))


def _shown(answer: Column) -> Column:
    """With as many digits as the samples' outputs have."""
    numbers = answer.numbers
    if answer.kind == "number" and (
        largest := np.abs(numbers[np.isfinite(numbers)]).max(initial=0)
    ):
        decimals = _DIGITS_SHOWN - 1 - math.floor(math.log10(largest))
        numbers = numbers.round(min(max(decimals, 0), 300))
    return replace(answer, role="standard", numbers=numbers)
