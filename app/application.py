"""What is set once for the whole process."""

import ctypes
import gc
import sys

from PySide6.QtCore import QLibraryInfo, QSettings, QTimer, QTranslator
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from ..engine.language import LANGUAGE
from .theme import TEXT_SCALES, app_icon, apply_text_scale, apply_theme, font_for, text_scale


def prepare(application: QApplication) -> None:
    application.setOrganizationName("backproplab")
    application.setApplicationName("backproplab")
    application.setWindowIcon(app_icon())
    application.setStyle("Fusion")
    _translate_qt(application)
    font = font_for(LANGUAGE, application.font())
    font.setFeature(QFont.Tag("tnum"), 1)  # Digits of one width.
    application.setFont(font)
    apply_text_scale(chosen_text_scale(), lambda: apply_theme(application, chosen_theme()))
    application.styleHints().colorSchemeChanged.connect(lambda: choose_theme(chosen_theme()))
    # Painting takes the GIL back hundreds of times a frame. The usual wait for it is 5 ms.
    # Windows waits whole milliseconds, so there a shorter wait would be none, and would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0003)
    if sys.platform == "win32":
        ctypes.windll.winmm.timeBeginPeriod(1)  # Or each wait is rounded up to 16 ms.
        # Or the taskbar shows Python's icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("backproplab")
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
        apply_text_scale(text_scale(), lambda: apply_theme(application, choice))


def chosen_text_scale() -> float:
    stored = str(QSettings().value("text_scale"))
    return next((scale for scale in TEXT_SCALES if str(scale) == stored), 1.0)


def choose_text_scale(scale: float) -> None:
    QSettings().setValue("text_scale", str(scale))
    show_text_at(scale)


def show_text_at(scale: float) -> None:
    """Without remembering it."""
    if scale != text_scale() and isinstance(application := QApplication.instance(), QApplication):
        apply_text_scale(scale, lambda: apply_theme(application, chosen_theme()))


def _translate_qt(application: QApplication) -> None:
    """Its own dialogs, buttons and context menus."""
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if LANGUAGE != "en" and (own := QTranslator(application)).load(f"qtbase_{LANGUAGE}", folder):
        application.installTranslator(own)


def _collect_garbage() -> None:
    """The oldest generation seldom, since looking through it takes several frames."""
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old > 50 else 1 if middle > 10 else 0)
