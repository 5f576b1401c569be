"""The Results tab."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ...engine.arrays import Integers
from ...engine.scores import ClassScore, NumberScore, Scores, SetScores
from ...engine.table import Notation
from ..document import Document
from ..theme import keep_scaled
from ..widgets import Chooser, column, label, placeholder, scrolling
from .confusion import ConfusionMatrix
from .scatter import Scatter
from .score_grid import ScoreGrid, score_cells


class ResultsPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._scores: Scores | None = None
        self.standard = Chooser("Standard to score")
        self.grid, self.confusion, self.scatter = ScoreGrid(), ConfusionMatrix(), Scatter()
        self._empty = placeholder("")
        self._baseline = label(style="muted", wraps=True)
        self._baseline.setIndent(6)
        keep_scaled(self._baseline, 0.86)
        page = column(self.standard, self.grid, self._baseline, spacing=2, margin=4)
        for picture in (self._empty, self.confusion, self.scatter):
            page.addWidget(picture, 1)
        self.setLayout(column(scrolling(page)))
        self.standard.activated.connect(self._show)
        self.grid.chosen_changed.connect(self._show)
        self.confusion.picked.connect(self._select)
        self.scatter.picked.connect(self._select)
        document.turns.tabs.connect(self._refresh)
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and self._document.report.findings.scores is not self._scores:
            self._scores = self._document.report.findings.scores
            self._show()

    def _show(self) -> None:
        sets = self._scores.sets if self._scores else {}
        names = [score.name for score in _by_standard(sets["training"])] if sets else []
        self.standard.offer(enumerate(names))
        self.standard.setVisible(len(names) > 1)
        place = self.standard.currentIndex()
        # The rows that training did not see say the most.
        self.grid.chosen = self.grid.wanted if self.grid.wanted in sets else ["", *sets][-1]
        trained = _by_standard(sets["training"])[place] if sets else None
        is_lopsided = isinstance(trained, ClassScore) and trained.is_lopsided
        standards = self._scores.table.in_role("standard") if self._scores and sets else []
        notation = next((c.notation for c in standards if c.name == names[place]), Notation())
        self.grid.show_lines(
            {
                name: score_cells(each, _by_standard(each)[place], is_lopsided, notation)
                for name, each in sets.items()
            }
        )
        shown = _by_standard(sets[self.grid.chosen])[place] if sets else None
        baseline = (
            "always the commonest class" if isinstance(shown, ClassScore) else "a straight line"
        )
        if series := self._scores and self._scores.series:
            baseline = (
                f"{series.baseline_name}. Scores are for 1 to {series.horizon:,} steps ahead."
            )
        note = "Balanced: every class counts alike" if is_lopsided else f"Baseline: {baseline}"
        self._baseline.setText(note if shown else "")
        if isinstance(shown, ClassScore):
            self.confusion.show_score(shown)
        elif shown:
            self.scatter.show_score(shown, self.grid.chosen == "training", notation)
        self._empty.setVisible(shown is None)
        self._empty.setText(self._document.why_no("Scores"))
        self.confusion.setVisible(isinstance(shown, ClassScore))
        self.scatter.setVisible(isinstance(shown, NumberScore))

    def _select(self, places: Integers) -> None:
        if self._scores is None or self._scores.table is not self._document.table:
            return
        rows = self._scores.sets[self.grid.chosen].scored_rows[places]
        if self.grid.chosen != "test":
            self._document.selection.rows_wanted.emit(rows)
        elif len(rows):
            numbers = ", ".join(map(str, (rows[:20] + 1).tolist())) + "…" * (len(rows) > 20)
            self._document.notices.tell(f"In the test file, these are rows {numbers}")


def _by_standard(scores: SetScores) -> list[ClassScore | NumberScore]:
    """A standard of 0s and 1s has both kinds of score, and is shown as classes."""
    names = {score.name for score in scores.classes}
    return [*scores.classes, *(score for score in scores.numbers if score.name not in names)]
