"""The tabs beside the network. A page is loaded and built when it is first shown."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QApplication, QMenu, QTabWidget, QToolButton, QWidget

from ...engine import InputError
from ...engine.language import tr, tr_as
from ...engine.series import is_series
from ..document import Document
from ..theme import text_scale
from ..widgets import action, column, keys_of, row, tab_after, tool_button

PageId = Literal[
    "series", "memory", "map", "results", "arithmetic", "ask", "compare", "hidden", "landscape"
]

_TITLES: dict[PageId, str] = {
    "series": tr("Series"),
    "memory": tr("Memory"),
    "map": tr("Map"),
    "results": tr("Results"),
    "arithmetic": tr("Arithmetic"),
    "ask": tr("Ask"),
    "compare": tr("Compare"),
    "hidden": tr_as("tab", "Hidden"),
    "landscape": tr("Landscape"),
}
_GIVING_WAY: tuple[PageId, ...] = (
    *("compare", "ask", "arithmetic", "landscape"),
    *("hidden", "results", "map", "memory", "series"),
)
_TAB_PADDING = 12
# Its inputs are its own past, which cannot be set at will, and its outputs are only corrections.
_NOT_FOR_A_SERIES: set[PageId] = {"map", "ask", "hidden"}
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
        self.tabBar().setAccessibleName(tr("Side panels"))
        self.show_actions = []
        self._offered: list[PageId] = []
        for page_id, title in _TITLES.items():
            holder = QWidget()
            holder.setLayout(self._slots[page_id])
            self.addTab(holder, title)
            self.show_actions.append(action(self, title, partial(self._go_to, page_id)))
        self._more = tool_button(action(self, tr("More tabs"), lambda: None, icon_name="more"))
        self._more_menu = QMenu(self)
        self._more.setMenu(self._more_menu)
        self._more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.corner, self._corner = row(self._more, spacing=0), QWidget()
        self._corner.setLayout(self.corner)
        self.setCornerWidget(self._corner)
        self.currentChanged.connect(lambda place: self.page(_ORDER[place]))
        self.currentChanged.connect(self._fit_tabs)
        document.opened.connect(self._show_first)
        document.contents_changed.connect(self._offer_tabs)
        document.locks.changed.connect(self._offer_tabs)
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
        if page_id not in self._offered:
            return self.page(page_id)
        self.wanted.emit()
        page = self._select(page_id)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # So that it has its sizes.
        return page

    def find_inputs(self) -> None:
        if "ask" in self._offered:
            self.show_page("ask").find_inputs()
        else:
            self._document.notices.tell(
                tr("A series' inputs are its own past, so there are none to find.")
            )

    def picture_of(self, page_id: PageId) -> list[QWidget]:
        if page_id not in self._offered:
            raise InputError(
                tr("This network has no {title} tab to picture.", title=_TITLES[page_id])
            )
        return self.show_page(page_id).picture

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
        offered = [_ORDER.index(page_id) for page_id in self._offered]
        button, shown = self._more.sizeHint().width(), list(offered)
        room = self.width() - button * (self.corner.count() - 1)
        while len(shown) > 1 and sum(widths[at] for at in shown) > room - button * (
            len(shown) < len(offered)
        ):
            shown.remove(
                next(at for at in map(_ORDER.index, _GIVING_WAY) if at in shown and at != current)
            )
        self._more_menu.clear()
        for at, entry in enumerate(self.show_actions):
            if self.isTabVisible(at) != (at in shown):
                self.setTabVisible(at, at in shown)
            if at in offered and at not in shown:
                self._more_menu.addAction(entry)
        self._more.setVisible(len(shown) < len(offered))

    def _go_to(self, page_id: PageId) -> None:
        self.show_page(page_id)
        self.tabBar().setFocus()

    def _offer_tabs(self) -> None:
        """The keys count only those offered."""
        is_of_series = is_series(self._document.table, self._document.settings)
        left_out: set[PageId] = {*_NOT_FOR_A_SERIES} if is_of_series else {"series"}
        # With feedback, an output depends on more than the inputs that a map is drawn over.
        left_out.add("map" if self._document.settings.has_feedback else "memory")
        if self._document.settings.is_committee:  # Each member has a landscape of its own.
            left_out.add("landscape")
        offered: list[PageId] = [each for each in _ORDER if each not in left_out]
        offered = [each for each in offered if each in self._document.locks.tabs] or offered
        if offered == self._offered:
            return
        self._offered, current = offered, self.current
        for page_id, entry in zip(_ORDER, self.show_actions, strict=True):
            entry.setVisible(page_id in offered)
            entry.setShortcuts(
                keys_of(f"tab_{offered.index(page_id) + 1}") if page_id in offered else []
            )
        self._select(self._first() if is_of_series or current not in offered else current)
        self._fit_tabs()

    def _show_first(self) -> None:
        """A tab that the user chose stays."""
        self._offer_tabs()
        if self.current in ("map", "results", "memory"):
            self._select(self._first())

    def _first(self) -> PageId:
        """A map says most about one or two inputs."""
        if self._offered[:2] != ["map", "results"]:
            return self._offered[0]
        return "map" if len(self._document.table.given) <= 2 else "results"


def _load(page_id: PageId) -> Callable[[Document], QWidget]:
    match page_id:
        case "series":
            from ..series.panel import SeriesPanel

            return SeriesPanel
        case "memory":
            from ..memory.panel import MemoryPanel

            return MemoryPanel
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
