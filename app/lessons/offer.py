"""The offer at a launch: the first lesson once, and after that any lesson left unfinished."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from ...engine.language import tr
from ..widgets import action, row, tool_button

_OFFERED, _UNFINISHED, _STEP = "lessons/offered", "lessons/unfinished", "lessons/step"


class Offer(QWidget):
    def __init__(self, text: str, accept: Callable[[], object]) -> None:
        super().__init__()
        self.button = tool_button(action(self, text, accept))
        self.button.setObjectName("offer")
        self.button.setStyleSheet("padding: 0 5px")
        self.dismiss = tool_button(action(self, tr("No, thanks"), self._decline, icon_name="close"))
        self.dismiss.setObjectName("flat")
        self.setLayout(row(self.button, self.dismiss, spacing=2))

    @classmethod
    def if_due(cls, open_lesson: Callable[[str], object]) -> Self | None:
        stored = QSettings()
        source = str(stored.value(_UNFINISHED, ""))
        is_gone = Path(source).is_absolute() and not Path(source).is_file()
        if source and not is_gone:
            text = tr("Go on with your lesson, at step {number}", number=stored.value(_STEP))
            return cls(text, lambda: open_lesson(source))
        if stored.value(_OFFERED, False, bool):
            return None
        stored.setValue(_OFFERED, True)
        offer = cls(tr("New to this? Take the first lesson"), lambda: open_lesson("1"))
        offer.dismiss.hide()  # It goes by itself, and never comes back.
        return offer

    def _decline(self) -> None:
        offer_next_time("")
        self.hide()


def offer_next_time(source: str, at: int = 0) -> None:
    """With no source, nothing is offered."""
    stored = QSettings()
    stored.setValue(_UNFINISHED, source)
    stored.setValue(_STEP, at + 1)
