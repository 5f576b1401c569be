"""The sheet Intervals: how far a predicted amount may be out, as `Margin.bounds` has it."""

import itertools
import math
from collections.abc import Callable, Iterator

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from ...encoding import NumberCode
from ...model.margins import NORMAL_POINTS, OUTPUT, WIDEST_INTERVAL, normal_point
from ...sheet_writer import Book, Formula, Row, Styled, headings
from ..forecast import INTERVAL
from ..formulas import decoding
from ..plan import Field
from .addresses import Addresses
from .sample import WorkedSample
from .spelling import expression, literal

# The sheet has a column for each standard. After its name come these rows, and then the quantiles.
_SHARED = {"below": "Spreads below", "above": "Spreads above"}
STEPS = {
    "spread": "Spread",
    "plain_low": "Low, before limits",
    "plain_high": "High, before limits",
    "low": "Low",
    "high": "High",
}
_POINT_ROW = 3 + len(_SHARED) + len(STEPS)
_FIRST_QUANTILE_ROW = _POINT_ROW + 3
_NO_LIMIT = 1e300


def cells_of(addresses: Addresses, field: Field) -> dict[str, str]:
    column = _column(addresses, field)
    return {name: f"Intervals!{column}{row}" for row, name in enumerate(_SHARED | STEPS, 2)}


def steps(
    addresses: Addresses, field: Field, at: dict[str, str], y: str, neuron: Callable[[int], str]
) -> dict[str, str]:
    """A formula for each of STEPS, which lie `at` these cells. `neuron` gives an input's cell."""
    code, margin = field.code, field.margin
    assert margin and isinstance(code, NumberCode)

    def decoded(output: str) -> str:
        return expression(decoding(code), y=output, **addresses.facts(field))

    logs = (_curve(y if source == OUTPUT else neuron(source), *c) for source, *c in margin.terms)
    floor, ceiling = map(literal, np.clip((margin.floor, margin.ceiling), -_NO_LIMIT, _NO_LIMIT))
    low, high = at["plain_low"], at["plain_high"]
    is_within = f"AND({high}>={floor},{low}<={ceiling})"
    return {
        "spread": f"MIN(EXP({'+'.join(logs) or 0}),{literal(min(margin.widest, _NO_LIMIT))})",
        "plain_low": decoded(f"({y}+{at['below']}*{at['spread']})"),
        "plain_high": decoded(f"({y}+{at['above']}*{at['spread']})"),
        "low": f"IF({is_within},MIN(MAX({floor},{low}),{decoded(y)}),{low})",
        "high": f"IF({is_within},MIN(MAX({ceiling},{decoded(y)}),{high}),{high})",
    }


def results(field: Field, sample: WorkedSample) -> dict[str, float]:
    """What the sheet holds for the sample that a new workbook shows."""
    code, margin, point = field.code, field.margin, normal_point(INTERVAL)
    assert margin and isinstance(code, NumberCode)
    inputs, y = np.array(sample.passes[0].values[:1]), np.array([[sample.outputs[field.first]]])
    below, above = np.interp([-point, point], NORMAL_POINTS, margin.quantiles)
    below, above, spread = min(below, 0), max(above, 0), margin.spreads(inputs, y[0])
    plain = (code.decode(y + spreads * spread) for spreads in (below, above))
    values = np.hstack([below, above, spread, *plain, *margin.bounds(code, inputs, y, INTERVAL)])
    return dict(zip(_SHARED | STEPS, values.tolist(), strict=True))


def digits(field: Field, sample: WorkedSample) -> str:
    """A number format with no more decimals than the usual interval warrants."""
    if not field.margin:
        return ""
    worked, notation = results(field, sample), field.column.notation
    reach = (worked["high"] - worked["low"]) / 2 * (100 if notation.shows_percent else 1)
    if not 1e-9 < reach < 1e12:
        return ""
    places = max(1 - math.floor(math.log10(reach)), 0)
    return f"#,##0.{'0' * places}".removesuffix(".") + "%" * notation.shows_percent


def add_intervals(book: Book, addresses: Addresses, sample: WorkedSample) -> None:
    if fields := addresses.plan.bounded:
        widths = [28, *[16] * len(fields)]
        book.add_sheet("Intervals", widths, _rows(addresses, sample)).freeze_panes(1, 1)


def _rows(addresses: Addresses, sample: WorkedSample) -> Iterator[Row]:
    fields, share = addresses.plan.bounded, f"Predict!{addresses.share}"
    yield headings("Standard", *(field.name for field in fields))
    columns = [_formulas(addresses, sample, field) for field in fields]
    for name, title in (_SHARED | STEPS).items():
        yield [title, *(column[name] for column in columns)]
    yield []
    point = f"IF(AND({share}>0,{share}<={WIDEST_INTERVAL}),NORMSINV((1+{share})/2),NA())"
    yield ["Point on a normal curve", Formula(point, normal_point(INTERVAL))]
    yield [Styled("The quantiles of held-out errors, in spreads", "note")]
    yield headings("Point", *["Quantile"] * len(fields))
    quantiles = (field.margin.quantiles for field in fields if field.margin)
    yield from map(list, zip(NORMAL_POINTS.tolist(), *quantiles, strict=True))


def _formulas(addresses: Addresses, sample: WorkedSample, field: Field) -> dict[str, Formula]:
    y, column = addresses.outputs.cell(field.first), _column(addresses, field)
    formulas = steps(addresses, field, cells_of(addresses, field), y, addresses.input_neuron)
    formulas["below"] = f"MIN({_quantile(column, f'-B{_POINT_ROW}')},0)"
    formulas["above"] = f"MAX({_quantile(column, f'B{_POINT_ROW}')},0)"
    return {name: Formula(formulas[name], value) for name, value in results(field, sample).items()}


def _quantile(column: str, point: str) -> str:
    """On a straight line between the two that are nearest."""
    rows = _FIRST_QUANTILE_ROW, _FIRST_QUANTILE_ROW + len(NORMAL_POINTS) - 1
    points, quantiles = (f"{name}{rows[0]}:{name}{rows[1]}" for name in ("A", column))
    at = f"MATCH({point},{points},1)"
    x0, x1, y0, y1 = (f"INDEX({r},{at}{more})" for r in (points, quantiles) for more in ("", "+1"))
    return f"{y0}+({y1}-{y0})*({point}-{x0})/({x1}-{x0})"


def _curve(x: str, knots: tuple[float, ...], values: tuple[float, ...]) -> str:
    pieces = [literal(values[0])]
    for (low, before), (high, after) in itertools.pairwise(zip(knots, values, strict=True)):
        numbers = {"low": low, "high": high, "slope": (after - before) / (high - low)}
        cells = {name: literal(number) for name, number in numbers.items()}
        pieces.append(expression("(min(max(x, low), high) - low) * slope", x=x, **cells))
    return "+".join(pieces)


def _column(addresses: Addresses, field: Field) -> str:
    return xl_col_to_name(1 + [each.name for each in addresses.plan.bounded].index(field.name))
