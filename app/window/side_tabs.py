"""The tabs beside the network. Each is loaded and built when it is first shown."""

from functools import partial
from typing import Any, cast

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QApplication, QMenu, QTabWidget, QToolButton, QWidget

from ...engine.language import tr
from ..document import Document
from ..maps.tab import MapTab
from ..theme import text_scale
from ..widgets import action, column, keys_of, row, tab_after, tool_button
from .pages import TABS, TITLES, PageId, TabId, load_page, offered_pages, tab_of

_ORDER: list[TabId] = list(TABS)
_GIVING_WAY: tuple[TabId, ...] = ("ask", "arithmetic", "results", "compare", "spaces", "series")
_TAB_PADDING = 12


class SideTabs(QTabWidget):
    """Tabs that do not fit go into a menu at the end of the row."""

    wanted = Signal()  # A command is about to use a page.
    offer_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._pages: dict[PageId, Any] = {}
        self._slots = {tab_id: column() for tab_id in TABS}
        self.spaces = MapTab(document, self.page)
        self._slots["spaces"].addWidget(self.spaces)
        self.setDocumentMode(True)
        self.setUsesScrollButtons(False)
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName(tr("Side panels"))
        self.show_actions = []
        self._offered: list[PageId] = []
        for tab_id in TABS:
            holder = QWidget()
            holder.setLayout(self._slots[tab_id])
            self.addTab(holder, "")
            self.show_actions.append(action(self, "", partial(self._go_to, tab_id)))
        tab_after(self.tabBar(), self.spaces)
        self.hidden_action = action(self, tr("Hidden Spa&ce"), partial(self.show_page, "hidden"))
        self._more = tool_button(action(self, tr("More tabs"), lambda: None, icon_name="more"))
        self._more_menu = QMenu(self)
        self._more.setMenu(self._more_menu)
        self._more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.corner, self._corner = row(self._more, spacing=0), QWidget()
        self._corner.setLayout(self.corner)
        self.setCornerWidget(self._corner)
        self.currentChanged.connect(self._load_current)
        self.currentChanged.connect(self._fit_tabs)
        document.opened.connect(self._show_first)
        document.contents_changed.connect(self._offer_tabs)
        document.locks.changed.connect(self._offer_tabs)
        self._show_first()

    @property
    def current(self) -> PageId:
        tab_id = _ORDER[self.currentIndex()]
        if tab_id == "spaces":
            return cast(PageId, self.spaces.part_on_show)
        return (self._parts_of(tab_id) or TABS[tab_id])[0]

    def is_offered(self, page_id: PageId) -> bool:
        return page_id in self._offered

    def page(self, page_id: PageId) -> Any:
        if page_id not in self._pages:
            self._pages[page_id] = page = load_page(page_id, self._document, self.page)
            if tab_of(page_id) == "spaces":
                self.spaces.add(page)
            elif page_id in TABS:
                self._slots[tab_of(page_id)].addWidget(page)
                if page_id == "compare":
                    self._pages[page_id].offer(self._parts_of("compare"))
                page.show()
                tab_after(self.tabBar(), page)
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
        return self.show_page(page_id).picture

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self.cornerWidget():
            self._fit_tabs()
        return super().event(event)

    def _parts_of(self, tab_id: TabId) -> list[PageId]:
        return [each for each in self._offered if each in TABS[tab_id]]

    def _load_current(self) -> None:
        self.page(self.current)

    def _select(self, page_id: PageId) -> QWidget:
        place = _ORDER.index(tab_of(page_id))
        if tab_of(page_id) == "spaces":
            self.spaces.show_part(page_id)
        self.setTabVisible(place, True)
        self.setCurrentIndex(place)
        return self.page(page_id)

    def _fit_tabs(self) -> None:
        measure, current = self.fontMetrics().horizontalAdvance, self.currentIndex()
        titles = map(self.tabText, range(self.count()))
        widths = [measure(title) + _TAB_PADDING * text_scale() for title in titles]
        offered = [at for at, tab_id in enumerate(TABS) if self._parts_of(tab_id)]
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

    def _go_to(self, tab_id: TabId) -> None:
        self.show_page(self._parts_of(tab_id)[0])
        self.tabBar().setFocus()

    def _offer_tabs(self) -> None:
        """The keys count only those offered."""
        offered = offered_pages(self._document)
        if offered == self._offered:
            return
        current = self.current if self._offered else None
        self._offered, number = offered, 0
        for place, (tab_id, entry) in enumerate(zip(TABS, self.show_actions, strict=True)):
            parts = self._parts_of(tab_id)
            number += bool(parts)
            entry.setVisible(bool(parts))
            entry.setShortcuts(keys_of(f"tab_{number}") if parts else [])
            entry.setText(TITLES[parts[0]] if parts else "")
            self.setTabText(place, entry.text())
        if parts := self._parts_of("spaces"):
            self.spaces.offer(parts)
        if "compare" in self._pages:
            self._pages["compare"].offer(self._parts_of("compare"))
        self.hidden_action.setVisible(len(parts) > 1)
        stays = current in offered and "series" not in offered
        self._select(current if current and stays else self._first())
        self._fit_tabs()
        self.offer_changed.emit()

    def _show_first(self) -> None:
        """A tab that the user chose stays."""
        self._offer_tabs()
        if self.current in ("map", "results", "memory"):
            self._select(self._first())

    def _first(self) -> PageId:
        """A map says most about one or two inputs."""
        if self._offered[0] == "map" and "results" in self._offered:
            return "map" if len(self._document.table.given) <= 2 else "results"
        return self._offered[0]
