"""Saying why an entry is refused, right beside it."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QLabel, QWidget

_ENDS_IT = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Hide)


class Refusal(QLabel):
    """Goes at the next key or click in the field, or after a while."""

    def __init__(self, field: QWidget, reason: str) -> None:
        window = field.window()
        for old in window.findChildren(Refusal):
            old.dismiss()
        super().__init__(window)
        self.setObjectName("refusal")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(reason)
        self.setWordWrap(self.fontMetrics().horizontalAdvance(reason) > 360)
        self.adjustSize()
        corner = field.mapTo(window, QPoint(0, field.height() + 3))
        if corner.y() + self.height() > window.height():
            corner -= QPoint(0, field.height() + self.height() + 6)
        self.move(max(0, min(corner.x(), window.width() - self.width() - 4)), corner.y())
        self.show()
        field.setAccessibleDescription(reason)
        field.installEventFilter(self)
        self.startTimer(8000)

    def dismiss(self) -> None:
        self.hide()
        self.deleteLater()

    def timerEvent(self, event: QEvent) -> None:
        self.dismiss()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _ENDS_IT:
            self.dismiss()
        return False
