"""The parts of the Ask tab, where they lie, and which are on show."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QPushButton, QWidget

from ...engine.language import tr
from ..document import Document
from ..widgets import STRETCH, Chooser, column, label, placeholder, row
from .answers import Answers
from .find_bar import FindBar
from .importance import Importance
from .pad import Pad
from .profiler import Profiler

ALL = -1  # In place of one standard.
_MOST_STACKED = 3
_MANY_INPUTS = 12  # More can be searched by name.


class AskLayout(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.answers, self.profiler, self.pad = Answers(), Profiler(), Pad()
        self.importance, self.find_bar = Importance(), FindBar(document)
        self.warning, self._empty = label(style="problem", wraps=True), placeholder("")
        self.standard, self.search = Chooser(tr("Standard of the curves")), QLineEdit()
        self.search.setAccessibleName(tr("Search the inputs"))
        self.search.setClearButtonEnabled(True)
        self.clear_button, self.find_button = (
            QPushButton(tr("Clear")),
            QPushButton(tr("Find Inputs…")),
        )
        self.importance_button = QPushButton(tr("What Matters?"))
        self.importance_button.setCheckable(True)
        self._predict_button = QPushButton(tr("Predict a File…"))
        self._input_count = 0
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways, is_wide = QBoxLayout.Direction, self.width() > 60 * self.fontMetrics().height()
        self._head.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self._head.setStretch(0, 3 * is_wide)
        self._head.setStretch(1, is_wide)

    def _lay_out(self) -> None:
        self._buttons, self._content = QWidget(), QWidget()
        buttons = self.clear_button, self.find_button, self.importance_button, self._predict_button
        self._buttons.setLayout(row(*buttons, STRETCH))
        top = row(self.pad, self.answers, spacing=12)
        top.setStretch(0, 3)
        top.setStretch(1, 2)
        for widget in (self.standard, self.search):
            widget.setObjectName("small")
        self._head = column(top, row(self.standard, self.search), spacing=3)
        parts = self._head, self.warning, self.profiler, self.importance, self.find_bar
        self._content.setLayout(column(*parts, self._buttons, spacing=3))
        self.setLayout(column(self._content, self._empty, margin=5))

    def _offer(self, standards: list[str], input_count: int) -> None:
        choices = [(at, tr("Curves of {name}", name=name)) for at, name in enumerate(standards)]
        if 1 < len(choices) <= _MOST_STACKED:
            choices.insert(
                0 if len(choices) == 2 else len(choices), (ALL, tr("Curves of each standard"))
            )
        if len(choices) != self.standard.count():
            self.standard.clear()
        self.standard.offer(choices)
        self._input_count = input_count
        self.search.setPlaceholderText(tr("Search {count:,} inputs", count=input_count))
        if input_count <= _MANY_INPUTS:
            self.search.clear()
        self.importance_button.setChecked(False)

    def _arrange(self, has_pad: bool, is_finding: bool) -> None:
        is_weighing = self.importance_button.isChecked()
        has_curves = not (is_weighing or has_pad)
        for widgets, is_shown in (
            ((self.importance,), is_weighing),
            ((self.answers,), not is_weighing),
            ((self.pad, self.clear_button), has_pad and not is_weighing),
            ((self.profiler,), has_curves),
            ((self.standard,), has_curves and self.standard.count() > 1),
            ((self.search,), has_curves and self._input_count > _MANY_INPUTS),
            ((self.find_button,), not has_pad),
            ((self.find_bar,), has_curves and is_finding),
            ((self._buttons,), not (has_curves and is_finding)),
        ):
            for widget in widgets:
                widget.setVisible(is_shown)
