"""How wide each column needs to be, and the name that its header shows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics

from ..kind_names import KIND_NAMES
from ..painting import narrowest, shortened
from ..theme import SMALL_TEXT, scaled_font
from .headings import Heading
from .model import SheetModel

PADDING = 6
SHARE = "100% "  # The room that a class's chance takes beside its name.
_LONGEST_LINE = "0" * 14  # Of a name.
_LONGEST_ECHO = "0" * 11  # Of a name above outputs or errors.
_LONGEST_TEXT = "0" * 24


class Needs(NamedTuple):
    """A column's width if its name has one line, and if it may have two."""

    one_line: int
    two_lines: int
    must_wrap: bool


def arrow_width(metrics: QFontMetrics) -> int:
    return metrics.height() + 1


def widened(box: QRect, metrics: QFontMetrics, text: str, room: int) -> QRect:
    """An editor's box that holds its text. At the right edge it grows to the left."""
    width = min(max(box.width(), metrics.horizontalAdvance(text) + 3 * PADDING), room)
    return QRect(min(box.left(), room - width), box.top(), width, box.height())


def shown_names(headings: Sequence[Heading], font: QFont) -> list[str]:
    """A name loses what it shares with others only if two lines do not hold it."""
    bold = QFontMetrics(scaled_font(font, 1, bold=True))
    names = list(dict.fromkeys(heading.column.name for heading in headings))
    short = shortened(names, bold, bold.horizontalAdvance(_LONGEST_LINE), 2)
    by_name = dict(zip(names, short, strict=True))
    return [by_name[heading.column.name] for heading in headings]


def font_of(heading: Heading, font: QFont, is_name: bool = False) -> QFont:
    """A derived column is in italics, since it is worked out and not typed."""
    result = scaled_font(font, 1, bold=is_name and heading.part == "cell")
    if heading.column.derivation:
        result = QFont(result)
        result.setItalic(True)
    return result


def needs_of(sheet: SheetModel, heading: Heading, name: str, font: QFont) -> Needs:
    plain, metrics = QFontMetrics(font), QFontMetrics(font_of(heading, font, is_name=True))
    margins = PADDING + arrow_width(plain)
    cells = _cells_width(heading, plain) + 2 * PADDING + 1
    small = QFontMetrics(scaled_font(font, SMALL_TEXT, bold=True)).horizontalAdvance
    least = plain.horizontalAdvance("0.0") + 2 * PADDING
    if sheet.is_preview:
        least = max(map(small, KIND_NAMES.values())) + margins
    if heading.column.role != "input":
        least = max(least, small(sheet.band_titles(heading)[-1]) + 6)
    least, whole = max(least, cells), metrics.horizontalAdvance(name) + 1
    if heading.part != "cell":  # Its standard stands beside it, with the whole name.
        whole = min(whole, metrics.horizontalAdvance(_LONGEST_ECHO))
    if whole + margins <= least:
        return Needs(least, least, False)
    longest = metrics.horizontalAdvance(_LONGEST_TEXT)
    broken = min(math.ceil(narrowest(name, metrics)) + 1, whole, longest)
    must_wrap = whole > max(broken, metrics.horizontalAdvance(_LONGEST_LINE))
    return Needs(max(min(whole, longest) + margins, least), max(broken + margins, least), must_wrap)


def _cells_width(heading: Heading, metrics: QFontMetrics) -> int:
    """By the first rows. A wider number further down widens its column when it comes into view."""
    measure, column = metrics.horizontalAdvance, heading.column
    if column.kind == "date":
        texts = map(heading.shown_text, range(min(len(column), 12)))
        return min(max(map(measure, texts), default=0), 2 * measure(_LONGEST_TEXT))
    if not heading.is_numeric:
        texts = min(max(map(measure, column.labels[:40])), measure(_LONGEST_TEXT))
        return texts + measure(SHARE) * (heading.part == "output")
    if heading.part != "cell":
        return measure(heading.shown_result(-heading.largest))
    texts = map(heading.shown_text, range(min(len(column), 12)))
    return min(max(map(measure, texts), default=0), measure(_LONGEST_TEXT))
