"""The Lessons menu. A lesson has a window of its own, so open work is never touched."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from ...engine.lessons import EXTENSION, Lesson, RecordFolder, lessons, open_lesson, save_as_lesson
from ...engine.progress import Progress
from ..files.commands import FileCommands, faults_told
from ..files.dialogs import ask, choose_destination, choose_file
from ..lessons.hand_in import hand_in
from ..lessons.offer import Offer
from ..lessons.session import Session
from ..lessons.strip import Strip
from ..tasks import result_of, run_task
from ..widgets import action, column, fill_menu, finish_typing, plain_entry, plain_tip
from .lesson_views import LessonViews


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
        self.middle = column(window.arrangement.layout)  # In a lesson, the strip goes before them.
        self.middle.setStretch(0, 1)
        self.below: list[QWidget] = []
        self.hand_in_action = action(self, "&Hand In…", self._hand_in)
        self.hand_in_action.setEnabled(home is not None)
        self.save_action = action(self, "Save as &Lesson…", self._save_as_lesson)
        self.file_entries = self.save_action, self.hand_in_action
        self.menu = QMenu("&Lessons", window)
        self.menu.setToolTipsVisible(True)
        self._listed: list[QAction] = []
        self._open_action = action(self, "&Open a Lesson File…", self._choose_file)
        fill_menu(self.menu, [None, self._open_action])
        self.menu.aboutToShow.connect(self._list_lessons)
        window.files.lesson_wanted.connect(self.open)
        if home:
            self._prepare_for_lessons()
        elif Offer.is_due():
            self.below.append(Offer(lambda: self.open(lessons()[0].name)))

    def open(self, source: str | Path) -> None:
        with faults_told(self._window):
            self.start(run_task(self._window, "Opening the lesson…", partial(open_lesson, source)))

    def start(self, lesson: Lesson) -> None:
        window = self._window
        if self.home:
            self.strip.header.has_sequel = _sequel(lesson) is not None
            self.session.start(lesson)
            return
        if self.away is None:
            finish_typing(window)
            for offer in self.below:
                offer.hide()
            self._was_training = window.document.run.is_running
            window.document.run.pause()
            self.away = self._make_window()
            self.away.lessons.start(lesson)
            _take_place(window, self.away)
        else:
            self.away.lessons.start(lesson)

    def leave(self, shows_work: bool = True) -> None:
        """Back to the user's own window, as it was."""
        if self.home:
            self.home.lessons.leave(shows_work)
        elif away := self.away:
            self.away = None
            away.lessons.session.put_away()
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

    def _prepare_for_lessons(self) -> None:
        window = self._window
        self.session = Session(window, window.document, self._records)
        window.files.recovery.close()  # The session keeps each step.
        window.files.for_other_work = self._give_way
        self.leave_action = action(self, "&Leave the Lesson", self.leave, "Ctrl+W", "close")
        self.strip = strip = Strip(self.session, self.leave_action, self.hand_in_action)
        self.views = LessonViews(window, window, self.session, strip, self.middle)
        self.middle.insertWidget(0, strip)
        strip.header.finished.connect(self._finish)
        self.session.changed.connect(self._offer_saving)
        fill_menu(
            self.menu,
            [
                *(None, *strip.header.entries),
                *(None, action(self, "Start the Lesson A&fresh…", self._start_again)),
                self.leave_action,
            ],
        )

    def _offer_saving(self) -> None:
        self.save_action.setEnabled(not self._window.document.locks.conceals)

    def _give_way(self) -> FileCommands:
        self.leave()
        return self.home.files

    def _finish(self) -> None:
        if sequel := _sequel(self.session.lesson):
            self.open(sequel)
        else:
            self.leave()

    def _start_again(self) -> None:
        detail = "Your answers and tries in it are forgotten."
        if ask(self._window, "Start this lesson afresh?", detail, "&Start Afresh", "&Keep Them"):
            self.session.start_again()

    def _list_lessons(self) -> None:
        if not self._listed:
            self._listed = [action(self, "", partial(self.open, each.name)) for each in lessons()]
            self.menu.insertActions(self.menu.actions()[0], self._listed)
        for number, (entry, each) in enumerate(zip(self._listed, lessons(), strict=True), 1):
            record = RecordFolder(self._records, each.name).read()
            if record is None:
                state = f"{each.minutes} min"
            elif record.settled == len(record.steps):
                state = "✓"
            else:
                state = f"{record.settled} of {len(record.steps)}"
            entry.setText(f"{number}. {plain_entry(each.title)}\t{state}")
            entry.setToolTip(plain_tip(each.about))

    def _choose_file(self) -> None:
        filters = f"Lessons (*{EXTENSION} *.txt);;All files (*)"
        if path := choose_file(self._window, "Open a Lesson", filters):
            self.open(path)

    def _save_as_lesson(self) -> None:
        window, name = self._window, self._window.files.state.name
        finish_typing(window)
        if not (path := choose_destination(window, "Save as Lesson", name, {EXTENSION: "Lesson"})):
            return
        request = window.document.request_project()

        def work(progress: Progress) -> None:
            save_as_lesson(result_of(request, progress)[0], path, name)

        with faults_told(window):
            run_task(window, "Saving the lesson…", work)
            text = f"Saved {path.name}. Write its steps in any text editor."
            window.document.notices.tell(text, "Try It", partial(self.open, path))

    def _hand_in(self) -> None:
        with faults_told(self._window):
            if path := hand_in(self._window, self.session):
                self.strip.remark(f"Wrote {path.name}. Give that file to your teacher.")


def _sequel(lesson: Lesson) -> str | None:
    names = [each.name for each in lessons()]
    return names[names.index(lesson.name) + 1] if lesson.name in names[:-1] else None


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
