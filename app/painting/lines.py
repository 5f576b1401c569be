"""Long thin lines from arrays, and the contours of a grid of heights."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF
from shiboken6 import VoidPtr

from ...engine.arrays import Floats

_MOST_IN_A_WIDE_LINE = 128
_FAR = 1e5  # Qt is slow to clip what lies much further out.


def polygon(points: Floats) -> QPolygonF:
    """(points, 2), copied straight into its memory, which is forty times as fast."""
    made = QPolygonF()
    made.resize(len(points))
    if len(points):
        memory: Any = VoidPtr(made.data(), 8 * points.size, True)  # pyright: ignore[reportCallIssue]
        np.frombuffer(memory)[:] = points.ravel()
    return made


def draw_line(painter: QPainter, points: Floats, pen: QPen) -> None:
    """(points, 2). A NaN lifts the pen."""
    points = np.clip(points, -_FAR, _FAR)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    is_wide = pen.widthF() > 1 and pen.style() == Qt.PenStyle.SolidLine
    if is_wide and len(points) > _MOST_IN_A_WIDE_LINE:
        # It costs far less in pieces than as one outline. Dashes would begin afresh in each.
        pieces = np.hstack([points[:-1], points[1:]])
        pieces = pieces[np.isfinite(pieces).all(axis=1)]
        painter.drawLines([QLineF(*each) for each in pieces.tolist()])
        return
    gaps = np.flatnonzero(np.isnan(points).any(axis=-1)).tolist()
    for before, end in pairwise([-1, *gaps, len(points)]):
        if end - before > 2:
            painter.drawPolyline(polygon(points[before + 1 : end]))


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
