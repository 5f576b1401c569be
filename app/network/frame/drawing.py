"""Painting one frame of the network."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from ...theme import SMALL_TEXT, colours, faded, scaled_font, text_scale
from ..parts import Lines, Link, Look
from .flow import draw_training_flow, draw_walk_flow
from .loops import draw_memory
from .naming import DISPLAY_WIDTH
from .neuron_pictures import NeuronPictures
from .neurons import draw_biases, draw_neurons, draw_pictured_neurons, draw_ring
from .scene import PointedPart, Scene
from .smoothing import draw_smoothing
from .walk import is_walked


@dataclass(frozen=True)
class Emphasis:
    focus: PointedPart | None = None
    grown_from: tuple[int, ...] = ()
    growth: float = 1.0
    is_flowing: bool = False  # With training.
    phase: float = 0.5  # How far along their lines the dots are.


def draw_links(painter: QPainter, scene: Scene, emphasis: Emphasis) -> None:
    painter.save()
    _begin(painter, scene)
    for link in scene.links:
        look = _look(scene, link, emphasis)
        link.draw(painter, look)
        if isinstance(link, Lines) and scene.quantity == "weight" and not look.is_dimmed:
            if scene.walk:
                draw_walk_flow(painter, link, *scene.walk, emphasis.phase)
            elif emphasis.is_flowing:
                draw_training_flow(painter, link, look, emphasis.phase)
    painter.restore()


def draw_over_links(
    painter: QPainter, scene: Scene, emphasis: Emphasis, pictures: NeuronPictures | None
) -> None:
    """The neurons, and all names and numbers."""
    painter.save()
    _begin(painter, scene)
    for link in scene.links:
        link.draw_over(painter, _look(scene, link, emphasis))
    for index in range(len(scene.layout)):
        _draw_layer(painter, scene, index, emphasis, pictures)
        if index:
            draw_memory(painter, scene, index)
    if (focus := emphasis.focus) and focus.place.source is None:
        index, neuron = focus.place[:2]
        layer = scene.layout[index]
        box = layer.bias_box(neuron) if focus.is_bias else scene.box(index, neuron)
        if focus.is_memory and (layer := scene.layout[index - 1].memory or layer):
            box = layer.box(neuron)
        draw_ring(painter, box, layer.is_square or focus.is_bias, QPen(colours().text, 2))
    scene.inputs.draw(painter)
    scene.outputs.draw(painter)
    if len(scene.parts) == 1:
        room = QRectF(scene.outputs.room)
        room.setTop(scene.layout[-1].ys[0] + 2.6 * painter.fontMetrics().height())
        draw_smoothing(painter, scene.parts[0], scene.model.schema.standards[0].notation, room)
    painter.setClipping(False)
    line = painter.fontMetrics().height()
    painter.setFont(scaled_font(painter.font(), SMALL_TEXT))
    for link in scene.links:
        link.draw_caption(painter, line)
    painter.restore()


def _begin(painter: QPainter, scene: Scene) -> None:
    painter.setClipRect(scene.area.adjusted(-4, -2, 4, 2).toRect())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _look(scene: Scene, link: Link, emphasis: Emphasis) -> Look:
    focus, walk = emphasis.focus, scene.walk
    place = focus.place if focus and not (focus.is_bias or focus.is_memory) else None
    is_dimmed = place is not None or (
        walk is not None and not is_walked(link.layer, link.is_loop, walk[1])
    )
    return Look(scene.scale, scene.widest_line, scene.quantity != "weight", is_dimmed, place)


def _draw_layer(
    painter: QPainter, scene: Scene, index: int, emphasis: Emphasis, pictures: NeuronPictures | None
) -> None:
    layer = scene.layout[index]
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
