"""The memory in which one thread takes samples through a network."""

import itertools
from typing import Any

import numpy as np

from ..arrays import Floats
from ..network import ACTIVATIONS
from . import records
from .layout import Layout, address


class Workspace:
    """The kernels' record, and the arrays that it points into.

    With feedback it serves the output layer alone, and its inputs are the last hidden layer.
    """

    def __init__(self, layout: Layout, keeps_sums: bool = False) -> None:
        self.layout, shape, variant = layout, layout.shape, layout.variant
        self._record = np.zeros(1, records.WORKSPACE)
        self._held: dict[Any, np.ndarray] = {}
        self.address, space = address(self._record), self._record[0]

        self._layers = layers = np.zeros(len(shape.sizes), records.LAYER)
        layers["units"], layers["width"] = shape.sizes, layout.widths
        self._first = first = len(shape.hidden) * shape.has_feedback
        if first:
            self._add_block(first, "values")
            self._add_block(first, "deltas")
        for number, layer in enumerate(shape.layers[first:], first + 1):
            own: Any = layers[number]
            own["kind"] = records.LAYER_CODES[layer.kind]
            own["activation"] = records.ACTIVATION_CODES[layer.activation]
            own["weights"], own["biases"] = (
                layout.weights_start(number),
                layout.biases_start(number),
            )
            own["sums"] = self._add_block(number, "values")
            self._add_block(number, "deltas")
            activation = ACTIVATIONS.get(layer.activation)
            if keeps_sums or (activation and activation.needs_sums):
                self._add_block(number, "sums")
        space["layers"], space["layer_count"] = address(layers[first:]), len(layers) - first
        space["has_biases"] = shape.has_biases

        kinds = np.array(shape.output_activations)
        for kind in ("sigmoid", "softmax"):
            self._add(f"is_{kind}", layout.widths[-1])[: len(kinds)] = kinds == kind
        space["has_chances"] = np.isin(kinds, ("sigmoid", "softmax")).any()
        ends = itertools.accumulate((group.size for group in shape.groups), initial=0)
        spans = [span for span in itertools.pairwise(ends) if kinds[span[0]] == "softmax"]
        self._held["softmaxes"] = np.array(spans, np.int64)
        space["softmaxes"], space["softmax_count"] = address(self._held["softmaxes"]), len(spans)

        padded = list(map(variant.padded, shape.sizes))
        self._add("inputs", variant.block * padded[0])
        self._add("standards", variant.block * padded[-1])
        turned = [a * b for a, b in itertools.pairwise(padded[1:])]
        self._add("room", max([variant.block * max(padded[1:]), *turned]))
        self._add("ones", variant.block)[:] = 1
        self._add("zero", 1)

    def set_loss(self, loss: str, flat_spot: float, row_weights: Floats | None) -> None:
        self._record["cross_entropy"] = loss == "cross-entropy" and self._record[0]["has_chances"]
        self._record["flat_spot"] = flat_spot
        self._record["row_weights"] = 0
        if row_weights is not None:
            self._held["row_weights"] = held = np.ascontiguousarray(row_weights, np.float64)
            self._record["row_weights"] = address(held)

    def set_dropout(self, share: float) -> None:
        self._record["dropout"] = share
        for number in range(self._first + 1, len(self._layers) - 1):
            if share and (number, "gates") not in self._held:
                self._add_block(number, "gates")
                self._add_block(number, "gated")

    def first_row(self, layer: int, name: str) -> Floats:
        """What the last pass left for its first sample. The layout must be by sample."""
        return self._held[layer, name][: self.layout.shape.sizes[layer]].astype(np.float64)

    def _add(self, field: str, count: int) -> np.ndarray:
        self._held[field] = array = self.layout.zeros(count)
        self._record[field] = address(array)
        return array

    def _add_block(self, layer: int, name: str) -> int:
        count = self.layout.variant.block * self.layout.widths[layer]
        self._held[layer, name] = array = self.layout.zeros(count)
        self._layers[name][layer] = address(array)
        return address(array)
