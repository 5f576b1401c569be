"""The samples as dots, in the colours of their standards."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...engine.arrays import Floats, Integers
from ..painting import draw_dots
from ..theme import class_colour, colours, signed_colour, text_scale
from .axes import Axes
from .plotted_standard import PlottedStandard

MOST_SAMPLES = 1_500
_SHADES = 8
_USUAL_HEIGHT = 400


@dataclass(frozen=True, eq=False)
class Dots:
    rows: Integers
    xs: Floats
    ys: Floats
    truths: Floats
    is_held_out: np.ndarray

    @classmethod
    def of(cls, xs: Floats, ys: Floats, truths: Floats, validation: Integers) -> "Dots":
        rows = np.arange(0, len(xs), math.ceil(len(xs) / MOST_SAMPLES) or 1)
        return cls(rows, xs[rows], ys[rows], truths[rows], np.isin(rows, validation))

    def size_in(self, area: QRectF) -> int:
        size = 13 if len(self.rows) <= 20 else 8 if len(self.rows) <= 400 else 6
        return round(size * max(text_scale() ** 0.7, min(area.height() / _USUAL_HEIGHT, 1.6)))


def draw_samples(
    painter: QPainter, axes: Axes, dots: Dots, standard: PlottedStandard, is_curve: bool
) -> None:
    """Validation rows have a heavy rim, and rows with no standard are hollow."""
    theme, points, size = colours(), axes.pixels(dots.xs, dots.ys), dots.size_in(axes.area)
    levels = (
        dots.truths
        if standard.classes
        else np.rint(standard.shades(dots.truths) * _SHADES * (not is_curve))
    )
    for level in np.unique(levels).tolist():
        is_level = np.isnan(levels) if math.isnan(level) else levels == level
        fill = _fill(level, standard, is_curve)
        is_pale = math.isnan(level) or not (standard.classes or is_curve or abs(level) > 2)
        draw_dots(
            painter,
            points[is_level & ~dots.is_held_out],
            size,
            fill,
            theme.faint if is_pale else theme.rim,
        )
        draw_dots(painter, points[is_level & dots.is_held_out], size + 1, theme.text)
        draw_dots(painter, points[is_level & dots.is_held_out], size - 2, fill)


def draw_selected(painter: QPainter, centre: QPointF, size: int) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colours().text, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(centre, size / 2 + 3, size / 2 + 3)


def _fill(level: float, standard: PlottedStandard, is_curve: bool) -> QColor:
    if math.isnan(level):
        return colours().card
    if standard.classes:
        return class_colour(int(level))
    return colours().positive if is_curve else signed_colour(level / _SHADES)
