"""Runs that an undo step has replaced, kept so that undoing or redoing it brings them back."""

from collections.abc import Hashable

from ...engine.training import SuspendedRun

_MOST_BYTES = 512 * 2**20


class ReplacedRuns:
    def __init__(self) -> None:
        self._runs: dict[Hashable, SuspendedRun] = {}

    def put(self, key: Hashable, run: SuspendedRun) -> None:
        """The first of a drag's many steps is the one kept. The oldest runs make room."""
        self._runs.setdefault(key, run)
        while len(self._runs) > 1 and sum(each.size for each in self._runs.values()) > _MOST_BYTES:
            del self._runs[next(iter(self._runs))]

    def take(self, key: Hashable) -> SuspendedRun | None:
        return self._runs.pop(key, None)
