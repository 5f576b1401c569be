"""Where a number's ramps begin and end. With them, a network learns a threshold as a tree does."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Integers, evenly
from ..table import Table
from .codes import Code, NumberCode
from .encoder import Encoder, spans

_MOST_ROWS = 20_000


def with_ramps(encoder: Encoder, table: Table, rows: Integers, count: int) -> Encoder:
    some = rows[evenly(len(rows), _MOST_ROWS)]

    def ramped(code: Code) -> Code:
        if type(code) is not NumberCode:
            return code
        return replace(code, knots=_knots(table.column(code.column_id).numbers[some], count))

    return replace(encoder, inputs=tuple(map(ramped, encoder.inputs)))


def places_without_ramps(encoder: Encoder) -> Integers:
    """Those of the encoded inputs. A line through ramps would not be straight."""
    is_ramp = np.zeros(encoder.input_count, bool)
    for code, span in zip(encoder.inputs, spans(encoder.inputs), strict=True):
        if isinstance(code, NumberCode):
            is_ramp[span.stop - len(code.ramps) : span.stop] = True
    return np.flatnonzero(~is_ramp)


def _knots(cells: Floats, count: int) -> tuple[float, ...]:
    """Each ramp has the same share of the cells."""
    cells = cells[~np.isnan(cells)]
    values, counts = np.unique(cells, return_counts=True)
    if len(values) <= 2:
        return ()
    knots = np.quantile(cells, np.linspace(0, 1, count + 1), method="nearest")
    # A value that fills a share alone, such as 0 for "none", often means something of its own.
    # It has made two knots into one, which leaves room for a steep ramp just above it.
    after_common = values[1:][counts[:-1] * count > len(cells)]
    room = count + 1 - len(np.unique(knots))
    return _rounded(np.union1d(knots, np.setdiff1d(after_common, knots)[:room]))


def _rounded(knots: Floats) -> tuple[float, ...]:
    """Each by at most a twentieth of a ramp, so that a model holds no row's exact cell."""
    widths = np.diff(knots, prepend=-np.inf, append=np.inf)
    digits = 1 - np.floor(np.log10(np.minimum(widths[:-1], widths[1:])))
    pairs = zip(knots.tolist(), digits.tolist(), strict=True)
    return tuple(round(knot, int(places)) + 0.0 for knot, places in pairs)
