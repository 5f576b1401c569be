"""The sheets that read what was typed: its number or its class, and whether it is doubtful."""

from collections.abc import Iterator

from ...encoding import CategoryCode, NumberCode
from ...grammar import MAX_MAGNITUDE, class_key, classes_by_key
from ...sheet_writer import Book, Cell, Formula, Row, headings
from ..plan import Derived, Field
from ..spellings import missing_place, missing_words
from .addresses import COLUMN_FACTS, FIRST_TYPED_ROW, Addresses, expression
from .sample import WorkedSample


def add_reading(book: Book, addresses: Addresses, sample: WorkedSample) -> None:
    widths = [28, *[14] * len(COLUMN_FACTS)]
    book.add_sheet("Columns", widths, _columns(addresses, sample)).freeze_panes(1, 1)
    if addresses.class_rows:
        book.add_sheet("Classes", [28, 28, 12, 28], _classes(addresses, sample)).freeze_panes(1, 0)


def _columns(addresses: Addresses, sample: WorkedSample) -> Iterator[Row]:
    yield headings("Column", *COLUMN_FACTS.values())
    for at, (field, cell) in enumerate(zip(addresses.plan.inputs, sample.cells, strict=True)):
        code, typed = field.code, f"Predict!B{FIRST_TYPED_ROW + at}"
        text = cell if isinstance(cell, str) else f"{cell:.15g}"
        facts: dict[str, Cell] = {
            "text": Formula(f'IF(ISERROR({typed}),"",{typed}&"")', text),
            "missing_words": "|".join(["", *missing_words(field.column), ""]),
        }
        if isinstance(code, CategoryCode):
            facts |= _class_facts(addresses, field, code, text)
        else:
            facts |= _number_facts(addresses, field, code, typed, cell, text)
        yield [field.name, *map(facts.get, COLUMN_FACTS)]
    for derived, cell in zip(addresses.plan.derived, sample.derived, strict=True):
        yield [derived.field.name, *map(_derived_facts(addresses, derived, cell).get, COLUMN_FACTS)]
    for field in addresses.plan.standards:
        code, facts = field.code, {}
        if isinstance(code, NumberCode):
            facts = {"offset": code.offset, "scale": code.scale, "shift": code.log_shift}
        yield [field.name, *map(facts.get, COLUMN_FACTS)]


def _number_facts(
    addresses: Addresses, field: Field, code: NumberCode, typed: str, cell: float | str, text: str
) -> dict[str, Cell]:
    at, notation, (low, high) = addresses.facts(field), field.column.notation, field.ends
    bare = f"TRIM({at['text']})"
    for old, new in ((at["unit"], ""), ('"$"', ""), ('"("', "-"), ('")"', "")):
        bare = f'SUBSTITUTE({bare},{old},"{new}")'
    from_text = _number_from_text(at["bare"], notation.decimal or ".")
    is_word = _is_among(f"LOWER(TRIM({at['text']}))", at["missing_words"])
    is_code = "".join(f",{at['read']}={number:.17G}" for number in notation.missing_numbers)
    is_code = f"IF(ISNUMBER({at['read']}),IF(OR(FALSE{is_code}),1,0),0)" if is_code else "0"
    is_beyond = f"IF(OR({at['read']}<{at['low']},{at['read']}>{at['high']}),1,0)"
    is_gap = cell == ""
    return {
        "fill": code.fill,
        "offset": code.offset,
        "scale": code.scale,
        "low": low,
        "high": high,
        "unit": "%" if notation.in_percent else notation.unit.replace("%", ""),
        "bare": Formula(bare, text),
        "read": Formula(f'IF(ISNUMBER({typed}),{typed},IFERROR({from_text},""))', cell),
        "is_missing": Formula(f"IF({is_word},1,{is_code})", int(is_gap)),
        "counts_as": Formula(
            f"IF({at['is_missing']}=1,{at['fill']},IF(ISNUMBER({at['read']}),{at['read']},"
            'VALUE("not a number")))',
            code.fill if is_gap else cell,
        ),
        "is_doubtful": Formula(
            f"IF({at['is_missing']}=1,0,IF(ISNUMBER({at['read']}),{is_beyond},0))", 0
        ),
    }


