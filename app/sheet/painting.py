"""Painting the cells in one pass. A delegate would cost several calls into Python for each."""

import numpy as np
from PySide6.QtCore import QItemSelectionRange, QLine, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ..painting import LEFT, RIGHT, elided
from ..theme import colours, faded, mix
from .columns import ColumnGeometry
from .headings import Heading
from .live import LiveCells
from .pinned_view import PinnedView
from .widths import PADDING, SHARE, font_of

_SHADOW = (0.1, 0.06, 0.035, 0.015)  # Opacities, pixel by pixel.


def paint_cells(
    painter: QPainter, view: PinnedView, dirty: QRect, selection: list[QItemSelectionRange]
) -> dict[int, int]:
    """Returns the widths that would hold the table's own numbers, where they had to be rounded."""
    theme, model, slots = colours(), view.sheet, view.columns.slots
    painter.fillRect(dirty, theme.card)
    first_line, last_line = view.rowAt(0), view.rowAt(view.viewport().height())
    if first_line < 0 or not slots:
        return {}
    # Always every line in view, so that the outputs are worked out once for all columns.
    lines = range(first_line, model.rowCount() if last_line < 0 else last_line + 1)
    rows = model.rows_at(np.array(lines))
    height, top = view.rowHeight(0), view.rowViewportPosition(first_line)
    bottom, font, wanted = top + height * len(lines), view.font(), {}
    right = sum(slots[max(slots)]) - 1
    groups = model.table.sequences.of_row[rows] if model.table.sequence else rows[:0]
    for at in np.flatnonzero(groups % 2).tolist():
        painter.fillRect(0, top + at * height, right, height, faded(theme.text, 0.05))

    for section, (left, width) in slots.items():
        if left > dirty.right() or left + width <= dirty.left():
            continue
        heading, cell = model.headings[section], QRect(left, top, width, height)
        painter.setFont(font_of(heading, font))
        if heading.part != "cell":
            _paint_live(painter, heading, model.live.cells(heading, model.table, rows), QRect(cell))
        elif needed := _paint_own(painter, heading, rows.tolist(), QRect(cell)):
            wanted[section] = needed
        following = view.columns.section_at(left + width)
        is_within = following >= 0 and model.headings[following].band == heading.band
        painter.setPen(theme.line if is_within else theme.edge)
        painter.drawLine(cell.right(), top, cell.right(), bottom - 1)
    painter.setPen(theme.line)
    painter.drawLines([QLine(0, y, right, y) for y in range(top + height - 1, bottom, height)])
    for at in np.flatnonzero(np.diff(groups)).tolist():  # Where another sequence begins.
        painter.fillRect(0, top + (at + 1) * height - 1, right, 1, theme.muted)
    paint_shadow(painter, view.columns, top, bottom)
    _paint_selection(painter, view, selection, lines)
    return wanted


def paint_shadow(painter: QPainter, columns: ColumnGeometry, top: int, bottom: int) -> None:
    """The pinned part casts one on the inputs while more of them lie under it."""
    bar = columns.bars[0]
    if len(columns.panes) > 1 and bar.value() < bar.maximum():
        for offset, opacity in enumerate(_SHADOW, 2):
            x = columns.panes[1].left - offset
            painter.fillRect(x, top, 1, bottom - top, faded(colours().text, opacity))


def _paint_own(painter: QPainter, heading: Heading, rows: list[int], cell: QRect) -> int:
    theme, column, needed = colours(), heading.column, 0
    ink = theme.faint if column.role == "ignored" else theme.text
    for row in rows:
        text = heading.shown_text(row)
        if column.holds_numbers and column.codes[row] and np.isnan(column.numbers[row]):
            painter.fillRect(cell, theme.danger)
            _write(painter, cell, text, LEFT, theme.on_accent)
        elif not heading.is_numeric:
            _write(painter, cell, text, LEFT, ink)
            if column.kind == "date":  # Like a number, it is not to be cut.
                width = painter.fontMetrics().horizontalAdvance(text) + 2 * PADDING + 1
                needed = max(needed, width * (width > cell.width()))
        else:
            number = column.numbers[row]
            needed = max(needed, _write_number(painter, cell, heading, text, number, ink))
        cell.translate(0, cell.height())
    return needed


def _paint_live(painter: QPainter, heading: Heading, live: LiveCells, cell: QRect) -> None:
    """An error's size is a thin bar under it, which can be compared and does not shout."""
    theme = colours()
    bar = mix(theme.card, theme.danger, 0.6)
    share_width = painter.fontMetrics().horizontalAdvance(SHARE)
    thickness = max(2, cell.height() // 10)
    for at, (text, value) in enumerate(zip(live.texts, live.values, strict=True)):
        if heading.part == "error" and (
            length := round(live.sizes[at] * (cell.width() - 2 * PADDING))
        ):
            left = cell.right() + 1 - PADDING - length
            painter.fillRect(left, cell.bottom() - thickness - 1, length, thickness, bar)
        if heading.is_numeric:
            _write_number(painter, cell, heading, text, value, theme.text)
        else:
            name, _, share = text.rpartition("\t")
            _write(painter, cell, share, RIGHT, theme.muted)
            ink = theme.danger if at in live.wrong else theme.text
            _write(painter, cell.adjusted(0, 0, -share_width, 0), name, LEFT, ink)
        cell.translate(0, cell.height())


def _write(painter: QPainter, cell: QRect, text: str, align: int, ink: QColor) -> None:
    if text:
        box = cell.adjusted(PADDING, 0, -PADDING, -1)
        painter.setPen(ink)
        painter.drawText(
            box, align, elided(painter, text, box.width() + 1) if len(text) > 4 else text
        )


def _write_number(
    painter: QPainter, cell: QRect, heading: Heading, text: str, number: float, ink: QColor
) -> int:
    """One that does not fit is rounded, never cut. Returns the width that it then needed, or 0."""
    box, needed = cell.adjusted(2, 0, -PADDING, -1), 0
    if len(text) > 3:
        measure = painter.fontMetrics().horizontalAdvance
        if (width := measure(text)) > box.width():
            needed = width + 2 * PADDING + 1
            fitting = (
                each for each in heading.rounded_texts(number) if measure(each) <= box.width()
            )
            text = next(fitting, "##")
    painter.setPen(ink)
    painter.drawText(box, RIGHT, text)
    return needed


def _paint_selection(
    painter: QPainter, view: PinnedView, selection: list[QItemSelectionRange], lines: range
) -> None:
    theme, height = colours(), view.rowHeight(0)
    tint = faded(theme.accent, 0.14)
    for part in selection:
        top, bottom = max(part.top(), lines[0]), min(part.bottom(), lines[-1])
        if top > bottom:
            continue
        sections, y = range(part.left(), part.right() + 1), view.rowViewportPosition(top)
        for section, (left, width) in view.columns.slots.items():
            if section in sections:
                painter.fillRect(left, y, width, (bottom - top + 1) * height, tint)
    current = view.currentIndex()
    if current.row() in lines and current.column() in view.columns.slots:
        painter.setPen(
            QPen(theme.accent if view.hasFocus() else theme.faint, 2, j=Qt.PenJoinStyle.MiterJoin)
        )
        painter.drawRect(view.visualRect(current).adjusted(1, 1, -1, -1))
