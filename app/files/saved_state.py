"""Which file the document belongs to, and whether it holds work that the file does not."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ...engine import Project
from ...engine.atomic import Stamp, file_stamp
from ...engine.language import tr
from ..contents import Contents
from ..document import Document


class OnDisk(NamedTuple):
    """A project's file, as it was when it was last opened or saved here."""

    path: Path
    stamp: Stamp | None
    is_trained: bool

    @classmethod
    def of(cls, path: Path, project: Project) -> "OnDisk":
        return cls(path.resolve(), file_stamp(path), _is_trained(project))


class SavedState(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.file: OnDisk | None = None
        self.name = ""
        self.is_modified = False
        self.example_name = ""  # Until the work is saved to a file of its own.
        self._saved: tuple[Contents, int] | None = None
        document.contents_changed.connect(self._check)
        document.progressed.connect(self._check)

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    def loss_by_saving(self, project: Project) -> str:
        """What the file holds that saving this over it would destroy, if anything."""
        if self.file is None or (stamp := file_stamp(self.file.path)) is None:
            return ""
        if stamp != self.file.stamp:
            return tr(
                "It has changed on disk since it was opened here. Replacing it loses that change."
            )
        if self.file.is_trained and not _is_trained(project):
            return tr("It holds a trained network, and the one here has not been trained yet.")
        return ""

    def mark_opened(self, name: str, file: OnDisk | None = None, example_name: str = "") -> None:
        self.name, self.file, self.example_name = name, file, example_name
        self._saved = self._document.contents, 0
        self._check()
        self.changed.emit()

    def mark_saved(self, file: OnDisk, contents: Contents, revision: int) -> None:
        self.name, self.file, self.example_name = file.path.stem, file, ""
        self._saved = contents, revision
        self._check()
        self.changed.emit()

    def mark_unsaved(self) -> None:
        self._saved = None
        self._check()

    def _check(self) -> None:
        if self._differs() != self.is_modified:
            self.is_modified = not self.is_modified
            self.changed.emit()

    def _differs(self) -> bool:
        if self._saved is None:
            return True
        document, (contents, revision) = self._document, self._saved
        if self.example_name:
            # Playing with an example's settings makes nothing that a question need protect.
            now = document.contents
            has_extras = (
                bool(now.pins or now.limits or now.has_network_edits) or now.test is not None
            )
            return now.table is not contents.table or has_extras
        return document.contents is not contents or document.report.revision > revision


def _is_trained(project: Project) -> bool:
    return bool(project.run and project.run.curves.last_cycle)
