"""The other part of a forecast: the smoothing that the network corrects."""

import math
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPen

from ....engine.language import tr, tr_as
from ....engine.number_text import as_in_column, fixed, significant
from ....engine.table import Notation
from ...painting import LEFT, RIGHT, draw_rounded
from ...theme import SMALL_TEXT, colours, scaled_font

if TYPE_CHECKING:
    from ....engine.model import Parts


def answer_lines(parts: "Parts", notation: Notation) -> list[str]:
    if math.isnan(parts.answer):
        return []
    steps = parts.level, parts.trend, parts.season
    smoothed = math.prod(steps) if parts.is_product else sum(steps)
    return [
        tr("smoothing {value}", value=as_in_column(smoothed, notation, significant)),
        tr("network {value}", value=_term(parts.network, parts, notation)),
        f"= {as_in_column(parts.answer, notation, significant)}",
    ]


def draw_smoothing(painter: QPainter, parts: "Parts", notation: Notation, room: QRectF) -> None:
    """At the top of the room below the output's name, if it fits."""
    theme, font, line = colours(), painter.font(), painter.fontMetrics().height()
    box = QRectF(room.left() + 4, room.top() + line, room.width() - 4, 4 * line + 10)
    if math.isnan(parts.answer) or box.bottom() > room.bottom():
        return
    box.setWidth(min(box.width(), 11 * line))
    painter.setPen(QPen(theme.faint, 1.5))
    painter.drawLine(
        QLineF(box.left() + 2 * line, room.top() + 3, box.left() + 2 * line, box.top())
    )
    draw_rounded(painter, box, 6, theme.hover, theme.edge)
    row = QRectF(box.left() + 7, box.top() + 5, box.width() - 14, line)
    painter.setFont(scaled_font(font, SMALL_TEXT, bold=True))
    painter.setPen(theme.text)
    painter.drawText(row, LEFT, tr("Smoothing"))
    painter.setFont(scaled_font(font, SMALL_TEXT))
    for name, text in (
        (tr_as("smoothing", "level"), as_in_column(parts.level, notation, significant)),
        (tr_as("smoothing", "trend"), _term(parts.trend, parts, notation)),
        (tr_as("smoothing", "season"), _term(parts.season, parts, notation)),
    ):
        row.translate(0, line)
        painter.setPen(theme.muted)
        painter.drawText(row, LEFT, name)
        painter.setPen(theme.text)
        painter.drawText(row, RIGHT, text)
    painter.setFont(font)


def _term(value: float, parts: "Parts", notation: Notation) -> str:
    if parts.is_product:
        return f"× {notation.with_own_mark(fixed(value, 3))}"
    text = as_in_column(abs(value), notation, lambda number: significant(number, 3))
    return f"{'−' if value < 0 else '+'} {text}"
