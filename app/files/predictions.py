"""Predict a File: the answers for its rows, shown with their cautions before they are saved."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from ...engine import Model, Table
from ...engine.language import tr, tr_as
from ...engine.messages import counted
from ...engine.progress import Progress
from ...engine.readers import read_matched
from ...engine.table import Column, beside
from ..sheet.model import SheetModel
from ..sheet.view import SheetView
from ..tasks import run_task
from ..widgets import STRETCH, Card, Chooser, column, label, plain_tip, row

_MOST_CAUTIONS = 4
_INTERVALS = (0.5, 0.8, 0.9, 0.95, 0.99)
_ABOUT_INTERVALS = tr("A low and a high for each amount, between which this share of new rows lie")
_NO_INTERVALS = tr("Intervals come with the score to expect on new rows, at the top of Results.")


@dataclass(frozen=True, eq=False)
class Predictions:
    written: Table  # The file's own columns.
    answers: list[Column]
    chances: list[Column]
    remarks: Column  # What is doubtful about each row.
    has_doubts: bool
    cautions: list[str]
    model: Model
    inputs: Table

    @classmethod
    def of(cls, model: Model, path: Path, progress: Progress) -> Self:
        notes: list[str] = []
        read = read_matched(path, model.schema.columns, progress=progress, notes=notes, keep=True)
        doubts, count = model.doubts(read.table), len(model.schema.standards)
        *columns, remarks = model.answers(read.table, model.has_classes, doubts)
        cautions = [*model.cautions, *(doubt.sentence for doubt in doubts), *notes]
        return cls(
            read.written,
            columns[:count],
            columns[count:],
            remarks,
            bool(doubts),
            cautions,
            model,
            read.table,
        )

    def bounds(self, interval: float, _progress: Progress) -> list[Column]:
        return self.model.answers(self.inputs, interval=interval)[len(self.answers) :]


class PredictionsDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, predictions: Predictions) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Predictions for {name}", name=name))
        self.resize(min(1000, parent.width() - 40), min(600, parent.height() - 40))
        self._predictions = predictions
        self.sheet = SheetModel(self, lambda _text, _table: None, is_preview=True)
        self.sheet.shows_predictions = True
        self.view = SheetView(self.sheet)
        self.view.setTabKeyNavigation(False)
        self.kept = QListWidget()
        self.kept.setAccessibleName(tr("Columns to keep"))
        self.kept.setMaximumWidth(220)
        self.kept.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for each in predictions.written.columns:
            item = QListWidgetItem(each.name, self.kept)
            item.setToolTip(plain_tip(each.name))
            item.setCheckState(Qt.CheckState.Checked)
        self.kept.itemChanged.connect(self._refresh)
        self.chances = QCheckBox(tr("Add each class's &chance"))
        self.chances.setEnabled(bool(predictions.chances))
        self.chances.toggled.connect(self._refresh)
        self._add_interval_choice()
        self.remarks = QCheckBox(tr("Add each row's ca&ution"))
        self.remarks.setChecked(predictions.has_doubts)
        self.remarks.toggled.connect(self._refresh)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        save = buttons.addButton(tr("&Save…"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        keep = column(
            label(tr("Keep from the file"), "muted"),
            self.kept,
            row(
                self._keeper(tr_as("columns to keep", "&All"), True),
                self._keeper(tr_as("columns to keep", "&None"), False),
            ),
            spacing=4,
        )
        middle = row(keep, Card(self.view), spacing=10)
        middle.setStretch(1, 1)
        summary = label(counted(len(predictions.written), "prediction"), "heading")
        self.setLayout(
            column(
                middle,
                summary,
                self._cautions(),
                row(
                    self.intervals,
                    self.share,
                    self.chances,
                    self.remarks,
                    STRETCH,
                    buttons,
                    spacing=14,
                ),
                spacing=8,
                margin=14,
            )
        )
        save.setDefault(True)
        save.setFocus()
        self._refresh()

    @property
    def table(self) -> Table:
        made = self._predictions
        kept = [
            each
            for at, each in enumerate(made.written.columns)
            if self.kept.item(at).checkState() == Qt.CheckState.Checked
        ]
        chances = made.chances if self.chances.isChecked() else []
        remarks = [made.remarks] if self.remarks.isChecked() else []
        return beside(kept, [*made.answers, *self._bounds, *chances, *remarks])

    def _add_interval_choice(self) -> None:
        model = self._predictions.model
        self._bounds: list[Column] = []
        self.intervals = QCheckBox(tr("Add an &interval that holds"))
        self.share = Chooser(tr("Share of new rows that an interval holds"))
        self.share.offer([(share, f"{share:.0%}") for share in _INTERVALS], 0.9)
        self.intervals.toggled.connect(self._find_bounds)
        self.share.activated.connect(self._find_bounds)
        for part in (self.intervals, self.share):
            part.setEnabled(model.has_margins)
            part.setToolTip(_ABOUT_INTERVALS if model.has_margins else _NO_INTERVALS)
            if not model.amount_places:
                part.hide()

    def _find_bounds(self) -> None:
        self._bounds = []
        if self.intervals.isChecked():
            work = partial(self._predictions.bounds, self.share.currentData())
            self._bounds = run_task(self, tr("Working out the intervals…"), work)
        self._refresh()

    def _keeper(self, text: str, keeps: bool) -> QPushButton:
        def choose() -> None:
            self.kept.blockSignals(True)
            for at in range(self.kept.count()):
                state = Qt.CheckState.Checked if keeps else Qt.CheckState.Unchecked
                self.kept.item(at).setCheckState(state)
            self.kept.blockSignals(False)
            self._refresh()

        button = QPushButton(text, autoDefault=False)
        button.clicked.connect(choose)
        return button

    def _cautions(self) -> QWidget:
        cautions = self._predictions.cautions
        shown, rest = cautions[:_MOST_CAUTIONS], cautions[_MOST_CAUTIONS:]
        more = [tr("And {count:,} more: point here to read them.", count=len(rest))] * bool(rest)
        self.cautions = label("\n".join(shown + more), "problem", wraps=True)
        self.cautions.setToolTip(plain_tip("\n".join(rest[:30])))
        if not cautions:
            self.cautions.hide()
        return self.cautions

    def _refresh(self) -> None:
        table = self.table
        first = table.position(self._predictions.answers[0])
        # Roles only group the preview: the answers stand out from what was kept.
        grouped = (
            replace(each, role="input" if at < first else "standard")
            for at, each in enumerate(table.columns)
        )
        self.sheet.show_table(table.with_columns(*grouped))
        self.view.fit_columns()
        self.view.go_to(0, len(table.columns) - 1)
        self.view.go_to(0, first)
