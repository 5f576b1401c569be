"""File > Hand In."""

import copy
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QInputDialog, QWidget

from ...engine.language import tr
from ...engine.lessons import write_hand_in
from ...engine.progress import Progress
from ..files.dialogs import choose_destination
from ..tasks import run_task
from .session import Session


def hand_in(window: QWidget, session: Session) -> Path | None:
    """The file that was written, unless the student backs out."""
    stored, lesson = QSettings(), session.lesson
    name, is_accepted = QInputDialog.getText(
        window, tr("Hand In"), tr("Your name:"), text=str(stored.value("lessons/name", ""))
    )
    if not is_accepted:
        return None
    stored.setValue("lessons/name", name := name.strip())
    stem = " - ".join(filter(None, (lesson.title[:80], name[:40])))
    if not (path := choose_destination(window, tr("Hand In"), stem, {".html": tr("Web page")})):
        return None
    session.keep()
    record = copy.deepcopy(session.record)

    def work(progress: Progress) -> None:
        kept = {at: session.kept.project(at, progress) for at in range(len(lesson.steps))}
        write_hand_in(lesson, record, {at: each for at, each in kept.items() if each}, name, path)

    run_task(window, tr("Writing your work…"), work)
    return path
