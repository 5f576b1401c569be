"""Drawing a run's path."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ....engine.arrays import Floats
from ....engine.landscape import Path
from ...charts.axes import Axes
from ...painting import draw_dots, draw_line
from ...theme import colours, text_scale

_LEAST_STEP_FOR_A_DOT = 6  # Pixels.


def with_jumps(path: Path, jumps: list[int]) -> tuple[Floats, Floats]:
    """Its cycles and points, with a NaN wherever the weights were set rather than learned."""
    places = [
        at for at in np.searchsorted(path.cycles, jumps).tolist() if 0 < at < len(path.cycles)
    ]
    cycles = np.insert(path.cycles.astype(float), places, path.cycles[places])
    return cycles, np.insert(path.parameters, places, np.nan, axis=0)


def draw_path(
    painter: QPainter, axes: Axes, path: Floats, colour: QColor, has_rim: bool = False
) -> None:
    """It starts at a ring, and has a dot at each step that is long enough to be seen."""
    if not len(path):
        return
    points = axes.pixels(*path.T)
    # Points that crowd on one pixel would only cost time.
    is_new = np.append(True, (np.diff(np.rint(points / 2), axis=0) != 0).any(axis=1))
    points = points[is_new]
    # A rim parts it from ground of its own colour.
    for ink, width in [(colours().card, 4.5)] * has_rim + [(colour, 2)]:
        draw_line(painter, points, QPen(ink, width * text_scale() ** 0.5, c=Qt.PenCapStyle.FlatCap))
    is_long = np.hypot(*np.diff(points, axis=0).T) >= _LEAST_STEP_FOR_A_DOT
    draw_dots(painter, points[1:][is_long], 5, colour)
    draw_dots(painter, points[:1], 9, colours().card, colour)
