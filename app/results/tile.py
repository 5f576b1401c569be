"""A plot under its title, which is also the menu of the other plots."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from ...engine.language import tr
from ..theme import icon, keep_icon_scaled, keep_scaled
from ..widgets import STRETCH, action, changing_menu, column, plain_tip, row, scrolling, tool_button
from .plots import ResultPlot

Entries = Callable[[QMenu], Iterable[QAction | None]]
_POPS_UP = QToolButton.ToolButtonPopupMode.InstantPopup
_LEAST_LINES = 10


class Tile(QWidget):
    """`control` stands beside the title, and `foot` under the plot, which scrolls if it must."""

    def __init__(
        self, plot: ResultPlot, control: QWidget | None = None, foot: ResultPlot | None = None
    ) -> None:
        super().__init__()
        self.plot, self.control, self.foot = plot, control, foot
        self.title = QToolButton()
        self.title.setText(plot.title)
        self.title.setToolTip(plain_tip(plot.explanation))
        self.title.setIcon(icon("down"))
        self.title.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.title.setLayoutDirection(
            Qt.LayoutDirection.RightToLeft
        )  # The arrow follows the words.
        keep_scaled(self.title, 1, bold=True)
        keep_icon_scaled(self.title, 14)
        self.more = tool_button(
            action(self, tr("Copy, save and more"), lambda: None, icon_name="more")
        )
        if control:  # It gives way before the title does.
            control.setMinimumWidth(1)
        header = row(self.title, STRETCH, *filter(None, [control]), self.more, spacing=2)
        self._area = scrolling(column(plot))
        self._area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = column(header, spacing=0)
        layout.addWidget(self._area, 7)
        if foot:
            layout.addSpacing(4)
            layout.addWidget(foot, 3)
        self.setLayout(layout)

    def set_menus(self, plots: Entries, commands: Entries) -> None:
        for button, entries in ((self.title, plots), (self.more, commands)):
            button.setMenu(changing_menu(self, "", entries))
            button.menu().setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            button.setPopupMode(_POPS_UP)

    def minimumSizeHint(self) -> QSize:
        has_foot = self.foot is not None and not self.foot.isHidden()
        return QSize(0, (_LEAST_LINES + 2 * has_foot) * self.fontMetrics().height())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.more.menu().popup(event.globalPos())
