"""Where the confusion matrix's grid lies, and what its rows and columns are called."""

import functools
import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetrics

from ...painting import distinct_parts, narrowest, shortened, wrapped
from .words import PRECISION, RECALL

_MOST_SHARE_FOR_NAMES = 0.45
_LARGEST_CELL = 10.0, 7.0  # In lines of text.


@dataclass(frozen=True)
class MatrixLayout:
    grid: QRectF
    names_width: float
    names_height: float
    row_names: list[list[str]]  # The lines of each.
    column_names: list[list[str]]
    is_numbered: bool
    margin_width: float = 0  # For recall, where there is room for it and for precision.


@functools.lru_cache(maxsize=4)
def lay_out(classes: tuple[str, ...], font: QFont, width: int, height: int) -> MatrixLayout:
    metrics = QFontMetrics(font)
    line, margin = metrics.height(), metrics.horizontalAdvance(RECALL) + 12
    least_side = metrics.horizontalAdvance(PRECISION) + 4 - line
    inner = _lay_out(classes, font, width - margin, height - line, least_side)
    cell = inner.grid.size() / len(classes)
    if cell.width() >= metrics.horizontalAdvance("100%") + 6 and cell.height() >= line:
        return replace(inner, margin_width=margin)
    return _lay_out(classes, font, width, height, 0)


def _lay_out(
    classes: tuple[str, ...], font: QFont, width: int, height: int, least_side: float
) -> MatrixLayout:
    """Names that are too long for the columns are numbered, and the columns show the numbers."""
    metrics, count = QFontMetrics(font), len(classes)
    line, parts = metrics.height(), distinct_parts(classes)
    across = width - line - 10
    row_lines = 2 if (height - 3 * line - 8) / count >= 2 * line else 1
    if any(
        "…" in part for part in parts
    ):  # What only some share says something, so it stays if it can.
        parts = shortened(classes, metrics, across * _MOST_SHARE_FOR_NAMES - 2 * line, row_lines)

    def names_width(names: list[str]) -> float:
        whole = max(map(metrics.horizontalAdvance, names))
        if whole > across * 0.25:
            whole = max(narrowest(name, metrics, row_lines) for name in names[:50])
        return min(max(whole + 8, least_side), across * _MOST_SHARE_FOR_NAMES)

    def cell_width(names: list[str]) -> float:
        return min((across - names_width(names)) / count, _LARGEST_CELL[0] * line)

    room = cell_width(parts) - 3
    if all(narrowest(part, metrics) <= room or len(part) <= 2 for part in parts):
        rows, columns = parts, [[p] if len(p) <= 2 else wrapped(p, metrics, room) for p in parts]
    else:
        rows = [f"{number} {part}" for number, part in enumerate(parts, 1)]
        columns = [[str(number)] for number in range(1, count + 1)]
    side, above = names_width(rows), line * max(map(len, columns)) + 2
    down = height - line - above - 6
    cell = cell_width(rows)
    tall = min(down / count, _LARGEST_CELL[1] * line, max(cell, row_lines * line + 2))
    grid = QRectF(
        line + 4 + side + (across - side - cell * count) / 2,
        line + 2 + above + (down - tall * count) / 3,
        cell * count,
        tall * count,
    )
    names = [wrapped(name, metrics, math.ceil(side - 6), row_lines) for name in rows]
    return MatrixLayout(grid, side, above, names, columns, rows is not parts)
