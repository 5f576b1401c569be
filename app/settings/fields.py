"""A widget for each kind of setting. Each shows a value, and hands over the one that is entered."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QLabel, QWidget

from ...engine import InputError, Settings
from ...engine.language import tr, tr_as
from ...engine.number_text import round_up
from ...engine.settings import (
    DECLARATIONS,
    Choice,
    ClassWeights,
    OptionalChance,
    PerLayer,
    Switch,
    Whole,
)
from ..widgets import ENTER, FittedChooser, Refusal, column, label, row, tab_after

Enter = Callable[[Any], None]
_UNSET = object()
_NONE = tr_as("a setting", "none")
_FRAME = 34  # Pixels of a field that its border, padding and arrows take.


class TypedField(QAbstractSpinBox):
    """Numbers, or the sizes of the layers. The arrows go by round steps."""

    def __init__(self, name: str, enter: Enter) -> None:
        super().__init__()
        self._name, self._declaration, self._enter = name, DECLARATIONS[name], enter
        self._value: Any = _UNSET
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_settings(self, settings: Settings) -> None:
        if self._value != (value := getattr(settings, self._name)):
            self._value = value
            self._revert()

    @property
    def value_text(self) -> str:
        text = "" if self._value is _UNSET else self._declaration.values.format(self._value)
        return _NONE if text == "none" else text

    def needed_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(self.value_text) + _FRAME + 2

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        flags = QAbstractSpinBox.StepEnabledFlag
        return flags.StepUpEnabled | flags.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        values, up = self._declaration.values, steps > 0
        if isinstance(values, PerLayer):
            value = tuple(max(1, size + (1 if up else -1)) for size in self._value) or (1,) * up
        elif isinstance(values, ClassWeights):
            value = "balanced" if up else "none"
        elif isinstance(values, OptionalChance):
            value = round((self._value or 0.5) + (0.05 if up else -0.05), 6)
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
            event.setAccepted(self.text() != self.value_text)  # Or else it is the window's.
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
        return QSize(_FRAME, self.fontMetrics().height() + 10)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def commit(self) -> None:
        if self.text() != self.value_text:
            try:
                typed = self.text()
                self._enter(self._declaration.parse("none" if typed == _NONE else typed))
                self._revert()
            except InputError as error:
                Refusal(self, str(error))

    def _revert(self) -> None:
        self.lineEdit().setText(self.value_text)
        self.lineEdit().setCursorPosition(0)  # If it is too long, its start says the most.


class SwitchField(QCheckBox):
    def __init__(self, name: str, enter: Enter) -> None:
        super().__init__()
        self._name = name
        self.clicked.connect(lambda: enter(self.isChecked()))

    def show_settings(self, settings: Settings) -> None:
        self.setChecked(getattr(settings, self._name))

    def needed_width(self) -> int:
        return self.sizeHint().width()


class ChoiceField(FittedChooser):
    def __init__(self, name: str, choice: Choice, enter: Enter) -> None:
        super().__init__(DECLARATIONS[name].label)
        self._name, self._choice = name, choice
        self.activated.connect(lambda: enter(self.currentData()))

    def show_settings(self, settings: Settings) -> None:
        self.offer(self._choice.labels.items(), getattr(settings, self._name))

    def needed_width(self) -> int:
        return self.sizeHint().width()


class ActivationsField(QWidget):
    """One chooser for each hidden layer, numbered if there are several."""

    def __init__(self, choice: Choice, enter: Enter) -> None:
        super().__init__()
        self._choice, self._enter = choice, enter
        self._layers: list[tuple[QLabel, FittedChooser]] = []
        self._count = 0
        self._column = column(spacing=2)
        self.setLayout(self._column)
        self._add_layer()
        self.setFocusProxy(self._layers[0][1])

    def show_settings(self, settings: Settings) -> None:
        names = settings.hidden_activations
        self._count = len(names)
        while len(self._layers) < len(names):
            self._add_layer()
        for layer, (number, chooser) in enumerate(self._layers):
            number.setText(str(layer + 1).rjust(len(str(len(names))), "\N{FIGURE SPACE}"))
            number.setVisible(layer < len(names) and len(names) > 1)
            chooser.setVisible(layer < len(names))
            if layer < len(names):
                chooser.offer(self._choice.labels.items(), names[layer])

    def needed_width(self) -> int:
        number = self.fontMetrics().horizontalAdvance(f"{self._count} ") + 2
        widths = (chooser.sizeHint().width() for _, chooser in self._layers[: self._count])
        return max(widths, default=0) + number * (self._count > 1)

    def _add_layer(self) -> None:
        number = label(style="muted")
        chooser = FittedChooser(
            tr("Activation of hidden layer {layer}", layer=len(self._layers) + 1)
        )
        chooser.activated.connect(self._hand_over)
        self._column.addLayout(line := row(number, chooser, spacing=5))
        line.setStretch(1, 1)
        if self._layers:
            tab_after(self._layers[-1][1], chooser)
        self._layers.append((number, chooser))

    def _hand_over(self) -> None:
        self._enter(tuple(chooser.currentData() for _, chooser in self._layers[: self._count]))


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
