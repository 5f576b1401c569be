"""`backproplab inspect`: how a data file is read."""

import argparse
import json
from dataclasses import asdict
from typing import Any

import numpy as np

from ...engine.advice import giveaways
from ...engine.language import tr, tr_as
from ...engine.messages import counted, listed, quoted, sentences, with_commas
from ...engine.readers import FORMATS, Reading, ReadOptions
from ...engine.table import Column, Table, as_datetime, is_clock
from ..kind_names import KIND_NAMES
from .columns import ROLE_NAMES
from .hints import giveaway_hints, sequence_hint, time_hint
from .layout import aligned
from .reading import add_reading_arguments, apply_column_flags, read_with_progress
from .terminal import remark

# For each column; the rest are only counted.
_STRAYS_LISTED = 20
_TITLES = tr("Name"), tr("Kind"), tr("Role"), tr("Missing"), tr_as("of a column", "Values")
_SEPARATORS = {
    ",": tr("separator: comma"),
    ";": tr("separator: semicolon"),
    "\t": tr("separator: tab"),
    " ": tr("separator: spaces"),
    "|": tr("separator: bar"),
}
_DECIMALS = {".": tr("decimal point"), ",": tr("decimal comma")}
_DATES = {
    "dmy": tr("dates day first"),
    "mdy": tr("dates month first"),
    "ymd": tr("dates year first"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=tr("a data file"))
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object"))
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    reading = read_with_progress(arguments)
    table = apply_column_flags(reading.table, arguments)
    reading = reading.as_chosen(table)
    print(json.dumps(_summary(table, reading)) if arguments.json else _report(table, reading))
    remark(*sequence_hint(table), *giveaway_hints(giveaways(table)))
    return 0


def _summary(table: Table, reading: Reading) -> dict[str, Any]:
    return {
        "rows": len(table),
        "columns": [_column_summary(column) for column in table.columns],
        "options": asdict(reading.options),
        "sheets": reading.sheets,
        "notes": reading.notes,
        "standard_candidates": reading.candidates,
    }


def _column_summary(column: Column) -> dict[str, Any]:
    summary = {
        "name": column.name,
        "kind": column.kind,
        "role": column.role,
        "missing": int(column.missing.sum()),
    }
    if column.kind == "category":
        summary["categories"] = _labels(column)
    numbers = column.known_numbers
    if column.kind == "number":
        summary["mean"] = float(numbers.mean()) if len(numbers) else None
    if column.kind == "date":
        for key, pick in (("earliest", np.min), ("latest", np.max)):
            summary[key] = _iso(column, pick(numbers)) if len(numbers) else None
    if column.holds_numbers:
        rows = column.stray_rows[:_STRAYS_LISTED].tolist()
        summary["stray_count"] = len(column.stray_rows)
        summary["strays"] = [{"row": row + 1, "text": column.text(row)} for row in rows]
    return summary


def _iso(column: Column, seconds: float) -> str:
    time = as_datetime(seconds)
    return (time.time() if is_clock(column.notation.dates) else time).isoformat()


def _report(table: Table, reading: Reading) -> str:
    rows = [["", *_TITLES]]
    for number, c in enumerate(table.columns, 1):
        kind, role = KIND_NAMES[c.kind], ROLE_NAMES[c.role]
        rows.append([str(number), c.name, kind, role, f"{c.missing.sum():,}", _values(c)])
    lines = [
        with_commas([counted(len(table), "row"), counted(len(table.columns), "column")]),
        _describe(reading.options),
        *(
            [tr("Sheets: {names}", names=listed(reading.sheets, 30))]
            if len(reading.sheets) > 1
            else []
        ),
        "",
        *aligned(rows),
        "",
        *reading.notes,
        *time_hint(table),
        *_stray_lines(table),
    ]
    return "\n".join(lines).rstrip()


def _describe(options: ReadOptions) -> str:
    separator, decimal = options.separator, options.decimal
    parts = [
        FORMATS[options.format or "text"],
        options.sheet and quoted(options.sheet),
        options.encoding,
        separator and _SEPARATORS.get(separator, tr("separator: {mark}", mark=separator)),
        decimal and _DECIMALS[decimal],
        options.dates and _DATES[options.dates],
        {True: tr("with a header"), False: tr("no header"), None: None}[options.header],
        options.transpose and tr("transposed"),
    ]
    return with_commas(part for part in parts if part)


def _values(column: Column) -> str:
    if not column.holds_numbers:
        return listed(_labels(column), 3)
    if not len(numbers := column.known_numbers):
        return ""
    if column.kind == "date":
        low, high = map(column.notation.spell, (numbers.min(), numbers.max()))
        return tr("{low} to {high}", low=low, high=high)
    return tr(
        "{low:g} to {high:g}, mean {mean:g}",
        low=numbers.min(),
        high=numbers.max(),
        mean=numbers.mean(),
    )


def _stray_lines(table: Table) -> list[str]:
    lines = []
    for column in table.columns:
        lines += map(column.describe_stray, column.stray_rows[:_STRAYS_LISTED].tolist())
        if (rest := len(column.stray_rows) - _STRAYS_LISTED) > 0:
            lines.append(
                tr(
                    "Column {name} has {rest:,} more such cells.",
                    name=quoted(column.name),
                    rest=rest,
                )
            )
    advice = tr("Correct these cells, or use --missing WORD or --kind COL=category.")
    if any(c.kind == "date" and len(c.stray_rows) for c in table.columns):
        advice = sentences(advice, tr("--dates gives the order of day and month."))
    return [*lines, advice] if lines else []


def _labels(column: Column) -> list[str]:
    return [column.labels[code] for code in np.unique(column.codes).tolist() if code]
