"""Working out what the next frame of the network shows."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from ...engine import Model, Network
from ...engine.encoding import CategoryCode, spans
from ..document import Document
from .activity import EncodedSample, layer_values, output_notes
from .edges import strongest_edges
from .layout import Camera, lay_out
from .legend import STRIP_HEIGHT
from .scene import Labels, Quantity, Scene
from .walk import changes_of, neuron_numbers

_SIDE_ROOM = 40


class SceneBuilder:
    def __init__(self, document: Document) -> None:
        self.camera = Camera()
        self.grown_from: tuple[int, ...] = ()
        self.growth = 1.0  # From 0 to 1, while the layers grow from those sizes.
        self._document = document
        self._sample: tuple[tuple[object, ...], EncodedSample | None] = ((), None)
        self._names: tuple[tuple[object, ...], list[str], list[str], float, float] = (
            (),
            [],
            [],
            0,
            0,
        )

    def build(self, model: Model, area: QRectF, font: QFont) -> Scene:
        walk = self._document.view_options.walk
        if walk and walk[0].model.network.shape == model.network.shape:
            model = replace(model, network=walk[0].model.network)
        else:
            walk = None
        input_names, output_names, left, right = self._measured_names(font, model)
        most = area.width() * 0.24
        margins = (
            min(left, most) + _SIDE_ROOM,
            STRIP_HEIGHT,
            -min(right, most) - _SIDE_ROOM,
            -STRIP_HEIGHT - 4,
        )
        layout = lay_out(self._counts(model), area.adjusted(*margins), self.camera)
        quantity, coloured = self._edge_numbers(model)
        if walk and walk[1].kind == "changes":
            quantity, coloured = "change", changes_of(walk[0])
        matrices = [
            coloured.weights(at)[: len(layout[at].ys), : len(layout[at - 1].ys)]
            for at in range(1, len(layout))
        ]
        values, input_notes, notes = None, [], []
        if sample := self._selected_sample():
            values, input_notes = layer_values(model, sample), sample.input_notes
            notes = output_notes(model, sample, values[-1])
        numbers, number_names = (
            neuron_numbers(*walk) if walk else (values or [None] * len(layout), {})
        )
        return Scene(
            model=model,
            layout=layout,
            quantity=quantity,
            coloured=coloured,
            edges=strongest_edges(matrices, layout, area),
            values=values,
            numbers=numbers,
            number_names=number_names,
            inputs=Labels(input_names, input_notes),
            outputs=Labels(output_names, notes),
            walk=walk,
        )

    def _edge_numbers(self, model: Model) -> tuple[Quantity, Network]:
        gradient = self._document.report.findings.gradient
        if (
            self._document.view_options.shows_gradient
            and gradient
            and gradient.shape == model.network.shape
        ):
            return "gradient", gradient
        return "weight", model.network

    def _counts(self, model: Model) -> tuple[float, ...]:
        sizes, share = model.network.shape.sizes, 2 * self.growth
        if share >= 1:
            return sizes
        return tuple(
            old + (new - old) * share for old, new in zip(self.grown_from, sizes, strict=True)
        )

    def _measured_names(
        self, font: QFont, model: Model
    ) -> tuple[list[str], list[str], float, float]:
        key = (model.schema, model.encoder, font)
        if self._names[0] != key:
            inputs, outputs = model.input_names, model.output_names
            measure = QFontMetricsF(font).horizontalAdvance
            is_scaled = any(getattr(code, "scale", 1) != 1 for code in model.encoder.standards)
            note = "standard 00.000" if is_scaled else "standard 0.0"
            # One neuron for two classes gives the chance of the second. It is no verdict.
            notes = [note]
            for code, span in zip(
                model.encoder.standards, spans(model.encoder.standards), strict=True
            ):
                if isinstance(code, CategoryCode) and code.width == 1:
                    outputs[span.start] += "?" * (code.classes != ("0", "1"))
                    notes += [f"standard {name}" for name in code.classes]
            left = max(map(measure, [*inputs[:200], "0.000"]))
            self._names = key, inputs, outputs, left, max(map(measure, [*outputs[:200], *notes]))
        return self._names[1:]

    def _selected_sample(self) -> EncodedSample | None:
        document = self._document
        model, table, row, asked = (
            document.model,
            document.table,
            document.selection.row,
            document.view_options.asked,
        )
        if model and asked is not None and model.encoder.reads(asked):
            table, row = asked, 0
        if model is None or row is None:
            return None
        if self._sample[0] != (model.encoder, table, row):
            self._sample = (model.encoder, table, row), EncodedSample.of(model, table, row)
        return self._sample[1]
