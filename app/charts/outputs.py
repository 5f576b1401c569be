"""Drawing a standard's outputs: a surface over two inputs, or curves over one."""

import numpy as np
from PySide6.QtGui import QImage, QPainter, QPen

from ...engine.arrays import Floats
from ..painting import channels, rgb_picture
from ..theme import class_colour, colours
from .axes import Axes
from .plotted_standard import PlottedStandard

_WASH = 0.62  # The surface is paler than the samples that stand on it.


def surface_image(standard: PlottedStandard, outputs: Floats, side: int) -> QImage:
    """Each point has its answer's colour, and is paler where the network is less sure."""
    answers, card = standard.answers(outputs), channels(colours().card)
    if answers.shape[1] > 1:
        best = np.partition(answers, -2, axis=1)
        places, sureness = answers.argmax(axis=1), np.clip(best[:, -1] - best[:, -2], 0, 1)
    else:
        shades = standard.shades(answers[:, 0]) if not standard.classes else -np.ones(len(answers))
        places, sureness = (shades > 0).astype(int), np.abs(shades)
    inks = np.array([channels(class_colour(number)) for number in range(10)])[places % 10]
    return rgb_picture((card + (inks - card) * (_WASH * sureness[:, None])).reshape(side, side, 3))


def draw_curves(
    painter: QPainter, axes: Axes, standard: PlottedStandard, xs: Floats, answers: Floats
) -> None:
    """One for a number, and one for each of the first classes."""
    for number, heights in enumerate(answers.T[:10]):
        colour = class_colour(number) if standard.classes else colours().training
        axes.draw_curve(painter, xs, heights, QPen(colour, 2))
