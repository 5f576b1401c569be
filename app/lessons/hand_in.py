"""File > Hand In."""

import copy
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QDialogButtonBox, QInputDialog, QWidget

from ...engine.language import tr, tr_as
from ...engine.lessons import write_hand_in
from ...engine.progress import Progress
from ..files.dialogs import choose_destination
from ..tasks import run_task
from .session import Session


def hand_in(window: QWidget, session: Session) -> Path | None:
    """The file that was written, unless the student backs out."""
    stored, lesson = QSettings(), session.lesson
    if not (name := _ask_name(window, str(stored.value("lessons/name", "")))):
        return None
    stored.setValue("lessons/name", name)
    stem = " - ".join(filter(None, (lesson.title[:80], session.record.student, name[:40])))
    if not (path := choose_destination(window, tr("Hand In"), stem, {".html": tr("Web page")})):
        return None
    session.keep()
    record = copy.deepcopy(session.record)

    def work(progress: Progress) -> None:
        kept = {at: session.kept.project(at, progress) for at in range(len(lesson.steps))}
        write_hand_in(lesson, record, {at: each for at, each in kept.items() if each}, name, path)

    run_task(window, tr("Writing your work…"), work)
    return path


def _ask_name(window: QWidget, last: str) -> str:
    """Work without a name is of no use to the teacher."""
    dialog = QInputDialog(window)
    dialog.setWindowTitle(tr("Hand In"))
    dialog.setLabelText(tr("Your name, as your teacher knows it:"))
    dialog.setTextValue(last)
    dialog.setOkButtonText(tr_as("in a lesson", "Next"))
    if buttons := dialog.findChild(QDialogButtonBox):
        onward = buttons.button(QDialogButtonBox.StandardButton.Ok)
        onward.setEnabled(bool(last))
        dialog.textValueChanged.connect(lambda text: onward.setEnabled(bool(text.strip())))
    name = dialog.textValue().strip() if dialog.exec() else ""
    dialog.deleteLater()
    return name
