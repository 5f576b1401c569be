"""Work on a thread of its own, which can be cancelled."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from ...engine.progress import Progress

Result = TypeVar("Result")


class Cancelled(Exception):
    pass


class Task:
    """Starts at once. The work calls its argument with the share done, which raises to cancel."""

    def __init__(self, work: Callable[[Progress], Any]) -> None:
        self.future: Future[Any] = Future()
        self.done_share = 0.0
        self._is_cancelled = False
        self._thread = threading.Thread(target=self._run, args=(work,), name="task")
        self._thread.start()

    def cancel(self) -> None:
        self._is_cancelled = True

    def join(self) -> None:
        self._thread.join()

    def _progress(self, share: float) -> None:
        self.done_share = share
        if self._is_cancelled:
            raise Cancelled

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self.future.set_result(work(self._progress))
        except BaseException as error:
            self.future.set_exception(error)


def result_of(future: Future[Result], progress: Progress) -> Result:
    """Wait for another thread, in a way that can be cancelled."""
    while not (wait([future], 0.05).done or future.cancelled()):
        progress(0)
    return future.result()
