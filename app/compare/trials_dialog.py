"""Try Many: several runs on all cores, their curves, and adopting one."""

import math
import statistics

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from ...engine import InputError
from ...engine.messages import counted
from ...engine.project import Pin
from ...engine.trials import Outcome, Trial, by_group, run_trials
from ..document import Document
from ..tasks import Cancelled, Task
from ..theme import text_scale
from ..widgets import Card, FittedChooser, Flow, column, label, row
from .outcomes_table import OutcomesTable, score_text, score_title
from .plans import COUNTED, VARIABLE, plan, suggestion
from .spread_plot import SpreadPlot


class TrialsDialog(QDialog):
    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self.setWindowTitle("Try Many")
        self.resize((QSize(940, 620) * text_scale()).boundedTo(window.size() - QSize(40, 40)))
        self._document = document
        self._task: Task | None = None
        self._trials: list[Trial] = []
        self.outcomes: list[Outcome] = []
        self.varied, self.values, self.seeds = (
            FittedChooser("Vary"),
            QLineEdit(),
            QSpinBox(minimum=1, maximum=50, value=3),
        )
        self.varied.offer(VARIABLE.items())
        self.varied.activated.connect(self._suggest)
        self.values.setAccessibleName("Values")
        self.seeds.setAccessibleName("Seeds for each value")
        self._values_title = label()
        self.run_button = QPushButton("Run")
        self.run_button.clicked.connect(self._run_or_cancel)
        self.plot, self.table, self.status = (
            SpreadPlot(),
            OutcomesTable(),
            label(style="muted", wraps=True),
        )
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self.pin_button, self.adopt_button = QPushButton("&Pin"), QPushButton("&Adopt")
        self.pin_button.setToolTip("Keep the chosen runs' curves on the error plot")
        self.adopt_button.setToolTip("Go on with the chosen run in the main window")
        self.pin_button.clicked.connect(self._pin)
        self.adopt_button.clicked.connect(self._adopt)
        self.table.activated.connect(self._adopt)
        self.table.itemSelectionChanged.connect(self._refresh_buttons)
        close = QPushButton("Close")
        close.clicked.connect(self.hide)
        self._seeds_box = _titled(label("Seeds each"), self.seeds)
        top = Flow(
            _titled(label("Vary"), self.varied),
            _titled(self._values_title, self.values),
            self._seeds_box,
            self.run_button,
            spacing=10,
        )
        bottom = row(self.status, self.pin_button, self.adopt_button, close)
        bottom.setStretch(0, 1)
        self.setLayout(
            column(top, self._bar, Card(self.plot), Card(self.table), bottom, spacing=8, margin=12)
        )
        for card in self.findChildren(Card):
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            card.setMinimumHeight(130)
        self.run_button.setDefault(True)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._poll)
        document.opened.connect(self._forget)
        document.closing.connect(self._forget)
        self._refresh_buttons()

    @property
    def is_busy(self) -> bool:
        return self._task is not None

    def showEvent(self, event: QShowEvent) -> None:
        if not self._trials:
            self._suggest()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._task and not event.spontaneous():
            self._task.cancel()

    def _forget(self) -> None:
        if self._task:
            self._task.cancel()
            self._task.join()
            self._poll()
        self._clear([])
        self.hide()

    def _clear(self, trials: list[Trial]) -> None:
        self._trials, self.outcomes = trials, []
        self.table.setRowCount(0)
        self.plot.show_groups([])
        self._bar.setValue(0)
        self._tell("")

    def _suggest(self) -> None:
        varied = self.varied.currentData()
        self.values.setText(suggestion(varied, self._document.settings))
        self._values_title.setText("How many" if varied in COUNTED else "Values")
        self._seeds_box.setVisible(varied not in COUNTED)

    def _run_or_cancel(self) -> None:
        if self._task:
            self._task.cancel()
            return
        document = self._document
        try:
            trials = plan(
                self.varied.currentData(),
                self.values.text(),
                self.seeds.value(),
                document.table,
                document.settings,
            )
        except InputError as error:
            self._tell(str(error), is_problem=True)
            return
        document.run.pause()
        self._clear(trials)
        table = document.table
        found = self.outcomes.append
        self._task = Task(lambda progress: run_trials(table, trials, found, progress))
        self._timer.start()
        self._refresh_buttons()

    def _poll(self) -> None:
        if not (task := self._task):
            return
        is_done, outcomes = task.future.done(), list(self.outcomes)
        if len(outcomes) > self.table.rowCount():
            for outcome in outcomes[self.table.rowCount() :]:
                self.table.add(outcome, self._trials.index(outcome.trial))
            self.table.fit()
            self.plot.show_groups(list(by_group(outcomes, self._trials)))
        self._bar.setValue(1000 * len(outcomes) // len(self._trials))
        self._tell(f"{len(outcomes)} of {len(self._trials)} runs done. {_summary(outcomes)}")
        if is_done:
            self._task = None
            self._timer.stop()
            self._refresh_buttons()
            try:
                task.future.result()
            except InputError as error:
                self._tell(str(error), is_problem=True)
            except Cancelled:
                self._tell(f"Cancelled after {len(outcomes)} of {len(self._trials)} runs.")

    def _pin(self) -> None:
        chosen = sorted(self.table.chosen, key=lambda outcome: self._trials.index(outcome.trial))
        try:
            self._document.pins.add([outcome.run for outcome in chosen])
        except InputError as error:
            self._tell(str(error), is_problem=True)
        else:
            self._tell(f"Pinned {counted(len(chosen), 'run')} to the error plot.")

    def _adopt(self) -> None:
        if chosen := self.table.chosen:
            self._document.pins.restore("Adopt Run", Pin.of(chosen[0].run))
            self.hide()

    def _tell(self, text: str, is_problem: bool = False) -> None:
        self.status.setText(text)
        if self.status.objectName() != (style := "problem" if is_problem else "muted"):
            self.status.setObjectName(style)
            self.style().polish(self.status)

    def _refresh_buttons(self) -> None:
        self.run_button.setText("Cancel" if self._task else "Run")
        self.pin_button.setEnabled(bool(self.table.chosen))
        self.adopt_button.setEnabled(len(self.table.chosen) == 1)


def _summary(outcomes: list[Outcome]) -> str:
    scores = [
        outcome.score
        for outcome in outcomes
        if outcome.score is not None and math.isfinite(outcome.score)
    ]
    if len(scores) < 2 or len({outcome.trial.group for outcome in outcomes}) > 1:
        return ""
    first = outcomes[0]
    mean, low, high = (score_text(first, pick(scores)) for pick in (statistics.mean, min, max))
    return f"{score_title(first)}: mean {mean}, from {low} to {high}."


def _titled(title: QWidget, field: QWidget) -> QWidget:
    """They stay together when their row wraps."""
    pair = QWidget()
    pair.setLayout(row(title, field))
    return pair
