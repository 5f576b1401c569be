"""Where the panels lie, which are hidden, and which one fills the window."""

from typing import Literal

from PySide6.QtCore import QByteArray, QEvent, QObject, QSettings, Qt, Signal
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from ..theme import rescale
from ..widgets import Card, column

PanelId = Literal["settings", "network", "side", "table", "plot"]
LEAST_SIZE = 900, 560


class Arrangement(QObject):
    """The sizes and the hidden panels are remembered between starts."""

    changed = Signal()

    def __init__(self, window: QMainWindow, panels: dict[PanelId, Card], caption: QWidget) -> None:
        super().__init__(window)
        self._window, self.panels, self._caption = window, panels, caption
        self.hidden: frozenset[PanelId] = frozenset()
        self.withheld: frozenset[PanelId] = frozenset()  # By a lesson. They stay hidden.
        self.enlarged: PanelId | None = None
        # From the outside in, since Qt styles a widget afresh whenever it gets a new ancestor.
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        root = _splitter(across, window.centralWidget())
        root.addWidget(panels["settings"])
        self.views = views = _splitter(down, root)
        self._top, self._bottom = top, bottom = _splitter(across, views), _splitter(across, views)
        top.addWidget(panels["network"])
        self._right = _splitter(down, top)
        self._right.addWidget(panels["side"])
        bottom.addWidget(panels["table"])
        bottom.addWidget(panels["plot"])
        root.setStretchFactor(1, 1)
        self.layout = column(root)
        self.layout.setStretch(0, 1)
        self._shares = {top: (595, 405), bottom: (595, 405), views: (675, 325), root: (1, 10_000)}
        for name, panel in panels.items():
            if name != "settings":  # Their contents would ask for more at a large size of text.
                panel.setMinimumSize(230, 130)
        window.setMinimumSize(*LEAST_SIZE)

    def restore(self) -> None:
        self.reset()
        screen = self._window.screen().availableGeometry()
        self._window.resize(min(1600, screen.width()), min(960, screen.height()))
        if screen.height() < 1000:  # With its frame it would not fit.
            self._window.setWindowState(Qt.WindowState.WindowMaximized)
        stored = QSettings()
        if isinstance(geometry := stored.value("layout/window"), QByteArray):
            self._window.restoreGeometry(geometry)
        for number, splitter in enumerate(self._shares):
            if isinstance(state := stored.value(f"layout/split{number}"), QByteArray):
                splitter.restoreState(state)
        names = str(stored.value("layout/hidden", "")).split()
        self.hide_only(frozenset(name for name in self.panels if name in names))

    def remember(self) -> None:
        stored = QSettings()
        stored.setValue("layout/hidden", " ".join(self.hidden))
        self.hide_only(frozenset())  # A hidden panel has no size to remember.
        stored.setValue("layout/window", self._window.saveGeometry())
        for number, splitter in enumerate(self._shares):
            stored.setValue(f"layout/split{number}", splitter.saveState())

    def reset(self) -> None:
        self.hide_only(frozenset())
        for splitter in self._shares:
            self._share_out(splitter)

    def hide_only(self, names: frozenset[PanelId]) -> None:
        """Hiding them all would leave nothing, so one stays: the network, if it may."""
        names |= self.withheld
        last = next((name for name in ("network", *self.panels) if name not in self.withheld), None)
        self.hidden = names - {last} if len(names) == len(self.panels) else names
        self.enlarge(None)

    def switch_settings(self) -> None:
        """They come and go beside whatever is on show, even an enlarged view."""
        settings: list[PanelId] = ["settings"]
        if self.enlarged:
            self.enlarge(self.enlarged, with_settings=self.panels["settings"].isHidden())
        else:
            self.hide_only(self.hidden.symmetric_difference(settings))

    def enlarge(self, name: PanelId | None, with_settings: bool = False) -> None:
        self.enlarged = name
        shown = {name, *["settings"] * with_settings} if name else self.panels.keys() - self.hidden
        # With no table beside it, the plot leaves the whole height to the network.
        home = self._right if "table" in self.hidden else self._bottom
        if self.panels["plot"].parent() is not home:
            home.addWidget(self.panels["plot"])
            self._share_out(home)
            rescale(self.panels["plot"].findChildren(QWidget))
        way = Qt.Orientation.Horizontal if "network" in self.hidden else Qt.Orientation.Vertical
        if way != self._right.orientation():
            self._right.setOrientation(way)
            self._share_out(self._right)
        for each, panel in self.panels.items():
            panel.setVisible(each in shown)
        for splitter in (self._right, self._top, self._bottom, self.views):
            parts = map(splitter.widget, range(splitter.count()))
            splitter.setVisible(any(part and not part.isHidden() for part in parts))
        # With the focus nowhere, the menu bar would keep it once it had it, and Esc with it.
        centre = self._window.centralWidget()
        if centre and centre.isVisible() and self._window.focusWidget() is None:
            centre.setFocus()
        # Notices must be seen, wherever the network is.
        place = self.panels["network"].header if "network" in shown else self.layout
        if place.indexOf(self._caption) < 0:
            place.insertWidget(0, self._caption, int("network" in shown))
        self.changed.emit()

    def reveal(self, name: PanelId) -> None:
        if name in self.hidden - self.withheld or self.enlarged not in (None, name):
            self.hide_only(self.hidden - {name})
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # So that it has a size.

    def favour_tabs(self, are_first: bool) -> None:
        """Over the network, in the room that they share."""
        self._shares[self._top] = (450, 550) if are_first else (595, 405)
        self._share_out(self._top)

    def panel_in_focus(self) -> PanelId:
        focus = self._window.focusWidget()
        for name, panel in self.panels.items():
            if focus and panel.isAncestorOf(focus):
                return name
        return "network"

    def _share_out(self, splitter: QSplitter) -> None:
        usual = (660, 340) if splitter.orientation() == Qt.Orientation.Vertical else (550, 450)
        splitter.setSizes([share * 10 for share in self._shares.get(splitter, usual)])


def _splitter(orientation: Qt.Orientation, parent: QWidget | None) -> QSplitter:
    return QSplitter(orientation, parent, childrenCollapsible=False, handleWidth=8)
