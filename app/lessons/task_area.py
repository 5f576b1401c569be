"""What a step asks for: goals, choices, a number, or the student's own number."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QLineEdit, QPushButton, QSizePolicy, QWidget

from ...engine import InputError
from ...engine.language import tr, tr_as
from ...engine.lessons import TRIES_BEFORE_THE_ANSWER, Quantity, number_in, spelled
from ..widgets import ENTER, Flow, column, label, row
from .chips import Chip
from .session import Session

_LONGEST_ENTRY = 40
_A_NUMBER, _A_STUDENT_NUMBER = "−0000.00000", "0" * 18
_NOW = tr("now {value}")


class Field(QLineEdit):
    """As wide as a number needs, at any size of text."""

    def __init__(self, name: str, enter: Callable[[], None], widest: str) -> None:
        super().__init__(maxLength=_LONGEST_ENTRY)
        self._widest = widest
        self.setAccessibleName(name)
        self._enter = enter
        self.changeEvent(QEvent(QEvent.Type.FontChange))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes no further, or one press would both answer and go on."""
        if event.key() in ENTER and not self.isReadOnly():
            self._enter()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(self._widest) + 14)


class TaskArea(QWidget):
    """Made afresh for each step."""

    refused = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._step = session, session.step
        self._flow, self._working_flow, self._working_area = Flow(), Flow(), QWidget()
        self._working_area.setLayout(self._working_flow)
        self._working_area.hide()
        self.setLayout(column(self._working_area, self._flow))
        self.goals: list[Chip] = []
        self.choices: list[Chip] = []
        self.working: dict[Quantity, Field] = {}
        self._pairs: list[tuple[QBoxLayout, QLabel, Field]] = []
        self.field: Field | None = None
        self.check, self.reveal = (
            QPushButton(tr_as("in a lesson", "Check"), self),
            QPushButton(tr("Show the Answer"), self),
        )
        self.check.hide()
        self.reveal.hide()
        step = self._step
        if session.needs_student:
            self.check.setText(tr_as("in a lesson", "Begin"))
            self._add_entry(tr("Your student number"), self._begin, _A_STUDENT_NUMBER)
            return
        self.goals = [Chip(goal.text, widest=_NOW.format(value="00.0%")) for goal in step.goals]
        self.choices = [Chip(choice.text, is_button=True) for choice in step.choices]
        for place, chip in enumerate(self.choices):
            chip.clicked.connect(partial(self._choose, place))
        for chip in (*self.goals, *self.choices):
            self._flow.addWidget(chip)
        if step.asked:
            name = step.quantity.label(step.setup.names) if step.quantity else tr("Your answer")
            self._add_entry(name, self._answer)
            self._flow.addWidget(self.reveal)
            self.reveal.clicked.connect(session.show_answer)

    @property
    def in_order(self) -> list[QWidget]:
        """For the Tab key."""
        entry = [self.field, self.check, self.reveal] if self.field else []
        return [*self.choices, *self.working.values(), *entry]

    def refresh(self) -> None:
        session, own = self._session, self._session.own
        values = own.reached if own.is_settled else session.goals.values
        for chip, goal, value in zip(self.goals, self._step.goals, values, strict=False):
            if goal.is_met(value):
                chip.show_as("right", goal.spell(value))
            else:
                chip.show_as("open", "" if value is None else _NOW.format(value=goal.spell(value)))
        tried = {int(each.given) for each in own.tries} if self.choices else set()
        for place, chip in enumerate(self.choices):
            looks = {None: "chosen", True: "right", False: "wrong"}
            chip.show_as(looks[self._step.choices[place].is_right] if place in tried else "open")
            chip.setEnabled(not own.is_settled and place not in tried)
        if self.field and not session.needs_student:
            self._refresh_number(self.field)

    def fit(self, room: int) -> None:
        for chip in (*self.goals, *self.choices):
            chip.fit(room)
        # Titles of one width bring the boxes into columns.
        titles = [title for _, title, _ in self._pairs if title.isVisibleTo(self)]
        widest = max(
            (each.fontMetrics().horizontalAdvance(each.text()) + 2 for each in titles), default=0
        )
        for pair, title, field in self._pairs:
            is_beside = widest + field.width() + 6 <= room
            way = QBoxLayout.Direction
            pair.setDirection(way.LeftToRight if is_beside else way.TopToBottom)
            title.setFixedWidth(max(min(widest, room), 1))

    def _refresh_number(self, field: Field) -> None:
        own = self._session.own
        self.check.setVisible(not own.is_settled)
        self.reveal.setVisible(not own.is_settled and len(own.tries) >= TRIES_BEFORE_THE_ANSWER)
        field.setReadOnly(own.is_settled)
        if own.is_settled and own.reached:
            accepted = (each.given for each in own.tries if each.is_right)
            field.setText(spelled(next(accepted, own.reached[0])))
        # The working is asked for once a wrong number could not be traced without it.
        is_wanted = not own.is_settled and any(not each.at for each in own.tries)
        if is_wanted and not self.working and (sheet := self._session.worksheet()):
            for quantity in sheet.working:
                name = quantity.label(self._step.setup.names)
                self.working[quantity] = self._add_field(self._working_flow, name, self._answer)
            for before, after in pairwise(self.in_order):
                QWidget.setTabOrder(before, after)
        self._working_area.setVisible(is_wanted and bool(self.working))

    def _add_entry(self, name: str, enter: Callable[[], None], widest: str = _A_NUMBER) -> None:
        self.field = self._add_field(self._flow, name, enter, widest)
        self._flow.addWidget(self.check)
        self.check.show()
        self.check.clicked.connect(enter)

    def _add_field(
        self, flow: Flow, name: str, enter: Callable[[], None], widest: str = _A_NUMBER
    ) -> Field:
        pair, field, title = QWidget(), Field(name, enter, widest), label(name)
        pair.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        pair.setLayout(layout := row(title, field))
        self._pairs.append((layout, title, field))
        flow.addWidget(pair)
        return field

    def _choose(self, place: int, *_: object) -> None:
        self._session.choose(place)

    def _begin(self) -> None:
        if self.field and (number := self.field.text().strip()):
            self._session.set_student(number)
        elif self.field:
            self.refused.emit(tr("Type your number. On your own, any will do."))

    def _answer(self) -> None:
        if self.field is None or self._session.own.is_settled:
            return
        working = {}
        for quantity, field in self.working.items():
            if field.text().strip():
                if (number := self._number_in(field)) is None:
                    return
                working[quantity] = number
        if (number := self._number_in(self.field)) is not None:
            self._session.answer(number, working)
            if not self._session.own.is_settled:
                self.field.selectAll()

    def _number_in(self, field: Field) -> float | None:
        try:
            return number_in(field.text())
        except InputError:
            field.setFocus()
            field.selectAll()
            self.refused.emit(tr("Type one number, such as −0.25."))
            return None
