"""Choosing the form of each layer's weights, and making it."""

import itertools
from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import QRectF

from ....engine import Model, Network, Place
from ....engine.arrays import Integers
from ....engine.network import FROZEN, OWN, Shape
from ...charts.input_pictures import Pixels
from ..parts import Lines, Link, Matrix, Tiles, are_few_enough, numbered, widest_line
from ..parts.layout import LayerLayout

_MOST_NUMBERED_EDGES = 36
_MOST_ALWAYS_NUMBERED = 16  # More would crowd it, so their numbers wait until it is studied.


@dataclass(frozen=True)
class LinkForms:
    sizes: tuple[int, ...]  # Each layer's rows.
    as_lines: list[bool]  # For the weights into each layer but the first, and its loops.
    lines: int

    @classmethod
    def of(cls, shape: Shape, input_rows: int, pixels: Pixels | None) -> Self:
        sizes = (1 if pixels else input_rows, *shape.sizes[1:])
        pairs = [
            (rows + neurons * layer.has_loops, neurons)
            for (rows, neurons), layer in zip(itertools.pairwise(sizes), shape.layers, strict=True)
        ]
        as_lines = [are_few_enough(*pair) for pair in pairs]
        as_lines[0] &= not pixels
        return cls(sizes, as_lines, sum(a * b for a, b in itertools.compress(pairs, as_lines)))

    @property
    def has_matrices(self) -> bool:
        return not all(self.as_lines)

    @property
    def is_small(self) -> bool:
        return not self.has_matrices and self.lines <= _MOST_NUMBERED_EDGES

    @property
    def widest_line(self) -> float:
        return widest_line(max(self.lines, 100) if self.has_matrices else self.lines)

    def gap_share(self, layer: int) -> float:
        """A matrix needs room by its columns, and a fan needs little."""
        if not (layer and self.has_matrices):
            return 1.0
        if self.as_lines[layer - 1]:
            return 0.6 if min(self.sizes[layer - 1 : layer + 1]) == 1 else 1.0
        return min(0.7 + self.sizes[layer] / 64, 1.5)


def gate_in(shape: Shape, layer: int, gate: str) -> str:
    """The gate on show, if that layer has it."""
    return gate if layer and gate in shape[layer].gates else OWN


def links_of(
    model: Model,
    coloured: Network,
    forms: LinkForms,
    layout: list[LayerLayout],
    inputs: Integers,
    area: QRectF,
    pixels: Pixels | None,
    gate: str,
    is_studied: bool,
) -> list[Link]:
    """Those from layer to layer, in order, and then the loops."""
    network, shape = model.network, model.network.shape

    def link(layer: int, start: LayerLayout, is_loop: bool) -> Link:
        end, own_gate = layout[layer], gate_in(shape, layer, gate)
        array = Place(layer, 0, 0, own_gate, is_loop).array
        values = coloured.layers[layer - 1][array]
        sources = inputs if layer == 1 and not is_loop else np.arange(len(start.ys))
        shown = slice(len(end.ys)), slice(None) if len(sources) == values.shape[1] else sources
        holds = None
        if network.holds is not None:
            holds = shape.named(network.holds)[layer - 1][array][shown]
            if network.is_layer_frozen(layer):  # Its heading says so.
                holds = np.where(holds == FROZEN, 0, holds)
        # A layer that scrolls must keep clear of the memory below it.
        own_area, memory = QRectF(area), start.memory
        if memory and start.scrolls:
            own_area.setHeight(start.rows_in_view * start.spacing)
        common = layer, values[shown], holds, sources, start, end, own_area, own_gate, is_loop
        if pixels and layer == 1:
            return Tiles(*common, pixels)
        if forms.as_lines[layer - 1]:
            return Lines(*common)
        names = model.output_labels if layer == len(layout) - 1 else []
        return Matrix(*common, names, layout[layer - 1].right_of_all)

    forward, loops = [], []
    for layer, start in enumerate(layout[:-1], 1):
        own = [link(layer, each, each is not start) for each in (start, start.memory) if each]
        if forms.is_small and (is_studied or forms.lines <= _MOST_ALWAYS_NUMBERED):
            own = numbered([each for each in own if isinstance(each, Lines)])
        forward.append(own[0])
        loops += own[1:]
    return forward + loops
