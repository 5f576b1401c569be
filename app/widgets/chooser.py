"""A drop-down list of values."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox


class Chooser(QComboBox):
    """Never as wide as its longest entry, and never changed by a wheel that scrolls past."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(20)

    def offer(self, entries: Iterable[tuple[object, str]], chosen: object = None) -> None:
        """Keeps the present choice, unless given another."""
        entries, chosen = list(entries), self.currentData() if chosen is None else chosen
        if entries != [(self.itemData(at), self.itemText(at)) for at in range(self.count())]:
            self.clear()
            for value, text in entries:
                self.addItem(text, value)
        self.setCurrentIndex(max(0, self.findData(chosen)))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 480))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
