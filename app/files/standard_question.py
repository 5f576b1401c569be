"""The preview's question, where the guess of the standard is a toss-up."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton

from ...engine.language import tr
from ...engine.table import MOST_RIVALS, Column, Table
from ..widgets import STRETCH, label, plain_entry, plain_tip, row

_NAME_PIXELS = 150


class StandardQuestion(QFrame):
    answered = Signal(int)  # With the place of the column.

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.buttons = [QPushButton(autoDefault=False) for _ in range(1 + MOST_RIVALS)]
        self._places: list[int] = []
        group = QButtonGroup(self, exclusive=False)
        for at, button in enumerate(self.buttons):
            button.setCheckable(True)
            group.addButton(button, at)
        group.idClicked.connect(lambda at: self.answered.emit(self._places[at]))
        question = label(tr("Which column should be learned?"))
        self.setLayout(row(question, *self.buttons, STRETCH, spacing=8, margin=8))

    def offer(self, table: Table, candidates: Sequence[Column]) -> None:
        self._places = [table.position(column) for column in candidates]
        for button in self.buttons[len(candidates) :]:
            button.hide()
        for button, column in zip(self.buttons, candidates, strict=False):
            name = self.fontMetrics().elidedText(
                column.name, Qt.TextElideMode.ElideMiddle, _NAME_PIXELS
            )
            button.setText(plain_entry(name))
            button.setToolTip(plain_tip(column.name))
            button.setChecked(column.role == "standard")
            button.show()
        self.setVisible(bool(candidates))
