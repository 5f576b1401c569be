"""One sortable line for each run that was tried."""

import math

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableWidget, QTableWidgetItem

from ...engine.trials import Outcome
from ..number_text import DASH, fixed, significant

_ENDINGS = {
    "precision": "Reached precision",
    "stalled": "Stalled",
    "cycle-limit": "Cycle limit",
    "size-limit": "Size limit",
    "validation": "Stopped early",
    "diverged": "Diverged",
}
_SETS = {"training": "Training", "validation": "Validation", "test": "Fold"}
_MEASURES = {"accuracy": "accuracy", "balanced_accuracy": "balanced accuracy", "r2": "R²"}


def score_title(outcome: Outcome) -> str:
    return f"{_SETS[outcome.scored_set]} {_MEASURES[outcome.measure]}"


def score_text(outcome: Outcome, score: float) -> str:
    """A score of this outcome's kind."""
    return f"{score:.1%}" if outcome.measure == "accuracy" else fixed(score, 4)


class _Cell(QTableWidgetItem):
    def __init__(self, outcome: Outcome, text: str, order: float) -> None:
        super().__init__(text)
        self.outcome, self.order = outcome, order

    def __lt__(self, other: QTableWidgetItem) -> bool:
        return isinstance(other, _Cell) and self.order < other.order


class OutcomesTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, 7)
        self.setAccessibleName("Runs")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSortIndicatorShown(True)
        self.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self._set_titles("Seed", "Score")

    @property
    def chosen(self) -> list[Outcome]:
        cells = (self.item(index.row(), 0) for index in self.selectionModel().selectedRows())
        return [cell.outcome for cell in cells if isinstance(cell, _Cell)]

    def add(self, outcome: Outcome, place: int) -> None:
        """`place` is its trial's among those planned."""
        trial, stop, score = outcome.trial, outcome.run.stage.stop, outcome.score
        cycles, number = outcome.run.curves.last_cycle, trial.fold_number or trial.settings.seed
        self._set_titles("Fold" if trial.fold_number else "Seed", score_title(outcome))
        cells = [
            (trial.group, place),
            (str(number), number),
            (f"{cycles:,}", cycles),
            (
                significant(outcome.error),
                outcome.error if math.isfinite(outcome.error) else math.inf,
            ),
            (DASH, -math.inf)
            if score is None
            else (score_text(outcome, score), score if math.isfinite(score) else -math.inf),
            (significant(outcome.seconds, 2), outcome.seconds),
            (_ENDINGS[stop.reason], list(_ENDINGS).index(stop.reason)) if stop else ("", 0),
        ]
        self.setSortingEnabled(False)  # Or the line would move while it is being filled.
        self.insertRow(line := self.rowCount())
        for section, cell in enumerate(cells):
            item = _Cell(outcome, *cell)
            item.setTextAlignment(_alignment(section))
            self.setItem(line, section, item)
        self.setSortingEnabled(True)

    def fit(self) -> None:
        """Each column holds its longest text, and they share the rest. Too many for that scroll."""
        line = self.fontMetrics().height()
        self.verticalHeader().setDefaultSectionSize(line + 8)
        widths = [self.sizeHintForColumn(at) + line for at in range(self.columnCount())]
        extra = max(self.viewport().width() - sum(widths), 0) // len(widths)
        for section, width in enumerate(widths):
            self.setColumnWidth(section, width + extra)

    def sizeHintForColumn(self, column: int) -> int:
        """Qt's own goes by the lines in view."""
        cells = [self.item(line, column) for line in range(self.rowCount())]
        cells.append(self.horizontalHeaderItem(column))
        measure = self.fontMetrics().horizontalAdvance
        return max((measure(cell.text()) for cell in cells if cell), default=0) + 8

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self.fit)  # Once the header has the font too.

    def _set_titles(self, number: str, score: str) -> None:
        self.setHorizontalHeaderLabels(
            ["Run", number, "Cycles", "Error", score, "Seconds", "Ending"]
        )
        for section in range(7):
            if item := self.horizontalHeaderItem(section):
                item.setTextAlignment(_alignment(section))


def _alignment(section: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if section else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter
