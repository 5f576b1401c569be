"""Files that the system hands to the application, as a Mac's Finder and Dock do."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class FileOpeningApplication(QApplication):
    """A file waits until there is a window, and no dialog or task. Of several, the last opens."""

    def __init__(self, arguments: list[str]) -> None:
        # A Mac hands over the words of the command line too, and Qt drops those that it was given.
        # It would take a flag for one of its own.
        words = (each for each in sys.orig_argv if each.isprintable() and each[:1] != "-")
        super().__init__([*arguments, *words])
        self.open_file: Callable[[Path], object] | None = None
        self._waiting: Path | None = None
        self._timer = QTimer(self, interval=50)
        self._timer.timeout.connect(self._open_if_free)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        if event.file():  # An address on the web has none.
            self._waiting = Path(event.file())
            self._timer.start()
        return True

    def _open_if_free(self) -> None:
        is_busy = self.activeModalWidget() or self.thread().loopLevel() > 1
        if self.open_file and self._waiting and not is_busy:
            self._timer.stop()
            self.open_file(self._waiting)
