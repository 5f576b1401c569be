"""A lesson being taken: which step is open, what it locks, and what the student has done."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ...engine import InputError, Project
from ...engine.language import tr
from ...engine.lessons import (
    DONE,
    OPEN,
    SKIPPED,
    Lesson,
    Quantity,
    Record,
    RecordFolder,
    Step,
    StepRecord,
    Try,
    Worksheet,
    plain,
    start_of,
)
from ...engine.progress import Progress
from ...engine.table import have_same_samples
from ..document import Document
from ..tasks import Cancelled, run_task
from .goal_watch import GoalWatch
from .keeping import KeptSteps
from .staging import stage


class Session(QObject):
    entered = Signal()  # Another step is open.
    changed = Signal()  # Its record.
    failed = Signal(str)

    lesson: Lesson
    record: Record
    kept: KeptSteps

    def __init__(self, window: QWidget, document: Document, records: Path) -> None:
        super().__init__(window)
        self._window, self.document, self._records = window, document, records
        self._folder: RecordFolder | None = None
        self.goals = GoalWatch(self, document)
        self.goals.measured.connect(self._count_goals)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.record.at]

    @property
    def own(self) -> StepRecord:
        return self.record.steps[self.record.at]

    @property
    def needs_student(self) -> bool:
        return self.step.setup.is_drawn and not self.record.student

    @property
    def furthest(self) -> int:
        """The last step that may be opened. A number cannot be skipped, so none is seen early."""
        steps = self.record.steps
        return next((at for at, each in enumerate(steps) if each.state == OPEN), len(steps) - 1)

    @property
    def may_go_on(self) -> bool:
        return not self.needs_student and (self.own.state != OPEN or bool(self.step.goals))

    @property
    def is_at_the_end(self) -> bool:
        """The last step is done or skipped."""
        return self.record.at == len(self.record.steps) - 1 and self.own.state != OPEN

    @property
    def is_goal_earned(self) -> bool:
        """It counts as soon as training is at rest."""
        return self.goals.are_met and self.own.has_acted and not self.own.is_settled

    def start(self, lesson: Lesson) -> None:
        self.put_away()
        self.lesson, self._folder = lesson, RecordFolder(self._records, lesson.name)
        self.record, self.kept = self._folder.resume(lesson), KeptSteps(self.document, self._folder)
        at = self.record.at
        self._enter(at, self._kept_project(at) or self._start_of(at))

    def start_again(self) -> None:
        self.put_away()
        folder = RecordFolder(self._records, self.lesson.name)
        folder.forget_projects()
        with suppress(InputError):
            folder.write(replace(Record.new(self.lesson), starts=self.record.starts + 1))
        self.start(self.lesson)

    def put_away(self) -> None:
        if self._folder:
            self.document.run.pause()
            self.keep()
            with suppress(Cancelled):
                run_task(self._window, tr("Keeping your progress…"), self.kept.finish)
            self._folder = None
            self.goals.stop()

    def keep(self) -> None:
        if not self.needs_student:
            self.kept.keep(self.record.at)

    def go_to(self, at: int) -> None:
        here = self.record.at
        if at == here + 1 and self.is_goal_earned:
            self.document.run.pause()
            return
        if at == here + 1 and self.may_go_on and self.own.state == OPEN:
            self.own.state = SKIPPED
            self.document.run.pause()
            self._save()
        if at == here or not 0 <= at <= self.furthest:
            return
        self.document.run.pause()
        self.keep()
        project = self._kept_project(at)
        if project is None and (at != here + 1 or not self._goes_on_into(self.lesson.steps[at])):
            project = self._start_of(at)
        self._enter(at, project)

    def restart_step(self) -> None:
        """The network goes back. Tries and hints stay on the record."""
        self.own.has_acted = False
        self._enter(self.record.at, self._start_of(self.record.at))

    def set_student(self, number: str) -> None:
        self.record.student = plain(number)
        self.restart_step()

    def take_hint(self) -> None:
        self.own.hints = min(self.own.hints + 1, len(self.step.hints))
        self._save()

    def choose(self, place: int) -> None:
        if not self.own.is_settled:
            is_right = self.step.choices[place].is_right is not False
            self.own.tries.append(Try(place, is_right))
            self.own.state = DONE if is_right else OPEN
            self._save()

    def worksheet(self) -> Worksheet | None:
        """From the network on show, once it is this step's."""
        snapshot = self.document.snapshot
        if snapshot is None or not self.goals.is_current:
            return None
        return Worksheet.of(self.lesson, self.record, snapshot)

    def answer(self, number: float, working: Mapping[Quantity, float]) -> None:
        if sheet := self.worksheet():
            sheet.answer(number, working)
            self._save()

    def show_answer(self) -> None:
        if sheet := self.worksheet():
            sheet.give_up()
            self._save()

    def _kept_project(self, at: int) -> Project | None:
        def work(progress: Progress) -> Project | None:
            return self.kept.project(at, progress)

        with suppress(Cancelled):
            return run_task(self._window, tr("Opening the step…"), work)
        return None

    def _start_of(self, at: int) -> Project:
        step = self.lesson.steps[at]
        before = None if step.is_fresh else self._kept_project(at - 1)
        if before and self._goes_on_into(step, before):
            return before
        return start_of(self.lesson, at, self.record.student)

    def _goes_on_into(self, step: Step, before: Project | None = None) -> bool:
        """A question by hand is about the teacher's network, not one that was rebuilt."""
        now, setup = before or self.document.contents, step.setup
        is_as_set = now.settings == setup.settings and have_same_samples(now.table, setup.table)
        return not step.is_fresh and (is_as_set or step.quantity is None)

    def _enter(self, at: int, project: Project | None) -> None:
        self.record.at = at
        self.goals.stop()
        stage(self.document, self.step, project, self.needs_student)
        ticket = self.document.training_thread.last_ticket
        if not self.step.has_task and not self.needs_student:
            self.own.state = DONE
        self.entered.emit()
        self.goals.watch(self.step.goals, ticket)
        self._save()

    def _count_goals(self) -> None:
        goals, own = self.goals, self.own
        if self.step.goals and goals.has_changed and not own.has_acted:
            own.has_acted = True
            self._save()
        if self.is_goal_earned and goals.is_at_rest:
            if own.state == SKIPPED:
                self._pass_on_anew()
            own.state, own.reached = DONE, list(goals.values)
            self._save()
            self.keep()

    def _pass_on_anew(self) -> None:
        """The steps that only talk about this one's network were shown it unfinished."""
        for at in range(self.record.at + 1, len(self.lesson.steps)):
            if (step := self.lesson.steps[at]).is_fresh or step.goals or step.quantity:
                return
            self.kept.forget(at)

    def _save(self) -> None:
        self.changed.emit()
        try:
            if self._folder:
                self._folder.write(self.record)
        except InputError as error:
            self.failed.emit(
                tr(
                    "Your progress cannot be kept, so hand in before you leave. {fault}",
                    fault=error,
                )
            )
