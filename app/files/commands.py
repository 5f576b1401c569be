"""New, Open, Recover and their kin. Nothing replaces unsaved work without a question."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from ...engine import InputError, Project, Table
from ...engine.examples import Example, find_example
from ...engine.language import tr
from ...engine.messages import counted, sentences
from ...engine.project import EXTENSION, Notes
from ...engine.recipes import recipe_settings
from ...engine.series import is_series
from ...engine.table import MOST_TRUTH_TABLE_INPUTS, blank_table, truth_table
from ..document import Document
from ..tasks import run_task
from ..training.pace import EVERY_CYCLE_SHOWN
from ..widgets import action, finish_typing
from .dialogs import DATA_FILES, LESSON_EXTENSION, ask, choose_file, faults_told
from .recovery import Recovery, RecoveryCopy
from .saved_state import OnDisk
from .saving import SavingCommands


def project_for(table: Table) -> Project:
    """At a speed that can be watched. A run lasts a few times its patience or stall limit."""
    settings = recipe_settings(table)
    wait = settings.cycles / 3 if settings.fade else max(settings.patience, settings.stall_limit)
    speed = max(EVERY_CYCLE_SHOWN, round(wait / 2, -1))
    return Project(table, settings, notes=Notes(speed=speed))


class FileCommands(SavingCommands):
    lesson_wanted = Signal(object)

    def __init__(self, window: QWidget, document: Document, recovery_folder: Path) -> None:
        super().__init__(window, document, lambda path: self.open_path(path))
        # Where other work is opened. A lesson's window gives way to the user's own.
        self.for_other_work: Callable[[], FileCommands] = lambda: self
        self.recovery = Recovery(document, self.state, recovery_folder)
        self.new_action = action(self, tr("&New Table"), lambda: self._start(blank_table), "new")
        self.truth_table_action = action(
            self, tr("New Tr&uth Table…"), self._new_truth_table, "new_truth_table"
        )
        self.open_action = action(self, tr("&Open…"), self._open, "open", "open")
        self.append_action = action(self, tr("Appen&d Rows…"), self._choose_rows)
        self.test_action = action(self, tr("Score a &Test File…"), self._choose_test)
        self.drop_test_action = action(
            self,
            tr("&Forget the Test File"),
            lambda: document.edit_test(tr("Forget Test File"), None),
        )
        document.contents_changed.connect(self._refresh)
        self._refresh()

    def open_example(
        self, example: Example, count: int | None = None, noise: float | None = None
    ) -> None:
        with faults_told(self._window):
            project, own = example.project(count, noise), self.for_other_work()
            if own.may_discard():
                own._document.open(project)
                own.state.mark_opened(example.title, example_name=example.name)

    def open_path(self, path: Path) -> None:
        """The question comes last, so that a file that fails to open costs nothing."""
        if path.suffix.lower() == LESSON_EXTENSION:
            self.lesson_wanted.emit(path)
            return
        if (own := self.for_other_work()) is not self:
            own.open_path(path)
            return
        with faults_told(self._window):
            is_project = path.suffix.lower() == EXTENSION
            project = self._read_project(path) if is_project else self._import(path)
            was_saved_as = self.state.is_modified and self.state.path
            if project and self.may_discard():
                if is_project and was_saved_as:  # The answer may have been to save this very file.
                    project = self._read_project(path)
                self._document.open(project)
                self.state.mark_opened(path.stem, OnDisk.of(path, project) if is_project else None)
                self.recent.remember(path)

    def open_test(self, path: Path) -> None:
        from ...engine import read_like
        from ...engine.scores import in_step, unscored_rows

        document, notes = self._document, []
        table, model = document.table, document.model

        with faults_told(self._window):
            test = run_task(
                self._window,
                tr("Reading {name}…", name=path.name),
                lambda progress: read_like(path, table.columns, progress=progress, notes=notes),
            )
            notes += unscored_rows(in_step(test, table))
            notes += (doubt.sentence for doubt in model.doubts(test)) if model else ()
            document.edit_test(tr("Score Test File"), test)
            done = tr("Results now scores {name} too.", name=path.name)
            document.notices.tell(sentences(done, *notes[:4]))

    def append_rows(self, path: Path) -> None:
        from ...engine.readers import append_file

        document, table, notes = self._document, self._document.table, []
        with faults_told(self._window):
            grown = run_task(
                self._window,
                tr("Reading {name}…", name=path.name),
                lambda progress: append_file(table, path, progress=progress, notes=notes),
            )
            document.edit_table(tr("Append Rows"), grown)
            document.selection.rows_wanted.emit(
                len(document.table) + np.arange(len(table) - len(grown), 0)
            )
            added = counted(len(grown) - len(table), "row")
            done = tr("Appended {rows} from {name}.", rows=added, name=path.name)
            document.notices.tell(sentences(done, *notes[:4]))

    def offer_recovery(self) -> bool:
        """Whether any work was recovered."""
        if not (copy := self.recovery.orphan()):
            return False
        name, file = copy.origin()
        detail = tr("Backprop Lab did not close properly last time.")
        answer = ask(
            self._window,
            tr("Recover your unsaved work on “{name}”?", name=name),
            detail,
            tr("&Recover"),
            tr("&Discard"),
            tr("Later"),
        )
        if answer is False:
            copy.discard()
        elif answer:
            with faults_told(self._window):
                project = self._read_project(copy.project)
                if self.may_discard():
                    self._document.open(project)
                    self.state.mark_opened(name, file)
                    self.state.mark_unsaved()
                    self.recovery.adopt(copy)
                    return True
        copy.lock.unlock()
        return False

    def hand_over(self) -> None:
        """Closes the window, and leaves its work for the process that takes this one's place."""
        finish_typing(self._window)
        self._document.run.pause()
        with faults_told(self._window):
            wait_for = partial(run_task, self._window, tr("Keeping your work…"))
            self.handed_over = self.recovery.leave_copy(wait_for)
            self._window.close()

    def take_over(self, path: Path) -> None:
        if not (copy := RecoveryCopy.claim(path)):
            return
        (name, file), (is_modified, example) = copy.origin(), copy.standing()
        with faults_told(self._window):
            self._document.open(self._read_project(path))
            self.state.mark_opened(find_example(example).title if example else name, file, example)
            if is_modified:
                self.state.mark_unsaved()
            self.recovery.adopt(copy)  # Which drops it, if all is saved.
            return
        copy.lock.unlock()

    def _open(self) -> None:
        kinds = f"{tr('Projects')} (*{EXTENSION})", f"{tr('Data files')} ({DATA_FILES})"
        if path := choose_file(self._window, tr("Open a Data File or a Project"), *kinds):
            self.open_path(path)

    def _choose_test(self) -> None:
        if path := choose_file(self._window, tr("Score a Test File")):
            self.open_test(path)

    def _choose_rows(self) -> None:
        finish_typing(self._window)
        if path := choose_file(self._window, tr("Append Rows")):
            self.append_rows(path)

    def _new_truth_table(self) -> None:
        count, is_accepted = QInputDialog.getInt(
            self._window, tr("New Truth Table"), tr("Inputs:"), 3, 1, MOST_TRUTH_TABLE_INPUTS
        )
        if is_accepted:
            self._start(lambda: truth_table(count))

    def _start(self, make_table: Callable[[], Table]) -> None:
        if (own := self.for_other_work()).may_discard():
            own._document.open(project_for(make_table()))
            own.state.mark_opened(tr("Untitled"))

    def _read_project(self, path: Path) -> Project:
        from ...engine import open_project

        return run_task(
            self._window, tr("Opening {name}…", name=path.name), lambda _: open_project(path)
        )

    def _import(self, path: Path) -> Project | None:
        if not path.is_file():
            raise InputError(tr("There is no file {path}.", path=path))
        from .import_dialog import ImportDialog  # Not needed to start.

        dialog = ImportDialog(self._window, path)
        project = project_for(dialog.table) if dialog.exec() else None
        dialog.deleteLater()
        return project

    def _refresh(self) -> None:
        document = self._document
        self.test_action.setVisible(not is_series(document.table, document.settings))
        self.drop_test_action.setVisible(document.contents.test is not None)
