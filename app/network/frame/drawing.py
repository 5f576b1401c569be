"""Painting one frame of the network."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from ...theme import colours, faded, scaled_font, text_scale
from ..parts import Lines, Link, Look
from ..parts.labels import SMALL
from .flow import draw_training_flow, draw_walk_flow
from .neuron_pictures import NeuronPictures
from .neurons import draw_biases, draw_neurons, draw_pictured_neurons, draw_ring
from .scene import PointedPart, Scene
from .scene_builder import DISPLAY_WIDTH
from .walk import active_layer


@dataclass(frozen=True)
class Emphasis:
    focus: PointedPart | None = None
    pictures: NeuronPictures | None = None
    grown_from: tuple[int, ...] = ()
    growth: float = 1.0
    is_flowing: bool = False  # With training.
    phase: float = 0.5  # How far along their lines the dots are.


def draw_network(painter: QPainter, scene: Scene, emphasis: Emphasis) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    focus = emphasis.focus
    focus = focus if focus and scene.has(focus.place) and emphasis.growth == 1 else None
    painter.save()
    painter.setClipRect(scene.area.adjusted(-4, -2, 4, 2))
    for link in scene.links:
        _draw_link(painter, scene, link, focus, emphasis)
    for index in range(len(scene.layout)):
        _draw_layer(painter, scene, index, emphasis)
    if focus and focus.place.source is None:
        index, neuron, _ = focus.place
        layer = scene.layout[index]
        box = layer.bias_box(neuron) if focus.is_bias else scene.box(index, neuron)
        draw_ring(painter, box, layer.is_square or focus.is_bias, QPen(colours().text, 2))
    scene.inputs.draw(painter)
    scene.outputs.draw(painter)
    painter.restore()
    font, line = painter.font(), painter.fontMetrics().height()
    painter.setFont(scaled_font(font, SMALL))
    for link in scene.links:
        link.draw_caption(painter, line)
    painter.setFont(font)


def _draw_link(
    painter: QPainter, scene: Scene, link: Link, focus: PointedPart | None, emphasis: Emphasis
) -> None:
    place, walk = focus.place if focus and not focus.is_bias else None, scene.walk
    is_walked = walk is not None and link.layer == active_layer(walk[1])
    is_dimmed = place is not None or (walk is not None and not is_walked)
    look = Look(scene.scale, scene.widest_line, scene.quantity != "weight", is_dimmed, place)
    link.draw(painter, look)
    if isinstance(link, Lines) and scene.quantity == "weight" and not is_dimmed:
        if walk:
            draw_walk_flow(painter, link, *walk, emphasis.phase)
        elif emphasis.is_flowing:
            draw_training_flow(painter, link, look, emphasis.phase)
    link.draw_over(painter, look)


def _draw_layer(painter: QPainter, scene: Scene, index: int, emphasis: Emphasis) -> None:
    layer, pictures = scene.layout[index], emphasis.pictures
    if index == 0 and scene.picture and scene.sample:
        _draw_input_picture(painter, scene)
    if index == 0 and scene.pixels:
        return
    if layer.is_square and pictures and pictures.has(index):
        draw_pictured_neurons(painter, scene, index, pictures)
    else:
        draw_neurons(painter, scene, index)
    if emphasis.growth < 1 and not layer.is_strip and 0 < index < len(emphasis.grown_from) - 1:
        pen = QPen(faded(colours().training, 1 - emphasis.growth**4), 3)
        for row in range(emphasis.grown_from[index], len(layer.ys)):
            draw_ring(painter, layer.box(row), layer.is_square, pen)
    if index and scene.coloured.shape.has_biases:
        draw_biases(painter, scene, index)


def _draw_input_picture(painter: QPainter, scene: Scene) -> None:
    assert scene.picture and scene.sample
    box = scene.layout[0].box(0)
    if not scene.pixels:
        width = DISPLAY_WIDTH * text_scale()
        box = QRectF(0, 0, width, 1.6 * width)
        box.moveCenter(QPointF(scene.inputs.room.left() - width / 2, scene.area.center().y()))
    scene.picture.draw_sample(painter, box, scene.sample.numbers)
