"""The tabs beside the network. A page is loaded and built when it is first shown."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

from ..document import Document
from ..widgets import action, column, tab_after

PageId = Literal["map", "results", "arithmetic", "ask", "compare"]

_TITLES: dict[PageId, str] = {
    "map": "Map",
    "results": "Results",
    "arithmetic": "Arithmetic",
    "ask": "Ask",
    "compare": "Compare",
}
_ORDER: list[PageId] = list(_TITLES)


class SideTabs(QTabWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._pages: dict[PageId, QWidget] = {}
        self._slots = {page_id: column() for page_id in _ORDER}
        self.setDocumentMode(True)
        self.setUsesScrollButtons(False)
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName("Side panels")
        self.show_actions = []
        for number, (page_id, title) in enumerate(_TITLES.items(), 1):
            holder = QWidget()
            holder.setLayout(self._slots[page_id])
            self.addTab(holder, title)
            self.show_actions.append(
                action(self, title, partial(self._go_to, page_id), f"Ctrl+{number}")
            )
        self.currentChanged.connect(lambda place: self.page(_ORDER[place]))
        document.opened.connect(self._show_first)
        self._show_first()

    def page(self, page_id: PageId) -> Any:
        if page_id not in self._pages:
            self._pages[page_id] = _load(page_id)(self._document)
            self._slots[page_id].addWidget(self._pages[page_id])
            self._pages[page_id].show()
            tab_after(self.tabBar(), self._pages[page_id])
        return self._pages[page_id]

    def show_page(self, page_id: PageId) -> Any:
        self.setCurrentIndex(_ORDER.index(page_id))
        page = self.page(page_id)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # So that it has its sizes.
        return page

    def _go_to(self, page_id: PageId) -> None:
        self.show_page(page_id)
        self.tabBar().setFocus()

    def _show_first(self) -> None:
        """A map says most about one or two inputs. A tab that the user chose stays."""
        if _ORDER[self.currentIndex()] in ("map", "results"):
            self.show_page("map" if len(self._document.table.given) <= 2 else "results")


def _load(page_id: PageId) -> Callable[[Document], QWidget]:
    match page_id:
        case "map":
            from ..maps.panel import MapPanel

            return MapPanel
        case "results":
            from ..results.panel import ResultsPanel

            return ResultsPanel
        case "arithmetic":
            from ..arithmetic.panel import ArithmeticPanel

            return ArithmeticPanel
        case "ask":
            from ..ask.panel import AskPanel

            return AskPanel
        case "compare":
            from ..compare.panel import ComparePanel

            return ComparePanel
