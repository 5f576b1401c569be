"""The memory in which sequences go through a network with feedback."""

from typing import Any

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import Steps
from ..errors import InputError
from ..language import tr
from ..network import GRU, Shape
from . import feedback_records, records
from .layout import Layout, address
from .workspace import Workspace

BUNDLE = 32  # Pieces that go through the network together.

_MOST_CELLS = 2**24  # Rows × neurons in a bundle. A GRU keeps about ten numbers for each.
_CROWDED_BYTES = 256  # Rows that lie a multiple of this apart compete for the same cache.


def piece_count(lengths: Integers, window: int) -> int:
    return int((-(-lengths // window)).sum())


def bundle_size(shape: Shape, window: int) -> int:
    """Fewer pieces go together where all would not fit in the memory."""
    if not (size := min(BUNDLE, _MOST_CELLS // (window * sum(shape.sizes[:-1])))):
        raise InputError(
            tr(
                "A network of {shape} cannot look back {steps:,} steps. Choose a lower Truncation.",
                shape=shape,
                steps=window,
            )
        )
    return size


class Unrolled:
    """The kernels' record, and the arrays that it points into."""

    def __init__(self, space: Workspace, window: int, keeps_all: bool = False) -> None:
        """Unless it keeps all, deltas overwrite what is no longer needed."""
        self.space, self.layout, shape = space, space.layout, space.layout.shape
        self._record = np.zeros(1, feedback_records.UNROLLED)
        self._held: dict[Any, np.ndarray] = {}
        self.address = address(self._record)
        self.own: Any = self._record[0]
        self.window, self.most_pieces = window, bundle_size(shape, window)
        self._rows, layout = window * self.most_pieces, self.layout

        self._layers = layers = np.zeros(len(shape.layers), feedback_records.LOOPED)
        layers["units"], layers["width"] = shape.sizes[:-1], layout.widths[:-1]
        self._add_block(0, "passed", shape.sizes[0])
        for number in shape.layer_numbers[:-1]:
            self._add_layer(number, keeps_all)
        widest = max(layout.widths[1:-1])
        self._point("layers", layers)
        self._point("turned", layout.zeros(widest * widest * len(shape[1].gates)))
        self._point("spent", layout.zeros(widest * BUNDLE))
        block = layout.variant.block
        counts = {"bundled": BUNDLE, "offsets": window + 1, "steps": self._rows}
        for name, count in (counts | {"answered_rows": block, "answered_samples": block}).items():
            self._point(name, np.zeros(count, np.int64))
        own = self.own
        own["workspace"], own["layer_count"], own["window"] = space.address, len(layers), window
        own["most_pieces"], own["memory_size"] = self.most_pieces, sum(shape.hidden)

    def allow_dropout(self) -> None:
        for number in range(1, len(self._layers)):
            for name in ("gates", "gated"):
                self._add_block(number, name, self.layout.widths[number])

    def take(
        self,
        steps: Steps,
        standards: np.ndarray | None = None,
        memory: Floats | None = None,
        group: int = BUNDLE,
    ) -> int:
        """Make these the sequences to pass, and give the number of their pieces.

        No two of the rows asked about may be the same. `memory` is one for all, or one for each.
        """
        own, layout, lengths = self.own, self.layout, steps.lengths
        samples = np.full(len(steps.inputs), -1, np.int64)
        samples[steps.places] = np.arange(len(steps))
        count = piece_count(lengths, self.window)
        carried = min(max(group, BUNDLE), len(lengths)) * (count > len(lengths))
        self._point("inputs", layout.samples(steps.inputs, False))
        self._point("samples", samples)
        self._point("starts", np.ascontiguousarray(steps.starts, np.int64))
        self._point("pieces", np.zeros(count, feedback_records.PIECE))
        self._point("carried", layout.zeros(carried * int(own["memory_size"])))
        self._point("standards", None if standards is None else layout.samples(standards, False))
        self._point("given", None if memory is None else layout.samples(memory, False))
        own["given_step"] = own["memory_size"] * (np.ndim(memory) == 2)  # type: ignore
        own["sequences"], own["group"] = len(lengths), group
        return count

    @property
    def carried(self) -> np.ndarray:
        """The memories that pieces leave for the next of their sequences."""
        return self._held["carried"]

    def pieces(self) -> tuple[Integers, Integers]:
        """Each one's first step and its length, in the order of the last pass."""
        return self._held["pieces"]["first"].copy(), self._held["pieces"]["length"].copy()

    def recalled_by(self, piece: int) -> Floats:
        """The memory that it would start from now."""
        carried, size = self.carried, int(self.own["memory_size"])
        if not (place := int(self._held["pieces"]["recalled"][piece])):
            return np.zeros(size)
        return carried[(place - address(carried)) // carried.itemsize :][:size].astype(np.float64)

    def block(self, layer: int, name: str, rows: int, part: int = 0) -> Floats:
        """What the last pass left, for a bundle of one piece. `part` is of a GRU's four."""
        lines = self._held[layer, name].reshape(self._rows, -1)[:rows]
        start = part * self.layout.widths[layer]
        return lines[:, start : start + self.layout.shape.sizes[layer]].astype(np.float64)

    def _add_layer(self, number: int, keeps_all: bool) -> None:
        layout, layer = self.layout, self.layout.shape[number]
        own: Any = self._layers[number]
        width = line = layout.widths[number]
        own["kind"] = records.LAYER_CODES[layer.kind]
        own["activation"] = records.ACTIVATION_CODES[layer.activation]
        own["weights"], own["biases"] = layout.weights_start(number), layout.biases_start(number)
        own["loops"], own["across"] = layout.loops_start(number), layout.across(number)
        own["memory"] = sum(layout.shape.hidden[: number - 1])
        for name in ("before", "values", "pulls"):
            self._add_block(number, name, width)
        if is_gru := isinstance(layer, GRU):
            own["looped"], line = width, 4 * width
            line += 16 * (line * layout.variant.size % _CROWDED_BYTES == 0)
            self._add_block(number, "sums", width)
            self._add_block(number, "candidates", width)
            self._held[number, "room"] = room = layout.zeros(BUNDLE * width)
            own["room"] = address(room)
        own["line"] = line
        self._add_block(number, "totals", line)
        own["deltas"] = own["totals" if is_gru else "pulls"]
        if keeps_all:
            self._add_block(number, "deltas", line)

    def _add_block(self, layer: int, name: str, width: int) -> None:
        self._held[layer, name] = array = self.layout.zeros(self._rows * width)
        self._layers[name][layer] = address(array)

    def _point(self, field: str, array: np.ndarray | None) -> None:
        self._held[field] = np.empty(0) if array is None else array
        self.own[field] = 0 if array is None else address(array)


def unrolled_for(layout: Layout, window: int, keeps_all: bool = False) -> Unrolled:
    return Unrolled(Workspace(layout, keeps_all), window, keeps_all)
