"""The tabs beside the network. A page is loaded and built when it is first shown."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QApplication, QMenu, QTabWidget, QToolButton, QWidget

from ..document import Document
from ..theme import text_scale
from ..widgets import action, column, row, tab_after, tool_button

PageId = Literal["map", "results", "arithmetic", "ask", "compare", "hidden", "landscape"]

_TITLES: dict[PageId, str] = {
    "map": "Map",
    "results": "Results",
    "arithmetic": "Arithmetic",
    "ask": "Ask",
    "compare": "Compare",
    "hidden": "Hidden",
    "landscape": "Landscape",
}
_GIVING_WAY: tuple[PageId, ...] = (
    *("compare", "ask", "arithmetic", "landscape"),
    *("hidden", "results", "map"),
)
_TAB_PADDING = 12
_ORDER: list[PageId] = list(_TITLES)


class SideTabs(QTabWidget):
    """Tabs that do not fit go into a menu at the end of the row."""

    wanted = Signal()  # A command is about to use a page.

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
        self._more = tool_button(action(self, "More tabs", lambda: None, (), "more"))
        self._more_menu = QMenu(self)
        self._more.setMenu(self._more_menu)
        self._more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.corner, self._corner = row(self._more, spacing=0), QWidget()
        self._corner.setLayout(self.corner)
        self.setCornerWidget(self._corner)
        self.currentChanged.connect(lambda place: self.page(_ORDER[place]))
        self.currentChanged.connect(self._fit_tabs)
        document.opened.connect(self._show_first)
        self._show_first()

    @property
    def current(self) -> PageId:
        return _ORDER[self.currentIndex()]

    def page(self, page_id: PageId) -> Any:
        if page_id not in self._pages:
            self._pages[page_id] = _load(page_id)(self._document)
            self._slots[page_id].addWidget(self._pages[page_id])
            self._pages[page_id].show()
            tab_after(self.tabBar(), self._pages[page_id])
        return self._pages[page_id]

    def show_page(self, page_id: PageId) -> Any:
        self.wanted.emit()
        page = self._select(page_id)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # So that it has its sizes.
        return page

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self.cornerWidget():
            self._fit_tabs()
        return super().event(event)

    def _select(self, page_id: PageId) -> QWidget:
        self.setTabVisible(_ORDER.index(page_id), True)
        self.setCurrentIndex(_ORDER.index(page_id))
        return self.page(page_id)

    def _fit_tabs(self) -> None:
        measure, current = self.fontMetrics().horizontalAdvance, self.currentIndex()
        widths = [measure(title) + _TAB_PADDING * text_scale() for title in _TITLES.values()]
        button, shown = self._more.sizeHint().width(), list(range(len(widths)))
        room = self.width() - button * (self.corner.count() - 1)
        while len(shown) > 1 and sum(widths[at] for at in shown) > room - button * (
            len(shown) < len(widths)
        ):
            shown.remove(
                next(at for at in map(_ORDER.index, _GIVING_WAY) if at in shown and at != current)
            )
        self._more_menu.clear()
        for at, entry in enumerate(self.show_actions):
            if self.isTabVisible(at) != (at in shown):
                self.setTabVisible(at, at in shown)
            if at not in shown:
                self._more_menu.addAction(entry)
        self._more.setVisible(len(shown) < len(widths))

    def _go_to(self, page_id: PageId) -> None:
        self.show_page(page_id)
        self.tabBar().setFocus()

    def _show_first(self) -> None:
        """A map says most about one or two inputs. A tab that the user chose stays."""
        if self.current in ("map", "results"):
            self._select("map" if len(self._document.table.given) <= 2 else "results")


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
        case "hidden":
            from ..hidden.panel import HiddenPanel

            return HiddenPanel
        case "landscape":
            from ..landscape.panel import LandscapePanel

            return LandscapePanel
