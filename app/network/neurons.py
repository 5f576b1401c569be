"""Drawing the neurons, their biases and their names."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ...engine.arrays import Floats
from ..number_text import compact
from ..painting import CENTRE, LEFT, RIGHT, draw_rounded, elided, signed_picture
from ..theme import colours, scaled_font, signed_colour, text_colour_on
from .layout import LayerLayout
from .scale import WeightScale
from .scene import Labels

LABEL_GAP = 8
_NAME_HEIGHT = 11


def draw_neurons(
    painter: QPainter, layer: LayerLayout, values: Floats | None, are_small: bool, area: QRectF
) -> None:
    """Values up to 1 are shaded as they are, and larger ones shrink the whole layer's shades.

    Numbers that `are_small`, such as deltas, are shaded against the largest of them.
    """
    theme, shades = colours(), np.zeros(len(layer.ys))
    if values is not None:
        shown = np.nan_to_num(values[: len(layer.ys)])
        shades = shown / max(float(np.abs(shown).max()), 1e-300 if are_small else 1.0)
    if layer.is_strip:
        strip = _strip(layer, layer.box(0))
        painter.drawImage(strip, signed_picture(shades[:, None]))
        painter.setPen(theme.edge)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(strip)
        return
    font, rim = painter.font(), theme.muted if layer.radius > 8 else theme.faint
    painter.setFont(
        scaled_font(font, round(min(max(layer.radius / (25 if are_small else 21), 0.72), 1.1), 2))
    )
    for neuron in layer.within(area):
        fill, box = signed_colour(float(shades[neuron])), layer.box(neuron)
        draw_rounded(painter, box, layer.radius, fill, rim)
        if layer.shows_numbers and values is not None:
            painter.setPen(text_colour_on(fill))
            painter.drawText(
                box.adjusted(-8, 0, 8, -1), CENTRE, compact(float(values[neuron]), are_small)
            )
    painter.setFont(font)


def draw_biases(
    painter: QPainter,
    layer: LayerLayout,
    biases: Floats,
    scale: WeightScale,
    are_small: bool,
    area: QRectF,
) -> None:
    strengths = scale.strengths(biases[: len(layer.ys)])
    if layer.is_strip:
        painter.drawImage(_strip(layer, layer.bias_box(0)), signed_picture(strengths[:, None]))
        return
    font, rim = painter.font(), colours().faint
    painter.setFont(scaled_font(font, 0.76))
    for neuron in layer.within(area):
        fill, box = signed_colour(float(strengths[neuron])), layer.bias_box(neuron)
        draw_rounded(painter, box, 3 if layer.shows_numbers else 1, fill, rim)
        if layer.shows_numbers:
            bias = float(biases[neuron])
            painter.setPen(text_colour_on(fill))
            painter.drawText(
                box.adjusted(-8, -2, 8, 2), CENTRE, "+" * (bias > 0) + compact(bias, are_small)
            )
    painter.setFont(font)


def draw_labels(painter: QPainter, layer: LayerLayout, labels: Labels, side: QRectF) -> None:
    """`side` is the room to the left or to the right of the layer."""
    theme, font = colours(), painter.font()
    align, line = RIGHT if side.center().x() < layer.x else LEFT, painter.fontMetrics().height()
    small = scaled_font(font, 0.86)
    # Where names would overlap, only every so many are written.
    stride = int(
        np.ceil(_NAME_HEIGHT * (1 if layer.spacing >= _NAME_HEIGHT else 2) / layer.spacing)
    )
    shown = layer.within(side)
    for neuron in shown[-shown.start % stride :: stride]:
        notes = labels.notes[neuron].splitlines() if labels.notes else []
        notes = notes[: max(0, min(2, int(layer.spacing // line) - 1))]
        box = QRectF(
            side.left(), layer.ys[neuron] - line * (1 + len(notes)) / 2, side.width(), line
        )
        if box.top() < side.top() or box.bottom() > side.bottom():
            continue
        painter.setFont(font if layer.spacing >= line else small)
        painter.setPen(theme.text)
        painter.drawText(box, align, elided(painter, labels.names[neuron], side.width()))
        painter.setFont(small)
        painter.setPen(theme.muted)
        for note in notes:
            box.translate(0, line)
            painter.drawText(box, align, elided(painter, note, side.width()))
    painter.setFont(font)


def draw_ring(painter: QPainter, layer: LayerLayout, neuron: int, pen: QPen) -> None:
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(layer.box(neuron).adjusted(-2, -2, 2, 2))


def _strip(layer: LayerLayout, first: QRectF) -> QRectF:
    top = layer.ys[0] - layer.spacing / 2
    return QRectF(first.left(), top, first.width(), layer.spacing * len(layer.ys))
