"""One input of the question: a slider with a field for a number, or a list for a category."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from ...engine import InputError
from ...engine.encoding import CategoryCode
from ...engine.responses import Span
from ..widgets import Chooser, LiveLabel, Refusal, plain_tip, row

_NOTCHES = 200


class InputField(QWidget):
    """`text` is the cell as it would stand in the table."""

    def __init__(self, span: Span, changed: Callable[[Span], object], *controls: QWidget) -> None:
        super().__init__()
        self.span, self.text, self._changed = span, "", changed
        name = LiveLabel(span.name, "0" * 15)
        name.show_text(span.name)
        name.setToolTip(plain_tip(span.name))
        layout = row(name, *controls)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        for control in controls:
            control.setAccessibleName(span.name)

    def show_text(self, text: str) -> None:
        self.text = text

    def _enter(self, text: str) -> None:
        self.show_text(text)
        self._changed(self.span)


class CategoryField(InputField):
    def __init__(self, span: Span, changed: Callable[[Span], object]) -> None:
        self.chooser = Chooser(span.name)
        super().__init__(span, changed, self.chooser)
        assert isinstance(span.code, CategoryCode)
        self.chooser.offer(zip(span.code.classes, span.labels, strict=True))
        self.chooser.activated.connect(lambda: self._enter(self.chooser.currentData()))

    def show_text(self, text: str) -> None:
        super().show_text(text)
        self.chooser.setCurrentIndex(self.chooser.findData(text))


class NumberField(InputField):
    def __init__(self, span: Span, changed: Callable[[Span], object]) -> None:
        self.slider, self.entry = _Slider(Qt.Orientation.Horizontal), _Entry()
        super().__init__(span, changed, self.slider, self.entry)
        self.slider.setMaximum(_NOTCHES)
        self.slider.valueChanged.connect(self._slide)
        self.entry.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.entry.setPlaceholderText("missing")
        self.entry.editingFinished.connect(self._type)

    def show_text(self, text: str) -> None:
        super().show_text(text)
        span = self.span
        self.entry.setText(text)
        self.entry.updateGeometry()
        share = (span.notation.number(text) - span.low) / (span.high - span.low) if text else 0.5
        self.slider.blockSignals(True)
        self.slider.setValue(round(min(max(share, 0), 1) * _NOTCHES))
        self.slider.blockSignals(False)

    def _slide(self, notch: int) -> None:
        span = self.span
        self.text = span.text_at(span.low + notch / _NOTCHES * (span.high - span.low))
        self.entry.setText(self.text)
        self._changed(span)

    def _type(self) -> None:
        try:
            notation = self.span.notation
            if (text := notation.spell(notation.number(self.entry.text()))) != self.text:
                self._enter(text)
        except InputError as error:
            Refusal(self.entry, str(error))


class _Entry(QLineEdit):
    def sizeHint(self) -> QSize:
        return QSize(
            max(map(self.fontMetrics().horizontalAdvance, ("0" * 9, self.text()[:26]))) + 16,
            super().sizeHint().height(),
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel is for scrolling through the list of inputs.


def field_for(span: Span, changed: Callable[[Span], object]) -> InputField:
    return (CategoryField if span.labels else NumberField)(span, changed)
