"""The score to expect on new rows, worked out in the background whenever training rests."""

from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, QTimer, Signal

from ...engine import InputError, Table
from ...engine.assessing import Outlook, plain_obstacle
from ...engine.language import tr
from ...engine.model import Expected, checksum
from ...engine.progress import Progress
from ...engine.training import Snapshot, SuspendedRun
from ..tasks import Task, result_of
from ..training.run_worker import RunWorker
from .state import DocumentState

if TYPE_CHECKING:
    from ...engine.assessing import Assessment

# "waiting" is for training to rest, and "looking" is to see what it would take.
Status = Literal["waiting", "looking", "offered", "working", "known", "none"]

_REST_MILLISECONDS = 150  # So that a drag or a row of steps starts nothing.
_POLL_MILLISECONDS = 50


class Expectation(QObject):
    changed = Signal()

    def __init__(self, state: DocumentState) -> None:
        super().__init__(state)
        self._state = state
        self.status: Status = "waiting"
        self.expected: Expected | None = None
        self.outlook = Outlook()  # How it would be had, or why it cannot be.
        self.trouble = ""  # Why the folds could not be trained.
        self._basis: tuple[object, ...] | None = None
        self._task: Task | None = None
        self._given_up: list[Task] = []
        self._is_asked = False
        self._rest = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._rest.timeout.connect(self._begin)
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._collect)
        for signal in (state.progressed, state.contents_changed, state.running_changed):
            signal.connect(self._follow)

    @property
    def done_share(self) -> float:
        return self._task.done_share if self._task else 0.0

    def ask(self) -> None:
        if self.status in ("looking", "offered"):
            self._is_asked = True
            self._begin()

    def cancel(self) -> None:
        if self.status == "working":
            self._give_up()
            self._show("offered")

    def finish(self) -> None:
        self._give_up()
        for task in self._given_up:
            task.join()

    def _resting(self) -> Snapshot | None:
        """The run's last cycle, if it is on show and has caught up with every edit."""
        state, snapshot = self._state, self._state.report.snapshot
        if state.is_running or state.past or state.is_report_of_replaced_run or not snapshot:
            return None
        stage, contents = snapshot.stage, state.contents
        is_alike = stage.settings.differences(contents.settings).keys() <= {"threshold"}
        is_in_step = is_alike and stage.table is contents.table and state.report.is_ready
        return snapshot if is_in_step else None

    def _follow(self) -> None:
        snapshot, test = self._resting(), self._state.contents.test
        basis = snapshot and _basis_of(snapshot, test)
        assessment = snapshot and snapshot.stage.assessment
        if snapshot and assessment and assessment.test is test and snapshot.model.expected:
            self._give_up()
            self._basis = basis
            self._show("known", snapshot.model.expected)
        elif basis != self._basis or self.status == "known":
            self._give_up()
            self._basis, self._is_asked, self.trouble = basis, False, ""
            obstacle = snapshot and plain_obstacle(snapshot.model, snapshot.stage.stop)
            self.outlook = Outlook(obstacle=obstacle)
            if snapshot and not obstacle:
                self._rest.start()
            self._show("none" if obstacle else "looking" if snapshot else "waiting")

    def _begin(self) -> None:
        self._give_up()
        request = self._state.training_thread.post(RunWorker.suspended)
        self._task = Task(partial(_work, request, self._state.contents.test, self._is_asked))
        self._poll.start()
        self._show("working" if self._is_asked else "looking")

    def _collect(self) -> None:
        if (task := self._task) is None:
            return
        if not task.future.done():
            self._show("working" if task.done_share else self.status)
            return
        self._give_up()
        try:
            self.outlook, assessment = task.future.result()
        except (InputError, MemoryError) as error:
            self.trouble = str(error) or tr("There is not enough memory to cross-validate.")
            self._show("none")
            return
        if assessment:  # It is shown once a report brings it back.
            is_asked = self._is_asked
            self._state.training_thread.post(lambda worker: worker.keep(assessment, is_asked))
        if not (assessment and assessment.record.expected):
            self._show("none" if assessment or self.outlook.obstacle else "offered")

    def _give_up(self) -> None:
        self._rest.stop()
        self._poll.stop()
        if task := self._task:
            task.cancel()
            self._given_up = [each for each in (*self._given_up, task) if not each.future.done()]
        self._task = None

    def _show(self, status: Status, expected: Expected | None = None) -> None:
        self.status, self.expected = status, expected
        self.changed.emit()


def _basis_of(snapshot: Snapshot, test: Table | None) -> tuple[object, ...]:
    """All that the work depends on. A threshold is applied afterwards."""
    stage, weights = snapshot.stage, checksum(snapshot.model.voters)
    settings = stage.settings.but(threshold=None)
    return stage.table, settings, stage.stop, snapshot.cycle, weights, test


def _work(
    request: Future[SuspendedRun | None], test: Table | None, is_asked: bool, progress: Progress
) -> "tuple[Outlook, Assessment | None]":
    if (suspended := result_of(request, progress)) is None:
        return Outlook(obstacle="untrained"), None
    from ...engine.assessing import assessment_of, outlook_for, spare_threads

    run = suspended.resume()
    outlook = outlook_for(run, test)
    # A pause is seldom the end, so the folds wait for that.
    is_wanted = is_asked or (outlook.is_cheap and (run.stop or not outlook.folds))
    if outlook.obstacle or not is_wanted:
        return outlook, None
    return outlook, assessment_of(run, test, progress=progress, threads=spare_threads(run))
