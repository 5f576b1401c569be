"""Where each neuron is drawn."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from ....engine.arrays import Floats
from ...theme import text_scale

_WIDEST_SPACING, _WIDEST_GAP = 124.0, 420.0
_LARGEST_CIRCLE, _LARGEST_SQUARE = 25.0, 46.0  # Half their width, in a view of the usual size.
_USUAL_HEIGHT, _LEAST_GAP = 420.0, 92.0
# The neurons' size, and whether their tags may take some of the width.
_FORMS = ((1, True), (0.75, True), (0.58, True), (0.75, False), (0.58, False), (0.4, False))
_TAG_WIDTH, _TAG_HEIGHT, _TAG_GAP = 33.0, 14.0, 1.5
_LEAST_FOR_CIRCLES, _ABOVE_MEMORY = 12, 20
_SIDEWAYS_ZOOM = 0.25  # Among lines, zooming is mostly up and down, so that both ends stay near.


@dataclass(frozen=True)
class Camera:
    zoom: float = 1.0
    zoom_x: float = 1.0
    shift_x: float = 0.0
    shift_y: float = 0.0

    def zoomed(self, factor: float, offset: QPointF, most: float, is_even: bool) -> "Camera":
        """Keeps still the point at this offset from the middle."""
        zoom = min(max(self.zoom * factor, 1.0), most)
        if zoom == 1:
            return Camera()
        zoom_x = zoom if is_even else zoom**_SIDEWAYS_ZOOM
        return Camera(
            zoom,
            zoom_x,
            offset.x() - (offset.x() - self.shift_x) * zoom_x / self.zoom_x,
            offset.y() - (offset.y() - self.shift_y) * zoom / self.zoom,
        )


class LayerPlan(NamedTuple):
    rows: float  # Fractional while a layer is seen growing.
    gap_share: float  # Of the width, for the gap before it.
    least_spacing: float = 0.0  # What its names need. If they do not all fit, it scrolls.
    scroll: float = 0.0  # In rows.
    is_square: bool = False
    has_biases: bool = False
    radius: float | None = None  # Where it is not a matter of the room.
    memory: int = 0  # The next layer's neurons, if it feeds back. They stand below this one's.


@dataclass(frozen=True, eq=False)
class LayerLayout:
    """A bias stands where the lines come in, and a picture's value where they go out."""

    x: float
    ys: Floats
    spacing: float
    radius: float
    is_square: bool  # Its neurons are pictures.
    has_tags: bool  # There is room for numbers beside its neurons.
    are_tags_below: bool  # Where there is the height, they take none of the width.
    bias_width: float
    value_width: float
    rows_in_view: float  # Before any zoom.
    memory: "LayerLayout | None" = None

    @property
    def is_strip(self) -> bool:
        """Too crowded for circles, so the layer is drawn as a strip of colours."""
        return self.spacing < _LEAST_FOR_CIRCLES

    @property
    def shows_numbers(self) -> bool:
        """Inside its neurons."""
        return not self.is_square and self.radius >= 13 * text_scale()

    @property
    def scrolls(self) -> bool:
        return self.rows_in_view < len(self.ys) - 0.999

    @property
    def left(self) -> float:
        return self.x - self.radius - self.bias_width * (not self.are_tags_below)

    @property
    def right(self) -> float:
        return self.x + self.radius + self.value_width * (not self.are_tags_below)

    @property
    def top(self) -> float:
        return self.ys[0] - self.spacing / 2

    @property
    def bottom(self) -> float:
        return self.ys[-1] + self.spacing / 2

    @property
    def right_of_all(self) -> float:
        """With the memory below it."""
        return max(self.right, self.memory.right if self.memory else -math.inf)

    def within(self, area: QRectF) -> range:
        margin = self.spacing / 2 - 0.5
        first, end = np.searchsorted(self.ys, (area.top() - margin, area.bottom() + margin))
        return range(first, end)

    def box(self, row: int) -> QRectF:
        radius = self.radius
        return QRectF(self.x - radius, self.ys[row] - radius, 2 * radius, 2 * radius)

    def bias_box(self, row: int) -> QRectF:
        below = self.x - self.bias_width * (1 if self.value_width else 0.5) + _TAG_GAP / 2
        return self._tag(below if self.are_tags_below else self.left, self.bias_width, row)

    def value_box(self, row: int) -> QRectF:
        left = self.x + (_TAG_GAP / 2 if self.are_tags_below else self.radius + _TAG_GAP)
        return self._tag(left, self.value_width, row)

    def nearest(self, y: float) -> int:
        return min(max(round((y - self.ys[0]) / self.spacing), 0), len(self.ys) - 1)

    def _tag(self, left: float, width: float, row: int) -> QRectF:
        height = _TAG_HEIGHT * text_scale() if self.has_tags else width - _TAG_GAP
        height = self.spacing if self.is_strip else height
        top = self.ys[row] + (self.radius + 3 if self.are_tags_below else -height / 2)
        return QRectF(left, top, width - _TAG_GAP, height)


