"""Opening the window."""

import gc
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from PySide6.QtCore import QSettings, QTimer

from ..engine.examples import Example
from ..engine.language import LANGUAGE
from .application import prepare
from .faults import FaultReporter
from .file_opening import FileOpeningApplication
from .interrupts import INTERRUPTED, end_now
from .restart import handed_over, restart_in_english, restart_with
from .theme import has_font_for
from .window.interruption import Interruption
from .window.main_window import MainWindow

if TYPE_CHECKING:
    from ..engine.lessons import Lesson


def open_window(example: Example, path: Path | None, lesson: "Lesson | None" = None) -> int:
    application = FileOpeningApplication(sys.argv[:1])
    if not has_font_for(LANGUAGE):
        restart_in_english()
    prepare(application)
    folders = platformdirs.PlatformDirs("backproplab", appauthor=False)
    window = MainWindow(example, folders.user_data_path / "recovery")
    FaultReporter(window, folders.user_log_path / "faults.log")
    window.show()
    interruption = Interruption(window)
    gc.freeze()  # What there is by now stays, and need not be looked through again.

    def begin() -> None:
        if work := handed_over():
            window.files.take_over(work)
        else:
            window.files.offer_recovery()
        if path:
            window.files.open_path(path)
        if lesson:
            window.lessons.start(lesson)
        application.open_file = window.open_file

    QTimer.singleShot(0, window, begin)
    status = application.exec()
    window.document.close()
    if interruption.has_closed:
        status = INTERRUPTED
    if window.files.handed_over:
        restart_with(window.files.handed_over)
    QSettings().sync()
    if any(thread.daemon for thread in threading.enumerate()):
        # The kernels are still compiling, and would crash if the libraries were unloaded now.
        end_now(status)
    return status
