"""The tabs beside the network. A page is loaded and built when it is first shown."""

import importlib
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

from ..document import Document
from ..widgets import action, column, tab_after

# Each tab's folder, whose `panel` module has a class named after the tab.
_PAGES = {
    "Map": "maps",
    "Results": "results",
    "Arithmetic": "arithmetic",
    "Ask": "ask",
    "Compare": "compare",
}


class SideTabs(QTabWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._pages: dict[str, QWidget] = {}
        self._slots = {name: column() for name in _PAGES}
        self.setDocumentMode(True)
        self.setUsesScrollButtons(False)
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName("Side panels")
        self.show_actions = []
        for number, name in enumerate(_PAGES, 1):
            holder = QWidget()
            holder.setLayout(self._slots[name])
            self.addTab(holder, name)
            self.show_actions.append(
                action(self, name, partial(self._go_to, name), f"Ctrl+{number}")
            )
        self.currentChanged.connect(lambda place: self.page(self.tabText(place)))
        document.opened.connect(self._show_first)
        self._show_first()

    def page(self, name: str) -> Any:
        if name not in self._pages:
            module = importlib.import_module(f"..{_PAGES[name]}.panel", __package__)
            self._pages[name] = getattr(module, f"{name}Panel")(self._document)
            self._slots[name].addWidget(self._pages[name])
            self._pages[name].show()
            tab_after(self.tabBar(), self._pages[name])
        return self._pages[name]

    def show_page(self, name: str) -> Any:
        self.setCurrentIndex(list(_PAGES).index(name))
        page = self.page(name)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # So that it has its sizes.
        return page

    def _go_to(self, name: str) -> None:
        self.show_page(name)
        self.tabBar().setFocus()

    def _show_first(self) -> None:
        """A map says most about one or two inputs. A tab that the user chose stays."""
        if self.currentIndex() < 2:
            self.show_page("Map" if len(self._document.table.in_role("input")) <= 2 else "Results")
