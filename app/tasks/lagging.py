"""A result that is too slow to work out for every frame, and so may lag while training."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from .task import Task

Result = TypeVar("Result")

_QUICK_SECONDS = 0.002
_SHARE_OF_TIME = 0.1


class Lagging:
    def __init__(self, may_lag: Callable[[], bool]) -> None:
        self._may_lag = may_lag
        self._key: tuple[object, ...] | None = None
        self._result: Any = None
        self._seconds = self._due = 0.0
        self._task: Task | None = None
        self._is_task_wanted = False

    def get(self, key: tuple[object, ...], work: Callable[[], Result]) -> Result:
        """`key` is all that it depends on but the weights. A result for another never lags on."""
        if self._task and self._task.future.done():
            task, self._task = self._task, None
            task.join()
            if self._is_task_wanted:
                self._result = task.future.result()
        if not self._may_lag() or key != self._key or self._seconds < _QUICK_SECONDS:
            self._result, self._key, self._is_task_wanted = self._timed(work), key, False
        elif self._task is None and time.monotonic() >= self._due:
            self._task, self._is_task_wanted = Task(lambda _: self._timed(work)), True
        return self._result

    def finish(self) -> None:
        if self._task:
            self._task.join()

    def _timed(self, work: Callable[[], Result]) -> Result:
        began, result = time.thread_time(), work()
        self._seconds = time.thread_time() - began
        self._due = time.monotonic() + min(self._seconds / _SHARE_OF_TIME, 3)
        return result
