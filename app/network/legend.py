"""The key to the edges, the layers' headings, and a word on what is left out."""

import itertools

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from ...engine.settings import ACTIVATIONS
from ..number_text import short, significant
from ..painting import CENTRE, LEFT, RIGHT, elided
from ..theme import colours, scaled_font
from .scale import WeightScale, edge_pen
from .scene import QUANTITY_TITLES, Scene

STRIP_HEIGHT = 20
_BUTTONS_WIDTH = 160


def draw_headings(painter: QPainter, scene: Scene, strip: QRectF) -> None:
    shape, font = scene.model.network.shape, painter.font()
    painter.fillRect(strip, colours().card)
    painter.setFont(scaled_font(font, 0.86))
    painter.setPen(colours().muted)
    room = scene.layout[1].x - scene.layout[0].x
    for index, (layer, size) in enumerate(zip(scene.layout, shape.sizes, strict=True)):
        is_output = index == len(shape.sizes) - 1
        text = f"{size:,} " + (
            "hidden" if index and not is_output else "output" if index else "input"
        )
        text += "s" * (size > 1 and (is_output or not index))
        kinds = set(shape.output_activations if is_output else shape.activations[index - 1 : index])
        names = "/".join(
            ACTIVATIONS[kind].label if kind in ACTIVATIONS else "Softmax" for kind in sorted(kinds)
        )
        brief = text  # Where room is short. A number that the view is about comes before the size.
        if index in scene.number_names:
            names = brief = scene.number_names[index]
        elif index and scene.quantity == "gradient":
            brief = significant(float(np.abs(scene.coloured.weights(index)).mean()), 2)
            names = f"mean size {brief}"
        choices = (f"{text} · {names}" if names else text, brief, f"{size:,}")
        fitting = (c for c in choices if painter.fontMetrics().horizontalAdvance(c) < room - 8)
        painter.drawText(
            QRectF(layer.x - room / 2, strip.top(), room, strip.height()), CENTRE, next(fitting, "")
        )
    painter.setFont(font)


def draw_legend(
    painter: QPainter, scene: Scene, scale: WeightScale, widest: float, strip: QRectF
) -> None:
    theme, font = colours(), painter.font()
    painter.fillRect(strip, theme.card)
    painter.setFont(scaled_font(font, 0.86))
    x, middle = strip.left() + 8, strip.center().y()

    def write(text: str, gap: float) -> float:
        painter.setPen(theme.muted)
        painter.drawText(QRectF(x, strip.top(), 300, strip.height()), LEFT, text)
        return painter.fontMetrics().horizontalAdvance(text) + gap

    x += write(QUANTITY_TITLES[scene.quantity], 8)
    values = np.array([-1, -1 / (scale.bend + 1), 1 / (scale.bend + 1), 1]) * scale.limit
    for value, strength in zip(values.tolist(), scale.strengths(values).tolist(), strict=True):
        painter.setPen(edge_pen(strength, widest))
        painter.drawLine(QLineF(x, middle, x + 16, middle))
        x += 20
        x += write(short(value), 9)
    if scene.model.network.shape.has_biases:
        painter.setPen(theme.faint)
        painter.setBrush(theme.neutral)
        painter.drawRoundedRect(QRectF(x + 2, middle - 4, 14, 8), 2, 2)
        x += 21
        x += write("bias", 12)
    painter.setPen(theme.muted)
    rest = QRectF(x, strip.top(), strip.right() - x - _BUTTONS_WIDTH, strip.height())
    painter.drawText(rest, RIGHT, elided(painter, left_out(scene), rest.width()))
    painter.setFont(font)


def left_out(scene: Scene) -> str:
    total = sum(len(a.ys) * len(b.ys) for a, b in itertools.pairwise(scene.layout))
    drawn = sum(len(edges.values) for edges in scene.edges)
    return f"Strongest {drawn:,} of {total:,} edges" if drawn < total else ""
