"""A dense layer, forward and backward, on a block of samples."""

from .blocks import block
from .machine.jit import Record, inlined
from .machine.lanes import at
from .machine.products import Matrix, product_plus, transposed


@inlined
def forward(space: Record, layer: Record, source: Record, parameters: int, rows: int) -> None:
    """z = x·W + b"""
    z, x = block(layer.sums, layer, rows), block(source.passed, source, rows)
    product_plus(space, z, x, _weights(parameters, layer, source), _biases(parameters, layer, rows))


@inlined
def backward(space: Record, layer: Record, source: Record, parameters: int, rows: int) -> None:
    """Each source's pull is δ·Wᵀ: the deltas of the neurons that it feeds, by their weights."""
    pulls, deltas = block(source.deltas, source, rows), block(layer.deltas, layer, rows)
    zeros = Matrix(space.zero, rows, source.units, 0, 0)
    product_plus(space, pulls, deltas, transposed(_weights(parameters, layer, source)), zeros)


@inlined
def add_gradient(
    space: Record, layer: Record, source: Record, target: int, first: int, rows: int
) -> None:
    """Add xᵀ·δ to the weights in `target`. A bias is a weight whose source is always 1."""
    x, deltas = block(source.passed, source, rows), block(layer.deltas, layer, rows)
    x = Matrix(at(x.address, first * x.row_step), *x[1:])
    deltas = Matrix(at(deltas.address, first * deltas.row_step), *deltas[1:])
    weights, biases = _weights(target, layer, source), _biases(target, layer, 1)
    product_plus(space, weights, transposed(x), deltas, weights)
    if space.has_biases:
        product_plus(space, biases, Matrix(space.ones, 1, rows, 0, 1), deltas, biases)


@inlined
def _weights(parameters: int, layer: Record, source: Record) -> Matrix:
    return Matrix(at(parameters, layer.weights), source.units, layer.units, layer.width, 1)


@inlined
def _biases(parameters: int, layer: Record, rows: int) -> Matrix:
    """The same row for every sample."""
    return Matrix(at(parameters, layer.biases), rows, layer.units, 0, 1)
