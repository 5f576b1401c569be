"""The names beside the first and the last layer, with what each holds."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from ....engine.language import tr
from ...painting import LEFT, RIGHT, elided, narrowest, shortened, wrapped
from ...theme import SMALL_TEXT, colours, draw_icon, scaled_font
from .layout import LayerLayout

_BRIEFER_TITLES = {
    tr("standard {value}", value=""): tr("std {value}", value=""),
    tr("committee {value}", value=""): tr("all {value}", value=""),
    tr("standard"): tr("std {value}", value="").strip(),
}
_GAP = 7
_MOST_MEASURED = 300
_SCROLL_BAR_WIDTH = 9


@dataclass(frozen=True, eq=False)
class Labels:
    """Where rows are far apart, notes stand under their name. Otherwise they share its line."""

    names: tuple[str, ...]
    notes: Sequence[Sequence[str]]
    arrows: Sequence[str]  # For each row, the icon that opens or closes it, if any.
    layer: LayerLayout
    room: QRectF

    @property
    def is_left(self) -> bool:
        return self.room.center().x() < self.layer.x

    def row_at(self, point: QPointF) -> int | None:
        if not (self.names and self._text_room.contains(point)):
            return None
        row = self.layer.nearest(point.y())
        return (
            row if abs(self.layer.ys[row] - point.y()) <= min(self.layer.spacing / 2, 24) else None
        )

    @property
    def scroll_track(self) -> QRectF:
        """Empty if every row is in view."""
        if not self.layer.scrolls:
            return QRectF()
        left = self.room.left() if self.is_left else self.room.right() - _SCROLL_BAR_WIDTH
        return QRectF(left, self.room.top(), _SCROLL_BAR_WIDTH, self.room.height())

    def draw(self, painter: QPainter) -> None:
        if not self.names or self._text_room.width() < 8:
            return
        font, line = painter.font(), painter.fontMetrics().height()
        lines = int((self.layer.spacing - 2) // line)
        draw = self._draw_stacked if lines >= 2 else self._draw_in_line
        for row in self.layer.within(self.room):
            draw(painter, font, row, lines)
        painter.setFont(font)
        self._draw_scroll_bar(painter)

    @functools.cached_property
    def _text_room(self) -> QRectF:
        bar = _SCROLL_BAR_WIDTH * self.layer.scrolls
        margins = (bar, 0, -_GAP, 0) if self.is_left else (_GAP, 0, -bar, 0)
        return self.room.adjusted(*margins)

    def _draw_stacked(self, painter: QPainter, font: QFont, row: int, most: int) -> None:
        theme, room, line = colours(), self._text_room, QFontMetricsF(font).height()
        small, arrow = scaled_font(font, SMALL_TEXT), self.arrows[row]
        notes = _note_lines(self.notes[row], small, room.width(), most - 1)
        width = room.width() - line * bool(arrow)
        names = _fitted(self.names, font, int(width), min(most - len(notes), 3), row)
        align = RIGHT if self.is_left else LEFT
        box = QRectF(
            room.left(), self.layer.ys[row] - line * (len(names) + len(notes)) / 2, 0, line
        )
        box.setWidth(room.width())
        painter.setFont(font)
        painter.setPen(theme.text)
        if arrow:
            left = box.right() - painter.fontMetrics().horizontalAdvance(names[0]) - line
            draw_icon(painter, QRectF(left, box.top(), line, line), arrow, theme.muted)
        for name in names:
            painter.drawText(box, align, name)
            box.translate(0, line)
        painter.setFont(small)
        painter.setPen(theme.muted)
        for note in notes:
            painter.drawText(box, align, _fitted_note(painter, note, room.width()))
            box.translate(0, line)

    def _draw_in_line(self, painter: QPainter, font: QFont, row: int, most: int) -> None:
        theme, room, spacing = colours(), self._text_room, self.layer.spacing
        painter.setFont(font := font if most else scaled_font(font, SMALL_TEXT))
        metrics = painter.fontMetrics()
        box = QRectF(room.left(), self.layer.ys[row] - spacing / 2, room.width(), spacing)
        line = metrics.height()
        if self._has_arrows:
            if arrow := self.arrows[row]:
                icon_box = QRectF(box.left() - 2, box.center().y() - line / 2, line, line)
                draw_icon(painter, icon_box, arrow, theme.muted)
            box.setLeft(box.left() + line - 2)
        kept = 0.0  # An output's name makes way for its value and its standard.
        if not self.is_left and self._has_notes:
            kept = min(
                metrics.horizontalAdvance(tr("standard {value}", value="0.0")), box.width() / 2
            )
        (name,) = _fitted(self.names, font, int(box.width() - kept), 1, row)
        painter.setPen(theme.text)
        painter.drawText(box, LEFT if self._has_notes or not self.is_left else RIGHT, name)
        if self.notes[row]:
            spare = box.width() - metrics.horizontalAdvance(name) - _GAP
            joined = " ".join(self.notes[row])
            texts = (joined, _brief(joined), self.notes[row][0])
            whole = next((text for text in texts if metrics.horizontalAdvance(text) <= spare), None)
            painter.setPen(theme.muted)
            note = whole or _fitted_note(painter, texts[-1], spare)
            if self.is_left:
                painter.drawText(box, RIGHT, note)
            else:
                painter.drawText(box.adjusted(box.width() - spare, 0, 0, 0), LEFT, note)

    @functools.cached_property
    def _has_arrows(self) -> bool:
        return any(self.arrows)

    @functools.cached_property
    def _has_notes(self) -> bool:
        return any(self.notes)

    def _draw_scroll_bar(self, painter: QPainter) -> None:
        if (track := self.scroll_track).isEmpty():
            return
        layer = self.layer
        share = track.height() / (layer.bottom - layer.top)
        thumb = QRectF(track.left() + 1, track.top() + (track.top() - layer.top) * share, 4, 0)
        thumb.setHeight(max(track.height() * share, 12))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours().edge)
        painter.drawRoundedRect(thumb.intersected(track), 2, 2)


def room_for(
    names: Sequence[str], notes: Sequence[str], font: QFont, spacing: float, has_arrows: bool
) -> float:
    """The width at which nothing is shortened. `notes` are the longest that are expected."""
    line, small = QFontMetricsF(font).height(), QFontMetricsF(scaled_font(font, SMALL_TEXT))
    lines = int((spacing - 2) // line)
    metrics = QFontMetricsF(font) if lines else small
    widest = max(map(metrics.horizontalAdvance, names[:_MOST_MEASURED]), default=0)
    if lines >= 3 and widest > 9 * line:
        widest = max(9 * line, *(narrowest(name, metrics) for name in names))
    note = max(map((small if lines >= 2 else metrics).horizontalAdvance, notes), default=0)
    widest += line * has_arrows
    return _GAP + 3 + (max(widest, note) if lines >= 2 else widest + note + _SCROLL_BAR_WIDTH)


def _brief(note: str) -> str:
    for title, briefer in _BRIEFER_TITLES.items():
        note = note.replace(title, briefer, 1)
    return note


def _note_lines(notes: Sequence[str], font: QFont, width: float, most: int) -> Sequence[str]:
    """Notes share a line where there are too few, and a long one takes two where there are many."""
    measure = QFontMetricsF(font).horizontalAdvance
    if len(notes) > most:
        joined = "  ".join(notes[most - 1 :])
        return [*notes[: most - 1], joined] if measure(_brief(joined)) <= width else notes[:most]
    if notes and len(notes) + 2 <= most and measure(_brief(notes[-1])) > width:
        is_text = not _ends_in_number(notes[-1])
        return [*notes[:-1], *_wrapped(notes[-1], font, int(width), 2)] if is_text else notes
    return notes


def _ends_in_number(note: str) -> bool:
    return any(letter.isdigit() for letter in note[-2:])


def _fitted_note(painter: QPainter, note: str, width: float) -> str:
    """A word may lose its end, and a standard its title, but a number is whole or absent."""
    metrics = painter.fontMetrics()
    for text in (note, _brief(note)):
        if metrics.horizontalAdvance(text) <= width:
            return text
    return (
        ""
        if _ends_in_number(note) or width < 2 * metrics.height()
        else elided(painter, text, width)
    )


def _fitted(names: tuple[str, ...], font: QFont, width: int, lines: int, row: int) -> list[str]:
    return _wrapped(_shortened(names, font, width, lines)[row], font, width, lines)


@functools.lru_cache(maxsize=16)
def _shortened(names: tuple[str, ...], font: QFont, width: int, lines: int) -> list[str]:
    distinct = list(dict.fromkeys(names))  # Opened columns may have classes in common.
    short = dict(zip(distinct, shortened(distinct, QFontMetricsF(font), width, lines), strict=True))
    return [short[name] for name in names]


@functools.lru_cache(maxsize=1024)
def _wrapped(name: str, font: QFont, width: int, lines: int) -> list[str]:
    return wrapped(name, QFontMetricsF(font), width, lines)
