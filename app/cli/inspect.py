"""`backproplab inspect`: how a data file is read."""

import argparse
import json
import unicodedata
from dataclasses import asdict
from typing import Any

import numpy as np

from ...engine.advice import giveaways
from ...engine.messages import counted, listed, quoted
from ...engine.readers import DECIMALS, FORMATS, SEPARATORS, Reading, ReadOptions
from ...engine.table import DATE_ORDERS, Column, Table, as_datetime, is_clock
from .hints import giveaway_hints, sequence_hint, time_hint
from .reading import add_reading_arguments, apply_column_flags, read_with_progress
from .terminal import remark

# For each column; the rest are only counted.
_STRAYS_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a data file")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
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
    rows = [["", "Name", "Kind", "Role", "Missing", "Values"]]
    for number, c in enumerate(table.columns, 1):
        rows.append([str(number), c.name, c.kind, c.role, f"{c.missing.sum():,}", _values(c)])
    lines = [
        f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}",
        _describe(reading.options),
        *([f"Sheets: {listed(reading.sheets, 30)}"] if len(reading.sheets) > 1 else []),
        "",
        *_aligned(rows),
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
        separator and f"separator: {SEPARATORS.get(separator, separator).lower()}",
        decimal and f"decimal {DECIMALS[decimal].lower()}",
        options.dates and f"dates {DATE_ORDERS[options.dates].lower()}",
        {True: "with a header", False: "no header", None: None}[options.header],
        options.transpose and "transposed",
    ]
    return ", ".join(part for part in parts if part)


def _values(column: Column) -> str:
    if not column.holds_numbers:
        return listed(_labels(column), 3)
    if not len(numbers := column.known_numbers):
        return ""
    if column.kind == "date":
        return f"{column.notation.spell(numbers.min())} to {column.notation.spell(numbers.max())}"
    return f"{numbers.min():g} to {numbers.max():g}, mean {numbers.mean():g}"


def _stray_lines(table: Table) -> list[str]:
    lines = []
    for column in table.columns:
        lines += map(column.describe_stray, column.stray_rows[:_STRAYS_LISTED].tolist())
        if (rest := len(column.stray_rows) - _STRAYS_LISTED) > 0:
            lines.append(f"Column {quoted(column.name)} has {rest:,} more such cells.")
    advice = "Correct these cells, or use --missing WORD or --kind COL=category."
    if any(c.kind == "date" and len(c.stray_rows) for c in table.columns):
        advice += " --dates gives the order of day and month."
    return [*lines, advice] if lines else []


def _labels(column: Column) -> list[str]:
    return [column.labels[code] for code in np.unique(column.codes).tolist() if code]


def _aligned(rows: list[list[str]]) -> list[str]:
    def width(text: str) -> int:
        return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)

    widths = [max(map(width, cells)) for cells in zip(*rows, strict=True)]
    return [
        "  ".join(c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]