def _derived_facts(addresses: Addresses, derived: Derived, cell: float | str) -> dict[str, Cell]:
    at, code, cells = addresses.facts(derived.field), derived.field.code, addresses.plan.cells
    assert isinstance(code, NumberCode)
    sources = {name: addresses.facts(cells[place]) for name, place in derived.sources.items()}
    operands = {name: facts["counts_as"] for name, facts in sources.items()}
    value = expression(derived.operation.formula, **operands)
    value = f'IF(ABS({value})<={MAX_MAGNITUDE:G},{value},"")'
    if derived.operation.undefined:
        value = f'IFERROR({value},"")'
    # A source that is no number must spoil the prediction, rather than pass for a gap.
    total = "+".join(operands.values())
    gaps = "+".join(facts["is_missing"] for facts in sources.values())
    return {
        "fill": code.fill,
        "offset": code.offset,
        "scale": code.scale,
        "read": Formula(f'IF(ISERROR({total}),{total},IF({gaps}>0,"",{value}))', cell),
        "is_missing": Formula(f"IF(ISTEXT({at['read']}),1,0)", int(cell == "")),
        "counts_as": Formula(
            f"IF({at['is_missing']}=1,{at['fill']},{at['read']})", code.fill if cell == "" else cell
        ),
    }


def _number_from_text(text: str, own: str) -> str:
    """A spreadsheet turns most of what is typed into numbers itself. This is for what is left."""
    other = "," if own == "." else "."
    digits = f'SUBSTITUTE(SUBSTITUTE({text},"-",""),"%","")'
    first = f'FIND("{other}",{digits}&"{other}")'
    is_grouped = (
        f'AND(LEFT(RIGHT({digits},4),1)="{other}",LEFT({digits},1)<>"0",{first}>1,{first}<5)'
    )
    is_own = f'OR(ISNUMBER(FIND("{own}",{text})),{first}>LEN({digits}),{is_grouped})'
    by_own, by_other = (
        f'_xlfn.NUMBERVALUE({text},"{a}","{b}")' for a, b in ((own, other), (other, own))
    )
    return f'IF({text}="","",IF({is_own},{by_own},{by_other}))'


def _class_facts(
    addresses: Addresses, field: Field, code: CategoryCode, text: str
) -> dict[str, Cell]:
    at, matches = addresses.facts(field), addresses.matches(field)
    lower, key, best = at["bare"], at["read"], f"MAX({matches})"
    stem = f'IF(AND(LEN({lower})>1,RIGHT({lower},1)="."),LEFT({lower},LEN({lower})-1),{lower})'
    is_word = ",".join(_is_among(each, at["missing_words"]) for each in (lower, key))
    return {
        "fill": max(missing_place(code) + 1, 0),
        "bare": Formula(f"LOWER(TRIM({at['text']}))", " ".join(text.lower().split(" "))),
        "read": Formula(
            f'IF({lower}="true","1",IF({lower}="false","0",'
            f'IF(ISNUMBER(VALUE({lower})),VALUE({lower})&"",{stem})))',
            class_key(text),
        ),
        "is_missing": Formula(f"IF(AND({best}<2,OR({is_word})),1,0)", int(not text)),
        "counts_as": Formula(
            f"IF({at['is_missing']}=1,{at['fill']},IF({best}>0,MATCH({best},{matches},0),0))",
            code.places[text] + 1,
        ),
        "is_doubtful": Formula(f"IF({at['is_missing']}+{best}=0,1,0)", 0),
    }


def _is_among(text: str, words: str) -> str:
    return f'ISNUMBER(FIND("|"&{text}&"|",{words}))'


def _classes(addresses: Addresses, sample: WorkedSample) -> Iterator[Row]:
    yield [*headings("Column"), *headings("Class", "Is typed", "Other spellings")]
    for field, cell in zip(addresses.plan.inputs, sample.cells, strict=True):
        code, at = field.code, addresses.facts(field)
        if isinstance(code, CategoryCode):
            keys = {name: key for key, name in classes_by_key(code.classes).items()}
            for name, row in zip(code.classes, addresses.class_rows[field.name], strict=True):
                # MATCH and = ignore case, and MATCH has wildcards. TRIM also shrinks the spaces
                # within a name, so FIND makes sure that only those around it differ.
                text = at["text"]
                same = f"EXACT(TRIM({text}),TRIM(B{row})),ISNUMBER(FIND(B{row},{text}))"
                alike = f'IF(AND(D{row}<>"",EXACT({at["read"]},D{row})),1,0)'
                score = Formula(f'IF(AND({text}<>"",{same}),2,{alike})', 2 * (name == cell != ""))
                yield [field.name, name, score, keys.get(name)]
    for field in addresses.plan.standards:
        if isinstance(field.code, CategoryCode):
            for name in field.code.classes:
                yield [field.name, name]
