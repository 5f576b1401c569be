"""A Dask cluster, as an executor that holds a table for its workers."""

import pickle
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from typing import Any

from ..errors import InputError
from ..language import tr
from ..messages import quoted
from ..table import Table

_NO_DASK = tr(
    "A cluster needs Dask, the optional extra backproplab[cluster]. "
    "Install it with: pip install 'dask[distributed]'"
)
_SECONDS_BETWEEN_QUESTIONS = 0.5


class Cluster(Executor):
    """`scheduler` is an address, or a Dask client, which is then left open."""

    def __init__(self, scheduler: Any, timeout: float = 5) -> None:
        self._is_own = isinstance(scheduler, str)
        if not (self._is_own or hasattr(scheduler, "get_executor")):
            raise InputError(
                tr("A cluster is given by its scheduler's address, or as a Dask client.")
            )
        self._client = _connect(scheduler, timeout) if self._is_own else scheduler
        self._executor = self._client.get_executor(pure=False)

    @property
    def worker_count(self) -> int:
        return len(self._client.nthreads())

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._executor.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Only lets go of the cluster, which may be serving others."""
        if self._is_own:
            self._client.close()

    @contextmanager
    def sharing(self, table: Table) -> Iterator[tuple[Any, Callable[[], bool]]]:
        from distributed import Event

        # Scattered data would die with its worker. A task's result is made again.
        with warnings.catch_warnings(action="ignore"):  # Dask would advise scattering.
            shared = self._client.submit(pickle.loads, pickle.dumps(table), pure=False)
        name = f"backproplab-{uuid.uuid4().hex}"
        try:
            yield shared, _GivenUp(name)
        finally:
            if self._client.status == "running":
                with suppress(OSError):
                    Event(name, self._client).set()


class _GivenUp:
    """Dask cannot stop a task that has begun, so a trial asks now and then."""

    def __init__(self, name: str) -> None:
        self._name, self._asked = name, 0.0

    def __call__(self) -> bool:
        from distributed import Event

        now = time.monotonic()
        self._asked = self._asked or now  # A short trial never asks.
        if now - self._asked < _SECONDS_BETWEEN_QUESTIONS:
            return False
        self._asked = now
        return bool(Event(self._name).is_set())


def _connect(address: str, timeout: float) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(_NO_DASK) from None
    address = address.strip()
    host, _, port = address.rpartition("://")[2].rpartition(":")
    # Given less, Dask would start a cluster of its own or pick a host.
    if not (host and port.isdecimal() and 0 < int(port) < 2**16):
        raise InputError(
            tr(
                "A cluster's address is like tcp://HOST:8786, not {address}.",
                address=quoted(address),
            )
        )
    try:
        return Client(address, timeout=timeout, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        if isinstance(error, OSError):
            raise InputError(
                tr(
                    "No Dask scheduler answers at {address}. Check that it is running.",
                    address=quoted(address),
                )
            ) from error
        detail = " ".join(str(error).split())[:200]
        raise InputError(
            tr(
                "Cannot use the cluster at {address}: {detail}",
                address=quoted(address),
                detail=detail,
            )
        ) from error
