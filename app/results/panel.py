"""The Results tab: the scores of each set of rows, and plots of the set that is chosen."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QPushButton, QWidget

from ...engine import InputError, Table
from ...engine.arrays import Integers
from ...engine.language import tr
from ...engine.messages import sentences, with_commas
from ...engine.scores import ClassScore, NumberScore, Scores, SetScores, great_miss, remarks_on
from ...engine.table import Notation
from ..document import Document
from ..theme import SMALL_TEXT, keep_scaled
from ..widgets import Chooser, action, column, label, placeholder, plain_tip, row, scrolling
from .board import LEAST_WIDE
from .class_commands import ClassCommands
from .headline import Headline
from .plot_area import PlotArea
from .plots import Scored
from .score_grid import ScoreGrid, score_cells


class ResultsPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._basis: tuple[object, ...] = ()
        self._scores: Scores | None = None
        self._sets: dict[str, SetScores] = {}
        self.scored: Scored | None = None
        self.classes = ClassCommands(document, self._class_score)
        self.standard = Chooser(tr("Standard to score"))
        self.grid, self.area = ScoreGrid(), PlotArea(document, self.classes)
        self._empty = placeholder("")
        self._baseline = label(style="muted", wraps=True)
        self.remarks = label(wraps=True)
        for small in (self._baseline, self.remarks):
            small.setIndent(6)
            keep_scaled(small, SMALL_TEXT)
        self.headline = Headline(document)
        self.committee = _link(
            tr("Train a Committee"),
            tr("Many networks, averaged, are often more accurate than one."),
        )
        self.committee.clicked.connect(document.train_committee)
        self._great_miss: int | None = None
        self.select_miss = _link(
            "", tr("Check its cells. Correct or delete it only if it is wrong or does not belong.")
        )
        self.select_miss.clicked.connect(lambda: self._select(np.array([self._great_miss])))
        foot = row(self._baseline, self.select_miss, self.committee)
        foot.setStretch(0, 1)
        scores = column(self.standard, self.grid, foot, self.remarks, spacing=2)
        self._top = column(self.headline, scores, spacing=2)
        self._top.setAlignment(self.headline, Qt.AlignmentFlag.AlignTop)
        page = column(self._top, spacing=2, margin=4)
        for picture in (self._empty, self.area):
            page.addWidget(picture, 1)
        self.setLayout(column(scrolling(page)))
        self.standard.activated.connect(self._show)
        self.grid.chosen_changed.connect(self._show)
        self.area.picked.connect(self._select)
        document.turns.tabs.connect(self._refresh)
        document.contents_changed.connect(self._refresh)
        self._show()

    def picture_titles(self) -> dict[str, str]:
        """By id, for the plots that there now are."""
        self._catch_up()
        return self.area.titles()

    def picture_of(self, plot: str) -> list[QWidget]:
        if plot not in self.picture_titles():
            raise InputError(tr("The scores have changed, and no longer have that plot."))
        return self.area.picture_of(plot)

    def plot_entries(self, menu: QMenu, reveal: Callable[[], object]) -> list[QAction | None]:
        self._catch_up()
        entries = self.area.entries(menu, reveal)
        if self._great_miss is not None:
            entries += [None, action(menu, self.select_miss.text(), self.select_miss.click)]
        return entries

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a wide tab the scores stand beside the headline, and leave the height to the plots."""
        is_wide, way = self.width() > LEAST_WIDE * self.fontMetrics().height(), QBoxLayout.Direction
        self._top.setDirection(way.LeftToRight if is_wide else way.TopToBottom)
        self._top.setStretch(0, is_wide)
        self._top.setStretch(1, 2 * is_wide)

    def _class_score(self) -> ClassScore | None:
        self._catch_up()
        score = self.scored and self.scored.score
        return score if isinstance(score, ClassScore) else None

    def _refresh(self) -> None:
        if self.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        """The threshold is applied here, so that the scores follow a drag without waiting."""
        document = self._document
        scores, threshold = document.report.findings.scores, document.contents.settings.threshold
        if (basis := (scores, self._cross_validated(), threshold)) != self._basis:
            self._basis, self._scores = basis, scores
            sets = scores.sets_with(basis[1]) if scores else {}
            self._sets = {name: each.at_threshold(threshold) for name, each in sets.items()}
            self._show()

    def _cross_validated(self) -> SetScores | None:
        """Where a test file gave the held-out answers, they have their line already."""
        report = self._document.report
        assessment = report.snapshot and report.snapshot.stage.assessment
        is_of_test = assessment and assessment.held_out and assessment.held_out.source == "test"
        return None if is_of_test else report.findings.held_out

    def _show(self) -> None:
        scores, sets = self._scores, self._sets
        names = [score.name for score in _by_standard(sets["training"])] if sets else []
        self.standard.offer(enumerate(names))
        self.standard.setVisible(len(names) > 1)
        self.committee.setVisible(bool(sets) and self._document.can_train_committee)
        self._empty.setVisible(not sets)
        self._empty.setText(self._document.why_no(tr("Scores")))
        self.area.setVisible(bool(sets))
        # The rows that training did not see say the most.
        chosen = self.grid.chosen = (
            self.grid.wanted if self.grid.wanted in sets else ["", *sets][-1]
        )
        if not (scores and sets):
            self.scored = self._great_miss = None
            self.grid.show_lines({})
            self._baseline.setText("")
            self.remarks.hide()
            self.select_miss.hide()
            self.area.show_scored(None, None)
            return
        own = {
            name: _by_standard(each)[self.standard.currentIndex()] for name, each in sets.items()
        }
        trained = own["training"] if isinstance(own["training"], ClassScore) else None
        is_lopsided = bool(trained and trained.is_lopsided)
        notation = _notation_of(own[chosen].name, scores.table)
        self.grid.show_lines(
            {name: score_cells(sets[name], own[name], is_lopsided, notation) for name in sets}
        )
        self._baseline.setText(_note(scores, trained))
        # Only these rows hold still, so that no line comes and goes during training.
        shown, remarks, self._great_miss = own[chosen], "", None
        if chosen == "cross-validated" and isinstance(shown, NumberScore):
            remarks = sentences(*remarks_on(shown, sets[chosen], notation))
            self._great_miss = great_miss(shown)
        if self._great_miss is not None:
            number = int(sets[chosen].scored_rows[self._great_miss]) + 1
            self.select_miss.setText(tr("Select Row {row}", row=number))
        self.select_miss.setVisible(self._great_miss is not None)
        self.remarks.setText(remarks)
        self.remarks.setVisible(bool(remarks))
        table = scores.test if chosen == "test" and scores.test is not None else scores.table
        self.scored = Scored(
            own[chosen],
            chosen,
            table,
            sets[chosen].scored_rows,
            notation,
            is_weighted=self.classes.is_weighted,
        )
        self.area.show_scored(self.scored, trained)

    def _select(self, places: Integers) -> None:
        if not (self.scored and len(places)):
            return
        rows = self.scored.rows[places]
        if self.scored.table is self._document.table:
            self._document.selection.rows_wanted.emit(rows)
        elif self.scored.set_name == "test":
            numbers = with_commas(map(str, (rows[:20] + 1).tolist())) + "…" * (len(rows) > 20)
            self._document.notices.tell(
                tr("In the test file, these are rows {numbers}", numbers=numbers)
            )


def _link(text: str, tip: str) -> QPushButton:
    link = QPushButton(text, autoDefault=False)
    link.setObjectName("link")
    link.setToolTip(plain_tip(tip))
    keep_scaled(link, SMALL_TEXT)
    return link


def _by_standard(scores: SetScores) -> list[ClassScore | NumberScore]:
    """A standard of 0s and 1s has both kinds of score, and is shown as classes."""
    names = {score.name for score in scores.classes}
    return [*scores.classes, *(score for score in scores.numbers if score.name not in names)]


def _notation_of(name: str, table: Table) -> Notation:
    return next((c.notation for c in table.in_role("standard") if c.name == name), Notation())


def _note(scores: Scores, trained: ClassScore | None) -> str:
    if series := scores.series:
        return tr(
            "Baseline: {name}. Scores are for 1 to {steps:,} steps ahead.",
            name=series.baseline_name,
            steps=series.horizon,
        )
    if trained and trained.is_lopsided:
        return tr("Balanced: every class counts alike")
    if trained:
        return tr("Baseline: always the commonest class")
    return tr("Baseline: a straight line")
