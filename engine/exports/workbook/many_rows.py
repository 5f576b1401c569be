"""The sheet Many rows: answers on the left, and on the right as many rows as the user pastes."""

from collections.abc import Iterator
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from ...errors import InputError
from ...language import tr, tr_as
from ...limits import check_limit
from ...messages import counted
from ...sheet_repeats import ROW, Repeat
from ...sheet_writer import MOST_COLUMNS, Book, Formula, Row, Styled, text_width
from ..accuracy import accuracy, thresholds
from ..forecast import INTERVAL
from ..plan import Field
from .addresses import Addresses
from .intervals import digits
from .sample import WorkedSample
from .spelling import Strip, answer, chance, place_of
from .working import FIRST_ROW, HEADING_ROW, ROWS_SHEET, Working, fetch

_USUAL_ROWS = (1000, 500, 200, 100, 50, 20, 10)
# What a spreadsheet opens and works out in a few seconds.
_USUAL_FORMULAS, _USUAL_CELLS, _USUAL_PRODUCTS = 125_000, 500_000, 40_000_000
_PRODUCTS_A_CLASS = 20  # So many take as long as comparing a cell with one class.
_MOST_CELLS = 5_000_000
_SPARE_COLUMNS = 500  # For those of a pasted table that are no inputs.
_ROWS_WATCHED = 50  # Below the last, for more that were pasted.
_MOST_FROZEN = 4
_HINT = "If you paste their headings too, order and extra columns do not matter."


class _Answer(NamedTuple):
    title: str
    style: str
    width: int
    formula: str  # For the sheet Working.
    digits: str = ""
    is_end: bool = False  # Of an interval.


