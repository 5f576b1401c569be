"""The pinned runs and the present one, a line each. It is the landscape's key too."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QScrollArea, QToolButton, QWidget

from ...engine.language import tr
from ...engine.messages import counted
from ...engine.number_text import significant
from ...engine.project import Pin
from ..document import Document
from ..document.pins import pin_figures, pin_labels, present_label
from ..theme import SMALL_TEXT, colours, keep_scaled, series_colour
from ..widgets import (
    STRETCH,
    Flow,
    LiveLabel,
    action,
    column,
    label,
    plain_tip,
    row,
    tab_after,
    tool_button,
)

_LONGEST_ON_A_LINE = 28  # Letters. A label that may wrap does so even where it need not.


class RunList(QScrollArea):
    def __init__(self, document: Document, after: QWidget) -> None:
        """`after` comes before it in the Tab order."""
        super().__init__(widgetResizable=True)
        self._document, self._after = document, after
        self._shown: tuple[object, ...] | None = None
        self.restore_buttons: list[QToolButton] = []
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        document.contents_changed.connect(self._refresh)
        document.progressed.connect(self._show_progress)
        self._refresh()

    def needed_height(self, width: int) -> int:
        page = self.widget()
        return max(page.heightForWidth(width), 0) if page else 0

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def _refresh(self) -> None:
        pins, settings = self._document.contents.pins, self._document.settings
        labels, own = pin_labels(pins, settings), present_label(pins, settings)
        if (pins, labels, own) == self._shown:
            return
        self._shown, self.restore_buttons = (pins, labels, own), []
        self.progress = LiveLabel(tr("This run"), _figures(0.000123, 100_000), "muted")
        lines = list(map(self._pin_line, range(len(pins)), pins, labels))
        lines.append(_line(colours().training, own, self.progress))
        page = QWidget()
        page.setObjectName("page")
        page.setLayout(column(*lines, STRETCH, spacing=2))
        lines[-1].setVisible(bool(pins))
        if old := self.takeWidget():
            old.deleteLater()  # Later, since one of its buttons may be the caller.
        self.setWidget(page)
        tab_after(self._after, page)
        self._show_progress()

    def _show_progress(self) -> None:
        if snapshot := self._document.snapshot:
            self.progress.show_text(_figures(snapshot.error, snapshot.cycle))

    def _pin_line(self, number: int, pin: Pin, text: str) -> QWidget:
        pins, figures = self._document.pins, label(pin_figures(pin), "muted")
        restore = action(
            figures, tr("Restore"), lambda: pins.restore(tr("Restore Run"), pin), icon_name="reset"
        )
        restore.setToolTip(
            plain_tip(tr("Bring back this run with its settings, for the present samples"))
        )
        unpin = action(figures, tr("Unpin"), lambda: pins.remove(pin), icon_name="close")
        buttons = tool_button(restore), tool_button(unpin)
        for button in buttons:
            button.setObjectName("flat")
        self.restore_buttons.append(buttons[0])
        return _line(series_colour(number), text, figures, *buttons)


def _line(colour: QColor, text: str, figures: QWidget, *buttons: QWidget) -> QWidget:
    line, swatch, title = QWidget(), QWidget(), label(text, wraps=len(text) > _LONGEST_ON_A_LINE)
    swatch.setFixedWidth(4)
    swatch.setStyleSheet(f"background: {colour.name()}; border-radius: 2px")
    keep_scaled(figures, SMALL_TEXT)
    for each in (title, figures):  # Or they would push the buttons out of a narrow tab.
        each.setMinimumWidth(1)
    texts = column(title, figures, spacing=0) if title.wordWrap() else Flow(title, figures)
    layout = row(swatch, texts, *buttons)
    layout.setStretch(1, 1)
    line.setLayout(layout)
    return line


def _figures(error: float, cycles: int) -> str:
    return tr(
        "Error {error}, {cycles}", error=significant(error, 3), cycles=counted(cycles, "cycle")
    )
