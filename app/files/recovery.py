"""A copy of unsaved work, kept current, for after the process has been killed."""

import json
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from ...engine import InputError
from ...engine.atomic import remove_file, write_atomically
from ...engine.language import tr
from ...engine.messages import sentences
from ...engine.progress import Progress
from ...engine.project import EXTENSION
from ..document import Document
from ..tasks import Task, result_of
from .saved_state import OnDisk, SavedState

_CHECK_MILLISECONDS = 500
_SECONDS_BETWEEN_TRAINING_COPIES = 20


@dataclass(frozen=True)
class RecoveryCopy:
    """One window's files. Its lock is held for as long as that window's process lives."""

    project: Path
    lock: QLockFile

    @classmethod
    def claim(cls, project: Path) -> "RecoveryCopy | None":
        lock = QLockFile(str(project.with_suffix(".lock")))
        lock.setStaleLockTime(0)  # Only a dead process gives up its lock, however old.
        return cls(project, lock) if lock.tryLock(0) else None

    @property
    def label(self) -> Path:
        return self.project.with_suffix(".json")

    def origin(self) -> tuple[str, OnDisk | None]:
        """The work's name, and the project that it was last saved as."""
        try:
            entry = json.loads(self.label.read_bytes())
            stamp, is_trained = tuple(entry.get("stamp") or ()), bool(entry.get("is_trained"))
            file = entry["path"] and OnDisk(Path(entry["path"]), stamp or None, is_trained)
            return str(entry["name"]), file or None
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return tr("Recovered"), None

    def standing(self) -> tuple[bool, str]:
        """Whether the work was unsaved, and the example that it is, if any."""
        try:
            entry = json.loads(self.label.read_bytes())
            return bool(entry["is_modified"]), str(entry["example"])
        except (OSError, ValueError, LookupError, TypeError):
            return True, ""

    def discard(self) -> None:
        for path in (self.project, self.label):
            remove_file(path)


class Recovery(QObject):
    def __init__(self, document: Document, state: SavedState, folder: Path) -> None:
        super().__init__(document)
        self._document, self._state, self._folder = document, state, folder
        self._own: RecoveryCopy | None = None
        self._task: Task | None = None
        self._copied: tuple[object, int] | None = None  # The edits and the revision in the copy.
        self._edits_due = self._training_due = 0.0
        self._has_warned = False
        self._timer = QTimer(self, interval=_CHECK_MILLISECONDS)
        self._timer.timeout.connect(self._keep_current)
        self._timer.start()

    def orphan(self) -> RecoveryCopy | None:
        """The newest copy that a dead process left."""
        with suppress(OSError):
            for path in sorted(
                self._folder.glob(f"*{EXTENSION}"), key=lambda p: -p.stat().st_mtime
            ):
                if copy := RecoveryCopy.claim(path):
                    return copy
        return None

    def adopt(self, copy: RecoveryCopy) -> None:
        """Keep a recovered copy as this window's own, so that the work is never without one."""
        self._drop()
        self._own, self._copied = copy, (self._edits(), 0)

    def leave_copy(self, wait_for: Callable[[Callable[[Progress], float]], object]) -> Path | None:
        """A copy of the work as it is, saved or not, for the next process to claim."""
        self._timer.stop()
        if self._task:
            self._task.cancel()
            self._task.join()
        self._task = self._copied = None
        try:
            wait_for(self._copying())
        finally:
            self._timer.start()
        own, self._own = self._own, None
        if own:
            own.lock.unlock()
        return own and own.project

    def close(self) -> None:
        self._timer.stop()
        self._drop()

    def _edits(self) -> tuple[object, ...]:
        return self._document.contents, self._document.undo_stack.index()

    def _drop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task.join()
        if self._own:
            self._own.discard()
            self._own.lock.unlock()
        self._own = self._task = self._copied = None

    def _keep_current(self) -> None:
        if self._task:
            if not self._task.future.done():
                return
            self._finish(self._task)
        if not self._state.is_modified:
            self._drop()
            return
        now, document = time.monotonic(), self._document
        edits, revision = self._edits(), document.report.revision
        is_edited = self._copied is None or self._copied[0] != edits
        is_due = now >= (
            self._edits_due if is_edited or not document.run.is_running else self._training_due
        )
        if is_due and self._copied != (edits, revision) and document.report.is_ready:
            self._copied = edits, revision
            self._task = Task(self._copying())

    def _copying(self) -> Callable[[Progress], float]:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        own = self._own = self._own or RecoveryCopy.claim(
            self._folder / f"{uuid.uuid4().hex}{EXTENSION}"
        )
        file = self._state.file
        origin = {"name": self._state.name, "path": None}
        origin |= {"is_modified": self._state.is_modified, "example": self._state.example_name}
        origin |= file._asdict() | {"path": str(file.path)} if file else {}
        request = self._document.request_project()

        def work(progress: Progress) -> float:
            from ...engine.project import save_project

            began = time.monotonic()
            if own is None:
                raise InputError(tr("Cannot write to {folder}.", folder=self._folder))
            with write_atomically(own.label) as stream:
                stream.write(json.dumps(origin).encode())
            save_project(result_of(request, progress)[0], own.project, progress)
            return time.monotonic() - began

        return work

    def _finish(self, task: Task) -> None:
        self._task = None
        try:
            seconds = task.future.result()
        except InputError as error:
            seconds, self._copied = 2.0, None  # So that it is tried again.
            if not self._has_warned:
                self._has_warned = True
                warning = tr("No recovery copy can be kept, so save often.")
                self._document.notices.tell(sentences(warning, str(error)))
        # A large table is copied less often, so that copying takes a small share of the time.
        self._edits_due = time.monotonic() + 5 * seconds
        self._training_due = time.monotonic() + max(_SECONDS_BETWEEN_TRAINING_COPIES, 50 * seconds)