class ManyRows:
    """`count` is 0 if one row's working is too wide for a sheet."""

    def __init__(self, addresses: Addresses, sample: WorkedSample) -> None:
        plan = addresses.plan
        self._addresses = addresses
        self._answer_count = 1 + sum(map(_answer_count, plan.standards))
        # It begins with an empty column and ends far off, so that no cut and paste moves its ends.
        self._inputs = Strip(f"'{ROWS_SHEET}'!", ROW, self._answer_count)
        self._room = min(len(plan.inputs) + _SPARE_COLUMNS, MOST_COLUMNS - self._answer_count)
        self._working = working = Working(addresses, self._inputs, self._room)
        note = _Answer("Note", "warning", 36, self._note())
        self._shown = {
            working.add(each.title, each.formula): each for each in (*self._answers(sample), note)
        }
        self.count = self._count()
        plan.tally.total += self.count * working.width

    def _count(self) -> int:
        plan, width = self._addresses.plan, self._working.width
        if plan.many_rows is None:
            classes = sum(map(len, self._addresses.class_rows.values()))
            most = min(
                _USUAL_FORMULAS // len(self._working.formulas),
                _USUAL_CELLS // width,
                _USUAL_PRODUCTS // (plan.tally.total + _PRODUCTS_A_CLASS * classes),
            )
            fitting = (count for count in _USUAL_ROWS if count <= most)
            return next(fitting, _USUAL_ROWS[-1]) if width <= MOST_COLUMNS else 0
        if plan.many_rows < 0:
            raise InputError(tr("A workbook cannot answer {count} rows.", count=plan.many_rows))
        if plan.many_rows:
            check_limit(
                width, MOST_COLUMNS, tr("The working of one row"), tr_as("limited", "columns")
            )
            sheet = tr("The sheet {name}", name=ROWS_SHEET)
            check_limit(plan.many_rows, _MOST_CELLS // width, sheet, tr_as("limited", "rows"))
        return plan.many_rows

    def add_sheet(self, book: Book) -> None:
        inputs, first = self._addresses.plan.inputs, self._answer_count + 1
        widths = [*(each.width for each in self._shown.values()), 1]
        widths += [text_width([field.name, *field.classes], 11, 26) for field in inputs]
        sheet = book.add_sheet(ROWS_SHEET, widths, self._rows())
        book.repeat_last_row(sheet, Repeat(self.count))
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.repeat_rows(HEADING_ROW - 1)
        sheet.freeze_panes(HEADING_ROW, first - 2 if first - 2 <= _MOST_FROZEN else 0)
        sheet.set_selection(HEADING_ROW, first, HEADING_ROW, first)

    def add_working(self, book: Book) -> None:
        self._working.write(book, self.count)

    def _rows(self) -> Iterator[Row]:
        inputs, shown = self._addresses.plan.inputs, self._shown
        hint = f"Type or paste up to {counted(self.count, 'row')} in the yellow cells. {_HINT}"
        model = self._addresses.plan.model
        style = "alert" if model.warning else "note"
        rules = [None, Styled(" ".join(told[:3]), "note")] if (told := thresholds(model)) else []
        yield [Styled(ROWS_SHEET, "title"), *rules]
        yield [Styled(hint, "note")]
        yield [Styled(text, style) for text in accuracy(model)[:1]]
        yield [Styled(Formula(self._warning(), "", 1), "alert")]
        yield [
            *(self._heading(each) for each in shown.values()),
            None,
            *(Styled(field.name, "typed heading") for field in inputs),
        ]
        answers = [
            Styled(Formula(fetch(at, self.count), ""), each.style, each.digits)
            for at, each in shown.items()
        ]
        blanks = [Styled(None, "pasted class" if f.classes else "pasted number") for f in inputs]
        yield [*answers, None, *blanks]

    def _answers(self, sample: WorkedSample) -> Iterator[_Answer]:
        outputs = self._working.outputs
        for field in self._addresses.plan.standards:
            facts, width = self._addresses.facts(field), text_width([field.name, *field.classes])
            shown = digits(field, sample)
            yield _Answer(field.name, "answer", width, answer(field, facts, outputs), shown)
            if field.margin:
                low, high = self._working.add_interval(field)
                yield _Answer("low", "aside", 13, low, shown, is_end=True)
                yield _Answer("high", "aside", 13, high, shown, is_end=True)
            if len(field.classes) > 1:
                yield _Answer("Its chance", "aside", 11, chance(field, outputs), "0.0%")

    def _heading(self, answer: _Answer) -> Styled:
        if not answer.is_end:
            style = "indented heading" if answer.style == "warning" else "number heading"
            return Styled(answer.title, style)
        share, words = f"Predict!{self._addresses.share}", f"% {answer.title}"
        title = Formula(f'ROUND(100*{share},1)&"{words}"', f"{100 * INTERVAL:g}{words}")
        return Styled(title, "number heading")

    def _note(self) -> str:
        """It names the first input that is at fault, and counts the others."""
        count, read = len(self._addresses.plan.inputs), self._working.read
        names = self._addresses.input_names

        def about(words: str, flags: str, otherwise: str) -> str:
            total = f"SUM({flags})"
            first = f"INDEX({names},{place_of('1', flags, count)})"
            more = f'IF({total}>1," and "&({total}-1)&" more","")'
            return f'IF({total}>0,"{words}: "&{first}&{more},{otherwise})'

        gaps = f"{read['is_missing'].span(0, count)}*{self._working.noted.span(0, count)}"
        note = about("Missing", gaps, '""')
        note = about("Unlike training", read["is_doubtful"].span(0, count), note)
        return about("Not a number", f"IFERROR(0*{read['counts_as'].span(0, count)},1)", note)

    def _warning(self) -> str:
        count = len(self._addresses.plan.inputs)
        places = self._working.places._replace(sheet="Working!").span(0, count)
        first = place_of("1", f'1*({places}="")', count)
        absent = f"INDEX({self._addresses.input_names},{first})"
        left, right = (xl_col_to_name(self._inputs.start + at) for at in (0, self._room - 1))
        end = FIRST_ROW + self.count
        below = f"{left}{end}:{right}{end + _ROWS_WATCHED}"
        beyond = f"There is no answer below the yellow cells. Paste up to {self.count:,} at a time."
        return (
            f'IF(COUNT({places})<{count},"No column has the heading "&{absent}&".",'
            f'IF(COUNTA({below})>0,"{beyond}",""))'
        )


def _answer_count(field: Field) -> int:
    return 1 + 2 * bool(field.margin) + (len(field.classes) > 1)
