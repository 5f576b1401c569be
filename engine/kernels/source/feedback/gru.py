"""One step of a GRU, forward and backward, on some rows of a block.

A line of `totals` has four parts: the candidate's x·W + b, the sums of the reset and update gates,
and the candidate's h′·U, its echo. So one product fills the first three from x, and one the last
three from h′. The gates' values then replace their sums. A line of `deltas` has the same parts.
"""

from ..activations import activate, times_slope
from ..machine.functions import exp_fraction
from ..machine.jit import Record, inlined
from ..machine.lanes import Lanes, at, fma, load, store
from ..machine.loops import span
from ..machine.variant import LANES
from ..stepping import flushed


@inlined
def _sigmoid(z: Lanes) -> Lanes:
    above, below = exp_fraction(z)
    return above / (above + below)


@inlined
def clear_echoes(layer: Record, rows: int) -> None:
    totals, width, line = layer.totals, layer.width, layer.line
    for start in span(3 * width, rows * line, line):
        for index in span(start, start + width, LANES):
            store(totals, index, 0.0)


@inlined
def forward(layer: Record, first: int, rows: int) -> None:
    """c = f(x·W + b + r × echo), and h = c + u × (h′ − c)"""
    width, line, start = layer.width, layer.line, first * layer.width
    totals, sums = at(layer.totals, first * line), at(layer.sums, start)
    candidates, before = at(layer.candidates, start), at(layer.before, start)
    values = at(layer.values, start)
    for row in span(0, rows, 1):
        own = at(totals, row * line)
        for unit in span(0, width, LANES):
            r, u = _sigmoid(load(own, width + unit)), _sigmoid(load(own, 2 * width + unit))
            store(own, width + unit, r)
            store(own, 2 * width + unit, u)
            store(sums, row * width + unit, fma(r, load(own, 3 * width + unit), load(own, unit)))
    activate(layer.activation, candidates, sums, rows * width)
    for row in span(0, rows, 1):
        for unit in span(0, width, LANES):
            index, u = row * width + unit, load(totals, row * line + 2 * width + unit)
            c = load(candidates, index)
            store(values, index, fma(u, load(before, index) - c, c))


@inlined
def backward(layer: Record, first: int, rows: int, earlier: int) -> None:
    """The four deltas. What was kept passes its pull straight on to the pulls at `earlier`."""
    width, line, start = layer.width, layer.line, first * layer.width
    totals, deltas = at(layer.totals, first * line), at(layer.deltas, first * line)
    candidates, before = at(layer.candidates, start), at(layer.before, start)
    pulls, owns = at(layer.pulls, start), layer.room
    for row in span(0, rows, 1):
        for unit in span(0, width, LANES):
            index, gate = row * width + unit, row * line + 2 * width + unit
            pull, u = flushed(load(pulls, index)), load(totals, gate)
            taken = pull * (1.0 - u)
            store(owns, index, taken)
            store(deltas, gate, taken * u * (load(before, index) - load(candidates, index)))
            store(earlier, index, fma(pull, u, load(earlier, index)))
    times_slope(layer.activation, owns, candidates, at(layer.sums, start), rows * width, 0.0)
    for row in span(0, rows, 1):
        own, out = at(totals, row * line), at(deltas, row * line)
        for unit in span(0, width, LANES):
            delta, r = load(owns, row * width + unit), load(own, width + unit)
            echoed = delta * r
            store(out, width + unit, echoed * (1.0 - r) * load(own, 3 * width + unit))
            store(out, 3 * width + unit, echoed)
            store(out, unit, delta)
