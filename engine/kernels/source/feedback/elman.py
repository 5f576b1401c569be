"""One step of an Elman layer, forward and backward, on some rows of a block.

On the way forward, `totals` already holds x·W + b + h′·U.
"""

from ..activations import activate, times_slope
from ..machine.jit import Record, inlined
from ..machine.lanes import at, load, store
from ..machine.loops import span
from ..machine.variant import LANES
from ..stepping import flushed


@inlined
def forward(layer: Record, first: int, rows: int) -> None:
    """h = f(z)"""
    start = first * layer.width
    activate(layer.activation, at(layer.values, start), at(layer.totals, start), rows * layer.width)


@inlined
def backward(layer: Record, first: int, rows: int) -> None:
    """δ = pull × f′(z)"""
    start, count = first * layer.width, rows * layer.width
    deltas, pulls = at(layer.deltas, start), at(layer.pulls, start)
    for index in span(0, count, LANES):
        store(deltas, index, flushed(load(pulls, index)))
    values, sums = at(layer.values, start), at(layer.totals, start)
    times_slope(layer.activation, deltas, values, sums, count, 0.0)
