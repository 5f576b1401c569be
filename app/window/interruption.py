"""Ctrl+C in the terminal closes the window as its own button does."""

from PySide6.QtCore import QObject, QThread, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from ..interrupts import on_interrupt


class Interruption(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._is_wanted = self.has_closed = False
        on_interrupt(lambda _: setattr(self, "_is_wanted", True))
        timer = QTimer(self, interval=100)  # Python hears of a signal only while it runs.
        timer.timeout.connect(self._heed)
        timer.start()

    def _heed(self) -> None:
        if not self._is_wanted:
            return
        if above := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            above.close()  # As if by Cancel. What opened it must end before the window does.
        elif QThread.currentThread().loopLevel() == 1:
            self.has_closed, self._is_wanted = self._window.close(), False
            if self.has_closed:  # Qt would not notice, if a lesson's window stood in for it.
                QApplication.exit()
