"""Working out what the next frame of the network shows."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from ....engine import Model, Network, Place, Table
from ....engine.network import OWN, Shape
from ...charts.input_pictures import InputPicture, Pixels, first_layer_picture
from ...charts.shading import KeptShading, Shading
from ...document import Document
from ...memo import Memo
from ...theme import SMALL_TEXT, scaled_font
from ..parts.labels import Labels
from ..parts.layout import Camera, LayerLayout, LayerPlan, lay_out
from ..parts.scale import Scale
from .activity import EncodedSample, layer_values, output_notes
from .input_rows import InputRows
from .links import LinkForms, links_of
from .naming import display_room, input_labels, label_rooms, output_names
from .scene import Quantity, Scene
from .walk import changes_of, network_at, neuron_numbers

if TYPE_CHECKING:
    from ....engine.arithmetic import Step, Worked
    from ....engine.model import SeriesModel


class SceneBuilder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.can_picture = False  # The inputs, as last built.
        self.start_over()
        self.grown_from: tuple[int, ...] = ()
        self.growth = 1.0  # From 0 to 1, while the layers grow from those sizes.
        self._small_scale = Scale(1.0, power=0.5)
        self._shading = KeptShading()
        self._picture, self._sample, self._rows = Memo(), Memo(), Memo()
        self._output_names, self._rooms = Memo(), Memo()

    def start_over(self) -> None:
        self.camera = Camera()
        self.opened: frozenset[int] = frozenset()  # The ids of columns that show all their neurons.
        self.gate = OWN  # Whose weights a GRU shows.
        self.scrolls = [0.0, 0.0]  # Of the inputs and the outputs, in rows.

    def scroll_to(self, side: int, rows: float, layer: LayerLayout) -> None:
        """The inputs' side is 0, and the outputs' is 1."""
        self.scrolls[side] = min(max(rows, 0), len(layer.ys) - layer.rows_in_view)

    def bring_into_view(self, place: Place, scene: Scene) -> None:
        ends = [
            (place.layer, place.neuron),
            (place.layer - 1, None if place.is_loop else place.source),
        ]
        for index, neuron in ends:
            layer = scene.layout[index]
            if neuron is not None and layer.scrolls:
                row, side = scene.row_of(index, neuron), int(index > 0)
                rows = min(max(self.scrolls[side], row + 1 - layer.rows_in_view), row)
                self.scroll_to(side, rows, layer)

    def build(self, model: Model, bounds: QRectF, font: QFont) -> Scene:
        document, walk = self._document, self._document.view_options.walk
        if walk and walk[0].model.network.shape == model.network.shape:
            model = replace(model, network=network_at(*walk))
        else:
            walk = None
        shading, picture = self._shading_and_picture(model)
        pixels = picture if isinstance(picture, Pixels) else None
        sample = self._selected_sample(walk)
        rows = self._input_rows(model, sample)
        shape = model.network.shape
        forms = LinkForms.of(shape, len(rows.neurons), pixels)
        line = QFontMetricsF(font).height()
        area = bounds.adjusted(4, 2 + line * forms.has_matrices, -4, -2)
        names = self._output_names.get((model.schema, model.encoder), lambda: output_names(model))
        left, right = self._rooms.get(
            (
                rows.names,
                names,
                model.schema,
                shape[1].has_loops * shape.sizes[1],
                font,
                area,
                forms.sizes[0],
                picture,
            ),
            lambda: label_rooms(model, rows, names, font, area, picture),
        )
        shows_maps = bool(
            document.view_options.shows_neuron_maps and sample and not (walk or model.series)
        )
        plans = self._plans(shape, forms, font, area, picture, shows_maps)
        # The arrows that lead back to the memory pass below the layers.
        inner = area.adjusted(left, 0, -right, -1.3 * line * shape.has_feedback)
        layout = lay_out(plans, inner, self.camera, forms.is_small)

        quantity, coloured = self._edge_numbers(model)
        if walk and walk[1].kind == "changes":
            quantity, coloured = "change", changes_of(walk[0])
        is_studied = bool(walk or document.selection.place or self.camera.zoom > 1)
        links = links_of(
            model, coloured, forms, layout, rows.neurons, area, pixels, self.gate, is_studied
        )
        memory = document.memory_of(model) if sample else None
        if walk and walk[0].lookback:
            before = walk[0].lookback.trace.before
            memory = np.concatenate([each[-1 - walk[1].back] for each in before.values()])
        values = layer_values(model, sample, memory) if sample else None
        numbers, number_names = (
            neuron_numbers(*walk) if walk else (values or [None] * len(layout), {})
        )
        first, last = layout[0], layout[-1]
        left_room, right_room = QRectF(area), QRectF(area)
        left_room.setRight(first.x - first.radius)
        left_room.setLeft(max(area.left(), left_room.right() - left) + display_room(picture))
        right_room.setLeft(last.x + last.radius)
        left_room.setBottom(links[0].area.bottom())
        parts = []
        if sample and values and model.series:
            parts = cast("SeriesModel", model).parts(sample.table, sample.row, values[-1])
        notes = (
            output_notes(model, sample, values[-1], last.shows_numbers, parts)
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
            scale=self._scale(quantity, coloured, forms.has_matrices),
            widest_line=forms.widest_line,
            links=links,
            sample=sample,
            values=values,
            memory=memory,
            gate=self.gate,
            parts=parts,
            numbers=numbers,
            number_names=number_names,
            shading=shading,
            inputs=input_labels(None if pixels else rows, first, left_room, self.opened),
            outputs=Labels(names, notes, [""] * len(names), last, right_room),
            walk=walk,
        )

    def _plans(
        self,
        shape: Shape,
        forms: LinkForms,
        font: QFont,
        area: QRectF,
        picture: InputPicture | None,
        shows_maps: bool,
    ) -> list[LayerPlan]:
        name_height = QFontMetricsF(scaled_font(font, SMALL_TEXT)).height() + 1
        plans = [
            LayerPlan(
                self._grown(layer, size, len(forms.sizes)),
                forms.gap_share(layer),
                is_square=shows_maps and (picture is None or layer == 1),
                has_biases=shape.has_biases and layer > 0,
                memory=following.neurons if following and following.has_loops else 0,
            )
            for layer, (size, following) in enumerate(
                zip(forms.sizes, (*shape.layers, None), strict=True)
            )
        ]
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
        picture = self._picture.get(
            (model.encoder, model.schema, table), lambda: first_layer_picture(model, table)
        )
        self.can_picture = picture is not None and not model.network.shape.has_feedback
        is_wanted = self.can_picture and document.view_options.shows_input_picture
        return self._shading.of(model, table), picture if is_wanted else None

    def _input_rows(self, model: Model, sample: EncodedSample | None) -> InputRows:
        place, wanted = self._document.selection.place, None
        if place and not place.is_loop:
            wanted = (
                place.neuron if place.layer == 0 else place.source if place.layer == 1 else None
            )
        return self._rows.get(
            (model.encoder, model.schema, sample, self.opened, wanted),
            lambda: InputRows.of(model, sample, self.opened, wanted),
        )

    def _selected_sample(self, walk: "tuple[Worked, Step] | None") -> EncodedSample | None:
        document = self._document
        model, table, row = document.model, document.table, document.selection.row
        asked: Table | None = document.view_options.asked
        if model and asked is not None and model.encoder.reads(asked):
            table, row = asked, 0
        if walk and walk[0].lookback and walk[1].back:  # It has gone back to an earlier row.
            row = min(int(walk[0].lookback.rows[-1 - walk[1].back]), len(table) - 1)
        if model is None or row is None:
            return None
        return self._sample.get(
            (model.encoder, table, row), lambda: EncodedSample.of(model, table, row)
        )
