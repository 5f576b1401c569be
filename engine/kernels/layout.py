"""How a network lies in memory: the sole owner of padding, number type and addresses."""

import functools
import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Integers
from ..network import Shape, array_name
from .variants import NARROW, Variant, widest_bits

_CACHE_LINE = 64
_ROOM_IN_CACHE = 256 * 1024


@dataclass(frozen=True)
class Layout:
    """Every layer's weights and loops as [source][unit], then all biases. Padding stays zero."""

    shape: Shape
    variant: Variant

    @cached_property
    def widths(self) -> tuple[int, ...]:
        """For each layer, the inputs first: its neurons and the idle ones that fill a vector."""
        return (self.shape.sizes[0], *map(self._width, self.shape.sizes[1:]))

    @cached_property
    def _offsets(self) -> tuple[int, ...]:
        sizes = self.shape.sizes
        # By sample, the backward pass reads whole vectors of sources too.
        sources = (
            sizes if self.variant.by_neuron else (sizes[0], *map(self.variant.padded, sizes[1:]))
        )
        across = list(map(self.across, self.shape.layer_numbers))
        blocks = [
            (rows + layer.neurons * layer.has_loops) * width
            for rows, layer, width in zip(sources, self.shape.layers, across, strict=False)
        ]
        return tuple(itertools.accumulate([*blocks, *across], initial=0))

    def across(self, layer: int) -> int:
        """Numbers from one source's weights to the next's. A GRU's gates lie side by side."""
        return self.widths[layer] * len(self.shape[layer].gates)

    @property
    def size(self) -> int:
        return self._offsets[-1]

    def weights_start(self, layer: int) -> int:
        return self._offsets[layer - 1]

    def weights_end(self, layer: int) -> int:
        return self._offsets[layer]

    def loops_start(self, layer: int) -> int:
        return self.weights_end(layer) - self.shape.sizes[layer] * self.across(layer)

    def biases_start(self, layer: int) -> int:
        return self._offsets[len(self.shape.layers) + layer - 1]

    def zeros(self, count: int) -> np.ndarray:
        """Begins on a cache line, so that no vector lies across two, and has a vector to spare."""
        size = self.variant.size
        room = np.zeros(count + 2 * _CACHE_LINE // size, self.variant.numbers)
        skip = -address(room) % _CACHE_LINE // size
        return room[skip : skip + count]

    def pack(self, flat: np.ndarray, packed: np.ndarray | None = None) -> np.ndarray:
        """From one value for each of the shape's parameters."""
        packed = self.zeros(self.size) if packed is None else packed
        largest = float(np.finfo(packed.dtype).max)  # An infinite weight could not be saved.
        packed[self.places] = np.clip(flat, -largest, largest)
        return packed

    def unpack(self, packed: np.ndarray) -> Floats:
        return packed.take(self.places).astype(np.float64, copy=False)

    @property
    def places(self) -> Integers:
        """Where each of the shape's parameters lies."""
        return _places(self)

    def samples(self, rows: Floats, needs_room: bool) -> np.ndarray:
        """Rows in the kernels' numbers. With room, a whole vector can be read from any place."""
        if rows.dtype == self.variant.numbers and rows.flags.c_contiguous and not needs_room:
            return rows
        copy = self.zeros(rows.size).reshape(rows.shape)
        with np.errstate(over="ignore"):
            copy[...] = rows
        return copy

    def _width(self, units: int) -> int:
        width = self.variant.padded(units)
        # By neuron, weights are read down a column, and these steps would crowd the cache.
        return width + 16 if self.variant.by_neuron and width % 128 == 0 else width

    def pairs(self, flat: np.ndarray, packed: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """Views of the same parameters in each."""
        pairs = []
        for layer, arrays in enumerate(self.shape.named(flat), 1):
            units, sources = arrays["weights"].shape
            gates, across = self.shape[layer].gates, self.across(layer)
            for what, start, rows, order in (
                ("weights", self.weights_start(layer), sources, gates),
                ("biases", self.biases_start(layer), 1, gates),
                ("loops", self.loops_start(layer), units, gates[1:] + gates[:1]),  # See gru.py.
            ):
                for part, gate in enumerate(order if what in arrays else ()):
                    lines = packed[start : start + rows * across].reshape(rows, len(gates), -1)
                    plain = arrays[array_name(gate, what)].reshape(units, rows)
                    pairs.append((plain, lines[:, part, :units].T))
        return pairs


@functools.lru_cache(maxsize=8)
def _places(layout: Layout) -> Integers:
    places = np.empty(layout.shape.count, np.int64)
    for plain, padded in layout.pairs(places, np.arange(layout.size)):
        plain[...] = padded
    return places


def address(array: np.ndarray) -> int:
    if not array.flags.c_contiguous:
        raise ValueError("The kernels need contiguous arrays.")
    # The interface is quicker, but spells out all of a record's fields.
    return array.ctypes.data if array.dtype.names else array.__array_interface__["data"][0]


@functools.lru_cache(maxsize=64)
def layout_for(shape: Shape, numbers: str, batch: int) -> Layout:
    """The layout in which batches of this many rows go fastest."""
    variants = [Variant(numbers)]
    # Asking the processor takes a moment, which a small network should not wait for.
    if numbers == "float32" or max(shape.sizes[1:]) >= 32:
        variants.append(Variant(numbers, widest_bits()))
    if numbers == "float32" and not shape.has_feedback:
        variants.append(Variant(numbers, widest_bits(), by_neuron=True))
    return Layout(shape, min(variants, key=lambda variant: _cost(shape, variant, batch)))


def _cost(shape: Shape, variant: Variant, batch: int) -> float:
    """Roughly the processor's cycles for one block."""
    rows, sizes, lanes = min(batch, variant.block), shape.sizes, variant.lanes
    softmax = shape.output_activations.count("softmax")
    if variant.by_neuron:
        vectors = variant.padded(rows) / lanes
        turned = (variant.padded(sizes[0]) + variant.padded(sizes[-1])) * 3 + softmax * 4
        cost = vectors * turned
        for sources, units in itertools.pairwise(sizes):
            padded = variant.padded(units)
            by_dots = sources * units * (vectors / 2 + 2)
            turning = padded * vectors * 3 + sources * padded * rows / lanes / 2
            cost += vectors * units * (sources + 8) + min(by_dots, turning)
        cost -= vectors * sizes[0] * sizes[1] / 2
        if rows * sizes[0] * variant.size > _ROOM_IN_CACHE:  # The turned inputs are a second copy.
            return cost * 1.15
        return cost * (0.96 if rows >= 128 else 1)
    cost = rows * (softmax * 8 + sizes[0] / lanes)
    for layer, (sources, units) in enumerate(itertools.pairwise(sizes)):
        vectors = variant.padded(units) / lanes
        own = shape[layer + 1]
        cost += rows * vectors * (sources + units * own.has_loops + 8) * len(own.gates)
        if layer:
            cost += variant.padded(sources) / lanes * units * (rows / 2 + 3)
    return cost * (1.3 if variant.bits > NARROW else 1)
