"""Waiting for a task while the window goes on painting, with progress and Cancel."""

from collections.abc import Callable
from concurrent.futures import wait
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QPushButton, QWidget

from ...engine.language import tr
from ...engine.progress import Progress
from ..widgets import STRETCH, column, label, row
from .task import Task

Result = TypeVar("Result")

_ONE_FRAME_SECONDS = 0.016
_MILLISECONDS_BEFORE_PROGRESS = 100


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, task: Task) -> None:
        super().__init__(parent)
        self.setWindowTitle("Backprop Lab")
        self.setMinimumWidth(380)
        self._task, self._bar, self._cancel = task, QProgressBar(), QPushButton(tr("Cancel"))
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(title)
        self._cancel.setAutoDefault(False)
        self._cancel.clicked.connect(self.reject)
        self.setLayout(
            column(label(title), self._bar, row(STRETCH, self._cancel), spacing=12, margin=16)
        )
        timer = QTimer(self, interval=20, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(self._poll)
        timer.start()

    def reject(self) -> None:
        """Stays until the work has really stopped, so that its outcome is known."""
        self._task.cancel()
        self._cancel.setEnabled(False)

    def _poll(self) -> None:
        self._bar.setRange(0, 1000 if self._task.done_share else 0)
        self._bar.setValue(int(self._task.done_share * 1000))
        if self._task.future.done():
            self.accept()


def run_task(parent: QWidget, title: str, work: Callable[[Progress], Result]) -> Result:
    """The work's result or its exception, which is `Cancelled` if the user gave up."""
    task = Task(work)
    if not wait([task.future], _ONE_FRAME_SECONDS).done:
        _keep_painting(task)
    if not task.future.done():
        dialog = ProgressDialog(parent, title, task)
        dialog.exec()
        dialog.deleteLater()
    task.join()
    return task.future.result()


def _keep_painting(task: Task) -> None:
    """For work too short to be worth a dialog. Keys and clicks wait their turn meanwhile."""
    loop = QEventLoop()
    poll = QTimer(loop, interval=5)
    poll.timeout.connect(lambda: task.future.done() and loop.quit())
    poll.start()
    QTimer.singleShot(_MILLISECONDS_BEFORE_PROGRESS, loop, loop.quit)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    poll.stop()
