"""The lists of columns at the head of a Python module."""

from collections.abc import Iterator
from typing import Any

from .. import grammar
from ..encoding import CategoryCode, Code, DateCode, NumberCode
from . import python_dates
from .plan import ExportPlan, Field
from .spellings import missing_words


def column_lists(plan: ExportPlan) -> Iterator[str]:
    yield "INPUTS = ["
    for field in plan.inputs:
        yield f"    {_described(field) | _reading(field)!r},"
    yield "]\nSTANDARDS = ["
    for field in plan.standards:
        threshold = {"threshold": field.threshold} if field.threshold else {}
        yield f"    {_described(field) | {'outputs': (field.first, field.end)} | threshold!r},"
    yield "]"
    if plan.derived:
        yield from _derived_columns(plan)


def _derived_columns(plan: ExportPlan) -> Iterator[str]:
    yield "# These are worked out from the inputs. Places count through INPUTS and then DERIVED."
    yield "DERIVED = ["
    for field, operation, sources in plan.derived:
        facts = _described(field) | _gaps(field.code) | {"sources": list(sources.values())}
        formula = f"lambda {', '.join(sources)}: {operation.formula}"
        yield f"    {repr(facts).removesuffix('}')}, 'formula': {formula}}},"
    yield f"]\nENCODED = {plan.encoded}  # The places of the columns that the network takes."


def _described(field: Field) -> dict[str, Any]:
    code = field.code
    if isinstance(code, CategoryCode):
        return {"name": field.name, "classes": list(code.classes)}
    scaling: dict[str, Any] = {"name": field.name}
    scaling |= {"offset": float(code.offset), "scale": float(code.scale)}
    scaling |= {"knots": list(code.knots)} if code.knots else {}
    return scaling if code.log_shift is None else scaling | {"log_shift": code.log_shift}


def _reading(field: Field) -> dict[str, Any]:
    code, notation = field.code, field.column.notation
    own = {
        "missing": [
            word for word in missing_words(field.column) if word not in grammar.MISSING_WORDS
        ],
        "decimal": notation.decimal,
    }
    if isinstance(code, CategoryCode):
        return {"blend": code.blend} | own
    if isinstance(code, DateCode):
        return own | _gaps(code) | {"range": field.ends} | python_dates.facts(field, code)
    return own | {
        "unit": notation.unit,
        "in_percent": notation.in_percent,
        **_gaps(code),
        "range": field.ends,
    }


def _gaps(code: Code) -> dict[str, Any]:
    assert isinstance(code, NumberCode)
    return {"if_missing": float(code.fill), "marks_gaps": code.marks_gaps}
