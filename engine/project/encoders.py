"""A run's encoder and schema in a project file."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from ..encoding import CategoryCode, Code, DateCode, Encoder, NumberCode, SeriesEncoder
from ..encoding.codes import CYCLES
from ..encoding.series_encoder import Framing
from ..encoding.series_fitting import framing_of
from ..grammar import MAX_MAGNITUDE
from ..model import Range, Schema
from ..settings import Settings
from ..table import Column, Table
from .archive import expect, require


def write_encoder(encoder: Encoder) -> dict[str, Any]:
    def write(codes: Sequence[Code]) -> list[dict[str, Any]]:
        return [{k: v for k, v in asdict(code).items() if k != "column_id"} for code in codes]

    series = {}
    if isinstance(encoder, SeriesEncoder):
        series["series"] = encoder.framing._asdict() | {"sources": write(encoder.sources)}
    return series | {
        "inputs": write(encoder.inputs),
        "standards": write(encoder.standards),
        "is_joined": encoder.is_joined,
    }


def read_encoder(entry: Any, table: Table) -> Encoder:
    if "series" in entry:
        return _read_series(entry, table)
    inputs, standards = (
        tuple(
            _read_code(*pair) for pair in zip(entry[f"{role}s"], table.in_role(role), strict=True)
        )
        for role in ("input", "standard")
    )
    given_ids = tuple(column.id for column in table.given)
    return Encoder(inputs, standards, expect(entry["is_joined"], bool), given_ids)


def _read_series(entry: Any, table: Table) -> SeriesEncoder:
    def read(entries: Any, columns: Sequence[Column]) -> tuple[Code, ...]:
        return tuple(_read_code(*pair) for pair in zip(entries, columns, strict=True))

    series = entry["series"]
    settings = Settings().but(**{name: series[name] for name in Framing._fields[:6]})
    framing = framing_of(table, settings, read(series["sources"], table.in_role("input")))
    head = Column.of_numbers("lag", [])
    lags = [replace(head, id=-1 - at) for at in range(len(entry["inputs"]))]
    standards = read(entry["standards"], table.in_role("standard"))
    encoder = SeriesEncoder(read(entry["inputs"], lags), standards, False, (), framing)
    require(len(encoder.lags) == encoder.input_count == len(lags), "lags")
    return encoder


def write_met(schema: Schema) -> list[Any]:
    """For each column in use: the classes that the weights have met, the range, or null."""
    return [
        schema.ranges.get(head.id) if head.holds_numbers else head.labels[1:]
        for head in _in_use(schema)
    ]


def read_met(entry: Any, schema: Schema) -> Schema:
    heads, ranges = [], {}
    for head, met in zip(_in_use(schema), entry, strict=True):
        if not head.holds_numbers:
            heads.append(replace(head, labels=("", *(expect(name, str) for name in met))))
        elif met is not None:
            ranges[head.id] = Range(*(expect(end, float) for end in met))
    return Schema(schema.heads.with_columns(*heads), ranges)


def _in_use(schema: Schema) -> list[Column]:
    sources = (head for head in schema.given if head.role == "ignored")
    return [*schema.inputs, *schema.standards, *sources]


def _read_code(entry: Any, column: Column) -> Code:
    if not column.holds_numbers:
        classes = tuple(expect(name, str) for name in entry["classes"])
        shares = tuple(expect(share, float) for share in entry["shares"])
        require(0 < len(classes) == len(shares) and 0 <= min(shares) <= max(shares) <= 1, "classes")
        return CategoryCode(column.id, classes, shares)
    fill, offset, scale = (expect(entry[key], float) for key in ("fill", "offset", "scale"))
    shift = None if entry["log_shift"] is None else expect(entry["log_shift"], float)
    require(math.isfinite(fill + offset + scale) and scale > 0 and (shift or 0) >= 0, "scaling")
    require(abs(fill) <= 2 * MAX_MAGNITUDE, "scaling")
    if column.kind == "date":
        cycles = tuple(cycle for cycle in CYCLES if cycle in entry["cycles"])
        return DateCode(column.id, fill, offset, scale, cycles=cycles)
    is_flag, marks_gaps = (expect(entry[key], bool) for key in ("is_flag", "marks_gaps"))
    knots = tuple(expect(knot, float) for knot in entry.get("knots", ()))
    require(np.isfinite(knots).all() and (np.diff(knots) > 0).all(), "ramps")
    code = NumberCode(column.id, fill, offset, scale, is_flag, marks_gaps, shift, knots=knots)
    if "takes_threshold" in entry:
        return replace(code, takes_threshold=expect(entry["takes_threshold"], bool))
    cells = column.numbers[~column.missing]
    has_two = column.role == "standard" and set(np.unique(cells).tolist()) == {0, 1}
    return replace(code, takes_threshold=is_flag or (has_two and code.is_as_typed))
