"""Working out what the next frame of the network shows."""

import itertools
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from ....engine import Model, Network, Table
from ....engine.encoding import CategoryCode, spans
from ....engine.network import FROZEN
from ...charts.input_pictures import InputPicture, Pixels, picture_of
from ...document import Document
from ...memo import Memo
from ...theme import scaled_font, text_scale
from ..parts import Lines, Link, Matrix, Tiles, are_few_enough, widest_line
from ..parts.labels import SMALL, Labels, room_for
from ..parts.layout import Camera, LayerLayout, LayerPlan, lay_out
from ..parts.scale import Scale
from .activity import EncodedSample, layer_values, output_notes
from .input_rows import InputRows
from .scene import Quantity, Scene
from .shading import Shading
from .walk import changes_of, network_at, neuron_numbers

_MOST_NUMBERED_EDGES = 36
_MOST_FOR_NAMES = 0.3  # Of the width, on each side.
DISPLAY_WIDTH = 64  # Of a seven-segment display.


class SceneBuilder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.start_over()
        self.grown_from: tuple[int, ...] = ()
        self.growth = 1.0  # From 0 to 1, while the layers grow from those sizes.
        self._small_scale = Scale(1.0, power=0.5)
        self._basis, self._sample, self._rows = Memo(), Memo(), Memo()
        self._output_names, self._rooms = Memo(), Memo()

    def start_over(self) -> None:
        self.camera = Camera()
        self.opened: frozenset[int] = frozenset()  # The ids of columns that show all their neurons.
        self.scrolls = [0.0, 0.0]  # Of the inputs and the outputs, in rows.

    def scroll_to(self, side: int, rows: float, layer: LayerLayout) -> None:
        """The inputs' side is 0, and the outputs' is 1."""
        self.scrolls[side] = min(max(rows, 0), len(layer.ys) - layer.rows_in_view)

    def build(self, model: Model, bounds: QRectF, font: QFont) -> Scene:
        document, walk = self._document, self._document.view_options.walk
        if walk and walk[0].model.network.shape == model.network.shape:
            model = replace(model, network=network_at(*walk))
        else:
            walk = None
        shading, picture = self._shading_and_picture(model)
        pixels = picture if isinstance(picture, Pixels) else None
        sample = self._selected_sample()
        rows = self._input_rows(model, sample)
        sizes = (1 if pixels else len(rows.neurons), *model.network.shape.sizes[1:])
        as_lines = [are_few_enough(*pair) for pair in itertools.pairwise(sizes)]
        as_lines[0] &= not pixels
        line_count = sum(
            a * b
            for (a, b), is_on in zip(itertools.pairwise(sizes), as_lines, strict=True)
            if is_on
        )
        is_small = all(as_lines) and line_count <= _MOST_NUMBERED_EDGES

        caption = 0 if all(as_lines) else QFontMetricsF(font).height()
        area = bounds.adjusted(4, 2 + caption, -4, -2)
        names = self._output_names.get((model.schema, model.encoder), lambda: _output_names(model))
        left, right = self._rooms.get(
            (rows.names, names, model.schema, font, area, sizes[0], picture),
            lambda: _label_rooms(model, rows, names, font, area, picture),
        )
        shows_maps = bool(document.view_options.shows_neuron_maps and sample and not walk)
        plans = self._plans(
            sizes, as_lines, font, area, picture, shows_maps, model.network.shape.has_biases
        )
        inner = area.adjusted(left, 0, -right, 0)
        layout = lay_out(plans, inner, self.camera, is_small)

        quantity, coloured = self._edge_numbers(model)
        if walk and walk[1].kind == "changes":
            quantity, coloured = "change", changes_of(walk[0])
        links = [
            _link(model, coloured, layer, layout, rows, area, is_on, pixels, is_small)
            for layer, is_on in enumerate(as_lines, 1)
        ]
        values = layer_values(model, sample) if sample else None
        numbers, number_names = (
            neuron_numbers(*walk) if walk else (values or [None] * len(layout), {})
        )
        first, last = layout[0], layout[-1]
        left_room, right_room = QRectF(area), QRectF(area)
        left_room.setRight(first.x - first.radius)
        left_room.setLeft(max(area.left(), left_room.right() - left) + _display_room(picture))
        right_room.setLeft(last.x + last.radius)
        notes = (
            output_notes(model, sample, values[-1], last.shows_numbers)
            if sample and values
            else [[]] * len(names)
        )
        return Scene(
            model=model,
            area=area,
            middle=inner.center(),
            layout=layout,
            rows=rows,
            picture=picture,
            quantity=quantity,
            coloured=coloured,
            scale=self._scale(quantity, coloured, not all(as_lines)),
            widest_line=widest_line(line_count if all(as_lines) else max(line_count, 100)),
            links=links,
            sample=sample,
            values=values,
            numbers=numbers,
            number_names=number_names,
            shading=shading,
            inputs=self._input_labels(None if pixels else rows, first, left_room),
            outputs=Labels(names, notes, [""] * len(names), last, right_room),
            walk=walk,
        )

    def _plans(
        self,
        sizes: tuple[int, ...],
        as_lines: list[bool],
        font: QFont,
        area: QRectF,
        picture: InputPicture | None,
        shows_maps: bool,
        has_biases: bool,
    ) -> list[LayerPlan]:
        name_height, plans = QFontMetricsF(scaled_font(font, SMALL)).height() + 1, []
        for layer, size in enumerate(sizes):
            before, share = sizes[max(layer - 1, 0)], 1.0
            if not all(as_lines):  # A matrix needs room by its columns, and a fan needs little.
                share = 0.6 if as_lines[layer - 1] and min(size, before) == 1 else 1.0
                share = share if as_lines[layer - 1] else min(0.7 + size / 64, 1.5)
            is_square = shows_maps and (picture is None or layer == 1)
            plans.append(
                LayerPlan(
                    self._grown(layer, size, len(sizes)),
                    share,
                    is_square=is_square,
                    has_biases=has_biases and layer > 0,
                )
            )
        for layer, scroll in zip((0, -1), self.scrolls, strict=True):
            plans[layer] = plans[layer]._replace(least_spacing=name_height, scroll=scroll)
        if isinstance(picture, Pixels):
            radius = min(area.height() * 0.2, area.width() * 0.085) * self.camera.zoom_x
            plans[0] = LayerPlan(1, 1, radius=max(radius, 8))
            plans[1] = plans[1]._replace(gap_share=2.3)
        return plans

    def _grown(self, layer: int, size: int, layers: int) -> float:
        share = 2 * self.growth
        if share >= 1 or not 0 < layer < layers - 1 or len(self.grown_from) != layers:
            return size
        return min(self.grown_from[layer] + (size - self.grown_from[layer]) * share, size)

    def _scale(self, quantity: Quantity, coloured: Network, has_matrices: bool) -> Scale:
        if quantity == "weight":
            return Scale.for_weights(coloured.shape, has_matrices)
        largest = float(np.abs(np.nan_to_num(coloured.parameters)).max())
        self._small_scale = self._small_scale.following(largest)
        return self._small_scale

    def _edge_numbers(self, model: Model) -> tuple[Quantity, Network]:
        gradient = self._document.report.findings.gradient
        is_wanted = self._document.view_options.shows_gradient
        if is_wanted and gradient and gradient.shape == model.network.shape:
            return "gradient", gradient
        return "weight", model.network

    def _shading_and_picture(self, model: Model) -> tuple[Shading, InputPicture | None]:
        document = self._document
        assert document.snapshot
        table = document.tame_table if document.model else document.snapshot.stage.table
        shading, picture = self._basis.get(
            (model.encoder, model.schema, table),
            lambda: (Shading(model, table), picture_of(model, table)),
        )
        return shading, picture if document.view_options.shows_input_picture else None

    def _input_rows(self, model: Model, sample: EncodedSample | None) -> InputRows:
        place, wanted = self._document.selection.place, None
        if place:
            wanted = (
                place.neuron if place.layer == 0 else place.source if place.layer == 1 else None
            )
        return self._rows.get(
            (model.encoder, model.schema, sample, self.opened, wanted),
            lambda: InputRows.of(model, sample, self.opened, wanted),
        )

    def _input_labels(self, rows: InputRows | None, layer: LayerLayout, room: QRectF) -> Labels:
        if rows is None:
            return Labels((), [], [], layer, room)
        notes = [
            [note] if note and not (is_plain and layer.shows_numbers) else []
            for note, is_plain in zip(rows.notes, rows.is_plain, strict=True)
        ]
        arrows = [
            "" if group is None or group == above else "down" if group in self.opened else "right"
            for above, group in itertools.pairwise([None, *rows.groups])
        ]
        return Labels(rows.names, notes, arrows, layer, room)

    def _selected_sample(self) -> EncodedSample | None:
        document = self._document
        model, table, row = document.model, document.table, document.selection.row
        asked: Table | None = document.view_options.asked
        if model and asked is not None and model.encoder.reads(asked):
            table, row = asked, 0
        if model is None or row is None:
            return None
        return self._sample.get(
            (model.encoder, table, row), lambda: EncodedSample.of(model, table, row)
        )


