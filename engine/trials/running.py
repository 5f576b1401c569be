"""Running trials at once: on threads, or on any executor."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import Any

from ..errors import InputError
from ..kernels.threads import core_count
from ..language import tr
from ..progress import Progress
from ..table import Table
from .shipping import shipped, try_elsewhere, unpacked
from .trial import Outcome, Trial, try_one

_NO_MEMORY = tr("There is not enough memory for this run.")
_LOST = tr("The workers were lost before all the runs were done.")


def run_trials(
    table: Table,
    trials: Sequence[Trial],
    found: Callable[[Outcome], object],
    progress: Progress,
    executor: Executor | None,
    failed: Callable[[Trial, str], object],
) -> None:
    """`found` hears of each outcome, and `failed` why there is none. `progress` may raise."""
    pending: dict[Future[Any], Trial] = {}

    def collect(future: Future[Any]) -> None:
        trial = pending.pop(future)
        if future.cancelled():
            raise InputError(_LOST)
        if (error := future.exception()) is None:
            found(future.result() if is_here else unpacked(future.result(), table, trial))
        elif is_here and not isinstance(error, InputError | MemoryError):
            raise error
        else:
            failed(trial, _reason(error))

    with ExitStack() as stack:
        # Threads will do, since the kernels release the GIL.
        threads = max((trial.settings.threads for trial in trials), default=0) or core_count()
        pool = executor or stack.enter_context(
            ThreadPoolExecutor(min(threads, core_count()), "trial")
        )
        is_here = type(pool) is ThreadPoolExecutor
        work: Callable[..., Any] = try_one if is_here else try_elsewhere
        source, is_given_up = stack.enter_context(
            _shared(table) if is_here else shipped(table, pool)
        )
        stack.callback(lambda: [future.cancel() for future in pending])
        for trial in trials:
            pending[pool.submit(work, source, trial, is_given_up)] = trial
        while pending:
            progress(1 - len(pending) / len(trials))
            wait(pending, 0.03)
            for future in [future for future in pending if future.done()]:
                collect(future)


@contextmanager
def _shared(table: Table) -> Iterator[tuple[Table, Callable[[], bool]]]:
    given_up = threading.Event()
    try:
        yield table, given_up.is_set
    finally:
        given_up.set()


def _reason(error: BaseException) -> str:
    if isinstance(error, InputError | MemoryError):
        return str(error) if isinstance(error, InputError) else _NO_MEMORY
    detail = " ".join(str(error).split())[:200]
    return tr("Its worker failed with {error}: {detail}", error=type(error).__name__, detail=detail)
