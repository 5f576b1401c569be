"""A sortable line for each combination, which opens to show its runs."""

import math

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from ...engine.language import tr, tr_as
from ...engine.number_text import DASH, significant
from ...engine.trials import MEASURE_NAMES, Combination, Outcome, Result, Trial, score_text
from ..widgets import plain_tip
from .score_dots import DOTS, Dots, ScoreDots

TITLE, SCORE, SPREAD, STANDING, CYCLES, ERROR, SECONDS, ENDING = range(8)

_TITLES = (
    tr("Settings"),
    tr("Score"),
    "  " + tr("Each run"),
    tr("Standing"),
    tr("Cycles"),
    tr("Error"),
    tr("Seconds"),
    tr("Ending"),
)
_TIPS = {
    SPREAD: tr(
        "A dot for each run's score, better to the right. The tick is their score together."
    ),
    STANDING: tr("Close is within noise of the best. Behind is further than luck explains."),
    CYCLES: tr("The median of the runs"),
    ERROR: tr("The median of the runs, on the rows that they learned"),
    SECONDS: tr("The median of the runs"),
}
_ENDINGS = {
    "precision": tr("Reached precision"),
    "cycle-limit": tr_as("why a run ended", "Cycle limit"),
    "size-limit": tr_as("why a run ended", "Size limit"),
    "validation": tr("Stopped early"),
    "stalled": tr("Stalled"),
    "diverged": tr("Diverged"),
    "interrupted": tr("Interrupted"),
}
_STANDINGS = {
    "best": tr_as("standing", "Best"),
    "close": tr_as("standing", "Close"),
    "behind": tr_as("standing", "Behind"),
    "unranked": tr_as("standing", "Unranked"),
    "failed": tr_as("standing", "Failed"),
}
_KINDS_OF_SCORE = {
    "training": tr("Training {measure}"),
    "validation": tr("Validation {measure}"),
    "test": tr("Unseen {measure}"),
}
_Cell = tuple[str, float | str]  # Its text, and what it is sorted by.


class Line(QTreeWidgetItem):
    def __init__(self, subject: Result | Outcome) -> None:
        super().__init__()
        self.subject, self.cells = subject, list[_Cell]()
        self.state: tuple[object, ...] = ()  # All that can change what it shows.
        for place in range(len(_TITLES)):
            self.setTextAlignment(place, _alignment(place))

    def __lt__(self, other: QTreeWidgetItem) -> bool:
        tree = self.treeWidget()
        if not (tree and isinstance(other, Line) and self.cells and other.cells):
            return False
        return self.cells[tree.sortColumn()][1] < other.cells[tree.sortColumn()][1]  # pyright: ignore

    def fill(self, cells: list[_Cell], dots: Dots) -> None:
        self.cells = cells
        for place, (text, _) in enumerate(cells):
            self.setText(place, text)
        self.setData(SPREAD, DOTS, dots)


