"""The loss of a block's outputs, and their error in the standard's own units."""

import math

from .blocks import block, lines, of_neurons
from .machine.functions import exp, mantissa_and_exponent
from .machine.jit import Record, inlined, routine
from .machine.lanes import (
    at,
    first,
    fma,
    if_above,
    larger,
    load,
    magnitude,
    multiplied,
    padded,
    read,
    read_whole,
    splat,
    total,
    write,
)
from .machine.loops import span
from .machine.memory import layer_at, trainer_at, workspace_at
from .machine.products import Matrix
from .machine.variant import IS_DOUBLE, LANES, VARIANT

_LEAST_CHANCE = VARIANT.least_chance
_FACTORS = 16 if IS_DOUBLE else 5  # So many of the least chance can be multiplied.


@inlined
def plus_term(loss: float, wanted: float, given: float, is_sigmoid: int, is_softmax: int) -> float:
    """With one more output's squared error, or for those two kinds its cross-entropy."""
    if not (is_sigmoid or is_softmax):
        return loss + 0.5 * (wanted - given) * (wanted - given)
    if wanted != 0:
        loss -= wanted * math.log(max(given, _LEAST_CHANCE))
    if is_sigmoid and wanted != 1:
        loss -= (1 - wanted) * math.log(max(1 - given, _LEAST_CHANCE))
    return loss


@inlined
def loss_term_by_term(space: Record, layer: Record, t: Matrix) -> float:
    """The loss that the deltas descend, summed over the rows."""
    y, result = block(layer.values, layer, t.rows), 0.0
    for unit in span(0, layer.units, 1):
        is_sigmoid = space.cross_entropy and read(space.is_sigmoid, unit) > 0
        is_softmax = space.cross_entropy and read(space.is_softmax, unit) > 0
        for row in span(0, t.rows, 1):
            wanted = 1.0 * read(t.address, row * t.row_step + unit * t.column_step)
            given = 1.0 * read(y.address, row * y.row_step + unit * y.column_step)
            result = plus_term(result, wanted, given, is_sigmoid, is_softmax)
    return result


@routine
def measure_loss(
    workspace: int, standards: int, rows: int, row_step: int, column_step: int
) -> None:
    """The same with one logarithm, which makes it cheap enough for every row of every cycle.

    Where standards are 0 or 1, cross-entropy is −ln of the product of the right answers' chances.
    """
    space = workspace_at(workspace, 0)
    layer = layer_at(space.layers, space.layer_count - 1)
    t = Matrix(standards, rows, layer.units, row_step, column_step)
    count, length, step = lines(block(layer.values, layer, rows))
    product, standard_step = splat(1.0), lines(t)[2]
    exponents = squares = between = splat(0.0)
    for along in span(0, length, LANES):
        counts = first(length - along, 1.0 * space.cross_entropy)  # The other lanes are padding.
        for start in span(0, count, _FACTORS):
            for line in span(start, min(start + _FACTORS, count), 1):
                is_sigmoid = of_neurons(space.is_sigmoid, line, along)
                is_chance = counts * (is_sigmoid + of_neurons(space.is_softmax, line, along))
                wanted = first(length - along, load(t.address, line * standard_step + along))
                given = first(length - along, load(layer.values, line * step + along))
                chance = if_above(wanted, 0.0, given, 1.0 - is_sigmoid * given)
                product *= if_above(is_chance, 0.0, larger(chance, _LEAST_CHANCE), 1.0)
                between = fma(is_chance, magnitude(wanted - wanted * wanted), between)
                error = (wanted - given) * (1.0 - is_chance)
                squares = fma(error, error, squares)
            product, exponent = mantissa_and_exponent(product)
            exponents += exponent
    if total(between) > 0:
        space.measured = loss_term_by_term(space, layer, t)
    else:
        entropy = -math.log(multiplied(product)) - math.log(2.0) * total(exponents)
        space.measured = 0.5 * total(squares) + max(entropy, 0.0)


@routine
def measure_own_error(
    trainer: int, workspace: int, standards: int, rows: int, start: int, order: int
) -> None:
    """Σ |standard − answer| in the user's units, for one output that learns a logarithm."""
    units, space = trainer_at(trainer, 0).units, workspace_at(workspace, 0)
    layer = layer_at(space.layers, space.layer_count - 1)
    y, sizes = block(layer.values, layer, rows), splat(0.0)
    for row in span(0, rows, 1):  # Side by side, so that no lane is idle.
        write(space.room, row, read(y.address, row * y.row_step))
    factors, own = at(space.room, padded(rows)), trainer_at(trainer, 0).samples.sizes
    for row in span(0, rows if own else 0, 1):
        write(factors, row, read(own, read_whole(order, start + row) if order else start + row))
    for row in span(0, rows, LANES):
        power = larger(load(space.room, row) * units.scale, units.least)
        answer = exp(if_above(power, units.most, units.most, power))
        error = magnitude(exp(load(standards, row) * units.scale) - answer)
        sizes += first(rows - row, error * load(factors, row) if own else error)
    space.measured = total(sizes)
