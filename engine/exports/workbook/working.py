"""The sheet Working, where each row of the sheet Many rows goes through the model.

A layer is one array formula. Only its sums are kept, and the next layer applies the activation.
"""

from collections.abc import Iterable, Iterator

from xlsxwriter.utility import xl_col_to_name

from ...encoding import CategoryCode
from ...network import ACTIVATIONS
from ...sheet_repeats import ROW, Repeat
from ...sheet_writer import Book, Formula, Row, Styled
from ..formulas import SOFTMAX_POWER
from ..networks import Stretch
from ..plan import Field
from . import intervals, reading
from .addresses import BIAS_ROW, COLUMN_FACTS, Addresses
from .spelling import Facts, Strip, encoding, for_each, literal

ROWS_SHEET = "Many rows"
HEADING_ROW, FIRST_ROW = 5, 6  # Of both sheets.
_READ = ("text", "bare", "read", "best", "is_missing", "counts_as", "is_doubtful")
_IS_USED = f"B{ROW}"
_NOTE = (
    f"Each row works out one of the sheet {ROWS_SHEET}. "
    "Row 4 finds the inputs' columns there, and says whose gaps get a note."
)


class Working:
    """One row's formulas, by column. `inputs` is that row's part of the sheet Many rows."""

    def __init__(self, addresses: Addresses, inputs: Strip, room: int) -> None:
        plan = addresses.plan
        self._addresses, self._inputs, self._room = addresses, inputs, room
        self.formulas: dict[int, Formula] = {}
        self._titles = {0: "Row", 1: "Is used"}
        self.width = 2
        self.read = {fact: self._strip(COLUMN_FACTS[fact], len(plan.cells)) for fact in _READ}
        self.places = self.read["text"]._replace(row=HEADING_ROW - 1)
        # Where a gap is a class of its own, it is not worth a note.
        self.noted = self.read["is_missing"]._replace(row=HEADING_ROW - 1)
        self._add_reading()
        values = [x for at in plan.encoded for x in encoding(plan.cells[at], self._facts(at))]
        self.inputs = encoded = self._strip("Input neurons", len(values))
        for neuron, formula in enumerate(values):
            self._put(encoded, neuron, formula)
        self.outputs = self._add_member(0, encoded.span(0, len(values)), None)
        for member in range(1, len(plan.voters)):
            self.outputs = self._add_member(member, encoded.span(0, len(values)), self.outputs)

    def add(self, title: str, formula: str) -> int:
        """One more column, at the place that is returned."""
        strip = self._strip(title, 1)
        self._put(strip, 0, formula, 1)
        return strip.start

    def add_interval(self, field: Field) -> list[str]:
        """The cells of a standard's low and high."""
        strip = self._strip(f"Interval of {field.name}", len(intervals.STEPS))
        own = {name: strip.cell(at) for at, name in enumerate(intervals.STEPS)}
        cells, y = intervals.cells_of(self._addresses, field) | own, self.outputs.cell(field.first)
        formulas = intervals.steps(self._addresses, field, cells, y, self.inputs.cell)
        for at, name in enumerate(own):
            self._put(strip, at, formulas[name])
        return [own["low"], own["high"]]

    def write(self, book: Book, count: int) -> None:
        sheet = book.add_sheet("Working", [], self._rows())
        sheet.freeze_panes(HEADING_ROW, 1)
        tally = self._addresses.plan.tally
        book.repeat_last_row(sheet, Repeat(count, lambda: tally.add(self.width)))

    def _rows(self) -> Iterator[Row]:
        plan, inputs = self._addresses.plan, self._inputs
        yield [Styled(_NOTE, "note")]
        yield from ([], [])
        top: Row = [None, None, *map(self._place, range(len(plan.inputs)), plan.inputs)]
        top += [None] * (self.noted.start - len(top))
        yield [*top, *(int("" not in field.classes) for field in plan.inputs)]
        yield [Styled(self._titles.get(at), "heading") for at in range(self.width)]
        is_found = f"COUNT({self.places.span(0, len(plan.inputs))})={len(plan.inputs)}"
        is_used = f"IF(AND({is_found},COUNTA({inputs.span(1, self._room)})>0),1,0)"
        own = {0: Formula(f"ROW({inputs.cell(0)})", ROW), 1: Formula(is_used, 0)}
        yield [*map((self.formulas | own).get, range(self.width))]

    def _place(self, at: int, field: Field) -> Formula:
        headings = self._inputs._replace(row=HEADING_ROW).span(0, self._room)
        is_named = reading.is_same(headings, self._addresses.facts(field)["name"])
        return Formula(f'IFERROR(MATCH(1,{is_named},0),"")', at + 2, 1)

    def _strip(self, title: str, count: int) -> Strip:
        self._titles[self.width] = title
        self.width += count
        return Strip("", ROW, self.width - count)

    def _put(self, strip: Strip, at: int, formula: str, width: int = 0) -> None:
        """A row that is not used costs no time."""
        self.formulas[strip.start + at] = Formula(f'IF({_IS_USED}=1,{formula},"")', "", width)

    def _facts(self, at: int) -> Facts:
        facts = self._addresses.facts(self._addresses.plan.cells[at])
        facts |= {fact: strip.cell(at) for fact, strip in self.read.items()}
        if "classes" in facts:
            facts["matches"] = reading.match(facts, facts["classes"], facts["keys"])
        return facts

    def _add_reading(self) -> None:
        plan = self._addresses.plan
        for at, field in enumerate(plan.inputs):
            typed = f"INDEX({self._inputs.span(0, self._room)},1,{self.places.cell(at)})"
            is_class = isinstance(field.code, CategoryCode)
            for fact, formula in reading.given(field, self._facts(at), typed).items():
                self._put(self.read[fact], at, formula, is_class and fact in ("best", "counts_as"))
        for at, each in enumerate(plan.derived, len(plan.inputs)):
            sources = {name: self._facts(place) for name, place in each.sources.items()}
            for fact, formula in reading.derived(each, self._facts(at), sources).items():
                self._put(self.read[fact], at, formula)

    def _add_member(self, member: int, sources: str, earlier: Strip | None) -> Strip:
        """The outputs so far: each member adds its share to those of the earlier ones."""
        addresses, voter = self._addresses, self._addresses.plan.voters[member]
        whose = f" of member {voter.number}" * addresses.plan.is_committee
        values: list[str] = []
        for layer in voter.layers:
            count = len(layer.weights)
            sums = self._strip(f"Sums in layer {layer.number}{whose}", count)
            weighed = f"MMULT({sources},{addresses.weights(member, layer.number)})"
            if layer.biases is not None:
                weighed += f"+{addresses.strip(member, layer.number, BIAS_ROW).span(0, count)}"
            self._put(sums, 0, weighed, count)
            values = list(_activated(layer.stretches, sums))
            sources = values[0]  # Only the last layer has more than one stretch.
        outputs = self._strip(
            "Outputs so far" if whose else "Outputs", len(voter.layers[-1].weights)
        )
        for (_, first, end), value in zip(voter.layers[-1].stretches, values, strict=True):
            before = f"{earlier.span(first, end)}+" if earlier else ""
            self._put(outputs, first, f"{before}{literal(voter.share)}*({value})", end - first)
        return outputs


def _activated(stretches: Iterable[Stretch], sums: Strip) -> Iterator[str]:
    for activation, first, end in stretches:
        z = sums.span(first, end)
        if activation == "softmax":
            powers = for_each(SOFTMAX_POWER, z=z, peak=f"MAX({z})")
            yield f"{powers}/SUM({powers})"
        else:
            yield for_each(ACTIVATIONS[activation].value, z=z)


def fetch(column: int, count: int) -> str:
    """For the sheet Many rows. It stays right when rows there are sorted, inserted or deleted."""
    rows = f"${FIRST_ROW}:${{0}}${FIRST_ROW + count - 1}"
    wanted, keys = (f"Working!${name}{rows.format(name)}" for name in (xl_col_to_name(column), "A"))
    return f"INDEX({wanted},MATCH(ROW(),{keys},0))"
