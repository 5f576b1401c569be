"""The Lessons menu. A lesson has a window of its own, so open work is never touched.

The lessons' own modules load when they are first wanted, so that the start is no slower.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from ...engine.language import tr, tr_as
from ...engine.progress import Progress
from ..files.commands import FileCommands
from ..files.dialogs import LESSON_EXTENSION, choose_destination, choose_file, faults_told
from ..lessons.offer import Offer
from ..tasks import result_of, run_task
from ..widgets import action, column, fill_menu, finish_typing, plain_entry, plain_tip, with_remark

if TYPE_CHECKING:
    from ...engine.lessons import Lesson


class LessonCommands(QObject):
    """`window`, `home` and what `make_window` makes are main windows, which import this."""

    def __init__(
        self, window: Any, home: Any, records: Path, make_window: Callable[[], Any]
    ) -> None:
        super().__init__(window)
        self._window, self.home, self._records = window, home, records
        self._make_window = make_window
        self.away: Any = None  # The lesson's window, while it stands in for this one.
        self._was_training = False
        self.middle = column(window.arrangement.layout)  # In a lesson, the strip is here too.
        self.middle.setStretch(0, 1)
        self.below: list[QWidget] = []
        save = action(self, tr("&Save as Lesson…"), self._save_as_lesson)
        hand_in = action(self, tr("&Hand In…"), lambda: self.taking.hand_in())
        hand_in.setVisible(home is not None)
        self.hand_in_action = hand_in
        self.menu = QMenu(tr("&Lessons"), window)
        self.menu.setToolTipsVisible(True)
        self._listed: list[QAction] = []
        fill_menu(
            self.menu, [None, action(self, tr("&Open a Lesson File…"), self._choose_file), save]
        )
        self.menu.aboutToShow.connect(self._list_lessons)
        window.files.lesson_wanted.connect(self.open)
        if home:
            from .lesson_taking import LessonTaking

            self.taking = LessonTaking(window, records, self.middle, hand_in, self.open, self.leave)
            fill_menu(self.menu, self.taking.entries)
            window.files.recovery.close()  # The session keeps each step.
            window.files.for_other_work = self._give_way
            locks = window.document.locks
            locks.changed.connect(lambda: save.setEnabled(not locks.conceals))
        elif offer := Offer.if_due(self.open):
            self.below.append(offer)
            window.document.opened.connect(offer.hide)
            window.layout_commands.lecture_begun.connect(offer.hide)

    def open(self, source: str | Path) -> None:
        """A built-in lesson's name or number, or a file."""
        from ...engine.lessons import open_lesson

        with faults_told(self._window):
            self.start(
                run_task(self._window, tr("Opening the lesson…"), partial(open_lesson, source))
            )

    def start(self, lesson: "Lesson") -> None:
        window = self._window
        if self.home or self.away:
            (self.away or window).lessons.taking.start(lesson)
            return
        finish_typing(window)
        for offer in self.below:
            offer.hide()
        self._was_training = window.document.run.is_running
        window.document.run.pause()
        self.away = self._make_window()
        self.away.lessons.taking.start(lesson)
        _take_place(window, self.away)

    def leave(self, shows_work: bool = True) -> None:
        """Back to the user's own window, as it was."""
        if self.home:
            self.home.lessons.leave(shows_work)
        elif away := self.away:
            self.away = None
            away.lessons.taking.session.put_away()
            if shows_work:
                _take_place(away, self._window)
            else:
                away.layout_commands.set_lecturing(False)
            away.document.close()
            away.deleteLater()
            if self._was_training:
                self._window.document.run.train()

    def quit(self) -> None:
        self.leave(shows_work=self.home.files.state.is_modified)
        self.home.close()

    def _give_way(self) -> FileCommands:
        self.leave()
        return self.home.files

    def _list_lessons(self) -> None:
        from ...engine.lessons import RecordFolder, lessons

        if not self._listed:
            self._listed = [action(self, "", partial(self.open, each.name)) for each in lessons()]
            self.menu.insertActions(self.menu.actions()[0], self._listed)
        for number, (entry, each) in enumerate(zip(self._listed, lessons(), strict=True), 1):
            record = RecordFolder(self._records, each.name).read()
            if record is None:
                state = tr("{minutes} min", minutes=each.minutes)
            elif record.settled == len(record.steps):
                state = "✓"
            else:
                state = tr_as(
                    "steps of a lesson",
                    "{count} of {all}",
                    count=record.settled,
                    all=len(record.steps),
                )
            entry.setText(with_remark(f"{number}. {plain_entry(each.title)}", state))
            entry.setToolTip(plain_tip(each.about))

    def _choose_file(self) -> None:
        filters = f"{tr('Lessons')} (*{LESSON_EXTENSION} *.txt)"
        if path := choose_file(self._window, tr("Open a Lesson"), filters):
            self.open(path)

    def _save_as_lesson(self) -> None:
        from ...engine.lessons import save_as_lesson

        window, name = self._window, self._window.files.state.name
        finish_typing(window)
        kinds = {LESSON_EXTENSION: tr("Lesson")}
        if not (path := choose_destination(window, tr("Save as Lesson"), name, kinds)):
            return
        request = window.document.request_project()

        def work(progress: Progress) -> None:
            save_as_lesson(result_of(request, progress)[0], path, name)

        with faults_told(window):
            run_task(window, tr("Saving the lesson…"), work)
            text = tr("Saved {name}. Write its steps in any text editor.", name=path.name)
            window.document.notices.tell(text, tr("Try It"), partial(self.open, path))


def _take_place(old: Any, new: Any) -> None:
    """The new one is up before the old one goes, so that the application lives on."""
    is_lecturing = old.layout_commands.is_lecturing
    old.layout_commands.set_lecturing(False)
    new.setWindowState(Qt.WindowState.WindowNoState)
    new.setGeometry(old.normalGeometry() if old.isMaximized() else old.geometry())
    new.setWindowState(old.windowState())
    new.show()
    new.layout_commands.set_lecturing(is_lecturing)
    new.activateWindow()
    old.hide()
