"""Drawing a standard's outputs: a surface over two inputs, or curves over one."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from ...engine.arrays import Floats, Integers
from ...engine.number_text import round_up
from ..painting import contours, draw_line, value_picture
from ..theme import class_colour, colours, faded
from .axes import Axes
from .plotted_standard import PlottedStandard

_MOST_LEVELS = 10
_MOST_BORDERED_CLASSES = 12


def answer_shades(standard: PlottedStandard, outputs: Floats) -> tuple[Floats, Integers | None]:
    """Each answer's shade and, where there are many classes, its class. Doubt makes it paler."""
    shades = standard.output_shades(outputs)
    if shades.shape[1] == 1:
        return shades[:, 0], None
    best = np.partition(shades, -2, axis=1)
    return best[:, -1] - best[:, -2], shades.argmax(axis=1)


def contour_step(standard: PlottedStandard) -> float:
    """How far apart an amount's contours are. 0 for classes and flags, which have one border."""
    is_amount = not (standard.classes or standard.is_flag)
    return round_up((standard.high - standard.low) / _MOST_LEVELS) if is_amount else 0.0


def draw_surface(
    painter: QPainter, box: QRectF, standard: PlottedStandard, outputs: Floats, side: int
) -> None:
    shades, classes = answer_shades(standard, outputs)
    grid = None if classes is None else classes.reshape(side, side)
    painter.save()
    painter.setClipRect(box)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(box, value_picture(shades.reshape(side, side), grid))
    if step := contour_step(standard):
        heights = standard.answers(outputs).reshape(side, side)
        # Beyond the standards' range there may be any number of them.
        first, last = np.ceil(standard.low / step) - 3, np.floor(standard.high / step) + 3
        lines, opacity = [contours(heights, np.arange(first, last + 1) * step, box)], 0.4
    elif classes is None:
        lines, opacity = [contours(shades.reshape(side, side), [0], box)], 0.55
    else:
        lines, opacity = _borders(standard.answers(outputs), classes, side, box), 0.35
    for line in lines:
        draw_line(painter, line, QPen(faded(colours().text, opacity), 1))
    painter.restore()


def _borders(strengths: Floats, classes: Integers, side: int, box: QRectF) -> list[Floats]:
    """Round each class that wins somewhere."""
    second, best = np.partition(strengths, -2, axis=1)[:, -2:].T
    leads = (
        strengths[:, at] - np.where(classes == at, second, best)
        for at in np.unique(classes)[:_MOST_BORDERED_CLASSES].tolist()
    )
    return [contours(lead.reshape(side, side), [0], box) for lead in leads]


def draw_curves(
    painter: QPainter, axes: Axes, standard: PlottedStandard, xs: Floats, answers: Floats
) -> None:
    """One for a number, and one for each of the first classes."""
    for number, heights in enumerate(answers.T[:10]):
        colour = class_colour(number) if standard.classes else colours().training
        axes.draw_curve(painter, xs, heights, QPen(colour, 2))
