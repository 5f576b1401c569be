"""Drawing the neurons and their biases."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ....engine import Place
from ....engine.arrays import Floats
from ....engine.language import tr_as
from ....engine.network import CUT, FROZEN
from ....engine.number_text import compact
from ...painting import CENTRE, RIGHT, draw_rounded, signed_picture, value_picture
from ...theme import (
    class_colour,
    colours,
    scaled_font,
    signed_colour,
    text_colour_on,
    text_scale,
    value_colour,
)
from ..parts import draw_lock
from ..parts.layout import LayerLayout
from .neuron_pictures import NeuronPictures
from .scene import Scene


def draw_neurons(painter: QPainter, scene: Scene, index: int) -> None:
    shades, classes = _shades(scene, index)
    numbers, are_small = _numbers(scene, index), scene.number_names.get(index) == "deltas"
    layer, area = scene.layout[index], scene.area_of(index)
    draw_circles(painter, layer, area, numbers, shades, classes, are_small, are_inputs=not index)


def draw_circles(
    painter: QPainter,
    layer: LayerLayout,
    area: QRectF,
    numbers: Floats | None,
    shades: Floats,
    classes: list[int],
    are_small: bool = False,
    are_inputs: bool = False,
) -> None:
    theme = colours()
    if layer.is_strip:
        strip = _strip(layer, layer.box(0))
        painter.drawImage(strip, value_picture(shades[:, None]))
        painter.setPen(theme.edge)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(strip)
        return
    font, rim = painter.font(), theme.muted if layer.radius > 8 else theme.faint
    size = layer.radius / text_scale() / (25 if are_small else 21)
    painter.setFont(scaled_font(font, round(min(max(size, 0.72), 1.2), 2)))
    for row in layer.within(area):
        ink = class_colour(classes[row]) if classes[row] >= 0 else None
        fill, box = value_colour(float(shades[row]), ink), layer.box(row)
        draw_rounded(painter, box, layer.radius, fill, rim)
        if layer.shows_numbers and numbers is not None:
            painter.setPen(text_colour_on(fill))
            text = compact(number := float(numbers[row]), are_small)
            if are_inputs and number.is_integer():  # A bit reads as 0 or 1.
                text = text.partition(".")[0]
            painter.drawText(box.adjusted(-8, 0, 8, -1), CENTRE, text)
    painter.setFont(font)


def draw_pictured_neurons(
    painter: QPainter, scene: Scene, index: int, pictures: NeuronPictures
) -> None:
    """A hidden one has its value beside it. Those of the others stand with their names."""
    layer, numbers = scene.layout[index], _numbers(scene, index)
    if not (rows := layer.within(scene.area_of(index))):
        return
    pictures.draw(painter, {scene.neuron_at(index, row): layer.box(row) for row in rows}, index)
    if index == 1 and layer.radius >= 14 * text_scale() and len(scene.layout) > 2:
        _draw_numbering(painter, scene, rows)
    if layer.value_width and numbers is not None:
        font = painter.font()
        painter.setFont(scaled_font(font, 0.78))
        shades, _ = _shades(scene, index)
        for row in rows:
            fill, box = value_colour(float(shades[row])), layer.value_box(row)
            draw_rounded(painter, box, box.height() / 2, fill, colours().muted)
            painter.setPen(text_colour_on(fill))
            painter.drawText(box.adjusted(-8, -2, 8, 2), CENTRE, compact(float(numbers[row])))
        painter.setFont(font)


def _draw_numbering(painter: QPainter, scene: Scene, rows: range) -> None:
    """The same numbers stand on their lines on the map."""
    layer, font, own = scene.layout[1], painter.font(), scene.model.network.shape[1]
    painter.setFont(scaled_font(font, 0.72))
    painter.setPen(colours().muted)
    for row in rows:
        corner, line = layer.box(row).topLeft(), painter.fontMetrics().height()
        box = QRectF(corner.x() - 42, corner.y() - 2, 40, line)
        painter.drawText(box, RIGHT, str(own.number_of(row)))
    painter.setFont(font)


def draw_biases(painter: QPainter, scene: Scene, index: int) -> None:
    layer, network, theme = scene.layout[index], scene.model.network, colours()
    bias_place = Place(index, 0, None, scene.gate_of(index))
    biases = scene.coloured.biases(index, bias_place.gate)[: len(layer.ys)]
    strengths = scene.scale.strengths(biases)
    if layer.is_strip:
        painter.drawImage(_strip(layer, layer.bias_box(0)), signed_picture(strengths[:, None]))
        return
    holds = np.zeros(len(biases))
    if network.holds is not None:
        holds = network.shape.named(network.holds)[index - 1][bias_place.array]
    font, is_all_frozen = painter.font(), network.is_layer_frozen(index)
    painter.setFont(scaled_font(font, 0.76))
    for row in layer.within(scene.area_of(index)):
        fill, box = signed_colour(float(strengths[row]) * 0.8), layer.bias_box(row)
        draw_rounded(painter, box, 2 if layer.has_tags else 1, fill, theme.faint)
        if layer.has_tags:
            bias = float(biases[row])
            text = "+" * (bias > 0) + compact(bias, scene.quantity != "weight")
            painter.setPen(text_colour_on(fill))
            painter.drawText(
                box.adjusted(-8, -2, 8, 2),
                CENTRE,
                tr_as("an edge", "cut") if holds[row] == CUT else text,
            )
        if holds[row] == FROZEN and not is_all_frozen:
            draw_lock(painter, box.bottomLeft())
    painter.setFont(font)


def draw_ring(painter: QPainter, box: QRectF, is_square: bool, pen: QPen) -> None:
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    corner = 3 if is_square else box.width() / 2 + 2
    painter.drawRoundedRect(box.adjusted(-2, -2, 2, 2), corner, corner)


def _numbers(scene: Scene, index: int) -> Floats | None:
    """One for each row."""
    numbers = scene.numbers[index]
    return numbers if index or numbers is None else numbers[scene.rows.neurons]


def _shades(scene: Scene, index: int) -> tuple[Floats, list[int]]:
    """For each row, with the class whose colour it has or −1."""
    count, numbers = len(scene.layout[index].ys), scene.numbers[index]
    classes = [-1] * count
    if numbers is None:
        return np.zeros(count), classes
    if index in scene.number_names:  # Sums, errors and deltas are shaded against the largest.
        numbers = np.nan_to_num(numbers)
        return numbers[:count] / max(float(np.abs(numbers).max()), 1e-300), classes
    shades = scene.shading.shades(scene.model.network.shape, index, numbers[None])[0]
    if index == len(scene.layout) - 1:
        classes = scene.shading.classes.tolist()
    return shades[:count] if index else shades[scene.rows.neurons], classes


def _strip(layer: LayerLayout, first: QRectF) -> QRectF:
    return QRectF(first.left(), layer.top, first.width(), layer.bottom - layer.top)
