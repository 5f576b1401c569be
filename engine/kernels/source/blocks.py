"""Blocks: a number for each of some samples and each of a layer's neurons.

A block lies in lines of whole vectors. By sample, a line is one sample's neurons; by neuron, it is
one neuron's samples, which wastes no lane on a narrow layer. Only this module tells them apart.
"""

from .machine.jit import Record, inlined
from .machine.lanes import Lanes, at, larger, load, padded, read, splat, store, write
from .machine.products import Matrix
from .machine.variant import BY_NEURON, LANES

# Work on one neuron at a time takes so many samples at once: a vector of them, or one number.
SAMPLES_AT_ONCE = LANES if BY_NEURON else 1
_get, _put, greater = (load, store, larger) if BY_NEURON else (read, write, max)


@inlined
def block(address: int, layer: Record, rows: int) -> Matrix:
    """A row for each sample, and a column for each neuron."""
    if BY_NEURON:
        return Matrix(address, rows, layer.units, 1, padded(rows))
    return Matrix(address, rows, layer.units, layer.width, 1)


@inlined
def lines(m: Matrix) -> tuple[int, int, int]:
    """How many there are, their length, and the step from one to the next."""
    return (m.columns, m.rows, m.column_step) if BY_NEURON else (m.rows, m.columns, m.row_step)


@inlined
def extent(layer: Record, rows: int) -> int:
    """All the numbers in a block, padding included."""
    return layer.units * padded(rows) if BY_NEURON else rows * layer.width


@inlined
def of_neurons(address: int, line: int, along: int) -> Lanes:
    """From one number for each neuron, those that go with a vector at this place in a block."""
    return splat(read(address, line)) if BY_NEURON else load(address, along)


@inlined
def get(m: Matrix, row: int, unit: int) -> Lanes:
    return _get(at(m.address, row * m.row_step), unit * m.column_step)


@inlined
def put(m: Matrix, row: int, unit: int, value: Lanes) -> None:
    _put(at(m.address, row * m.row_step), unit * m.column_step, value)
