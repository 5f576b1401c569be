"""The sheet's columns as they are now: their widths, their scroll bars and their places."""

import itertools

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QScrollBar, QSizePolicy, QTableView, QWidget

from ...engine.language import tr
from .model import SheetModel
from .placement import Pane, Slot, panes_for
from .widths import Needs, needs_of, shown_names

# Names wrap if the table does not fit, and then takes this share of its width.
_WORTH_A_LINE = 0.85
_LEAST_LINES_TO_WRAP = 8  # A lower view needs its height for the rows.


class ColumnGeometry(QObject):
    """Stands in for the geometry of Qt's header, which cannot pin a column."""

    moved = Signal()

    def __init__(self, view: QTableView, sheet: SheetModel) -> None:
        super().__init__(view)
        self._view, self._sheet = view, sheet
        self.names: list[str] = []
        self.name_lines = 1
        self.slots: dict[int, Slot] = {}  # Of the sections in view, from left to right.
        self.panes: list[Pane] = []
        self._needs: list[Needs] = []
        self._dragged: dict[tuple[int, str], int] = {}  # By the heading's key.
        self._widths: list[int] = []
        self._rigid: set[int] = set()
        self._strip = QWidget()
        self._strip.setObjectName("page")
        self._strip.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.bars = [QScrollBar(Qt.Orientation.Horizontal, self._strip) for _ in range(2)]
        for bar, name in zip(self.bars, (tr("Columns"), tr("Standards")), strict=True):
            bar.setAccessibleName(name)
            bar.valueChanged.connect(self._place)
        view.horizontalScrollBar().setFixedWidth(0)
        view.addScrollBarWidget(self._strip, Qt.AlignmentFlag.AlignRight)

    def measure(self) -> None:
        sheet, font = self._sheet, self._view.font()
        self.names = shown_names(sheet.headings, font)
        self._needs = [
            needs_of(sheet, heading, name, font)
            for heading, name in zip(sheet.headings, self.names, strict=True)
        ]
        self._view.updateGeometries()

    def start_afresh(self) -> None:
        self._dragged.clear()
        self.measure()

    def widen(self, section: int, width: int) -> None:
        """For a number that does not fit."""
        if section < len(self._needs) and width > (needs := self._needs[section]).two_lines:
            self._needs[section] = Needs(max(needs.one_line, width), width, needs.must_wrap)
            self._view.updateGeometries()

    def drag(self, section: int, width: int | None) -> None:
        """None gives the column its natural width again."""
        key = self._sheet.headings[section].key
        if width is None:
            self._dragged.pop(key, None)
        else:
            most = next(p.width for p in self.panes if p.step_of(section) is not None)
            most = self._view.viewport().width() if len(self.panes) == 1 else most
            self._dragged[key] = max(min(width, most), 3 * self._view.fontMetrics().height())
        self._view.updateGeometries()

    def section_at(self, x: int) -> int:
        """−1 where there is none."""
        found = (at for at, (left, width) in self.slots.items() if left <= x < left + width)
        return next(found, -1)

    def bar_at(self, x: float) -> QScrollBar:
        """The pinned part's, if the point is on that part and it has anything to scroll."""
        is_pinned = len(self.panes) > 1 and x >= self.panes[1].left
        return self.bars[is_pinned and self.bars[1].maximum() > 0]

    def reveal(self, section: int) -> None:
        if section in self.slots:
            return
        for pane, bar in zip(self.panes, self.bars, strict=False):
            if (step := pane.step_of(section)) is not None:
                bar.setValue(step if step < bar.value() else pane.start_that_ends_at(step))

    def arrange(self) -> None:
        view, line = self._view, self._view.fontMetrics().height()
        if len(self._widths) != len(self._sheet.headings):
            return  # The model is being reset, and they will be measured when it is done.
        room, pane_count = view.viewport().width(), len(self.panes)
        current = view.currentIndex().column()
        was_in_view = current in self.slots
        self.panes = panes_for(self._widths, self._pinned(), room, 7 * line, 10 * line)
        for bar, pane in itertools.zip_longest(self.bars, self.panes):
            bar.blockSignals(True)
            bar.setMaximum(pane.last_start if pane else 0)
            bar.blockSignals(False)
            bar.setVisible(bar.maximum() > 0)
            if pane:
                bar.setPageStep(len(pane.steps) - pane.last_start)
                left = view.viewport().x() + pane.left
                bar.setGeometry(left, 0, pane.width, bar.sizeHint().height())
        self._place()
        if was_in_view and pane_count != len(self.panes):
            self.reveal(current)
        policy = Qt.ScrollBarPolicy
        scrolls = any(bar.maximum() for bar in self.bars)
        wanted = policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff
        if view.horizontalScrollBarPolicy() != wanted:
            view.setHorizontalScrollBarPolicy(wanted)

    def choose_widths(self) -> None:
        """By the view's own width, which no scroll bar changes."""
        headings, needs = self._sheet.headings, self._needs
        if len(needs) != len(headings):
            return
        dragged = {
            at: self._dragged[h.key] for at, h in enumerate(headings) if h.key in self._dragged
        }
        one_line, two_lines = [n.one_line for n in needs], [n.two_lines for n in needs]
        room = self._view.width() - self._view.verticalHeader().sizeHint().width() - 12
        wraps = any(each.must_wrap for each in needs) or (
            sum(one_line) > room and sum(two_lines) <= max(room, _WORTH_A_LINE * sum(one_line))
        )
        is_squeezed = any(dragged[at] < one_line[at] for at in dragged)
        if self._view.height() < _LEAST_LINES_TO_WRAP * self._view.fontMetrics().height():
            wraps = is_squeezed = False
        self.name_lines = 1 + (wraps or is_squeezed)
        natural = two_lines if wraps else one_line
        self._widths = [dragged.get(at, width) for at, width in enumerate(natural)]
        self._rigid = set(dragged)

    def _pinned(self) -> list[range]:
        """In a preview, which keeps the file's order, only standards that end it."""
        headings = self._sheet.headings
        ending = itertools.takewhile(lambda h: h.column.role == "standard", reversed(headings))
        count, groups = sum(1 for _ in ending), 1 if self._sheet.is_preview else 3
        starts = range(len(headings) - count, len(headings), count // groups or 1)
        return [range(start, start + starts.step) for start in starts]

    def _place(self) -> None:
        self.slots = {}
        for pane, bar in zip(self.panes, self.bars, strict=False):
            self.slots |= pane.slots(bar.value(), self._widths, self._rigid)
        self.moved.emit()
