"""How much each input sways the outputs, worked out on another thread as the weights change."""

import time
from concurrent.futures import wait
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from ...engine import Model, Table
from ...engine.arrays import Floats
from ...engine.responses import influences
from ..document import Document
from ..tasks import Task

_FIRST_WAIT_SECONDS = 0.08  # Which spares the user a first order that is at once replaced.
_LEAST_REST_SECONDS, _SHARE_OF_TIME = 1.0, 0.05  # While training.
_CLEAR_LEAD = 1.3


class Ranking(QObject):
    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.influences: Floats | None = None  # (given inputs, outputs)
        self._wanted: tuple[Model, Table] | None = None
        self._begun: tuple[Model, Table] | None = None
        self._names: list[str] = []
        self._task: Task | None = None
        self._began = self._due = 0.0
        self._timer = QTimer(self, interval=40)
        self._timer.timeout.connect(self._poll)
        document.closing.connect(self.forget)

    @property
    def is_settled(self) -> bool:
        return self._task is None and self._wanted == self._begun

    def forget(self) -> None:
        if self._task:
            self._task.cancel()
            self._task.join()
        self.influences = self._wanted = self._begun = self._task = None
        self._due = 0.0

    def follow(self, model: Model, table: Table) -> None:
        names = [column.name for column in model.schema.given]
        is_first, self._names, self._wanted = names != self._names, names, (model, table)
        self._poll()
        if is_first and self._task:
            wait([self._task.future], _FIRST_WAIT_SECONDS)
            self._poll()

    def order(self, outputs: list[slice], before: list[int]) -> list[int]:
        """Their places, by sway over any of these. In training, only a clear lead counts."""
        if self.influences is None:
            return before
        sways = np.array([self.influences[:, each].sum(axis=1) for each in outputs])
        sways = (sways / np.maximum(sways.sum(axis=1, keepdims=True), 1e-300)).max(axis=0)
        now = sways[before] + 0.1 * sways.max()
        if (
            self._document.run.is_running
            and (now <= _CLEAR_LEAD * np.minimum.accumulate(now)).all()
        ):
            return before
        return np.argsort(-sways, kind="stable").tolist()

    def _poll(self) -> None:
        now = time.monotonic()
        if self._task and self._task.future.done():
            task, self._task = self._task, None
            task.join()
            self._due = now + max(_LEAST_REST_SECONDS, (now - self._began) / _SHARE_OF_TIME)
            self.influences = task.future.result()
            self.changed.emit()
        is_due = now >= self._due or not self._document.run.is_running
        if self._task is None and self._wanted and self._wanted != self._begun and is_due:
            self._begun, self._began = self._wanted, now
            self._task = Task(partial(influences, *self._wanted))
        if self.is_settled:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
