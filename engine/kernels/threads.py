"""The threads that help with large batches. The kernels release the GIL, so they run at once."""

import functools
import os
from concurrent.futures import ThreadPoolExecutor


def core_count() -> int:
    """Those that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def helpers() -> ThreadPoolExecutor:
    return _pool(os.getpid())  # A forked process has none of its parent's threads.


@functools.cache
def _pool(_process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(1, (os.cpu_count() or 1) - 1), "kernel helper")
