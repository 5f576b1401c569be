"""The menu of recent files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

from ...engine.language import tr
from ..widgets import action, plain_entry

_MOST = 9


class RecentMenu(QMenu):
    def __init__(self, parent: QWidget, open_path: Callable[[Path], object]) -> None:
        super().__init__(tr("Open &Recent"), parent)
        self._open_path = open_path
        self.aboutToShow.connect(self._fill)

    def remember(self, path: Path) -> None:
        name = str(path.resolve())
        QSettings().setValue(
            "recent", [name, *(other for other in _names() if other != name)][:_MOST]
        )

    def _fill(self) -> None:
        self.clear()
        for number, path in enumerate(map(Path, _names()), 1):
            text = f"&{number}  {plain_entry(path.name)}  ({plain_entry(path.parent.name)})"
            self.addAction(action(self, text, partial(self._open_path, path)))
        if self.isEmpty():
            self.addAction(tr("None yet")).setEnabled(False)


def _names() -> list[str]:
    names = QSettings().value("recent", [], list)
    return [str(name) for name in names] if isinstance(names, list) else []
