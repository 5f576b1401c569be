"""The sheets of facts about each column and class, which also read the first sheet's inputs."""

from collections.abc import Iterator, Mapping

from ...encoding import CategoryCode, NumberCode
from ...grammar import class_key, classes_by_key
from ...sheet_writer import Book, Cell, Formula, Row, headings
from ..plan import Field
from ..spellings import missing_place, missing_words
from . import reading
from .addresses import COLUMN_FACTS, FIRST_TYPED_ROW, Addresses
from .sample import WorkedSample

_Results = dict[str, float | str]


def add_columns(book: Book, addresses: Addresses, sample: WorkedSample) -> None:
    widths = [28, *[14] * len(COLUMN_FACTS)]
    book.add_sheet("Columns", widths, _columns(addresses, sample)).freeze_panes(1, 1)
    if addresses.class_rows:
        book.add_sheet("Classes", [28, 28, 12, 28], _classes(addresses, sample)).freeze_panes(1, 0)


def _columns(addresses: Addresses, sample: WorkedSample) -> Iterator[Row]:
    plan = addresses.plan
    yield headings("Column", *COLUMN_FACTS.values())
    for row, (field, cell) in enumerate(
        zip(plan.inputs, sample.cells, strict=True), FIRST_TYPED_ROW
    ):
        formulas = reading.given(field, addresses.facts(field), f"Predict!B{row}")
        yield _row(field, _for_reading(field) | _live(formulas, _results(field, cell)))
    for each, cell in zip(plan.derived, sample.derived, strict=True):
        sources = {name: addresses.facts(plan.cells[at]) for name, at in each.sources.items()}
        formulas = reading.derived(each, addresses.facts(each.field), sources)
        yield _row(each.field, _live(formulas, _results(each.field, cell)))
    for field in plan.standards:
        yield _row(field, {"fill": None})


def _row(field: Field, facts: Mapping[str, Cell]) -> Row:
    code, known = field.code, {}
    if isinstance(code, NumberCode):
        known = {"fill": code.fill, "offset": code.offset, "scale": code.scale}
        known = known | {"shift": code.log_shift}
    return [field.name, *map({**known, **facts}.get, COLUMN_FACTS)]


def _live(formulas: dict[str, str], results: _Results) -> dict[str, Cell]:
    return {name: Formula(text, results[name]) for name, text in formulas.items()}


def _for_reading(field: Field) -> dict[str, Cell]:
    notation, (low, high) = field.column.notation, field.ends
    words = "|".join(["", *missing_words(field.column), ""])
    if isinstance(field.code, CategoryCode):
        return {"missing_words": words, "fill": max(missing_place(field.code) + 1, 0)}
    unit = "%" if notation.in_percent else notation.unit.replace("%", "")
    return {"missing_words": words, "low": low, "high": high, "unit": unit}


def _results(field: Field, cell: float | str) -> _Results:
    code, text = field.code, cell if isinstance(cell, str) else f"{cell:.15g}"
    both: _Results = {"text": text, "is_missing": int(not text), "is_doubtful": 0}
    if isinstance(code, NumberCode):
        return both | {"bare": text, "read": cell, "counts_as": cell if text else code.fill}
    return both | {
        "bare": text.lower(),
        "read": class_key(text),
        "best": 2 * bool(text),
        "counts_as": code.places[text] + 1,
    }


def _classes(addresses: Addresses, sample: WorkedSample) -> Iterator[Row]:
    yield [*headings("Column"), *headings("Class", "Is typed", "Other spellings")]
    for field, cell in zip(addresses.plan.inputs, sample.cells, strict=True):
        code, at = field.code, addresses.facts(field)
        if isinstance(code, CategoryCode):
            keys = {name: key for key, name in classes_by_key(code.classes).items()}
            for name, row in zip(code.classes, addresses.class_rows[field.name], strict=True):
                score = Formula(reading.match(at, f"B{row}", f"D{row}"), 2 * (name == cell != ""))
                yield [field.name, name, score, keys.get(name)]
    for field in addresses.plan.standards:
        if isinstance(field.code, CategoryCode):
            for name in field.code.classes:
                yield [field.name, name]
