"""Training, pausing, resetting and rewinding the run."""

import time

from ...engine.language import tr
from ...engine.training import Split, why_outgrown
from ..training.edits import Follow, Restart
from ..training.pace import FULL_SPEED
from ..training.run_worker import RunWorker
from .notices import Notices
from .state import DocumentState
from .undo import UndoStack

_SECONDS_BETWEEN_EDITS = 6


class RunControl:
    def __init__(self, state: DocumentState, undo_stack: UndoStack, notices: Notices) -> None:
        self._state, self._undo_stack, self._notices = state, undo_stack, notices
        self._post = state.training_thread.post
        self.changed = state.running_changed  # Whether it runs, or its speed.
        self.speed = FULL_SPEED
        self._editing_until = 0.0
        self._kept_split: Split | None = None  # Of a run that the user keeps, outgrown as it is.

    def start_over(self, speed: float) -> None:
        self._editing_until, self._kept_split = 0.0, None
        self.set_speed(speed)

    @property
    def is_running(self) -> bool:
        return self._state.is_running

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._post(lambda worker: worker.set_speed(speed), "speed")
        self.changed.emit()

    def train(self) -> None:
        state = self._state
        if state.locks.refuses("training"):
            return
        if state.report.is_rewound:
            self._undo_stack.push_edit(tr("Go On from the Past"), state.contents_to_edit, Follow())
        self._restart_if_outgrown()
        self._post(RunWorker.train)
        state.set_running(True)

    def pause(self) -> None:
        self._post(RunWorker.pause)
        self._state.set_running(False)

    def step(self) -> None:
        if self._state.locks.refuses("training"):
            return
        self._post(RunWorker.step)
        self._state.set_running(False)

    def rewind(self, cycle: int) -> None:
        self._post(lambda worker: worker.rewind(cycle), "rewind")
        self._state.set_running(False)

    def replay(self) -> None:
        self._post(RunWorker.replay)
        self._state.set_running(True)

    def reset(self) -> None:
        if self._state.locks.refuses("training"):
            return
        contents, latest = self._state.contents, self._state.report.latest
        if self.is_running or (latest and latest.cycle):
            self._undo_stack.push_edit(tr("Reset"), contents, Restart())
        else:  # There is no training to bring back, so it is no undo step.
            self._state.change(
                contents, lambda worker: worker.follow(contents, afresh=True), replaces_run=True
            )

    @property
    def has_ended_between_edits(self) -> bool:
        """One edit of several may be learned before the next is typed."""
        report = self._state.report
        stop = report.snapshot and report.snapshot.stage.stop
        if not stop or self.is_running or report.is_rewound:
            return False
        return stop.reason == "precision" and time.monotonic() < self._editing_until

    def go_on_after_edit(self, had_ended_between_edits: bool, is_drag: bool) -> None:
        if had_ended_between_edits or (
            self.is_running and not is_drag and self._restart_if_outgrown()
        ):
            self.train()
        self._editing_until = time.monotonic() + _SECONDS_BETWEEN_EDITS if self.is_running else 0.0

    def _restart_if_outgrown(self) -> bool:
        """Only for training. Until then, the weights of an outgrown run still serve."""
        snapshot, contents = self._state.report.snapshot, self._state.contents
        if snapshot is None or self._state.is_report_of_replaced_run:
            return False
        stage = snapshot.stage
        if stage.split is self._kept_split:
            return False
        if contents.settings.needs_new_run(stage.settings) or not snapshot.cycle:
            return False
        fresh = contents.chosen_afresh()
        if not (reason := why_outgrown(stage, contents.table, fresh.settings)):
            return False
        self._undo_stack.push_edit(tr("Start Afresh"), fresh, Restart())
        self._notices.tell(
            tr("Started afresh, since {reason}.", reason=reason),
            tr("Keep the Old Run"),
            lambda: self._keep(stage.split),
        )
        return True

    def _keep(self, split: Split) -> None:
        self._kept_split = split
        self._undo_stack.undo()