def _link(
    model: Model,
    coloured: Network,
    layer: int,
    layout: list[LayerLayout],
    rows: InputRows,
    area: QRectF,
    as_lines: bool,
    pixels: Pixels | None,
    is_small: bool,
) -> Link:
    network, start, end = model.network, layout[layer - 1], layout[layer]
    sources = rows.neurons if layer == 1 else np.arange(len(start.ys))
    is_whole = len(sources) == network.shape.sizes[layer - 1]
    shown = slice(len(end.ys)), slice(None) if is_whole else sources
    holds = None
    if network.holds is not None:
        holds = network.shape.named(network.holds)[layer - 1]["weights"][shown]
        if network.is_layer_frozen(layer):  # Its heading says so.
            holds = np.where(holds == FROZEN, 0, holds)
    common = layer, coloured.weights(layer)[shown], holds, sources, start, end, area
    if pixels and layer == 1:
        return Tiles(*common, pixels)
    if as_lines:
        return Lines(*common, is_small)
    return Matrix(*common, model.output_names if layer == len(layout) - 1 else [])


def _output_names(model: Model) -> tuple[str, ...]:
    """One neuron for two classes gives the chance of the second. It is no verdict."""
    names, codes = model.output_names, model.encoder.standards
    for code, span in zip(codes, spans(codes), strict=True):
        if isinstance(code, CategoryCode) and code.width == 1:
            names[span.start] += "?" * (code.classes != ("0", "1"))
    return tuple(names)


