"""Predict a File: the answers for its rows, shown with their cautions before they are saved."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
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
from ...engine.responses import INTERVAL, USUAL_INTERVALS
from ...engine.table import Column, beside
from ..document import Document
from ..tasks import run_task
from ..widgets import Chooser, column, label, plain_tip, row
from .answers_dialog import AnswersDialog
from .dialogs import faults_told

_ABOUT_INTERVALS = tr("A low and a high for each amount, between which this share of new rows lie")
_NO_INTERVALS = tr("Intervals come with the score to expect on new rows, at the top of Results.")


@dataclass(frozen=True, eq=False)
class Predictions:
    written: Table  # The file's own columns.
    answers: list[Column]
    chances: list[Column]
    remarks: Column  # What is doubtful about each row.
    cautions: list[str]
    model: Model
    inputs: Table

    @classmethod
    def of(cls, model: Model, path: Path, cautions: list[str], progress: Progress) -> Self:
        notes: list[str] = []
        read = read_matched(path, model.schema.columns, progress=progress, notes=notes, keep=True)
        doubts, count = model.doubts(read.table), len(model.schema.standards)
        *columns, remarks = model.answers(read.table, model.has_classes, doubts)
        cautions = [*cautions, *(doubt.sentence for doubt in doubts), *notes]
        return cls(
            read.written,
            columns[:count],
            columns[count:],
            remarks,
            cautions,
            model,
            read.table,
        )

    @property
    def is_doubtful(self) -> np.ndarray:
        return ~self.remarks.missing

    def bounds(self, interval: float, _progress: Progress) -> list[Column]:
        return self.model.answers(self.inputs, interval=interval)[len(self.answers) :]


class PredictionsDialog(AnswersDialog):
    def __init__(
        self, parent: QWidget, document: Document, source: Path, predictions: Predictions
    ) -> None:
        title = tr("Predictions for {name}", name=source.name)
        stem = tr_as("file name", "{name} predicted", name=source.stem)
        super().__init__(parent, document, title, stem, (tr("From the file"), tr("Predictions")))
        self._predictions = predictions
        self._bounds: list[Column] = []
        self._add_kept_columns()
        self._add_choices()
        count, doubtful = len(predictions.written), int(predictions.is_doubtful.sum())
        summary = counted(count, "prediction")
        if doubtful:
            summary = tr("{predictions}, {count:,} in doubt", predictions=summary, count=doubtful)
        self.say(summary, predictions.cautions)
        self.doubtful_first = QCheckBox(tr("Show those &first"))
        self.doubtful_first.toggled.connect(self._order_rows)
        self._status.insertWidget(1, self.doubtful_first)
        self.doubtful_first.setVisible(0 < doubtful < count)
        self._find_bounds()

    def _add_kept_columns(self) -> None:
        self.kept = QListWidget()
        self.kept.setAccessibleName(tr("Columns to keep"))
        self.kept.setMaximumWidth(220)
        self.kept.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for each in self._predictions.written.columns:
            item = QListWidgetItem(each.name, self.kept)
            item.setToolTip(plain_tip(each.name))
            item.setCheckState(Qt.CheckState.Checked)
        self.kept.itemChanged.connect(self._refresh)
        keepers = row(
            self._keeper(tr_as("columns to keep", "&All"), True),
            self._keeper(tr_as("columns to keep", "&None"), False),
        )
        title = label(tr("Keep from the file"), "muted")
        self._middle.insertLayout(0, column(title, self.kept, keepers, spacing=4))

    def _add_choices(self) -> None:
        made, model = self._predictions, self._predictions.model
        self.intervals = QCheckBox(tr("Add an &interval that holds"))
        self.intervals.setChecked(model.has_margins)
        self.share = Chooser(tr("Share of new rows that an interval holds"))
        self.share.offer([(share, f"{share:.0%}") for share in USUAL_INTERVALS], INTERVAL)
        self.chances = QCheckBox(tr("Add each class's &chance"))
        self.remarks = QCheckBox(tr("Add each row's ca&ution"))
        self.remarks.setChecked(bool(made.is_doubtful.any()))
        choices = self.intervals, self.share, self.chances, self.remarks
        self._foot.insertLayout(0, row(*choices, spacing=14))
        self.chances.setVisible(bool(made.chances))
        for part in (self.intervals, self.share):
            part.setEnabled(model.has_margins)
            part.setToolTip(_ABOUT_INTERVALS if model.has_margins else _NO_INTERVALS)
            part.setVisible(bool(model.amount_places))
        self.intervals.toggled.connect(self._find_bounds)
        self.share.activated.connect(self._find_bounds)
        self.chances.toggled.connect(self._refresh)
        self.remarks.toggled.connect(self._refresh)

    def _find_bounds(self) -> None:
        self._bounds = []
        if self.intervals.isChecked():
            work = partial(self._predictions.bounds, self.share.currentData())
            with faults_told(self):
                self._bounds = run_task(self, tr("Working out the intervals…"), work)
            self.intervals.setChecked(bool(self._bounds))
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

    def _order_rows(self) -> None:
        """Only in the preview. The file keeps the order of the one that was read."""
        order = np.argsort(~self._predictions.is_doubtful, kind="stable")
        self.sheet.show_order(None, order if self.doubtful_first.isChecked() else None)
        self.view.scrollToTop()

    def _refresh(self) -> None:
        made = self._predictions
        kept = [
            each
            for at, each in enumerate(made.written.columns)
            if self.kept.item(at).checkState() == Qt.CheckState.Checked
        ]
        chances = made.chances if self.chances.isChecked() else []
        remarks = [made.remarks] if self.remarks.isChecked() else []
        answers = [*made.answers, *self._bounds, *chances, *remarks]
        self.show_answers(beside(kept, answers), len(kept))
