"""All that one frame of the network shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QPointF, QRectF

from ....engine import Model, Network, Place
from ....engine.arrays import Floats
from ....engine.language import tr, tr_as
from ...charts.input_pictures import InputPicture, Pixels
from ...charts.shading import Shading
from ..parts import Lines, Link
from ..parts.labels import Labels
from ..parts.layout import LayerLayout
from ..parts.scale import Scale
from .activity import EncodedSample
from .input_rows import InputRows
from .links import gate_in

if TYPE_CHECKING:
    from ....engine.arithmetic import Step, Worked
    from ....engine.model import Parts

Quantity = Literal["weight", "gradient", "change"]
QUANTITY_TITLES: dict[Quantity, str] = {
    "weight": tr("Weight"),
    "gradient": tr("Gradient"),
    "change": tr_as("of a weight", "Change"),
}


@dataclass(frozen=True)
class PointedPart:
    place: Place  # Of an edge or a neuron, under the pointer or the keyboard.
    is_bias: bool = False
    is_memory: bool = False  # The neuron as it was one step before.

    @property
    def is_weight(self) -> bool:
        """An edge or a bias."""
        return self.is_bias or self.place.source is not None


@dataclass(frozen=True, eq=False)
class Scene:
    model: Model
    area: QRectF  # What the neurons and links are kept within.
    middle: QPointF  # What the camera zooms round.
    layout: list[LayerLayout]
    rows: InputRows
    picture: InputPicture | None
    quantity: Quantity  # What the links are coloured by.
    coloured: Network  # Those numbers, each in its weight's place.
    scale: Scale
    widest_line: float
    links: list[Link]  # From layer to layer, and then the loops.
    sample: EncodedSample | None
    values: list[Floats] | None  # Each layer's, for that sample.
    memory: Floats | None  # With feedback: all the hidden layers' values one step before.
    gate: str
    parts: "list[Parts]"  # Of a series' answer.
    numbers: Sequence[Floats | None]  # What the neurons show: their values, but for a walk.
    number_names: dict[int, str]
    shading: Shading
    inputs: Labels
    outputs: Labels
    walk: "tuple[Worked, Step] | None"

    @property
    def pixels(self) -> Pixels | None:
        """If the first layer is drawn as one picture."""
        return self.picture if isinstance(self.picture, Pixels) else None

    @property
    def has_matrices(self) -> bool:
        return not all(isinstance(link, Lines) for link in self.links)

    def has(self, place: Place) -> bool:
        return self.model.network.shape.has(*place)

    def link_of(self, place: Place) -> Link:
        return next(
            each
            for each in self.links
            if (each.layer, each.is_loop) == (place.layer, place.is_loop)
        )

    def area_of(self, layer: int) -> QRectF:
        return self.links[0].area if layer == 0 else self.area

    def gate_of(self, layer: int) -> str:
        return gate_in(self.model.network.shape, layer, self.gate)

    def memory_of(self, layer: int) -> Floats | None:
        sizes = self.model.network.shape.sizes
        return None if self.memory is None else self.memory[sum(sizes[1:layer]) :][: sizes[layer]]

    def neuron_at(self, layer: int, row: int) -> int:
        return row if layer else int(self.rows.neurons[row])

    def row_of(self, layer: int, neuron: int) -> int:
        return min(neuron, len(self.layout[layer].ys) - 1) if layer else self.rows.row_of(neuron)

    def box(self, layer: int, neuron: int) -> QRectF:
        if self.pixels and not layer:
            return self.pixels.cell(self.layout[0].box(0), neuron)
        return self.layout[layer].box(self.row_of(layer, neuron))

    def anchor(self, place: Place) -> QPointF:
        layer, neuron, source = place[:3]
        if source is None:
            return self.box(layer, neuron).center()
        rows = (
            self.row_of(layer, neuron),
            source if place.is_loop else self.row_of(layer - 1, source),
        )
        return self.link_of(place).anchor(*rows)

    def part_at(self, point: QPointF) -> PointedPart | None:
        if not self.area.contains(point):
            return None
        if self.pixels and (at := self.pixels.input_at(self.layout[0].box(0), point)) is not None:
            return PointedPart(Place(0, at))
        for index, layer in enumerate(self.layout):
            if layer.memory and layer.memory.box(row := layer.memory.nearest(point.y())).contains(
                point
            ):
                return PointedPart(
                    Place(index + 1, row, None, self.gate_of(index + 1)), is_memory=True
                )
            row, gate = layer.nearest(point.y()), self.gate_of(index)
            if layer.scrolls and not self.area_of(index).contains(point):
                continue
            if layer.bias_width and layer.bias_box(row).adjusted(-1, -1, 1, 1).contains(point):
                return PointedPart(Place(index, row, None, gate), is_bias=True)
            if layer.box(row).contains(point) or (
                layer.value_width and layer.value_box(row).contains(point)
            ):
                return PointedPart(Place(index, self.neuron_at(index, row), None, gate))
        for index, labels in ((0, self.inputs), (len(self.layout) - 1, self.outputs)):
            if (row := labels.row_at(point)) is not None:
                return PointedPart(Place(index, self.neuron_at(index, row)))
        found = [place for link in self.links if (place := link.place_at(point))]
        # Where a loop's line crosses another, the nearer one is meant.
        place = min(found, key=lambda each: self.link_of(each).distance(point), default=None)
        return place and PointedPart(place)
