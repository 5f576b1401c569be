"""The plot with its choice of what to show, its key and its scale switch."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from ...engine.language import tr
from ...engine.number_text import significant
from ...engine.training import Quantity
from ..document import Document
from ..theme import icon, keep_scaled
from ..widgets import Card, action, fill_menu, label
from . import wording
from .error_plot import ErrorPlot
from .key import Key

_CHOICES: dict[Quantity, tuple[str, str]] = {
    "loss": (
        tr("Plot the L&oss"),
        tr("What training lowers, averaged over the rows, without penalties."),
    ),
    "error": (
        tr("Plot the &Error"),
        tr("The mean or max error, which is held against the precision."),
    ),
    "own_error": (
        tr("Plot the Error in &Units"),
        tr("The mean miss in the standard's own units. It needs a single number as the standard."),
    ),
}


class PlotPanel(Card):
    def __init__(self, document: Document) -> None:
        self._document, self.plot, self._key = document, ErrorPlot(document), Key()
        self.log_action = action(
            self.plot, tr("&Log Scale"), self._switch_scale, "log_scale", checked=True
        )
        self._is_scale_chosen = False
        group, self._choices = QActionGroup(self.plot), dict[Quantity, QAction]()
        for quantity, (text, tip) in _CHOICES.items():
            choice = action(self.plot, text, partial(self._choose, quantity), checked=False)
            choice.setToolTip(tip)
            self._choices[quantity] = group.addAction(choice)
        self.entries = [*self._choices.values(), None, self.log_action]
        self.chooser = self._make_chooser()
        super().__init__(self.plot, self.chooser, self._key)
        self.header.setContentsMargins(2, 0, 2, 0)
        self._title = label(style="heading")  # It stands in for the button in a picture.
        self._title.setParent(self)
        self._title.setIndent(6)
        self._title.hide()
        document.progressed.connect(self._refresh)
        self._refresh()

    @property
    def picture(self) -> list[QWidget]:
        self._title.setText(self.chooser.text())
        self._title.setGeometry(QRect(self.chooser.mapTo(self, QPoint()), self.chooser.size()))
        return [self.plot, self._title, self._key]

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.chooser.setIconSize(QSize(1, 1) * self.fontMetrics().height())
        super().changeEvent(event)

    def _make_chooser(self) -> QToolButton:
        """It is the plot's title too."""
        button = QToolButton()
        button.setAccessibleName(tr("What the plot shows"))
        menu = fill_menu(QMenu(button), self.entries)
        menu.setToolTipsVisible(True)
        menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setIcon(icon("down"))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # The arrow follows the word.
        keep_scaled(button, 1, bold=True)
        return button

    def _choose(self, quantity: Quantity) -> None:
        self.plot.set_quantity(quantity)
        self._refresh()

    def _switch_scale(self) -> None:
        self._is_scale_chosen = True
        self.plot.set_log(self.log_action.isChecked())

    def _refresh(self) -> None:
        quantity, latest = self.plot.quantity, self._document.report.latest
        self._choices["own_error"].setEnabled(self.plot.has_units)
        self._choices[quantity].setChecked(True)
        self.chooser.setText(wording.title(quantity, self._document.settings))
        self.chooser.setToolTip(self._choices[quantity].toolTip())
        if latest:
            validates, member = latest.validates, latest.member if latest.curves.members else None
            shown = self._document.snapshot
            # The bar at the top gives the errors.
            value = significant(shown.loss) if shown and shown.cycle and quantity == "loss" else ""
            caption = wording.caption(quantity, latest)
            self._key.describe(value, caption, validates, quantity == "error", member)
            # Where overfitting is left to run, a log scale gives the room to the training curve.
            is_log = not len(latest.validation_rows) or latest.stage.settings.patience > 0
            if not self._is_scale_chosen and is_log != self.plot.is_log:
                self.log_action.setChecked(is_log)
                self.plot.set_log(is_log)
        else:
            self._key.describe("", "", validates=False, shows_best=False, member=None)
