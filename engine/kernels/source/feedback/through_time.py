"""The forward pass and the backward pass through the hidden layers, on a bundle.

Only the products with the loops go step by step. All else is done for every step at once.
"""

from ...records import LAYER_CODES
from .. import dropout
from ..machine.jit import Record, inlined, routine
from ..machine.lanes import at, load, read, read_whole, store, write
from ..machine.loops import span
from ..machine.memory import clear, copy, workspace_at
from ..machine.products import Matrix, product_by_rows, transpose, transposed
from ..machine.variant import BLOCK, LANES
from ..network import NO_DROPOUT
from . import elman, gru
from .elements import looped_at, piece_at, unrolled_at

_GRU = LAYER_CODES["gru"]


@inlined
def _rows(address: int, step: int, first: int, rows: int, columns: int) -> Matrix:
    return Matrix(at(address, first * step), rows, columns, step, 1)


@inlined
def _step(own: Record, step: int) -> tuple[int, int]:
    """Its first row, and how many it has."""
    first = read_whole(own.offsets, step)
    return first, read_whole(own.offsets, step + 1) - first


@inlined
def _recall(own: Record, layer: Record) -> None:
    clear(layer.before, own.piece_count * layer.width)
    for place in span(0, own.piece_count, 1):
        memory = piece_at(own.pieces, read_whole(own.bundled, place)).recalled
        for unit in span(0, layer.units if memory else 0, 1):
            write(layer.before, place * layer.width + unit, read(memory, layer.memory + unit))


@inlined
def _keep(own: Record, layer: Record) -> None:
    for place in span(0, own.piece_count, 1):
        piece = piece_at(own.pieces, read_whole(own.bundled, place))
        last = at(layer.values, (read_whole(own.offsets, piece.length - 1) + place) * layer.width)
        for unit in span(0, layer.units if piece.kept else 0, 1):
            write(piece.kept, layer.memory + unit, read(last, unit))


@routine
def forward(unrolled: int, parameters: int, turn: int) -> None:
    """Fill every hidden layer's values. `turn` sets this bundle's dropout apart."""
    own = unrolled_at(unrolled, 0)
    space = workspace_at(own.workspace, 0)
    for number in span(1, own.layer_count, 1):
        layer, source = looped_at(own.layers, number), looped_at(own.layers, number - 1)
        width, across = layer.width, layer.across
        product_by_rows(
            _rows(layer.totals, layer.line, 0, own.rows, across),
            _rows(source.passed, source.width, 0, own.rows, source.units),
            _rows(at(parameters, layer.weights), across, 0, source.units, across),
            _rows(at(parameters, layer.biases), 0, 0, own.rows, across),
        )
        if layer.kind == _GRU:
            gru.clear_echoes(layer, own.rows)
        _recall(own, layer)
        loops, earlier = _rows(at(parameters, layer.loops), across, 0, layer.units, across), 0
        for step in span(0, own.longest, 1):
            first, rows = _step(own, step)
            before = _rows(layer.before, width, first, rows, layer.units)
            if step:
                copy(before.address, at(layer.values, earlier * width), rows * width)
            totals = _rows(at(layer.totals, layer.looped), layer.line, first, rows, across)
            product_by_rows(totals, before, loops, totals)
            if layer.kind == _GRU:
                gru.forward(layer, first, rows)
            else:
                elman.forward(layer, first, rows)
            earlier = first
        _keep(own, layer)
        layer.passed = layer.values
        if space.dropout and turn != NO_DROPOUT:  # Of what goes up. The memory is spared.
            dropout.forward(space, layer, number, turn, own.rows)


@inlined
def _add_gradient(own: Record, layer: Record, source: Record, target: int) -> None:
    """xᵀ·δ for the weights and h′ᵀ·δ for the loops, on as many rows at once as stay in cache."""
    space, across = workspace_at(own.workspace, 0), layer.across
    weights = _rows(at(target, layer.weights), across, 0, source.units, across)
    loops = _rows(at(target, layer.loops), across, 0, layer.units, across)
    biases = _rows(at(target, layer.biases), 0, 0, 1, across)
    for first in span(0, own.rows, BLOCK):
        rows = min(BLOCK, own.rows - first)
        deltas = _rows(layer.deltas, layer.line, first, rows, across)
        x = _rows(source.passed, source.width, first, rows, source.units)
        product_by_rows(weights, transposed(x), deltas, weights)
        if space.has_biases:
            product_by_rows(biases, _rows(space.ones, 0, 0, 1, rows), deltas, biases)
        before = _rows(layer.before, layer.width, first, rows, layer.units)
        deltas = _rows(at(layer.deltas, layer.looped), layer.line, first, rows, across)
        product_by_rows(loops, transposed(before), deltas, loops)


@routine
def backward(unrolled: int, parameters: int, target: int) -> None:
    """From the last hidden layer's pulls, add Σ delta × source to each place in `target`."""
    own = unrolled_at(unrolled, 0)
    space = workspace_at(own.workspace, 0)
    for done in span(1, own.layer_count, 1):
        number = own.layer_count - done
        layer, source = looped_at(own.layers, number), looped_at(own.layers, number - 1)
        width, across = layer.width, layer.across
        for index in span(0, own.rows * width if layer.passed != layer.values else 0, LANES):
            store(layer.pulls, index, load(layer.pulls, index) * load(layer.gates, index))
        transpose(own.turned, width, at(parameters, layer.loops), across, layer.units, across, 0)
        turned = _rows(own.turned, width, 0, across, width)
        for back in span(0, own.longest, 1):
            step = own.longest - 1 - back
            first, rows = _step(own, step)
            # Blame goes no further than the first step.
            earlier = at(layer.pulls, _step(own, step - 1)[0] * width) if step else own.spent
            if layer.kind == _GRU:
                gru.backward(layer, first, rows, earlier)
            else:
                elman.backward(layer, first, rows)
            if step:
                pulls = _rows(earlier, width, 0, rows, width)
                deltas = _rows(at(layer.deltas, layer.looped), layer.line, first, rows, across)
                product_by_rows(pulls, deltas, turned, pulls)
        _add_gradient(own, layer, source, target)
        if number > 1:
            weights = at(parameters, layer.weights)
            transpose(own.turned, source.width, weights, across, source.units, across, 0)
            product_by_rows(
                _rows(source.pulls, source.width, 0, own.rows, source.width),
                _rows(layer.deltas, layer.line, 0, own.rows, across),
                _rows(own.turned, source.width, 0, across, source.width),
                Matrix(space.zero, own.rows, source.width, 0, 0),
            )
