"""The runs that undoing or redoing an edit brings back."""

from collections.abc import Hashable

from ...engine import Run
from ...engine.training import SuspendedRun
from .edits import ChangeNetwork, Edit

_MOST_BYTES = 512 * 2**20


class _Shelf:
    def __init__(self) -> None:
        self._runs: dict[Hashable, SuspendedRun] = {}

    def put(self, key: Hashable, run: SuspendedRun) -> None:
        """The first of a drag's many steps is the one kept. The oldest runs make room."""
        self._runs.setdefault(key, run)
        while len(self._runs) > 1 and sum(each.size for each in self._runs.values()) > _MOST_BYTES:
            del self._runs[next(iter(self._runs))]

    def take(self, key: Hashable) -> SuspendedRun | None:
        return self._runs.pop(key, None)


class KeptRuns:
    """A run that an edit replaces or alters comes back whenever the edit is reversed.

    One that only followed new samples or settings does so until it has trained on.
    """

    def __init__(self) -> None:
        self.replaced, self.followed = _Shelf(), _Shelf()

    def note_training(self) -> None:
        self.followed = _Shelf()


class Handover:
    """One doing or undoing of an edit: the run that it brings back, and the one that it leaves."""

    def __init__(self, kept: KeptRuns, edit: Edit, is_undo: bool, run: Run | None) -> None:
        self._kept, self._way_back = kept, (edit.key, not is_undo)
        self._changes_network = isinstance(edit.action, ChangeNetwork)
        # An edit may change the run in place.
        self._before = run and (run, SuspendedRun.of(run), run.stage.encoder, run.trainer)
        self._replaced = kept.replaced.take((edit.key, is_undo))
        self._followed = kept.followed.take((edit.key, is_undo))
        self.returning = self._replaced or self._followed
        self.is_same_run = self._changes_network or not self._replaced

    def finish(self, after: Run | None) -> None:
        if not (self._before and after):
            return
        before, suspended, encoder, trainer = self._before
        is_redrawn = after.stage.start.parameters is not before.stage.start.parameters
        is_lost = after is not before and (before.cycle or is_redrawn)
        is_reshaped = after.stage.encoder is not encoder and before.cycle
        is_altered = self._changes_network or is_lost or is_reshaped
        if self._replaced or (is_altered and not self._followed):
            self._kept.replaced.put(self._way_back, suspended)
        elif before.cycle and after.trainer is not trainer:
            self._kept.followed.put(self._way_back, suspended)
