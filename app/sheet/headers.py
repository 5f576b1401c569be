"""The sheet's headers. They paint themselves: Qt's own ask every selected cell for its flags."""

import itertools

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QToolTip

from ...engine.language import tr, tr_as
from ..kind_names import KIND_NAMES
from ..painting import CENTRE, LEFT, RIGHT, elided, wrapped
from ..theme import SMALL_TEXT, colours, faded, icon, scaled_font
from .headings import Heading
from .model import SheetModel
from .painting import paint_shadow
from .pinned_view import PinnedView
from .widths import PADDING, arrow_width, font_of, widened


class ColumnHeader(QHeaderView):
    """A band that names each group of columns, and under it their names."""

    menu_wanted = Signal(int, QPoint)
    picked = Signal(int, bool)  # The section, and whether the selection extends to it.
    rename_wanted = Signal(int)

    def __init__(self, view: PinnedView) -> None:
        super().__init__(Qt.Orientation.Horizontal, view)
        self._sheet, self._columns = view.sheet, view.columns
        self._arrow = icon("down", "muted")
        # The section, and its width less the pointer's x.
        self._drag: tuple[int, int] | None = None
        self.setAccessibleName(tr("Columns"))

    @property
    def band_height(self) -> int:
        return self.fontMetrics().height() + 2

    def name_box(self, section: int) -> QRect:
        """Scrolls to the column, if it is out of view."""
        self._columns.reveal(section)
        left, width = self._columns.slots.get(section, (0, 0))
        height = self._columns.name_lines * self.fontMetrics().height() + 6
        return QRect(left, self.band_height, width, height)

    def editor_box(self, section: int) -> QRect:
        """In the view's coordinates, with room for the whole name on one line."""
        box, name = self.name_box(section), self._sheet.headings[section].column.name
        return widened(box, self.fontMetrics(), name + "0000", self.width()).translated(self.pos())

    def ask_for_menu(self, section: int) -> None:
        corner = QPoint(self.name_box(section).left(), self.height())
        self.menu_wanted.emit(section, self.viewport().mapToGlobal(corner))

    def sizeHint(self) -> QSize:
        shows_kinds = self._sheet.is_preview and not self._sheet.own_bands
        lines = 1 + self._columns.name_lines + shows_kinds
        return QSize(100, lines * self.fontMetrics().height() + 9)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, headings, sections = colours(), self._sheet.headings, list(self._columns.slots)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), theme.card)
            for _, group in itertools.groupby(sections, key=lambda section: headings[section].band):
                members = list(group)
                box = self.name_box(members[0]) | self.name_box(members[-1])
                box.setCoords(box.left(), 0, box.right(), self.band_height - 1)
                self._paint_band(painter, headings[members[0]], box, len(members))
            for section in sections:
                self._paint_name(painter, section)
            paint_shadow(painter, self._columns, self.band_height, self.height())
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.edge)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        section = self._columns.section_at(event.pos().x())
        tip = self._sheet.headerData(section, self.orientation(), Qt.ItemDataRole.ToolTipRole)
        QToolTip.showText(event.globalPos(), tip or "", self)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = round(event.position().x())
        if event.button() == Qt.MouseButton.LeftButton and (ending := self._ending_at(x)) >= 0:
            self._drag = ending, self._columns.slots[ending].width - x
        elif (section := self._columns.section_at(x)) >= 0:
            is_on_arrow = x > self.name_box(section).right() - arrow_width(self.fontMetrics())
            if (
                is_on_arrow
                or self._sheet.is_preview
                or event.button() == Qt.MouseButton.RightButton
            ):
                self.ask_for_menu(section)
            else:
                extends = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
                self.picked.emit(section, extends)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = round(event.position().x())
        if self._drag and event.buttons() and self._drag[0] < len(self._sheet.headings):
            self._columns.drag(self._drag[0], self._drag[1] + x)
        elif self._ending_at(x) >= 0:
            self.setCursor(Qt.CursorShape.SplitHCursor)
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        x = round(event.position().x())
        section = self._columns.section_at(x)
        if (ending := self._ending_at(x)) >= 0:
            self._columns.drag(ending, None)
        elif section >= 0 and self._sheet.headings[section].part == "cell":
            self.rename_wanted.emit(section)
        else:
            self.mousePressEvent(event)

    def _ending_at(self, x: int) -> int:
        """The section whose right border is here, or −1."""
        slots = self._columns.slots.items()
        return next((section for section, slot in slots if abs(sum(slot) - x) <= 3), -1)

    def _paint_band(self, painter: QPainter, heading: Heading, box: QRect, shown: int) -> None:
        theme = colours()
        is_standard = heading.part == "cell" and heading.column.role == "standard"
        fill = faded(theme.training, 0.16) if is_standard else theme.hover
        painter.fillRect(box.adjusted(0, 0, -2, 0), fill)
        painter.setFont(scaled_font(self.font(), SMALL_TEXT, bold=is_standard))
        painter.setPen(theme.training if is_standard else theme.muted)
        titles = list(self._sheet.band_titles(heading))
        count = sum(each.band == heading.band for each in self._sheet.headings)
        if shown < count and not (self._sheet.is_preview or heading.in_series):
            part = tr_as("columns in view", "{shown} of {count:,}", shown=shown, count=count)
            titles[:1] = [f"{title} · {part}" for title in titles[:2]] + titles[:1]
        measure = painter.fontMetrics().horizontalAdvance
        title = next((each for each in titles if measure(each) <= box.width() - 4), titles[-1])
        painter.drawText(box, CENTRE, elided(painter, title, box.width()))

    def _paint_name(self, painter: QPainter, section: int) -> None:
        theme, sheet, box = colours(), self._sheet, self.name_box(section)
        heading, line = sheet.headings[section], self.fontMetrics().height()
        column, arrow = heading.column, arrow_width(self.fontMetrics())
        sorting = sheet.sorting if sheet.sorting and sheet.sorting.key == heading.key else None
        last = QRect(
            box.left() + PADDING, box.bottom() - line - 2, box.width() - PADDING - arrow, line
        )
        align = RIGHT if heading.is_numeric else LEFT
        is_strong = heading.part == "cell" and column.role != "ignored"
        painter.setFont(font_of(heading, self.font(), is_name=True))
        painter.setPen(theme.accent if sorting else theme.text if is_strong else theme.muted)
        name, most_lines = self._columns.names[section], self._columns.name_lines
        lines = wrapped(name, painter.fontMetrics(), last.width(), most_lines)
        for above, text in enumerate(reversed(lines)):
            painter.drawText(last.translated(0, -above * line).adjusted(0, -2, 0, 2), align, text)
        if sheet.own_bands:
            return
        corner = QRect(last.right() + 1, last.top(), arrow - 1, line)
        if sorting:  # In the arrow's place, so that the name keeps its room.
            painter.drawText(corner, CENTRE, "↑↓"[sorting.is_descending])
        else:
            self._arrow.paint(painter, corner.adjusted(2, 2, -2, -1))
        if sheet.is_preview:
            painter.setFont(scaled_font(self.font(), SMALL_TEXT))
            painter.setPen(theme.muted)
            painter.drawText(last.translated(0, line), align, KIND_NAMES[column.kind])


class RowHeader(QHeaderView):
    """Row numbers, in training order. Validation rows carry a dot."""

    def __init__(self, view: QTableView, sheet: SheetModel) -> None:
        super().__init__(Qt.Orientation.Vertical, view)
        self._view, self._sheet = view, sheet
        self.setAccessibleName(tr("Rows"))
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(10)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._view.setAutoScroll(False)  # Picking rows leaves the columns where they are.
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._view.setAutoScroll(True)

    def sizeHint(self) -> QSize:
        digits = max(2, len(str(len(self._sheet.table))))
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance("0" * digits) + metrics.height() // 2 + 13, 100)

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
                    dot = self.fontMetrics().height() // 2
                    painter.drawEllipse(QRect(3, box.center().y() - dot // 2, dot, dot))
            painter.fillRect(QRect(self.width() - 1, 0, 1, self.height()), theme.line)