class ResultsTree(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[Combination, Line] = {}
        self._runs: dict[tuple[Combination, Trial], Line] = {}
        self._widths: dict[str, int] = {}  # Measuring 500 lines afresh would hold up the window.
        self.setAccessibleName(tr("Combinations and their runs"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setAllColumnsShowFocus(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHeaderLabels(_TITLES)
        for place in range(len(_TITLES)):
            self.headerItem().setTextAlignment(place, _alignment(place))
            self.headerItem().setToolTip(place, plain_tip(_TIPS.get(place, "")))
        self._dots = ScoreDots(self)
        self.setItemDelegateForColumn(SPREAD, self._dots)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.header().setSectionsMovable(False)
        self.header().setStretchLastSection(False)
        self.setSortingEnabled(True)
        self.sortByColumn(STANDING, Qt.SortOrder.AscendingOrder)

    @property
    def chosen(self) -> list[Result | Outcome]:
        return [line.subject for line in self.selectedItems() if isinstance(line, Line)]

    def start_over(self) -> None:
        self.lines, self._runs, self._widths = {}, {}, {}
        self.clear()
        self.headerItem().setText(SCORE, _TITLES[SCORE])

    def show_results(self, results: list[Result], planned: tuple[Combination, ...]) -> None:
        """Lines stay the same objects, so that what is selected or open stays so."""
        outcomes = [outcome for result in results for outcome in result.outcomes]
        kinds = {_kind_of_score(outcome) for outcome in outcomes}
        self.headerItem().setText(SCORE, min(kinds) if len(kinds) == 1 else _TITLES[SCORE])
        self._dots.span([outcome.score for outcome in outcomes if outcome.score is not None])
        places = {combination: place for place, combination in enumerate(planned)}
        self.setSortingEnabled(False)  # Or a line would move while it is being filled.
        for rank, result in enumerate(results):
            self._show(result, places[result.combination], rank, len(kinds) > 1)
        if len(planned) == 1:
            self.expandAll()
        self.setSortingEnabled(True)
        self.fit()

    def fit(self) -> None:
        """The dots take what the texts leave. If that is too little, the titles are cut short."""
        line, header = self.fontMetrics().height(), self.headerItem()
        every = [each.cells for each in (*self.lines.values(), *self._runs.values())]
        texts = [
            {header.text(at), *(cells[at][0] for cells in every)} for at in range(len(_TITLES))
        ]
        widths = [max(map(self._width_of, each)) + line + 4 for each in texts]
        widths[TITLE] += self.indentation() + 2 * line
        widths[SPREAD] = 5 * line
        spare = self.viewport().width() - sum(widths)
        if spare > 0:
            widths[SPREAD] += min(spare, 12 * line)
        widths[TITLE] = max(widths[TITLE] + self.viewport().width() - sum(widths), 10 * line)
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._widths = {}
            QTimer.singleShot(0, self, self.fit)  # Once the header has the font too.

    def _width_of(self, text: str) -> int:
        if text not in self._widths:
            self._widths[text] = self.fontMetrics().horizontalAdvance(text)
        return self._widths[text]

    def _show(self, result: Result, place: int, rank: int, names_scores: bool) -> None:
        combination, outcomes = result.combination, result.outcomes
        if (line := self.lines.get(combination)) is None:
            line = self.lines[combination] = Line(result)
            line.setToolTip(TITLE, plain_tip(combination.title))
            line.setSizeHint(STANDING, QSize(0, self.fontMetrics().height() + 8))
            self.addTopLevelItem(line)
        elif line.state == (len(outcomes), result.standing, rank, names_scores):
            return
        line.subject, line.state = result, (len(outcomes), result.standing, rank, names_scores)
        score = _score(outcomes[0] if outcomes else None, result.score, names_scores)
        if result.standing == "unfinished":
            standing = tr(
                "{done} of {total} done", done=len(outcomes), total=len(combination.trials)
            )
        else:
            standing = _STANDINGS[result.standing]
        cells = [(combination.title, place), score, ("", score[1]), (standing, rank)]
        cells += _figures(result)
        line.fill(cells, Dots(tuple(result.scores), result.score))
        line.setToolTip(STANDING, plain_tip(result.problem))
        for outcome in outcomes if len(combination.trials) > 1 else ():
            if (combination, outcome.trial) not in self._runs:
                self._runs[combination, outcome.trial] = child = _run_line(outcome, combination)
                line.addChild(child)


def _run_line(outcome: Outcome, combination: Combination) -> Line:
    trial, line = outcome.trial, Line(outcome)
    place, score = combination.trials.index(trial), _score(outcome, outcome.score)
    title = tr("Seed {seed}, fold {fold}") if trial.fold_number else tr("Seed {seed}")
    title = title.format(seed=trial.settings.seed, fold=trial.fold_number)
    dots = Dots(() if outcome.score is None else (outcome.score,), None)
    line.fill([(title, place), score, ("", score[1]), ("", place), *_figures(outcome)], dots)
    return line


def _kind_of_score(outcome: Outcome) -> str:
    return _KINDS_OF_SCORE[outcome.scored_set].format(measure=MEASURE_NAMES[outcome.measure])


def _score(like: Outcome | None, score: float | None, is_named: bool = False) -> _Cell:
    if like is None or score is None:
        return DASH, -math.inf
    return f"{_kind_of_score(like)} " * is_named + score_text(like.measure, score), score


def _figures(of: Result | Outcome) -> list[_Cell]:
    if of.cycles is None or of.error is None or of.seconds is None:
        return [("", math.inf), ("", math.inf), ("", math.inf), ("", "")]
    ending = _ENDINGS[of.ending]
    return [
        (f"{of.cycles:,}", of.cycles),
        (significant(of.error), of.error if math.isfinite(of.error) else math.inf),
        (f"{of.seconds:,.2f}", of.seconds),
        (ending, ending),
    ]


def _alignment(place: int) -> Qt.AlignmentFlag:
    is_number = place not in (TITLE, SPREAD, STANDING)
    side = Qt.AlignmentFlag.AlignRight if is_number else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter
