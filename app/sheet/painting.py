"""Painting the cells in one pass. A delegate would cost several calls into Python for each."""

import numpy as np
from PySide6.QtCore import QItemSelectionRange, QLine, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QTableView

from ..painting import LEFT, RIGHT, elided
from ..theme import colours, faded, mix
from .headings import Heading
from .model import SheetModel

PADDING = 7


def paint_cells(
    painter: QPainter,
    view: QTableView,
    model: SheetModel,
    dirty: QRect,
    selection: list[QItemSelectionRange],
) -> None:
    theme = colours()
    painter.fillRect(dirty, theme.card)
    first_line, first_section = view.rowAt(0), view.columnAt(dirty.left())
    if min(first_line, first_section) < 0:
        return
    # Always every line in view, so that the outputs are worked out once for all columns.
    lines = range(first_line, _or_last(view.rowAt(view.viewport().height()), model.rowCount()) + 1)
    sections = range(first_section, _or_last(view.columnAt(dirty.right()), len(model.headings)) + 1)
    rows, height, top = (
        model.rows_at(np.array(lines)),
        view.rowHeight(0),
        view.rowViewportPosition(first_line),
    )
    bottom = top + height * len(lines)

    for section in sections:
        heading = model.headings[section]
        cell = QRect(view.columnViewportPosition(section), top, view.columnWidth(section), height)
        if heading.part == "cell":
            _paint_own(painter, heading, rows.tolist(), QRect(cell))
        else:
            live = model.live.cells(heading, model.table, rows)
            _paint_live(painter, heading, live.texts, live.tints, QRect(cell))
        following = model.headings[section + 1 : section + 2]
        painter.setPen(
            theme.line if following and following[0].band == heading.band else theme.edge
        )
        painter.drawLine(cell.right(), top, cell.right(), bottom - 1)
    right = view.columnViewportPosition(sections[-1]) + view.columnWidth(sections[-1]) - 1
    painter.setPen(theme.line)
    painter.drawLines([QLine(0, y, right, y) for y in range(top + height - 1, bottom, height)])
    _paint_selection(painter, view, selection, lines)


def _or_last(found: int, count: int) -> int:
    return count - 1 if found < 0 else found


def _paint_own(painter: QPainter, heading: Heading, rows: list[int], cell: QRect) -> None:
    theme, column = colours(), heading.column
    ink = theme.faint if column.role == "ignored" else theme.text
    for row in rows:
        text = heading.shown_text(row)
        if column.kind == "number" and column.codes[row]:
            painter.fillRect(cell, theme.danger)
            _write(painter, cell, text, LEFT, theme.on_accent)
        else:
            _write(painter, cell, text, RIGHT if heading.is_numeric else LEFT, ink)
        cell.translate(0, cell.height())


def _paint_live(
    painter: QPainter, heading: Heading, texts: list[str], tints: list[float], cell: QRect
) -> None:
    theme = colours()
    for text, tint in zip(texts, tints, strict=True):
        painter.fillRect(cell, mix(theme.card, theme.danger, 0.36 * tint))
        if heading.is_numeric:
            _write(painter, cell, text, RIGHT, theme.text)
        else:
            name, _, share = text.rpartition("\t")
            _write(painter, cell, share, RIGHT, theme.muted)
            room = cell.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance("100% "), 0)
            _write(painter, room, name, LEFT, theme.text)
        cell.translate(0, cell.height())


def _write(painter: QPainter, cell: QRect, text: str, align: int, ink: QColor) -> None:
    if text:
        box = cell.adjusted(PADDING, 0, -PADDING, -1)
        painter.setPen(ink)
        painter.drawText(
            box, align, elided(painter, text, box.width() + 1) if len(text) > 3 else text
        )


def _paint_selection(
    painter: QPainter, view: QTableView, selection: list[QItemSelectionRange], lines: range
) -> None:
    theme, model = colours(), view.model()
    for part in selection:
        top, bottom = max(part.top(), lines[0]), min(part.bottom(), lines[-1])
        if top <= bottom:
            corners = model.index(top, part.left()), model.index(bottom, part.right())
            painter.fillRect(
                view.visualRect(corners[0]) | view.visualRect(corners[1]), faded(theme.accent, 0.14)
            )
    if view.currentIndex().row() in lines:
        painter.setPen(
            QPen(theme.accent if view.hasFocus() else theme.faint, 2, j=Qt.PenJoinStyle.MiterJoin)
        )
        painter.drawRect(view.visualRect(view.currentIndex()).adjusted(1, 1, -1, -1))