def lay_out(
    plans: Sequence[LayerPlan], area: QRectF, camera: Camera, is_small: bool
) -> list[LayerLayout]:
    """`area` reaches from the first layer's left to the last one's right."""
    height, shares = max(area.height(), 20), [plan.gap_share for plan in plans[1:]]
    boost = max(text_scale(), min(height / _USUAL_HEIGHT, 1.6))
    narrowest = area.width() * min(shares) / sum(shares)
    heights = [own_height(plan.rows, plan.memory, height) for plan in plans]
    spacings = [_spacing(plan, own, boost) for plan, own in zip(plans, heights, strict=True)]

    def layers_at(
        size: float, may_widen: bool, zoom: float = 1, zoom_x: float = 1
    ) -> list[LayerLayout]:
        zoomed = [spacing * zoom for spacing in spacings]
        radii = _radii(plans, zoomed, narrowest * zoom_x, size * boost * min(zoom_x, 1.5))
        least_tagged = (13 if is_small else 23) * text_scale()
        fit_below = narrowest * zoom_x >= 2.5 * _TAG_WIDTH * text_scale()
        middle = area.center().y() + camera.shift_y
        return [
            _layer(
                plan,
                spacing,
                radius,
                middle - (height - heights[at]) / 2 * zoom,
                heights[at] * zoom / spacing,
                radius >= least_tagged
                and (may_widen or (fit_below and _has_room_below(spacing, radius))),
                0 < at < len(shares),
            )
            for at, (plan, spacing, radius) in enumerate(zip(plans, zoomed, radii, strict=True))
        ]

    def spare_beside(layers: list[LayerLayout]) -> float:
        return area.width() - sum(layer.right - layer.left for layer in layers)

    # Neurons shrink, and then lose their tags, before the edges between them get too short.
    needed = min(_LEAST_GAP * text_scale() * len(shares), 0.6 * area.width())
    form = next((each for each in _FORMS if spare_beside(layers_at(*each)) >= needed), _FORMS[-1])
    layers = layers_at(*form)
    spare = spare_beside(layers)
    unit = min(max(spare, 10) / sum(shares), _WIDEST_GAP * boost / max(shares))
    steps = [
        a.right - b.left + unit * share
        for (a, b), share in zip(itertools.pairwise(layers), shares, strict=True)
    ]
    offsets = np.cumsum([0, *steps])
    offsets -= (layers[0].left + offsets[-1] + layers[-1].right) / 2
    xs = area.center().x() + camera.shift_x + offsets * camera.zoom_x
    if camera.zoom > 1:
        layers = layers_at(*form, camera.zoom, camera.zoom_x)
    for at, (plan, own, x) in enumerate(zip(plans, heights, xs.tolist(), strict=True)):
        memory = None
        if plan.memory:
            room = max(height - own - _ABOVE_MEMORY * text_scale(), 8) * camera.zoom
            bottom = area.center().y() + camera.shift_y + height / 2 * camera.zoom
            memory = plain_layer(plan.memory, x, bottom - room, room, layers[at + 1].radius)
        layers[at] = replace(layers[at], x=x, memory=memory)
    return layers


def own_height(rows: float, memory: int, height: float) -> float:
    """What a layer keeps, above the next one's memory."""
    if not memory:
        return height
    weight = 1.7 * rows
    return height * min(max(weight / (weight + memory), 0.16), 0.55)


def plain_layer(count: int, x: float, top: float, height: float, largest: float) -> LayerLayout:
    """Circles with no tags, of no more than that radius."""
    spacing = min(height / count, 2.6 * largest + 20)
    radius = 5.0 if spacing < _LEAST_FOR_CIRCLES else min(spacing * 0.44, max(largest, 5))
    layer = _layer(LayerPlan(count, 1), spacing, radius, top + height / 2, count, False, False)
    return replace(layer, x=x)


def _spacing(plan: LayerPlan, height: float, boost: float) -> float:
    if height < plan.rows * plan.least_spacing:  # Whole rows fill the height.
        return height / max(height // plan.least_spacing, 1)
    return min(height / plan.rows, _WIDEST_SPACING * boost)


def _layer(
    plan: LayerPlan,
    spacing: float,
    radius: float,
    middle: float,
    room: float,
    has_tags: bool,
    is_hidden: bool,
) -> LayerLayout:
    """At x = 0. `room` is in rows."""
    shown = min(room, plan.rows)
    scroll = min(max(round(plan.scroll), 0), plan.rows - shown)
    places = np.minimum(np.arange(math.ceil(plan.rows)), plan.rows - 1) - scroll - (shown - 1) / 2
    is_square = plan.radius is not None or (plan.is_square and radius >= 7)
    tag = _TAG_WIDTH * text_scale() + _TAG_GAP
    bias_width = tag if has_tags else min(max(radius * 0.6, 4), 9) + _TAG_GAP
    return LayerLayout(
        0.0,
        middle + places * spacing,
        spacing,
        radius,
        is_square,
        has_tags,
        has_tags and _has_room_below(spacing, radius),
        bias_width * plan.has_biases,
        tag * (has_tags and is_square and is_hidden),
        shown,
    )


def _has_room_below(spacing: float, radius: float) -> bool:
    return spacing / 2 - radius >= _TAG_HEIGHT * text_scale() + 3


def _radii(
    plans: Sequence[LayerPlan], spacings: list[float], gap: float, boost: float
) -> list[float]:
    radii = []
    for plan, spacing in zip(plans, spacings, strict=True):
        largest = (_LARGEST_SQUARE if plan.is_square else _LARGEST_CIRCLE) * boost
        fitting = min(spacing / 2 - min(3, spacing * 0.08), largest, max(gap * 0.24, 8))
        radii.append(5.0 if spacing < _LEAST_FOR_CIRCLES else fitting)
    # Large neurons are much of a size, which looks calmer.
    least = min((radius for radius in radii if radius >= 10), default=math.inf)
    most = max(least * 1.3, 21 * boost)
    return [plan.radius or min(radius, most) for plan, radius in zip(plans, radii, strict=True)]
