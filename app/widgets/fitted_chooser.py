"""A drop-down list that asks for the width of what is chosen in it."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QStyle, QStyleOptionComboBox, QStylePainter

from ..painting import elided
from ..theme import text_scale
from .chooser import Chooser

_FRAME = 33  # Pixels that the border, the padding and the arrow take.


class FittedChooser(Chooser):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.currentTextChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.currentText()) + round(
            _FRAME * text_scale()
        )
        return super().sizeHint().expandedTo(QSize(width, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Where it cannot have that width, Qt would cut a letter in half."""
        option, room = QStyleOptionComboBox(), self.width() - _FRAME * text_scale() + 3
        self.initStyleOption(option)
        painter = QStylePainter(self)
        with painter:
            option.currentText = elided(painter, option.currentText, room)
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