def _display_room(picture: InputPicture | None) -> float:
    return 0 if picture is None or isinstance(picture, Pixels) else DISPLAY_WIDTH * text_scale()


def _label_rooms(
    model: Model,
    rows: InputRows,
    outputs: tuple[str, ...],
    font: QFont,
    area: QRectF,
    picture: InputPicture | None,
) -> tuple[float, float]:
    """They do not depend on the sample, so that the network holds still."""
    notes = []
    for code in model.encoder.standards:
        if isinstance(code, CategoryCode):
            is_lone = code.width == 1
            notes += [f"standard {name}" for name in code.classes] if is_lone else ["0.00 standard"]
        else:
            notes.append("standard 0.0" if code.is_flag or code.is_as_typed else "standard 000,000")
    has_scaled = not all(getattr(code, "is_as_typed", False) for code in model.encoder.inputs)
    height, has_arrows = area.height(), any(group is not None for group in rows.groups)
    left = room_for(
        rows.names,
        ["−000.00" if has_scaled else "−0.0"],
        font,
        height / len(rows.names),
        has_arrows,
    )
    right = room_for(outputs, notes, font, height / len(outputs), False)
    most = area.width() * _MOST_FOR_NAMES
    left = 6 if isinstance(picture, Pixels) else min(left, most) + _display_room(picture)
    return left, min(right, most)
