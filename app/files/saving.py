"""Save and Save As, and the question before unsaved work is replaced."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ...engine.language import tr
from ...engine.progress import Progress
from ...engine.project import EXTENSION
from ..document import Document
from ..tasks import result_of, run_task
from ..widgets import action, finish_typing
from .dialogs import ask, choose_destination, faults_told
from .recent import RecentMenu
from .saved_state import OnDisk, SavedState


class SavingCommands(QObject):
    def __init__(
        self, window: QWidget, document: Document, open_path: Callable[[Path], None]
    ) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.state = SavedState(document)
        self.recent = RecentMenu(window, open_path)
        self.handed_over: Path | None = None  # The copy that the next process takes the work from.
        self.save_action = action(self, tr("&Save"), self.save, "save")
        self.save_as_action = action(self, tr("Save &As…"), self._save_as, "save_as")

    def may_discard(self) -> bool:
        finish_typing(self._window)
        if self.handed_over or not self.state.is_modified:
            return True
        question = tr("Save your work on “{name}”?", name=self.state.name)
        answer = ask(
            self._window, question, tr("Otherwise it is lost."), tr("&Save"), tr("&Don't Save")
        )
        return self.save() if answer else answer is False

    def save(self) -> bool:
        finish_typing(self._window)
        if (path := self.state.path) is None:
            return self._save_as()
        request, loss = self._document.request_project(), None
        with faults_told(self._window):
            project, _ = run_task(
                self._window, tr("Saving {name}…", name=path.name), partial(result_of, request)
            )
            loss = self.state.loss_by_saving(project)
        if loss is None:
            return False
        if loss:
            question = tr("Replace “{name}”?", name=path.name)
            answer = ask(self._window, question, loss, tr("Save &As…"), tr("&Replace"))
            if answer is not False:
                return bool(answer) and self._save_as()
        return self.save_to(path)

    def save_to(self, path: Path) -> bool:
        finish_typing(self._window)
        contents, request = self._document.contents, self._document.request_project()

        def work(progress: Progress) -> tuple[OnDisk, int]:
            from ...engine.project import save_project

            project, revision = result_of(request, progress)
            save_project(project, path, progress)
            return OnDisk.of(path, project), revision

        with faults_told(self._window):
            file, revision = run_task(self._window, tr("Saving {name}…", name=path.name), work)
            self.state.mark_saved(file, contents, revision)
            self.recent.remember(path)
            return True
        return False

    def _save_as(self) -> bool:
        path = choose_destination(
            self._window, tr("Save Project"), self.state.name, {EXTENSION: tr("Project")}
        )
        return path is not None and self.save_to(path)
