"""Keeping the landscape in step with the run, on a thread of its own."""

import time
from collections.abc import Callable
from concurrent.futures import CancelledError

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from ....engine.progress import Progress
from ...document import Document
from ...tasks import Cancelled, Task, result_of
from .survey import Question, Survey, surveys

_SHARE_WHILE_TRAINING = 0.08
_LEAST_SECONDS_BETWEEN = 0.2


class Surveyor(QObject):
    """One survey at a time. `ask` gives the next question, or None while there is none."""

    found = Signal()

    def __init__(
        self, parent: QObject, document: Document, ask: Callable[[], Question | None]
    ) -> None:
        super().__init__(parent)
        self.survey: Survey | None = None
        self._document, self._ask = document, ask
        self._task: Task | None = None
        self._newest: Survey | None = None  # Written by the task.
        self._is_stale, self._due = False, 0.0
        self._timer = QTimer(self, interval=25)
        self._timer.timeout.connect(self._poll)
        document.closing.connect(self.stop)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def renew(self, at_once: bool = False) -> None:
        self._is_stale = True
        if at_once:
            self._due = 0.0
        if not self._timer.isActive():
            self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        if self._task:
            self._task.cancel()
            self._task.join()
        self._task = self._newest = self.survey = None

    def _poll(self) -> None:
        task = self._task
        is_done = task is None or task.future.done()
        if self._newest is not self.survey:
            self.survey = self._newest
            self.found.emit()
        if not is_done:
            return
        self._task = None
        if task and not isinstance(task.future.exception(), Cancelled | CancelledError):
            task.future.result()
        if not self._is_stale:
            self._timer.stop()
        elif time.monotonic() >= self._due or not self._document.run.is_running:
            self._is_stale = False
            if question := self._ask():
                self._start(question)

    def _start(self, question: Question) -> None:
        trail, before = self._document.request_trail(), self.survey

        def work(progress: Progress) -> None:
            found, has_shown = result_of(trail, progress), False
            began = time.thread_time()

            def go_on(share: float) -> None:
                """Something is always shown. Only making it finer gives way to a newer question."""
                progress(share)
                if has_shown and self._is_stale and not question.is_running:
                    raise Cancelled

            # The run may have changed its inputs since the question was put.
            if found and question.suits(found[2]):
                with np.errstate(all="ignore"):  # A diverged run's numbers may be anything.
                    for survey in surveys(question, found, before, go_on):
                        self._newest, has_shown = survey, True
            spent = min(time.thread_time() - began, 0.4)  # The first also compiles.
            self._due = time.monotonic() + max(
                spent / _SHARE_WHILE_TRAINING, _LEAST_SECONDS_BETWEEN
            )

        self._task = Task(work)
