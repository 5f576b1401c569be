"""What a window for lessons has besides: the session, the strip, and their commands."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout

from ...engine.language import tr
from ...engine.lessons import OPEN, Lesson, lessons
from ..files.dialogs import ask, faults_told
from ..lessons.hand_in import hand_in
from ..lessons.offer import offer_next_time
from ..lessons.session import Session
from ..lessons.strip import Strip
from ..widgets import action
from .lesson_pointing import Pointing
from .lesson_views import LessonViews


class LessonTaking(QObject):
    def __init__(
        self,
        window: Any,
        records: Path,
        middle: QBoxLayout,
        hand_in_action: QAction,
        open_lesson: Callable[[str], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(window)
        self._window, self._sequel = window, ""
        self.leave_action = action(self, tr("&Leave the Lesson"), leave, "leave_lesson", "close")
        self.session = Session(window, window.document, records)
        self.strip = strip = Strip(self.session, self.leave_action, hand_in_action)
        self.views = LessonViews(window, window, self.session, strip, middle)
        self.pointer = Pointing(window, window, self.session).pointer
        middle.insertWidget(0, strip)
        strip.header.finished.connect(
            lambda: open_lesson(self._sequel) if self._sequel else leave()
        )
        self.session.changed.connect(self._note_unfinished)
        afresh = action(self, tr("Start the Lesson A&fresh…"), self._start_afresh)
        self.entries = [None, *strip.header.entries, None, afresh, self.leave_action]

    def start(self, lesson: Lesson) -> None:
        names = [each.name for each in lessons()]
        self._sequel = names[names.index(lesson.name) + 1] if lesson.name in names[:-1] else ""
        self.strip.header.has_sequel = bool(self._sequel)
        self.session.start(lesson)

    def hand_in(self) -> None:
        with faults_told(self._window):
            if path := hand_in(self._window, self.session):
                text = tr("Wrote {file}. Give that file to your teacher.", file=path.name)
                self.strip.remark(text)

    def _note_unfinished(self) -> None:
        record = self.session.record
        is_unfinished = any(each.state == OPEN for each in record.steps)
        offer_next_time(self.session.lesson.source if is_unfinished else "", record.at)

    def _start_afresh(self) -> None:
        detail = tr("Your answers and tries in it are forgotten.")
        if ask(
            self._window,
            tr("Start this lesson afresh?"),
            detail,
            tr("&Start Afresh"),
            tr("&Keep Them"),
        ):
            self.session.start_again()
