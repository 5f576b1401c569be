"""Choosing one of many columns, by the mouse or by typing a part of its name."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget

from ...engine.language import tr
from ...engine.table import Column
from ..widgets import ENTER, column, label, plain_tip

_MOST_LINES = 12
_NARROWEST, _WIDEST = 34, 70  # In letters.
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class ColumnPicker(QFrame):
    """Pops up like a menu, and is gone once it closes."""

    def __init__(
        self,
        parent: QWidget,
        question: str,
        columns: Sequence[Column],
        chosen: Callable[[Column], object],
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("card")
        self._columns, self._chosen = columns, chosen
        self.search = QLineEdit(placeholderText=tr("Type a part of its name"))
        self.search.setAccessibleName(question)
        self.search.textChanged.connect(self._narrow)
        self.search.installEventFilter(self)
        self.names = QListWidget()
        self.names.setAccessibleName(tr("Columns"))
        self.names.setFrameShape(QFrame.Shape.NoFrame)
        self.names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.names.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setSpacing(2)
        self.names.itemClicked.connect(self._choose)
        self._none = label(tr("No number column has such a name."), "muted", wraps=True)
        heading = label(question, "heading", wraps=True)
        self.setLayout(column(heading, self.search, self._none, self.names, spacing=6, margin=10))
        self._narrow()

    def pop_up(self, corner: QPoint) -> None:
        letter = self.fontMetrics().averageCharWidth()
        screen = self.screen().availableGeometry().adjusted(4, 4, -4, -4)
        width = min(max(self.names.sizeHintForColumn(0), _NARROWEST * letter), _WIDEST * letter)
        line = self.names.sizeHintForRow(0) + 2 * self.names.spacing()
        lines = min(len(self._columns), _MOST_LINES, screen.height() // 2 // line)
        self.names.setFixedHeight(lines * line + 2 * self.names.spacing())
        self.setFixedWidth(min(width + 6 * letter, screen.width()))
        self.adjustSize()
        self.move(
            max(screen.left(), min(corner.x(), screen.right() - self.width())),
            max(screen.top(), min(corner.y(), screen.bottom() - self.height())),
        )
        self.show()
        self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in _MOVES:
            QApplication.sendEvent(self.names, event)
        elif event.key() in ENTER and self.names.count():
            self._choose(self.names.currentItem())
        return event.key() in (*_MOVES, *ENTER)

    def _narrow(self) -> None:
        typed = self.search.text().casefold().strip()
        self.names.clear()
        for at, each in enumerate(self._columns):
            if all(word in each.name.casefold() for word in typed.split()):
                item = QListWidgetItem(" ".join(each.name.split()), self.names)
                item.setData(Qt.ItemDataRole.UserRole, at)
                item.setToolTip(plain_tip(each.name))
        exact = self.names.findItems(typed, Qt.MatchFlag.MatchFixedString)
        self.names.setCurrentRow(self.names.row(exact[0]) if exact else 0)
        self._none.setHidden(bool(self.names.count()))

    def _choose(self, item: QListWidgetItem) -> None:
        found = self._columns[item.data(Qt.ItemDataRole.UserRole)]
        self.close()
        self._chosen(found)
