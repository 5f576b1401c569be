"""Putting widgets in rows, columns and cards, and in the Tab order."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

STRETCH = None


def row(*items: QWidget | QLayout | None, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def column(*items: QWidget | QLayout | None, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def _fill(
    layout: QBoxLayout, items: Iterable[QWidget | QLayout | None], spacing: int, margin: int
) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def tab_after(first: QWidget, *later: QWidget) -> None:
    """Qt puts widgets that are made late at the end of the Tab order. This gives them a place."""
    for widget in (each for part in later for each in (part, *part.findChildren(QWidget))):
        takes_tab = widget.focusPolicy() in (
            Qt.FocusPolicy.TabFocus,
            Qt.FocusPolicy.StrongFocus,
            Qt.FocusPolicy.WheelFocus,
        )
        if takes_tab and not widget.focusProxy() and widget.window() is first.window():
            QWidget.setTabOrder(first, widget)
            first = widget


def scrolling(layout: QLayout) -> QScrollArea:
    page = QWidget()
    page.setObjectName("page")
    page.setLayout(layout)
    area = QScrollArea()
    area.setWidget(page)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


class Card(QFrame):
    """A panel, with a row of things above its content."""

    pointed_at = Signal(bool)  # Its tools for the mouse alone show only meanwhile.

    def __init__(self, content: QWidget, *header: QWidget | None) -> None:
        super().__init__()
        self.setObjectName("card")
        layout = column(spacing=2, margin=4)
        self.header = row(*header, spacing=4)
        self.header.setContentsMargins(8, 0, 2, 0)
        layout.addLayout(self.header)
        layout.addWidget(content, 1)
        self.setLayout(layout)

    def enterEvent(self, event: QEvent) -> None:
        self.pointed_at.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit(False)
