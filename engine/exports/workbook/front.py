"""The workbook's first sheet: inputs to type on the left, predictions on the right."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...encoding import CategoryCode, NumberCode
from ...messages import counted
from ...sheet_writer import Book, Formula, Row, Styled, headings
from ..formulas import decoding
from ..plan import Field
from .addresses import FIRST_TYPED_ROW, VALUE_ROW, Addresses, across, expression, neuron_value
from .sample import WorkedSample

_MISSING = "Missing"
_UNKNOWN = "Training never met this class"
_BEYOND = "Outside the training range"
_DOUBTFUL = "Training met nothing like the inputs that are marked, so this is only a guess."


def add_front(book: Book, addresses: Addresses, sample: WorkedSample) -> None:
    plan = addresses.plan
    top: list[Row] = [
        [Styled(plan.title, "title")],
        [Styled("Type in the yellow cells. The other sheets show the arithmetic.", "note")],
        [*[None] * 3, Styled(Formula(f'IF({addresses.doubts}>0,"{_DOUBTFUL}","")', ""), "warning")],
    ]
    sides = itertools.zip_longest(_questions(addresses, sample), _answers(addresses, sample))
    body = ([*(left or [None] * 4), *(right or [])] for left, right in sides)
    widths = [
        _width(field.name for field in plan.inputs),
        _width(_classes(plan.inputs)),
        _width(["In the samples", *map(_seen, plan.inputs)]),
        _width([_UNKNOWN, _BEYOND]),
        _width([*plan.model.output_names, *(field.name for field in plan.standards)]),
        _width(_classes(plan.standards)),
    ]
    sheet = book.add_sheet("Predict", widths, [*top, *body])
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.set_selection(FIRST_TYPED_ROW - 1, 1, FIRST_TYPED_ROW - 1, 1)
    for row, field in enumerate(plan.inputs, FIRST_TYPED_ROW - 1):
        if isinstance(field.code, CategoryCode):
            choices = {"validate": "list", "source": f"={addresses.classes(field)}"}
            sheet.data_validation(row, 1, row, 1, choices | {"show_error": False})


def _questions(addresses: Addresses, sample: WorkedSample) -> Iterator[Row]:
    yield [*headings("Input", "Value"), Styled("In the samples", "indented heading"), None]
    for field, cell in zip(addresses.plan.inputs, sample.cells, strict=True):
        facts = addresses.facts(field)
        if isinstance(field.code, CategoryCode):
            style, remark = "typed class", f'IF({facts["is_doubtful"]}=1,"{_UNKNOWN}","")'
        else:
            notation = field.column.notation
            style = "typed percent" if notation.shows_percent else "typed number"
            style = "typed in percent" if notation.in_percent else style
            remark = f'IF({facts["is_doubtful"]}=1,"{_BEYOND}","")'
            remark = f'IF(ISNUMBER({facts["read"]}),{remark},"Not a number")'
        warning = f'IF({facts["is_missing"]}=1,"{_MISSING}",{remark})'
        yield [
            field.name,
            Styled(cell, style),
            Styled(_seen(field), "remark"),
            Styled(Formula(warning, _MISSING if cell == "" else ""), "warning"),
        ]


def _answers(addresses: Addresses, sample: WorkedSample) -> Iterator[Row]:
    plan = addresses.plan
    yield headings("Standard", "Prediction")
    for field in plan.standards:
        prediction = Formula(_prediction(addresses, field), sample.prediction(field))
        yield [field.name, Styled(prediction, "prediction")]
    # Where there is only one class, its neuron has no say.
    categories = [f for f in plan.standards if len(addresses.class_rows.get(f.name, ())) > 1]
    if categories:
        yield []
        yield headings("Class", "Output")
    names = plan.model.output_names
    for field in categories:
        for neuron in range(field.first, field.end):
            output = Formula(neuron_value(len(plan.layers), neuron), sample.values[-1][neuron])
            yield [names[neuron], Styled(output, "output")]


def _prediction(addresses: Addresses, field: Field) -> str:
    code, last = field.code, len(addresses.plan.layers)
    output = neuron_value(last, field.first)
    if isinstance(code, NumberCode) and field.threshold:
        return f"IF({output}>{field.threshold!r},1,0)"
    if isinstance(code, NumberCode):
        return expression(decoding(code), y=output, **addresses.facts(field))
    if code.width > 1:
        votes = f"'Layer {last}'!{across(VALUE_ROW, field.first, field.end)}"
        best = f"MATCH(MAX({votes}),{votes},0)"
    else:
        best = f"IF({output}>{field.threshold or 0.5!r},{len(code.classes)},1)"
    return f'INDEX({addresses.classes(field)},{best})&""'


def _seen(field: Field) -> str:
    if isinstance(field.code, CategoryCode):
        return counted(len(field.code.classes), "choice")
    if field.met is None:
        return "none"
    notation = replace(field.column.notation, decimal=None)
    low, high = map(notation.spell_rounded, field.ends)
    return f"{low} to {high} {'' if notation.shows_percent else notation.unit}".strip()


def _classes(fields: Sequence[Field]) -> Iterator[str]:
    for field in fields:
        if isinstance(field.code, CategoryCode):
            yield from field.code.classes


def _width(texts: Iterable[str]) -> int:
    """Room for the longest, within reason. A Chinese character takes that of two letters."""
    longest = max((len(text) + sum(c > "\u2e7f" for c in text) for text in texts), default=0)
    return min(max(longest + 2, 14), 40)
