"""A drop-down list that asks for the width of what is chosen in it."""

from PySide6.QtCore import QSize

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
