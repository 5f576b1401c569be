"""All that one frame of the network shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPointF

from ...engine import Model, Network, Place
from ...engine.arithmetic import Step, Worked
from ...engine.arrays import Floats
from .edges import Edges
from .layout import LayerLayout

Quantity = Literal["weight", "gradient", "change"]
QUANTITY_TITLES: dict[Quantity, str] = {
    "weight": "Weight",
    "gradient": "Gradient",
    "change": "Change",
}


@dataclass(frozen=True)
class PointedPart:
    place: Place  # Of an edge or a neuron, under the pointer or the keyboard.
    is_bias: bool = False


@dataclass(frozen=True, eq=False)
class Labels:
    names: list[str]
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Scene:
    model: Model
    layout: list[LayerLayout]
    quantity: Quantity  # What the edges are coloured by.
    coloured: Network  # Those numbers, each in its weight's place.
    edges: list[Edges]
    values: list[Floats] | None  # Each layer's, for the selected sample.
    numbers: Sequence[Floats | None]  # What the neurons show: their values, but for a walk.
    number_names: dict[int, str]
    inputs: Labels
    outputs: Labels
    walk: tuple[Worked, Step] | None

    def has(self, place: Place) -> bool:
        return self.model.network.shape.has(*place)

    def name(self, layer: int, neuron: int) -> str:
        if layer in (0, len(self.layout) - 1):
            return (self.outputs if layer else self.inputs).names[neuron]
        return self.model.network.shape.hidden_name(layer, neuron)

    def anchor(self, place: Place) -> QPointF:
        end = self.layout[place.layer].centre(place.neuron)
        if place.source is None:
            return end
        return (end + self.layout[place.layer - 1].centre(place.source)) / 2

    def part_at(self, point: QPointF) -> PointedPart | None:
        has_biases = self.model.network.shape.has_biases
        for index, layer in enumerate(self.layout):
            neuron = layer.nearest(point.y())
            for near in (neuron, neuron - 1) if index and has_biases else ():
                if near >= 0 and layer.bias_box(near).adjusted(-1, -1, 1, 1).contains(point):
                    return PointedPart(Place(index, near), is_bias=True)
            if layer.box(neuron).contains(point):
                return PointedPart(Place(index, neuron))
        found = (edges.nearest(point) for edges in self.edges)
        distance, place = min(found, key=lambda pair: pair[0])
        return PointedPart(place) if place and distance <= 5 else None
