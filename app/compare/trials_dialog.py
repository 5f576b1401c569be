"""Try Many: combinations of settings on all cores, how they compare, and adopting one."""

from collections.abc import Callable
from contextlib import ExitStack

from PySide6.QtCore import QEvent, QSize, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QSizePolicy, QWidget

from ...engine import InputError, Project
from ...engine.language import tr, tr_as
from ...engine.messages import counted, sentences
from ...engine.progress import Progress
from ...engine.project import Pin
from ...engine.trials import (
    Cluster,
    Comparison,
    Outcome,
    Result,
    copied_comparison,
    plan_trials,
    score_text,
    verdict_on,
)
from ..document import Document
from ..spreadsheet import copy_text, mark_to_write
from ..tasks import Cancelled, Task
from ..theme import text_scale
from ..widgets import Card, SideDialog, column, label, row
from .results_tree import ResultsTree
from .spread_plot import SpreadPlot
from .trials_form import Request, TrialsForm

_FLATTERED = tr(
    "These settings were chosen on these very rows, which flatters their scores. "
    "A fairer one is {score}."
)


class TrialsDialog(SideDialog):
    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Try Many"))
        self.resize((QSize(1000, 700) * text_scale()).boundedTo(window.size() - QSize(40, 40)))
        self._document = document
        self._task: Task | None = None
        self.comparison: Comparison | None = None
        self._coming: list[Comparison] = []  # The task puts its own here.
        self._results: list[Result] = []
        self._shown_count, self._has_no_worker = -1, False
        self.form = TrialsForm(lambda: document.settings)
        self.run_button = self.form.run_button
        self.run_button.clicked.connect(self._run_or_cancel)
        self.plot, self.tree = SpreadPlot(), ResultsTree()
        self.finding = label(style="heading", wraps=True)
        self.caution, self.status = label(wraps=True), label(style="muted", wraps=True)
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self.copy_button = _button(
            tr("&Copy"), self._copy, tr("Copy the comparison for a spreadsheet")
        )
        self.pin_button = _button(
            tr("&Pin"), self._pin, tr("Keep the chosen curves on the error plot")
        )
        self.adopt_button = _button(
            tr("&Adopt"), self._adopt, tr("Go on with this in the main window")
        )
        buttons = (
            self.copy_button,
            self.pin_button,
            self.adopt_button,
            _button(tr("Close"), self.hide),
        )
        self.tree.activated.connect(self._adopt)
        self.tree.itemSelectionChanged.connect(self._follow_the_choice)
        bottom = row(self.status, *buttons)
        bottom.setStretch(0, 1)
        cards = Card(self.plot, label(tr("Training error by cycle"), "muted")), Card(self.tree)
        layout = column(self.form, self._bar, self.finding, self.caution, *cards, bottom, margin=12)
        for card, share in zip(cards, (4, 5), strict=True):
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            card.setMinimumHeight(100)
            layout.setStretchFactor(card, share)
        self.setLayout(layout)
        self.run_button.setDefault(True)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._poll)
        document.opened.connect(self._forget)
        document.closing.connect(self._forget)
        self._clear()

    @property
    def is_busy(self) -> bool:
        return self._task is not None

    def event(self, event: QEvent) -> bool:
        # Left to itself, Qt squeezes the fields to make room for what has wrapped.
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and (
            own := self.layout()
        ):
            self.setMinimumHeight(own.totalMinimumHeightForWidth(self.width()))
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        if not (self.comparison or self._task or event.spontaneous()):
            self.form.start_over()
            self.form.add_line().varied.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._task and not event.spontaneous():
            self._task.cancel()

    def _forget(self) -> None:
        if self._task:
            self._task.cancel()
            self._task.join()
            self._poll()
        self._clear()
        self.hide()

    def _clear(self) -> None:
        self.comparison, self._results, self._shown_count = None, [], -1
        self.tree.start_over()
        self._bar.setValue(0)
        self._say("", "")
        self._tell(tr("Run trains every combination of the values, and ranks them."))
        self._follow_the_choice()

    def _run_or_cancel(self) -> None:
        if self._task:
            self._task.cancel()
            return
        try:
            request = self.form.request()
        except InputError as error:
            self._tell(str(error), is_problem=True)
            return
        self._document.run.pause()
        contents = self._document.contents
        project = Project(contents.table, contents.settings, preset=contents.preset)
        self._coming = []
        self._task = Task(lambda progress: self._work(project, request, progress))
        self._timer.start()
        self._tell(tr("Starting…"))
        self._refresh_buttons()

    def _work(self, project: Project, request: Request, progress: Progress) -> None:
        """On the task's thread. The last results stay on show until this has got under way."""
        plan = plan_trials(project, request.vary, request.seeds, request.test_folds, None, progress)
        with ExitStack() as stack:
            cluster = stack.enter_context(Cluster(request.cluster)) if request.cluster else None
            self._has_no_worker = bool(cluster and not cluster.worker_count)
            self._coming.append(comparison := Comparison(plan))
            comparison.run(cluster, progress)

    def _poll(self) -> None:
        if not (task := self._task):
            return
        is_done = task.future.done()
        if self._coming and self._coming[0] is not self.comparison:
            self._clear()
            self.comparison = self._coming[0]
        if self._coming:
            self._show_progress(self._coming[0], is_done)
        if is_done:
            self._task = None
            self._timer.stop()
            self._refresh_buttons()
            try:
                task.future.result()
            except InputError as error:
                self._tell(str(error), is_problem=True)
            except Cancelled:
                self._tell(sentences(tr("Cancelled."), self.status.text() if self._coming else ""))

    def _show_progress(self, comparison: Comparison, is_done: bool) -> None:
        plan, count = comparison.plan, comparison.done_count
        if count != self._shown_count:
            self._shown_count, self._results = count, comparison.results
            self.tree.show_results(self._results, plan.combinations)
            self._follow_the_choice()
        total = len(plan.trials)
        self._bar.setValue(1000 * count // total)
        if self._has_no_worker and not count:
            self._tell(tr("The cluster has no worker yet, so the runs wait for one."))
        elif count < total:
            self._tell(tr("{done} of {runs}.", done=count, runs=plan.summary))
        else:
            self._tell(tr("{runs}.", runs=plan.summary))
        if is_done and count:
            self._say(*verdict_on(self._results, plan.giveaways))
            if failed := next((each for each in self._results if each.problem), None):
                self._tell(
                    tr("{name}: {problem}", name=failed.combination.title, problem=failed.problem),
                    is_problem=True,
                )

    def _follow_the_choice(self) -> None:
        planned = self.comparison.plan.combinations if self.comparison else ()
        chosen = [each for each in self.tree.chosen if isinstance(each, Result)]
        self.plot.show_results(self._results, planned, chosen)
        self._refresh_buttons()

    def _chosen_runs(self) -> list[Outcome]:
        """A combination stands for its median run."""
        runs = {each.typical if isinstance(each, Result) else each for each in self.tree.chosen}
        done = self.comparison.outcomes if self.comparison else {}
        trials = self.comparison.plan.trials if self.comparison and runs else ()
        return [done[trial] for trial in trials if trial in done and done[trial] in runs]

    def _copy(self) -> None:
        if self.comparison:
            copy_text(copied_comparison(self.comparison, mark_to_write(self._document.table)))
            copied = counted(len(self._results), "combination")
            self._tell(tr("Copied {combinations}.", combinations=copied))

    def _pin(self) -> None:
        runs = self._chosen_runs()
        try:
            self._document.pins.add([outcome.run for outcome in runs])
        except InputError as error:
            self._tell(str(error), is_problem=True)
        else:
            self._tell(tr("Pinned {runs} to the error plot.", runs=counted(len(runs), "run")))

    def _adopt(self) -> None:
        if not (self.comparison and self.adopt_button.isEnabled()):
            return
        document, chosen, (outcome,) = self._document, self.tree.chosen[0], self._chosen_runs()
        if not (isinstance(chosen, Result) and self.comparison.plan.test_folds):
            document.pins.restore(tr("Adopt Run"), Pin.of(outcome.run))
        elif settings := chosen.combination.settings:  # No fold's run has learned all the rows.
            document.restart_with(tr("Adopt Settings"), settings)
            document.run.train()
            fair = self.comparison.fair_score
            if chosen.standing == "best" and fair is not None and fair < (chosen.score or 0):
                document.notices.tell(_FLATTERED.format(score=score_text(outcome.measure, fair)))
        self.hide()

    def _say(self, finding: str, caution: str) -> None:
        for line, text in ((self.finding, finding), (self.caution, caution)):
            line.setText(text)
            line.setVisible(bool(text))

    def _tell(self, text: str, is_problem: bool = False) -> None:
        self.status.setText(text)
        if self.status.objectName() != (style := "problem" if is_problem else "muted"):
            self.status.setObjectName(style)
            self.style().polish(self.status)

    def _refresh_buttons(self) -> None:
        has_runs = bool(self._chosen_runs())
        self.run_button.setText(tr("Cancel") if self._task else tr_as("button", "Run"))
        self.copy_button.setEnabled(bool(self._results))
        self.pin_button.setEnabled(has_runs)
        self.adopt_button.setEnabled(has_runs and len(self.tree.chosen) == 1)


def _button(text: str, slot: Callable[[], object], tip: str = "") -> QPushButton:
    button = QPushButton(text)
    button.setToolTip(tip)
    button.clicked.connect(slot)
    return button
