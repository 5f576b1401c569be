"""The threads that share the work. The kernels release the GIL, so they run at once."""

import functools
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

Work = Callable[[], object]

_TRIAL_SECONDS = 0.1
_MOST_TIME_LOST = 0.4  # Of one core. The threads wait for each other, so each loses all of it.
_REST_SECONDS = 1.0


def core_count() -> int:
    """Those that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def thread_count(wanted: int) -> int:
    """0 asks for every core."""
    return min(wanted or core_count(), core_count())


class Crew:
    """Helpers rest while other programs need the cores, when one thread alone is faster."""

    def __init__(self) -> None:
        self._seconds = self._lost = self._rests_until = 0.0

    def work(self, own: Work, helping: Sequence[Work], dismiss: Work) -> None:
        """`own` finishes with or without help. The helpers go on until they are dismissed."""
        began, helpers = time.perf_counter(), list[Future[float]]()
        try:
            for each in helping if began >= self._rests_until else ():
                # A forked process has none of its parent's threads.
                helpers.append(_pool(os.getpid()).submit(_seconds_lost, each))
            lost = _seconds_lost(own)
        finally:
            dismiss()
            losses = [helper.result() for helper in helpers if not helper.cancel()]
        if helpers:
            self._lost += lost + sum(losses)
            self._seconds += time.perf_counter() - began
        if self._seconds >= _TRIAL_SECONDS:
            if self._lost > _MOST_TIME_LOST * len(helping) * self._seconds:
                self._rests_until = time.perf_counter() + _REST_SECONDS
            self._seconds = self._lost = 0.0


def share_out(tasks: list[Callable[[], int]], threads: int) -> int:
    """Each thread takes the next task that is left. Returns the sum of their answers."""
    waiting = iter(tasks)  # Threads can share a list's iterator.

    def work() -> int:
        return sum(task() for task in waiting)

    helpers = [_pool(os.getpid()).submit(work) for _ in range(threads - 1)]
    try:
        own = work()
    finally:
        answers = [helper.result() for helper in helpers if not helper.cancel()]
    return own + sum(answers)


def _seconds_lost(work: Work) -> float:
    """Those in which this thread had no core."""
    before = time.perf_counter() - time.thread_time()
    work()
    return time.perf_counter() - time.thread_time() - before


@functools.cache
def _pool(_process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(1, (os.cpu_count() or 1) - 1), "kernel helper")
