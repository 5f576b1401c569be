"""The engine's formulas, spelled for a spreadsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from ...encoding import CategoryCode
from ...formulas import plain_call, spell
from ..formulas import ENCODE_NUMBER, ENCODE_RAMP, decoding
from ..plan import Field

Facts = dict[str, str]  # The cell of each of a column's facts.


class Strip(NamedTuple):
    """A layer's numbers, side by side in one row."""

    sheet: str  # Such as "'Layer 1'!", or "" on the formula's own sheet.
    row: int | str
    start: int  # The first neuron's column, from 0.

    def cell(self, neuron: int) -> str:
        return f"{self.sheet}{xl_col_to_name(self.start + neuron)}{self.row}"

    def span(self, first: int, end: int) -> str:
        return f"{self.cell(first)}:{self._replace(sheet='').cell(end - 1)}"


def expression(formula: str, **cells: str) -> str:
    return spell(formula, cells, _call)


def for_each(formula: str, **ranges: str) -> str:
    """For an array formula, where MIN and MAX would make one number of all."""

    def call(name: str, *operands: str) -> str:
        if name in ("min", "max"):
            return _call("if_above", *operands, *(operands if name == "max" else operands[::-1]))
        return _call(name, *operands)

    return spell(formula, ranges, call)


def literal(number: float) -> str:
    return repr(float(number)).upper().removesuffix(".0")


def place_of(value: str, array: str, count: int) -> str:
    """From 1. To some spreadsheets, an array of one is no array."""
    return f"MATCH({value},{array},0)" if count > 1 else "1"


def encoding(field: Field, facts: Facts) -> Iterator[str]:
    """The value of each of an input's neurons."""
    code, used = field.code, facts["counts_as"]
    if isinstance(code, CategoryCode):
        for place, share in zip(code.neuron_classes, code.blend, strict=True):
            yield f"IF({used}=0,{literal(share)},IF({used}={place + 1},1,0))"
        return
    yield expression(ENCODE_NUMBER, x=used, offset=facts["offset"], scale=facts["scale"])
    if code.marks_gaps:
        yield facts["is_missing"]
    for low, high in code.ramps:
        yield expression(ENCODE_RAMP, x=used, low=literal(low), high=literal(high))


def answer(field: Field, facts: Facts, outputs: Strip) -> str:
    """A standard's prediction."""
    code, output = field.code, outputs.cell(field.first)
    if isinstance(code, CategoryCode):
        return f'INDEX({facts["classes"]},{_best(field, code, outputs)})&""'
    if field.threshold:
        return f"IF({output}>{literal(field.threshold)},1,0)"
    return expression(decoding(code), y=output, **facts)


def chance(field: Field, outputs: Strip) -> str:
    """That of the class which is the answer. As in `CategoryCode.chances`, none is below 0."""
    code, output = field.code, outputs.cell(field.first)
    assert isinstance(code, CategoryCode)
    if code.width > 1:
        votes = outputs.span(field.first, field.end)
        total = f"SUMPRODUCT({votes}*({votes}>0))"
        return f"IF(MAX({votes})>0,MAX({votes})/{total},1/{code.width})"
    return f"MIN(MAX(IF({_best(field, code, outputs)}=1,1-{output},{output}),0),1)"


def _best(field: Field, code: CategoryCode, outputs: Strip) -> str:
    if code.width > 1:
        votes = outputs.span(field.first, field.end)
        return f"MATCH(MAX({votes}),{votes},0)"
    threshold = literal(field.threshold or 0.5)
    return f"IF({outputs.cell(field.first)}>{threshold},{len(code.classes)},1)"


def _call(name: str, *operands: str) -> str:
    if name == "if_above":
        return "IF({}>{},{},{})".format(*operands)
    return plain_call("LN" if name == "log" else name.upper(), *operands)
