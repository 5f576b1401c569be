"""The order in which a cycle meets its samples, and fetching them as blocks."""

import numpy as np

from .machine.jit import Record, inlined
from .machine.lanes import at, load, padded, read, read_whole, store, write, write_whole
from .machine.loops import span
from .machine.products import Matrix, transpose
from .machine.variant import BY_NEURON, LANES


@inlined
def shuffle(order: int, rows: int, seed: int, cycle: int) -> None:
    """Fisher–Yates on SplitMix64. Seed and cycle fix the order, so there is no state to save."""
    counter = np.uint64(seed) * np.uint64(0xD1342543DE82EF95)
    counter += np.uint64(cycle) * np.uint64(0xDA942042E4DD58B5)
    for row in span(0, rows, 1):
        counter += np.uint64(0x9E3779B97F4A7C15)
        bits = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        other = np.int64(((bits >> np.uint64(32)) * np.uint64(row + 1)) >> np.uint64(32))
        write_whole(order, row, read_whole(order, other))
        write_whole(order, other, row)


@inlined
def fetch(room: int, samples: int, layer: Record, first: int, rows: int, order: int) -> Matrix:
    """Some rows as a block: from `first` on in the given order, or with none as they lie."""
    width = layer.units
    source, names = (samples, order + 8 * first) if order else (at(samples, first * width), 0)
    if BY_NEURON:
        transpose(room, padded(rows), source, width, rows, width, names)
        return Matrix(room, rows, width, 1, padded(rows))
    if not order:
        return Matrix(source, rows, width, width, 1)
    for row in span(0, rows, 1):
        target, start = at(room, row * width), at(source, read_whole(names, row) * width)
        if width >= LANES:
            for column in span(0, width - LANES, LANES):
                store(target, column, load(start, column))
            store(target, width - LANES, load(start, width - LANES))
        else:
            for column in span(0, width, 1):
                write(target, column, read(start, column))
    return Matrix(room, rows, width, width, 1)
