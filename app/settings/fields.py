"""A widget for each kind of setting. Each shows a value, and hands over the one that is entered."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QWidget

from ...engine import InputError, Settings
from ...engine.settings import DECLARATIONS, Choice, PerLayer, Switch, Whole
from ..number_text import round_up
from ..widgets import ENTER, Chooser, Refusal, column

Enter = Callable[[Any], None]
_MOST_LAYER_CHOOSERS = 8


class TypedField(QAbstractSpinBox):
    """Numbers, or the sizes of the layers. The arrows go by round steps."""

    def __init__(self, name: str, enter: Enter) -> None:
        super().__init__()
        self._name, self._declaration, self._enter = name, DECLARATIONS[name], enter
        self._value: Any = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_settings(self, settings: Settings) -> None:
        if self._value != (value := getattr(settings, self._name)):
            self._value = value
            self._revert()

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        flags = QAbstractSpinBox.StepEnabledFlag
        return flags.StepUpEnabled | flags.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        values, up = self._declaration.values, steps > 0
        if isinstance(values, PerLayer):
            value = tuple(max(1, size + (1 if up else -1)) for size in self._value) or (1,) * up
        elif isinstance(values, Whole) and (self._name.endswith("seed") or self._value <= 1):
            value = self._value + (1 if up else -1)
        elif self._value:
            value = round_up(self._value * (1.01 if up else 0.4))
        else:
            value = 0.001 * up
        try:
            self._enter(self._declaration.check(value))
        except InputError:  # The end of its range.
            return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.commit()
            self.selectAll()
        elif event.key() == Qt.Key.Key_Escape:
            self._revert()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()
            self._revert()
        super().focusOutEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(80, super().sizeHint().height())

    def commit(self) -> None:
        if self.text() != self._declaration.values.format(self._value):
            try:
                self._enter(self._declaration.parse(self.text()))
                self._revert()
            except InputError as error:
                Refusal(self, str(error))

    def _revert(self) -> None:
        self.lineEdit().setText(self._declaration.values.format(self._value))
        self.lineEdit().setCursorPosition(0)  # If it is too long, its start says the most.


class SwitchField(QCheckBox):
    def __init__(self, name: str, enter: Enter) -> None:
        super().__init__()
        self._name = name
        self.clicked.connect(lambda: enter(self.isChecked()))

    def show_settings(self, settings: Settings) -> None:
        self.setChecked(getattr(settings, self._name))


class ChoiceField(Chooser):
    def __init__(self, name: str, choice: Choice, enter: Enter) -> None:
        super().__init__(DECLARATIONS[name].label)
        self._name, self._choice = name, choice
        self.activated.connect(lambda: enter(self.currentData()))

    def show_settings(self, settings: Settings) -> None:
        self.offer(self._choice.labels.items(), getattr(settings, self._name))
        self.setToolTip(self.currentText())


class ActivationsField(QWidget):
    """One chooser for each hidden layer."""

    def __init__(self, choice: Choice, enter: Enter) -> None:
        super().__init__()
        self._choice, self._enter = choice, enter
        self._choosers: list[Chooser] = []
        self._names: tuple[str, ...] = ()
        self._column = column(spacing=2)
        self.setLayout(self._column)
        for layer in range(_MOST_LAYER_CHOOSERS):
            self._choosers.append(chooser := Chooser(f"Activation of hidden layer {layer + 1}"))
            chooser.activated.connect(self._hand_over)
            self._column.addWidget(chooser)

    def show_settings(self, settings: Settings) -> None:
        self._names = settings.hidden_activations[:_MOST_LAYER_CHOOSERS]
        for layer, chooser in enumerate(self._choosers):
            chooser.setVisible(layer < len(self._names))
            if layer < len(self._names):
                chooser.offer(self._choice.labels.items(), self._names[layer])

    def _hand_over(self) -> None:
        self._enter(tuple(chooser.currentData() for chooser in self._choosers[: len(self._names)]))


Field = TypedField | SwitchField | ChoiceField | ActivationsField


def field_for(name: str, enter: Enter) -> Field:
    values = DECLARATIONS[name].values
    if isinstance(values, Switch):
        return SwitchField(name, enter)
    if isinstance(values, Choice):
        return ChoiceField(name, values, enter)
    if isinstance(values, PerLayer) and isinstance(values.each, Choice):
        return ActivationsField(values.each, enter)
    return TypedField(name, enter)
