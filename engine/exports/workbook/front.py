"""The workbook's first sheet: inputs to type on the left, predictions on the right."""

import itertools
import textwrap
from collections.abc import Iterator
from dataclasses import replace

from xlsxwriter.utility import xl_cell_to_rowcol

from ...encoding import CategoryCode
from ...messages import counted
from ...model.margins import WIDEST_INTERVAL
from ...sheet_writer import Book, Formula, Row, Styled, headings, text_width
from ..accuracy import accuracy
from ..forecast import INTERVAL
from ..plan import ExportPlan, Field
from . import intervals
from .addresses import FIRST_TYPED_ROW, Addresses
from .sample import WorkedSample
from .spelling import answer

_MISSING = "Missing"
_UNKNOWN = "Training never met this class"
_BEYOND = "Outside the training range"
_DOUBTFUL = "Training met nothing like the inputs that are marked, so this is only a guess."
_HOLDS = "Intervals hold"
_LINE = 58  # Letters, of the sentences under the predictions.
_SHARE_RULE = {
    "validate": "decimal",
    "criteria": "between",
    "minimum": 0.01,
    "maximum": WIDEST_INTERVAL,
    "error_message": f"Give a share from 1% to {WIDEST_INTERVAL:.1%}.",
}


def add_front(book: Book, addresses: Addresses, sample: WorkedSample, many: int) -> None:
    plan = addresses.plan
    more = f"The next sheet answers up to {counted(many, 'row')} at once. The others"
    more = more if many else "The other sheets"
    top: list[Row] = [
        [Styled(plan.title, "title")],
        [Styled(f"Type in the yellow cells. {more} show the arithmetic.", "note")],
        [*[None] * 3, Styled(Formula(f'IF({addresses.doubts}>0,"{_DOUBTFUL}","")', ""), "warning")],
    ]
    right = [*_answers(addresses, sample), *_accuracy(plan), *_outputs(addresses, sample)]
    sides = itertools.zip_longest(_questions(addresses, sample), right)
    body = ([*(left or [None] * 4), *(right or [])] for left, right in sides)
    widths = [
        text_width(field.name for field in plan.inputs),
        text_width(name for field in plan.inputs for name in field.classes),
        text_width(["In the samples", *map(_seen, plan.inputs)]),
        text_width([_UNKNOWN, _BEYOND]),
        text_width([_HOLDS, *plan.output_names, *(field.name for field in plan.standards)]),
        text_width(name for field in plan.standards for name in field.classes),
        *[14, 14],
    ]
    sheet = book.add_sheet("Predict", widths, [*top, *body])
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.set_selection(FIRST_TYPED_ROW - 1, 1, FIRST_TYPED_ROW - 1, 1)
    for row, field in enumerate(plan.inputs, FIRST_TYPED_ROW - 1):
        if isinstance(field.code, CategoryCode):
            choices = {"validate": "list", "source": f"={addresses.facts(field)['classes']}"}
            sheet.data_validation(row, 1, row, 1, choices | {"show_error": False})
    if plan.bounded:
        place = xl_cell_to_rowcol(addresses.share)
        sheet.data_validation(*place, *place, _SHARE_RULE)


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
    yield headings("Standard", "Prediction", *["Low", "High"] * bool(plan.bounded))
    for field in plan.standards:
        formula = answer(field, addresses.facts(field), addresses.outputs)
        prediction, ends = Formula(formula, sample.prediction(field)), []
        digits = intervals.digits(field, sample)
        if field.margin:
            cells, results = intervals.cells_of(addresses, field), intervals.results(field, sample)
            ends = [Styled(Formula(cells[e], results[e]), "aside", digits) for e in ("low", "high")]
        yield [field.name, Styled(prediction, "prediction", digits), *ends]
    if plan.bounded:
        yield [_HOLDS, Styled(INTERVAL, "typed number", "0.0%"), Styled("of new rows", "remark")]


def _accuracy(plan: ExportPlan) -> Iterator[Row]:
    yield []
    yield headings("Accuracy", *[""] * 3)
    for sentence in accuracy(plan.model):
        for line in textwrap.wrap(sentence, _LINE):
            yield [line]


def _outputs(addresses: Addresses, sample: WorkedSample) -> Iterator[Row]:
    plan = addresses.plan
    # Where there is only one class, its neuron has no say.
    categories = [field for field in plan.standards if len(field.classes) > 1]
    if categories:
        yield []
        yield headings("Class", "Output")
    names = plan.output_names
    for field in categories:
        for neuron in range(field.first, field.end):
            output = Formula(addresses.outputs.cell(neuron), sample.outputs[neuron])
            yield [names[neuron], Styled(output, "output")]


def _seen(field: Field) -> str:
    if isinstance(field.code, CategoryCode):
        return counted(len(field.code.classes), "choice")
    if field.met is None:
        return "none"
    notation = replace(field.column.notation, decimal=None)
    low, high = map(notation.spell_rounded, field.ends)
    return f"{low} to {high} {'' if notation.shows_percent else notation.unit}".strip()
