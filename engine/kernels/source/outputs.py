"""The output layer: softmax, and the errors against the standards."""

from .blocks import SAMPLES_AT_ONCE, block, extent, get, greater, lines, of_neurons, put
from .machine.functions import exp_fraction
from .machine.jit import Record, inlined, routine
from .machine.lanes import (
    Lanes,
    first,
    fma,
    if_above,
    larger,
    load,
    magnitude,
    read_whole,
    splat,
    store,
)
from .machine.loops import span
from .machine.memory import copy, layer_at, workspace_at
from .machine.products import Matrix
from .machine.variant import LANES


@inlined
def _softmax_span(space: Record, group: int) -> tuple[int, int]:
    return read_whole(space.softmaxes, 2 * group), read_whole(space.softmaxes, 2 * group + 1)


@routine
def activate_matched(workspace: int, rows: int) -> None:
    """Softmax over each standard of many classes, sigmoid for two classes, linear for numbers."""
    space = workspace_at(workspace, 0)
    layer = layer_at(space.layers, space.layer_count - 1)
    y = block(layer.values, layer, rows)
    if layer.sums != layer.values:
        copy(layer.values, layer.sums, extent(layer, rows))
    for group in span(0, space.softmax_count, 1):
        start, end = _softmax_span(space, group)
        for row in span(0, rows, SAMPLES_AT_ONCE):
            peak = get(y, row, start)
            for unit in span(start + 1, end, 1):
                peak = greater(peak, get(y, row, unit))
            for unit in span(start, end, 1):
                put(y, row, unit, get(y, row, unit) - peak)
    count, length, step = lines(y)
    for line in span(0, count * space.has_chances, 1):
        for along in span(0, length, LANES):
            is_sigmoid = of_neurons(space.is_sigmoid, line, along)
            is_chance = is_sigmoid + of_neurons(space.is_softmax, line, along)
            z = load(y.address, line * step + along)
            above, below = exp_fraction(z)
            chance = above / fma(is_sigmoid, above, below)  # For a softmax, still only e^z.
            store(y.address, line * step + along, if_above(is_chance, 0.0, chance, z))
    for group in span(0, space.softmax_count, 1):
        start, end = _softmax_span(space, group)
        for row in span(0, rows, SAMPLES_AT_ONCE):
            whole = get(y, row, start)
            for unit in span(start + 1, end, 1):
                whole += get(y, row, unit)
            share = 1.0 / whole
            for unit in span(start, end, 1):
                put(y, row, unit, get(y, row, unit) * share)


@routine
def through_matched(workspace: int, rows: int) -> None:
    """From errors to deltas, under squared error. A sum moves its whole softmax: y·(e − Σ e·y)."""
    space = workspace_at(workspace, 0)
    layer = layer_at(space.layers, space.layer_count - 1)
    y, errors = block(layer.values, layer, rows), block(layer.deltas, layer, rows)
    for group in span(0, space.softmax_count, 1):
        start, end = _softmax_span(space, group)
        for row in span(0, rows, SAMPLES_AT_ONCE):
            shared = get(errors, row, start) * get(y, row, start)
            for unit in span(start + 1, end, 1):
                shared += get(errors, row, unit) * get(y, row, unit)
            for unit in span(start, end, 1):
                put(errors, row, unit, get(errors, row, unit) - shared)
    count, length, step = lines(y)
    for line in span(0, count, 1):
        for along in span(0, length, LANES):
            index, value = line * step + along, load(y.address, line * step + along)
            slope = if_above(of_neurons(space.is_softmax, line, along), 0.0, value, 1.0)
            is_sigmoid = of_neurons(space.is_sigmoid, line, along)
            slope = if_above(is_sigmoid, 0.0, value * (1.0 - value), slope)
            store(errors.address, index, load(errors.address, index) * slope)


@inlined
def compare(layer: Record, t: Matrix, scale: float) -> tuple[Lanes, Lanes, Lanes]:
    """Put (standard − output) × scale in the layer's deltas.

    Returns, lane by lane, the sum of the errors' sizes, the largest, and the sum of their squares.
    """
    values, deltas, standard_step = layer.values, layer.deltas, lines(t)[2]
    count, length, step = lines(block(values, layer, t.rows))
    sizes = peaks = squares = splat(0.0)
    for along in span(0, length, LANES):
        for line in span(0, count, 1):
            index = line * step + along
            error = load(t.address, line * standard_step + along) - load(values, index)
            error = first(length - along, error)  # The other lanes are padding.
            store(deltas, index, error * scale)
            sizes += magnitude(error)
            peaks = larger(peaks, magnitude(error))
            squares += error * error
    return sizes, peaks, squares
