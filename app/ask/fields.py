"""One input of the question: its name, a field or a list for its value, and its curves."""

import math

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from ...engine import InputError
from ...engine.language import tr_as
from ...engine.responses import Sweep
from ..theme import keep_scaled, text_scale
from ..widgets import FittedChooser, LiveLabel, Refusal, column, plain_tip, row
from .curve_slider import CurveSlider
from .limit_button import LimitButton

_SMALL = 0.92


class InputField(QWidget):
    moved = Signal(Sweep, float)  # By the user.

    def __init__(self, span: Sweep, control: QWidget) -> None:
        super().__init__()
        self.span, self.slider = span, CurveSlider(span)
        self.limit_button = LimitButton(span)
        self.limit_button.hide()
        name = LiveLabel(span.name)
        name.show_text(span.name)
        name.setToolTip(plain_tip(span.name))
        control.setObjectName("small")
        control.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for widget in (name, control):
            keep_scaled(widget, _SMALL)
        for widget in (control, self.slider):
            widget.setAccessibleName(span.name)
        heading = row(self.limit_button, name, control, spacing=2)
        heading.setContentsMargins(round(6 * text_scale()), 0, round(6 * text_scale()), 0)
        layout = column(heading, self.slider, spacing=1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.slider.slid.connect(self._slide)

    def show_position(self, position: float) -> None:
        self.slider.show_position(position)
        self._write(position)

    def _write(self, position: float) -> None:
        raise NotImplementedError

    def _slide(self, position: float) -> None:
        self._write(position)
        self.moved.emit(self.span, position)

    def _enter(self, position: float) -> None:
        self.show_position(position)
        self.moved.emit(self.span, position)


class CategoryField(InputField):
    def __init__(self, span: Sweep) -> None:
        self.chooser = _Classes(span.name)
        super().__init__(span, self.chooser)
        self.chooser.offer(enumerate(span.labels))
        self.chooser.setPlaceholderText(tr_as("in an empty field", "other"))
        self.chooser.activated.connect(self._enter)

    def _write(self, position: float) -> None:
        self.chooser.setCurrentIndex(-1 if math.isnan(position) else int(position))
        self.chooser.setToolTip(plain_tip(self.chooser.currentText()))
        self.chooser.updateGeometry()


class NumberField(InputField):
    def __init__(self, span: Sweep) -> None:
        self.entry = _Entry(span)
        super().__init__(span, self.entry)
        self.entry.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.entry.setPlaceholderText(tr_as("in an empty field", "missing"))
        self.entry.editingFinished.connect(self._type)

    def _write(self, position: float) -> None:
        """A sample's cell may have more digits than there is room for. The question keeps them."""
        span, brief = self.span, float(f"{position:.7g}")
        is_close = position % 1 and abs(brief - position) < span.step / 10
        self.entry.setText(span.text_of(brief if is_close else position))
        self.entry.updateGeometry()

    def _type(self) -> None:
        try:
            if self.entry.isModified():
                self._enter(self.span.notation.number(self.entry.text()))
        except InputError as error:
            Refusal(self.entry, str(error))


class _Entry(QLineEdit):
    """Wide enough for wherever the slider goes, so that it holds still meanwhile."""

    def __init__(self, span: Sweep) -> None:
        super().__init__()
        width = span.high - span.low
        self._texts = ["000", *(span.text_at(span.low + width * at / 7) for at in range(1, 7))]

    def sizeHint(self) -> QSize:
        texts = *self._texts, self.text()[:20] or self.placeholderText()
        widest = max(map(self.fontMetrics().horizontalAdvance, texts))
        return QSize(widest + round(14 * text_scale()), _height(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class _Classes(FittedChooser):
    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(self.currentText() or self.placeholderText())
        width = min(width, 5 * metrics.height()) + round(32 * text_scale())
        return QSize(width, _height(self))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


def _height(control: QWidget) -> int:
    """The same for both kinds, so that the plots of a line are level."""
    return control.fontMetrics().height() + round(6 * text_scale())


def field_for(span: Sweep) -> InputField:
    return (CategoryField if span.is_category else NumberField)(span)
