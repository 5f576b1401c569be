"""One setting's title and field: side by side, or one above the other if the value is long."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QEnterEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ...engine import Settings
from ...engine.language import tr_as
from ...engine.settings import DECLARATIONS
from ..widgets import column, label, row
from .fields import Enter, SwitchField, TypedField, field_for
from .sections import title_of

# A longer one takes its room from its own field.
_LONGEST_TITLE = tr_as("only measured: a long title of a setting", "Hidden layers")
_GAP = 6


class SettingRow(QWidget):
    pointed_at = Signal(str)  # With the setting's name, or none when the pointer leaves.

    def __init__(self, name: str, enter: Enter) -> None:
        super().__init__()
        self.name, self.field = name, field_for(name, enter)
        self.field.setAccessibleName(title_of(name))
        self.field.setAccessibleDescription(DECLARATIONS[name].help)
        self._title = label(title_of(name))
        self._title.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.overflow = label(style="muted", wraps=True)  # For a value that no field can hold.
        self.overflow.hide()
        self._pair = row(self._title, self.field)
        if isinstance(self.field, SwitchField):
            self._pair.setAlignment(self.field, Qt.AlignmentFlag.AlignRight)
        self.setLayout(column(self._pair, self.overflow, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_settings(self, settings: Settings) -> None:
        self.field.show_settings(settings)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed_at.emit(self.name)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit("")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the title goes to the field."""
        self.field.setFocus()
        if isinstance(self.field, SwitchField) and event.button() == Qt.MouseButton.LeftButton:
            self.field.click()

    def _fit(self) -> None:
        measure, needed = self.fontMetrics().horizontalAdvance, self.field.needed_width()
        own = measure(self._title.text()) + 1
        # Fields line up where they can. One takes its title's spare room before it moves down.
        title = max(own, min(measure(_LONGEST_TITLE) + 1, self.width() - _GAP - needed))
        is_beside = title + _GAP + needed <= self.width()
        direction = QBoxLayout.Direction
        self._pair.setDirection(direction.LeftToRight if is_beside else direction.TopToBottom)
        self._pair.setStretch(1, is_beside)
        self._pair.setSpacing(_GAP if is_beside else 2)
        self._title.setFixedWidth(title)
        self._title.setContentsMargins(0, 5, 0, 5 * is_beside)
        overflows = isinstance(self.field, TypedField) and needed > self.width()
        self.overflow.setVisible(overflows)
        if isinstance(self.field, TypedField):
            self.overflow.setText(self.field.value_text)
