"""What is set once for the whole process."""

import gc
import sys

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from .theme import app_icon, apply_theme


def prepare(application: QApplication) -> None:
    application.setOrganizationName("backproplab")
    application.setApplicationName("backproplab")
    application.setWindowIcon(app_icon())
    application.setStyle("Fusion")
    font = application.font()
    font.setFeature(QFont.Tag("tnum"), 1)  # Digits of one width.
    application.setFont(font)
    apply_theme(application, chosen_theme())
    application.styleHints().colorSchemeChanged.connect(lambda: choose_theme(chosen_theme()))
    # Painting takes the GIL back hundreds of times a frame. The usual wait for it is 5 ms.
    sys.setswitchinterval(0.0003)
    # The collector runs on whichever thread happens to allocate, and widgets must die on this one.
    gc.disable()
    timer = QTimer(application, interval=1000)
    timer.timeout.connect(_collect_garbage)
    timer.start()


def chosen_theme() -> str:
    return str(QSettings().value("theme", "system"))


def choose_theme(choice: str) -> None:
    QSettings().setValue("theme", choice)
    if isinstance(application := QApplication.instance(), QApplication):
        apply_theme(application, choice)


def _collect_garbage() -> None:
    """The oldest generation seldom, since looking through it takes several frames."""
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old > 50 else 1 if middle > 10 else 0)
