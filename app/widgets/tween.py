"""A number that glides from one value to another."""

from collections.abc import Callable

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation


class Tween(QVariantAnimation):
    def __init__(self, parent: QObject, milliseconds: int, show: Callable[[float], None]) -> None:
        super().__init__(parent)
        self.setDuration(milliseconds)
        self.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.valueChanged.connect(show)

    def run(self, start: float, end: float) -> None:
        self.stop()
        self.blockSignals(True)  # Setting the ends would report values from the last run's time.
        self.setStartValue(start)
        self.setEndValue(end)
        self.blockSignals(False)
        self.start()
