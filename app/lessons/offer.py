"""The one offer of the lessons, at the first launch."""

from collections.abc import Callable

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from ...engine.language import tr
from ..widgets import action, row, tool_button


class Offer(QWidget):
    def __init__(self, accept: Callable[[], object]) -> None:
        super().__init__()
        QSettings().setValue("lessons/offered", True)
        self.button = tool_button(action(self, tr("New to this? Take the first lesson"), accept))
        self.button.setObjectName("offer")
        self.button.setStyleSheet("padding: 0 5px")
        self.dismiss = tool_button(action(self, tr("No, thanks"), self.hide, icon_name="close"))
        self.dismiss.setObjectName("flat")
        self.setLayout(row(self.button, self.dismiss, spacing=2))

    @staticmethod
    def is_due() -> bool:
        return not QSettings().value("lessons/offered", False, bool)
