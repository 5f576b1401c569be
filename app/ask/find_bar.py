"""The line that asks for a search, and the lines that say how it went."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QWidget

from ...engine import InputError, Model, Table
from ...engine.finding import AIMS, Findings, Goal, Request, Target, find
from ...engine.language import tr, tr_as, tr_count
from ...engine.messages import sentences
from ...engine.model import UNTRAINED
from ...engine.responses import Limit
from ..document import Document
from ..tasks import Cancelled, run_task
from ..theme import SMALL_TEXT, keep_scaled
from ..widgets import FittedChooser, Refusal, action, column, label, row, tool_button

_AS_IT_WAS = -1
_AIM_NAMES = {"maximise": tr("Maximise"), "minimise": tr("Minimise"), "reach": tr("Reach")}


class FindBar(QWidget):
    wanted = Signal()
    closed = Signal()
    chosen = Signal(Table, Table, tuple)  # A question, the one before, and the ids that differ.

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._targets = document, []
        self._cycle = 0
        self._limits: Mapping[int, Limit] = {}
        self.aim, self.target = FittedChooser(tr("Aim")), FittedChooser(tr("Standard or chance"))
        self.aim.offer((aim, _AIM_NAMES[aim]) for aim in AIMS)
        self.value, self.button = QLineEdit(), QPushButton(tr_as("inputs", "Find"))
        self.value.setAccessibleName(tr("Value to reach"))
        self.value.setPlaceholderText(tr_as("in an empty field", "value"))
        self.value.hide()
        for widget in (self.target, self.value):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.button.setObjectName("primary")
        self.answer = FittedChooser(tr("Answer on show"))
        self.answer.setPlaceholderText(tr("Answers"))
        self.verdict, self.note = (
            label(style="problem", wraps=True),
            label(style="muted", wraps=True),
        )
        for widget in (self.verdict, self.note):
            keep_scaled(widget, SMALL_TEXT)
        close = tool_button(
            action(self, tr("Close the search"), self.closed.emit, icon_name="close")
        )
        asking = row(self.aim, self.target, self.value, self.button, close, spacing=4)
        asking.setStretch(1, 3)
        asking.setStretch(2, 2)
        self.table_button = QPushButton(tr("As a Table…"), autoDefault=False)
        self.table_button.setObjectName("link")
        self.table_button.setToolTip(tr("Read, copy or save the numbers"))
        self.table_button.clicked.connect(document.found_inputs_wanted)
        keep_scaled(self.table_button, SMALL_TEXT)
        self._outcomes = QWidget()
        self._outcomes.setLayout(column(self.answer, self.table_button, spacing=0))
        outcome = row(self.note, self._outcomes)
        outcome.setStretch(0, 1)
        self.setLayout(column(self.verdict, outcome, asking, spacing=2))
        self.aim.currentIndexChanged.connect(lambda: self.value.setVisible(self._is_reaching))
        self.value.returnPressed.connect(self.wanted)
        self.button.clicked.connect(self.wanted)
        self.answer.activated.connect(self._show_answer)
        self.forget()

    @property
    def findings(self) -> Findings | None:
        return self._document.view_options.found

    def offer(self, model: Model) -> None:
        self._targets = Target.all_of(model)
        self.target.offer((target.name, target.name) for target in self._targets)
        self.forget()

    def forget(self) -> None:
        if self.findings:
            self._document.view_options.set(found=None)
        self._outcomes.hide()
        count = len(self._limits)
        limited = tr_count(
            "{count:,} input is locked or bounded.",
            "{count:,} inputs are locked or bounded.",
            count,
        )
        self._say(
            "", limited if count else tr("The locks beside the names hold or bound the inputs.")
        )

    def take_limits(self, limits: Mapping[int, Limit]) -> None:
        if limits != self._limits:
            self._limits = limits
            if not self.findings:
                self.forget()

    def outdate(self) -> None:
        """The user has moved on from the answer, which can still be chosen again."""
        if self.findings and self.answer.currentIndex() >= 0:
            self.answer.setCurrentIndex(-1)
            self._say("", tr("You have changed the inputs since the search."))

    def search(self, question: Table) -> None:
        """For the weights on show. Training stops, so that the answer stays true."""
        document, target = self._document, self._targets[self.target.currentIndex()]
        try:
            value = [target.read(self.value.text())] if self._is_reaching else []
        except InputError as error:
            Refusal(self.value, str(error))
            return
        document.run.pause()
        if not ((model := document.model) and (snapshot := document.snapshot)):
            return
        goal = Goal(self.aim.currentData(), target, *value)
        request = Request(
            model, snapshot.stage, question, goal, self._limits, document.memory_of(model)
        )
        self.forget()
        try:
            if model.origin == "random":
                raise InputError(UNTRAINED)
            findings = run_task(self, tr("Searching…"), lambda progress: find(request, progress))
        except InputError as error:
            self._say(str(error), "")
            return
        except Cancelled:
            return
        if document.model is None or document.model.encoder != model.encoder:
            return
        self._cycle = snapshot.cycle
        document.view_options.set(found=findings)
        answers = [
            (at, tr("Answer {number}", number=at + 1)) for at in range(len(findings.answers))
        ]
        self.answer.offer([*answers, (_AS_IT_WAS, tr("As it was"))], 0)
        self._outcomes.show()
        self._show_answer()

    @property
    def _is_reaching(self) -> bool:
        return self.aim.currentData() == "reach"

    def _show_answer(self) -> None:
        if (findings := self.findings) is None:
            return
        start = findings.request.question
        if (at := self.answer.currentData()) == _AS_IT_WAS:
            self._say("", tr("These are the inputs that the search began from."))
            self.chosen.emit(start, start, findings.answers[0].changed)
            return
        answer = findings.answers[at]
        changed = tr_count(
            "Changing {count:,} input gives {value} at cycle {cycle:,}.",
            "Changing {count:,} inputs gives {value} at cycle {cycle:,}.",
            len(answer.changed),
            value=findings.request.goal.target.spell(answer.value),
            cycle=self._cycle,
        )
        self._say(findings.verdict(answer), sentences(changed, findings.nearness(answer)))
        self.chosen.emit(answer.question, start, answer.changed)

    def _say(self, verdict: str, note: str) -> None:
        for widget, text in ((self.verdict, verdict), (self.note, note)):
            widget.setText(text)
            widget.setVisible(bool(text))
