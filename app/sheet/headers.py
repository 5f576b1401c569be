"""The sheet's headers. They paint themselves: Qt's own ask every selected cell for its flags."""

import itertools

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ..painting import CENTRE, LEFT, RIGHT, elided
from ..theme import colours, faded, icon, scaled_font
from .headings import Heading
from .model import SheetModel
from .painting import PADDING

ARROW_WIDTH = 18


class ColumnHeader(QHeaderView):
    """A band that names each group of columns, and under it their names."""

    menu_wanted = Signal(int, QPoint)
    picked = Signal(int, bool)  # The section, and whether the selection extends to it.
    rename_wanted = Signal(int)

    def __init__(self, view: QTableView, sheet: SheetModel) -> None:
        super().__init__(Qt.Orientation.Horizontal, view)
        self._sheet = sheet
        self._arrow = icon("down", "muted")
        self.setAccessibleName("Columns")
        self.setMinimumSectionSize(44)

    @property
    def band_height(self) -> int:
        return self.fontMetrics().height() + 2

    def name_box(self, section: int) -> QRect:
        left, top = self.sectionViewportPosition(section), self.band_height
        return QRect(left, top, self.sectionSize(section), self.band_height + 4)

    def ask_for_menu(self, section: int) -> None:
        corner = QPoint(self.sectionViewportPosition(section), self.height())
        self.menu_wanted.emit(section, self.viewport().mapToGlobal(corner))

    def sizeHint(self) -> QSize:
        shows_kinds = self._sheet.is_preview and not self._sheet.shows_predictions
        return QSize(100, self.band_height * (3 if shows_kinds else 2) + 5)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, headings, width = colours(), self._sheet.headings, self.viewport().width()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.card)
            first, last = self.logicalIndexAt(0), self.logicalIndexAt(width)
            sections = range(max(first, 0), len(headings) if last < 0 else last + 1)
            for _, group in itertools.groupby(sections, key=lambda section: headings[section].band):
                members = list(group)
                box = self.name_box(members[0]) | self.name_box(members[-1])
                box.setCoords(max(box.left(), 0), 0, min(box.right(), width), self.band_height - 1)
                self._paint_band(painter, headings[members[0]], box)
            for section in sections:
                self._paint_name(painter, headings[section], self.name_box(section))
            painter.setPen(theme.edge)
            painter.drawLine(0, self.height() - 1, width, self.height() - 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        section = self.logicalIndexAt(point)
        if section < 0 or self._is_on_border(point):
            super().mousePressEvent(event)
            return
        box = self.name_box(section)
        is_on_arrow = point.x() > box.right() - ARROW_WIDTH or self._sheet.is_preview
        if is_on_arrow or event.button() == Qt.MouseButton.RightButton:
            self.ask_for_menu(section)
        else:
            self.picked.emit(section, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        section = self.logicalIndexAt(point)
        if (
            section >= 0
            and self._sheet.headings[section].part == "cell"
            and not self._is_on_border(point)
        ):
            self.rename_wanted.emit(section)
        else:
            self.mousePressEvent(event)

    def _is_on_border(self, point: QPoint) -> bool:
        return (
            self.logicalIndexAt(point.x() - 3) != self.logicalIndexAt(point.x() + 3)
            and point.x() > 3
        )

    def _paint_band(self, painter: QPainter, heading: Heading, box: QRect) -> None:
        theme = colours()
        is_standard = heading.part == "cell" and heading.column.role == "standard"
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(theme.training, 0.16) if is_standard else theme.hover)
        painter.drawRect(box.adjusted(0, 0, -2, 0))
        painter.setFont(scaled_font(self.font(), 0.86, bold=is_standard))
        painter.setPen(theme.training if is_standard else theme.muted)
        title = self._sheet.band_title(heading)
        fits = painter.fontMetrics().horizontalAdvance(title) < box.width() - 6
        painter.drawText(
            box, CENTRE, title if fits else elided(painter, title.split()[0], box.width())
        )

    def _paint_name(self, painter: QPainter, heading: Heading, box: QRect) -> None:
        theme, sorting, column = colours(), self._sheet.sorting, heading.column
        mark = "↑↓"[sorting.is_descending] + " " if sorting and sorting.key == heading.key else ""
        text_box, align = (
            box.adjusted(PADDING, 0, -ARROW_WIDTH, 0),
            RIGHT if heading.is_numeric else LEFT,
        )
        painter.setFont(scaled_font(self.font(), 1, bold=heading.part == "cell"))
        painter.setPen(
            theme.text if heading.part == "cell" and column.role != "ignored" else theme.muted
        )
        painter.drawText(text_box, align, elided(painter, mark + column.name, text_box.width() + 1))
        if self._sheet.shows_predictions:
            return
        self._arrow.paint(
            painter, QRect(box.right() - ARROW_WIDTH + 4, box.center().y() - 4, 11, 11)
        )
        if self._sheet.is_preview:
            painter.setFont(scaled_font(self.font(), 0.86))
            painter.setPen(theme.muted)
            painter.drawText(text_box.translated(0, self.band_height - 2), align, column.kind)


class RowHeader(QHeaderView):
    """Row numbers, in training order. Validation rows carry a dot."""

    def __init__(self, view: QTableView, sheet: SheetModel) -> None:
        super().__init__(Qt.Orientation.Vertical, view)
        self._view, self._sheet = view, sheet
        self.setAccessibleName("Rows")
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(10)
        self.setDefaultSectionSize(self.fontMetrics().height() + 9)

    def sizeHint(self) -> QSize:
        digits = max(2, len(str(len(self._sheet.table))))
        return QSize(self.fontMetrics().horizontalAdvance("0" * digits) + 22, 100)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, sheet, current = colours(), self._sheet, self._view.currentIndex().row()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.card)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            first, last = self.logicalIndexAt(0), self.logicalIndexAt(self.height())
            for line in range(max(first, 0), self.count() if last < 0 else last + 1):
                box = QRect(
                    0, self.sectionViewportPosition(line), self.width(), self.sectionSize(line)
                )
                row = sheet.row_at(line)
                if line == current:
                    painter.fillRect(box, faded(theme.accent, 0.14))
                painter.setPen(theme.accent if line == current else theme.muted)
                painter.drawText(
                    box.adjusted(0, 0, -6, -1), RIGHT, "+" if row is None else str(row + 1)
                )
                if row is not None and sheet.is_held_out(row):
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(theme.validation)
                    painter.drawEllipse(QRect(4, box.center().y() - 3, 7, 7))
            painter.fillRect(QRect(self.width() - 1, 0, 1, self.height()), theme.line)
