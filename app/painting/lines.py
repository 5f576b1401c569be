"""Long thin lines from arrays, and the contours of a grid of heights."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ...engine.arrays import Floats

_FEW_POINTS, _MOST_IN_A_WIDE_PATH = 12, 128
_FAR = 1e5  # Qt is slow to clip what lies much further out.


def draw_line(painter: QPainter, points: Floats, pen: QPen) -> None:
    """(points, 2). A NaN lifts the pen."""
    if len(points) < 2:
        return
    xs, ys = np.clip(points, -_FAR, _FAR).T
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if _FEW_POINTS < len(points) <= (math.inf if pen.widthF() <= 1 else _MOST_IN_A_WIDE_PATH):
        painter.drawPath(arrayToQPath(xs, ys, connect="finite"))
        return
    # A long wide line costs far less in pieces than as one outline.
    pieces = np.column_stack([xs[:-1], ys[:-1], xs[1:], ys[1:]])
    painter.drawLines([QLineF(*each) for each in pieces[np.isfinite(pieces).all(axis=1)].tolist()])


def contours(heights: Floats, levels: Iterable[float], box: QRectF) -> Floats:
    """One line, with NaNs between its parts, for a grid whose cells fill the box."""
    from contourpy import contour_generator  # Not needed to start.

    # Heights are those of the cells' middles. One more ring takes the lines to the box's edge.
    ringed = _extended(_extended(heights).T).T
    generator: Any = contour_generator(z=ringed, line_type="ChunkCombinedNan", corner_mask=False)
    parts = [found for level in levels if (found := generator.lines(level)[0][0]) is not None]
    if not parts:
        return np.empty((0, 2))
    gap = np.full((1, 2), np.nan)
    shares = (
        np.vstack([each for part in parts for each in (gap, part)][1:]) - 0.5
    ) / heights.shape[::-1]
    return shares * (box.width(), box.height()) + (box.left(), box.top())


def _extended(rows: Floats) -> Floats:
    return np.vstack([2 * rows[0] - rows[1], rows, 2 * rows[-1] - rows[-2]])
