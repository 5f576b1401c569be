"""The menu of examples, and the dialog that redraws a pattern's samples."""

from functools import partial

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QMenu,
    QSpinBox,
    QWidget,
)

from ...engine.examples import COUNT, NOISE, Example, examples
from ...engine.language import tr, tr_stored
from ...engine.settings import Number, Whole
from ..files.commands import FileCommands
from ..widgets import Chooser, action, plain_entry, plain_tip


class ExamplesMenu(QMenu):
    def __init__(self, window: QWidget, files: FileCommands) -> None:
        super().__init__(tr("&Examples"), window)
        self._window, self._files = window, files
        self.setToolTipsVisible(True)
        group = examples()[0].group
        for example in examples():
            if example.group != group:
                group = example.group
                self.addSeparator()
            entry = action(self, plain_entry(example.title), partial(files.open_example, example))
            entry.setToolTip(plain_tip(tr_stored(example.notes.description)))
            self.addAction(entry)
        self.addSeparator()
        self.addAction(action(self, tr("Patterns with Other &Noise and Count…"), self._adjust))

    def _adjust(self) -> None:
        dialog = PatternDialog(self._window, self._files.state.example_name)
        if dialog.exec():
            self._files.open_example(dialog.example, dialog.count.value(), dialog.noise.value())
        dialog.deleteLater()


class PatternDialog(QDialog):
    def __init__(self, parent: QWidget, example_name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Draw a Pattern"))
        self.setMinimumWidth(24 * self.fontMetrics().height())
        self._patterns = [example for example in examples() if example.count is not None]
        self.pattern = Chooser(tr("Pattern"))
        self.pattern.offer(((each.name, each.title) for each in self._patterns), example_name)
        self.pattern.activated.connect(self._show_defaults)
        counts, noises = COUNT.values, NOISE.values
        assert isinstance(counts, Whole) and isinstance(noises, Number)
        self.count = QSpinBox(minimum=counts.least, maximum=counts.most, singleStep=50)
        self.noise = QDoubleSpinBox(minimum=noises.least, maximum=noises.most, singleStep=0.02)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        for name, field in (
            (tr("&Pattern"), self.pattern),
            (tr("&Samples"), self.count),
            (tr("&Noise"), self.noise),
        ):
            form.addRow(name, field)
        form.addRow(buttons)
        self._show_defaults()

    @property
    def example(self) -> Example:
        return self._patterns[self.pattern.currentIndex()]

    def _show_defaults(self) -> None:
        self.count.setValue(self.example.count or 0)
        self.noise.setValue(self.example.noise or 0)
