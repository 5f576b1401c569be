"""The user's spreadsheet: its decimal mark, and the clipboard that leads to it."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QByteArray, QLocale, QSettings, QStringListModel
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from ..engine import Table
from ..engine.language import tr
from ..engine.table import learned_mark
from .widgets import action, changing_menu

_SETTING, _MARKS = "decimal mark", {"point": ".", "comma": ","}


def known_mark() -> str | None:
    """The user's choice, or else the mark of the system's region, which spreadsheets go by."""
    if chosen := _MARKS.get(str(QSettings().value(_SETTING))):
        return chosen
    if QLocale().language() == QLocale.Language.C:
        return None
    return "," if QLocale().decimalPoint() == "," else "."


def mark_to_write(table: Table) -> str:
    """On a system with no region, the table's file is the best sign of the user's habit."""
    return known_mark() or learned_mark(table.columns) or "."


def mark_menu(parent: QWidget) -> QMenu:
    def entries(menu: QMenu) -> Iterable[QAction]:
        stored = QSettings()
        chosen = str(stored.value(_SETTING))
        for choice, title in {
            "system": tr("Follow the &System"),
            "point": tr("&Point (1.5)"),
            "comma": tr("&Comma (1,5)"),
        }.items():
            choose = partial(stored.setValue, _SETTING, choice)
            yield action(menu, title, choose, checked=_MARKS.get(choice) == _MARKS.get(chosen))

    return changing_menu(parent, tr("&Decimal Mark in Copies and CSV"), entries)


# Text goes to and from the clipboard as UTF-8. Qt's own strings would hold up the window for most
# of a second on a million rows.


def copy_text(text: QByteArray | bytes) -> None:
    # A QMimeData that Python made crashes the process if the clipboard still has it at exit.
    maker = QStringListModel([""])
    data = maker.mimeData([maker.index(0)])
    data.clear()
    data.setData("text/plain", text)
    QGuiApplication.clipboard().setMimeData(data)


def copied_text() -> memoryview:
    if (data := QGuiApplication.clipboard().mimeData()) is None:
        return memoryview(b"")
    text = data.data("text/plain;charset=utf-8") or data.data("text/plain")
    return memoryview(text)  # pyright: ignore[reportArgumentType]


def has_copied_cells() -> bool:
    """Spreadsheets offer an HTML table beside the text."""
    data = QGuiApplication.clipboard().mimeData()
    return data is not None and "<table" in data.html()[:20_000]
