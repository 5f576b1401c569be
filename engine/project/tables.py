"""Tables in a project file."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from ..grammar import MAX_MAGNITUDE
from ..table import KINDS, OPERATIONS, ROLES, Column, Notation, Table
from ..table.date_spelling import is_pattern
from ..table.derivation import Derivation
from .archive import ArchiveReader, ArchiveWriter, expect, require


def write_table(table: Table, archive: ArchiveWriter) -> dict[str, Any]:
    return {
        "row_ids": archive.add(table.row_ids, "int64"),
        "next_row_id": table.next_row_id,
        "is_sketch": table.is_sketch,
        "columns": [_write_column(column, archive) for column in table.columns],
    }


def read_table(entry: Any, archive: ArchiveReader, ids: dict[int, int]) -> Table:
    """`ids` maps the file's column keys to live ids, so that its tables go on sharing columns."""
    row_ids = archive.array(entry["row_ids"], "int64", -1)
    columns = []
    for item in entry["columns"]:
        column = _read_column(item, archive, len(row_ids))
        columns.append(replace(column, id=ids.setdefault(expect(item["key"], int), column.id)))
    require(len({column.id for column in columns}) == len(columns), "column keys")
    columns = [
        replace(column, derivation=_read_derivation(item.get("derived"), ids))
        for column, item in zip(columns, entry["columns"], strict=True)
    ]
    next_id = expect(entry["next_row_id"], int)
    require(row_ids.max(initial=-1) < next_id < 2**40, "row ids")
    table = Table(tuple(columns), row_ids, next_id, expect(entry["is_sketch"], bool))
    require(len(table.derived) == sum(bool(c.derivation) for c in columns), "derived columns")
    return table


def _write_column(column: Column, archive: ArchiveWriter) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "key": column.id,
        "name": column.name,
        "kind": column.kind,
        "role": column.role,
        "notation": asdict(column.notation),
    }
    if column.known_ahead:
        entry["known_ahead"] = True
    if column.holds_numbers:
        entry["numbers"] = archive.add(column.numbers, "float64")
    if derivation := column.derivation:
        entry["derived"] = {"operation": derivation.operation, "sources": derivation.sources}
    if column.codes.any():
        # Words that were typed over are still among the labels. Leave them out.
        is_used = np.bincount(column.codes) > 0
        is_used[0] = True
        entry["words"] = [column.labels[code] for code in np.flatnonzero(is_used)]
        entry["codes"] = archive.add((np.cumsum(is_used) - 1)[column.codes], "int32")
    return entry


def _read_column(entry: Any, archive: ArchiveReader, rows: int) -> Column:
    require(entry["kind"] in KINDS and entry["role"] in ROLES, "kind or role")
    numbers, codes, labels = np.full(rows, np.nan), np.zeros(rows, np.int32), ("",)
    if entry["kind"] in ("number", "date"):
        numbers = archive.array(entry["numbers"], "float64", rows)
        require(not (np.abs(numbers) > MAX_MAGNITUDE).any(), "number")
    if "codes" in entry:
        codes = archive.array(entry["codes"], "int32", rows)
        labels = tuple(expect(word, str) for word in entry["words"])
        require(labels[0] == "" and 0 <= codes.min() <= codes.max() < len(labels), "words")
    notation = _read_notation(entry["notation"])
    require(bool(notation.dates) == (entry["kind"] == "date"), "spelling of dates")
    return Column(
        expect(entry["name"], str),
        entry["kind"],
        entry["role"],
        numbers,
        codes,
        labels,
        notation,
        known_ahead=expect(entry.get("known_ahead", False), bool),
    )


def _read_derivation(entry: Any, ids: dict[int, int]) -> Derivation | None:
    if entry is None:
        return None
    sources = tuple(ids[expect(key, int)] for key in entry["sources"])
    require(len(sources) == OPERATIONS[entry["operation"]].source_count, "derived columns")
    return Derivation(entry["operation"], sources)


def _read_notation(entry: Any) -> Notation:
    require(entry["decimal"] in (None, ".", ","), "decimal mark")
    missing = tuple(expect(word, str) for word in entry["missing"])
    unit, dates = expect(entry["unit"], str), expect(entry.get("dates", ""), str)
    require(is_pattern(dates), "spelling of dates")
    return Notation(entry["decimal"], unit, expect(entry["in_percent"], bool), missing, dates)
