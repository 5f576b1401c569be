"""Painting one frame of the network."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from ...engine import Place
from ..theme import colours, faded
from .edges import draw_edges, edges_at, widest_edge
from .legend import STRIP_HEIGHT, draw_headings, draw_legend
from .neuron_pictures import NeuronPictures
from .neurons import LABEL_GAP, draw_biases, draw_labels, draw_neurons, draw_ring
from .scale import WeightScale
from .scene import Scene
from .walk import active_layer, draw_flow

_DIMMED = 0.25


@dataclass(frozen=True)
class Emphasis:
    focus: Place | None = None
    pictures: NeuronPictures | None = None
    grown_from: tuple[int, ...] = ()
    growth: float = 1.0
    flow: float = 0.5  # How far along their edges the dots of a walk are.


def draw_network(
    painter: QPainter, area: QRectF, scene: Scene, scale: WeightScale, emphasis: Emphasis
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    focus, theme = emphasis.focus, colours()
    focus = focus if focus and scene.has(focus) and emphasis.growth == 1 else None
    widest = _draw_all_edges(painter, scene, scale, focus, emphasis.flow)
    for index, layer in enumerate(scene.layout):
        pictures = emphasis.pictures
        if pictures and pictures.has(index) and layer.radius >= 7 and not scene.walk:
            for neuron in layer.within(area):
                pictures.draw(painter, layer.box(neuron), index, neuron)
        else:
            draw_neurons(
                painter,
                layer,
                scene.numbers[index],
                scene.number_names.get(index) == "deltas",
                area,
            )
        if focus and focus.source is None and focus.layer == index:
            draw_ring(painter, layer, focus.neuron, QPen(theme.text, 2))
        if emphasis.growth < 1 and not layer.is_strip:
            pen = QPen(faded(theme.training, 1 - emphasis.growth**4), 3)
            for neuron in range(emphasis.grown_from[index], len(layer.ys)):
                draw_ring(painter, layer, neuron, pen)
        if index and scene.coloured.shape.has_biases:
            draw_biases(
                painter,
                layer,
                scene.coloured.biases(index),
                scale,
                scene.quantity != "weight",
                area,
            )
    first, last = scene.layout[0], scene.layout[-1]
    left, right = (area.adjusted(4, STRIP_HEIGHT - 3, -4, 3 - STRIP_HEIGHT) for _ in range(2))
    left.setRight(first.x - first.radius - LABEL_GAP)
    right.setLeft(last.x + last.radius + LABEL_GAP)
    draw_labels(painter, first, scene.inputs, left)
    draw_labels(painter, last, scene.outputs, right)
    strip = QRectF(area.left(), area.top(), area.width(), STRIP_HEIGHT)
    draw_headings(painter, scene, strip)
    strip.moveBottom(area.bottom())
    draw_legend(painter, scene, scale, widest, strip)


def _draw_all_edges(
    painter: QPainter, scene: Scene, scale: WeightScale, focus: Place | None, flow: float
) -> float:
    """Returns the width of the widest."""
    widest = widest_edge(scene.edges)
    if focus:
        matrices = [scene.coloured.weights(layer) for layer in scene.coloured.shape.layer_numbers]
        draw_edges(painter, scene.edges, scale, widest, _DIMMED)
        draw_edges(painter, edges_at(focus, matrices, scene.layout), scale, max(widest, 4) + 1)
    elif scene.walk:
        for edges in scene.edges:
            is_active = edges.layer == active_layer(scene.walk[1])
            draw_edges(painter, [edges], scale, widest, 1 if is_active else _DIMMED)
            if is_active and scene.quantity == "weight":
                draw_flow(painter, edges, *scene.walk, flow)
    else:
        draw_edges(painter, scene.edges, scale, widest, 1 if widest > 1 else 0.8)
    return widest
