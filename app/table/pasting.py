"""Which columns a pasted block belongs in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...engine import InputError, Table
from ...engine.grammar import numeral
from ...engine.language import tr
from ...engine.messages import listed, sentences
from ...engine.readers import read_text, split_cells
from ...engine.table import Column, order_for, places_by_name, unescape_formula, without_derived
from ..sheet.headings import headings_of

Cells = list[list[str]]


class PastePlacement(NamedTuple):
    cells: Cells
    columns: Sequence[Column]  # Fewer than the cells have, if the table is to grow.
    remark: str = ""  # Where that is not just under the cursor.


def is_blank(table: Table) -> bool:
    return all(column.missing.all() for column in table.columns)


def is_whole_table(text: str) -> bool:
    return len(split_cells(text.strip("\r\n").rsplit("\n", 1)[-1])[0]) > 1


def pasted_table(blank: Table, text: str) -> tuple[Table, str]:
    """A whole table in place of a blank one. With no header it keeps the names that were there."""
    reading = read_text(text)
    table, remark = reading.table, sentences(*reading.notes[:3])
    if reading.options.header or table.time is not None or len(table.columns) != len(blank.columns):
        return table, remark
    pairs = zip(table.columns, blank.columns, strict=True)
    return Table.of(replace(new.as_role(old.role), name=old.name) for new, old in pairs), ""


def pasted_cells(text: str, is_from_sheet: bool) -> Cells:
    cells = split_cells(text, is_from_sheet)
    return [list(map(unescape_formula, row)) for row in cells] if "'" in text else cells


def placed(
    cells: Cells, table: Table, under_cursor: Sequence[Column], is_below: bool, is_own: bool
) -> PastePlacement:
    """By name under a header. Whole rows from elsewhere come in the order of the table's file.

    `under_cursor` are the sheet's columns from the cursor on, and `is_own` says that the cells
    were copied from this sheet. Cells that fall on a derived column are left out.
    """
    cells, columns, remark = _placed(cells, table, under_cursor, is_below, is_own)
    derived = {at: column for at, column in enumerate(columns) if column.derivation}
    if not derived:
        return PastePlacement(cells, columns, remark)
    if len(derived) == len(columns):
        raise InputError(columns[0].why_read_only)
    if not is_own:
        names = listed([column.name for column in derived.values()], 3)
        skipped = tr(
            "Nothing was pasted into {names}: derived cells follow their sources.", names=names
        )
        remark = sentences(remark, skipped)
    return PastePlacement(
        [[cell for at, cell in enumerate(row) if at not in derived] for row in cells],
        [column for column in columns if not column.derivation],
        remark,
    )


def _placed(
    cells: Cells, table: Table, under_cursor: Sequence[Column], is_below: bool, is_own: bool
) -> PastePlacement:
    width, is_at_edge = len(cells[0]), len(under_cursor) == len(table.columns)
    if places := _header(cells, table, under_cursor):
        order = sorted(places, key=places.__getitem__)
        others = [name for at, name in enumerate(cells[0]) if name and at not in places.values()]
        remark = (
            tr("The table has no {names}, so that was left out.", names=listed(others, 3))
            if others
            else ""
        )
        return PastePlacement([[row[places[c]] for c in order] for row in cells[1:]], order, remark)
    is_whole = width in (len(table.columns), len(table.columns) - len(table.derived))
    are_rows = (is_at_edge or is_whole) if is_below else (is_at_edge and is_whole)
    if width > 1 and are_rows and not is_own:
        file_order = _shown_order(table) if table.is_sketch else table.columns
        order = order_for(width, without_derived(file_order)) or order_for(width, file_order)
        if order and [c.id for c in order] != [c.id for c in under_cursor[:width]]:
            names = listed([column.name for column in order], 6)
            remark = tr("Pasted in the order of the table's source: {names}.", names=names)
            return PastePlacement(cells, order, remark)
    return PastePlacement(cells, under_cursor[:width])


def _header(cells: Cells, table: Table, under_cursor: Sequence[Column]) -> dict[Column, int]:
    first = cells[0]
    if len(cells) < 2:
        return {}
    if len(first) == 1:
        # A lone column goes where it is put, even if another has its name.
        return places_by_name(first, under_cursor[:1])
    places = places_by_name(first, table.columns)
    classes = {label for c in table.columns if c.kind == "category" for label in c.used_labels}
    is_telling = any(not (numeral(first[at]) or first[at] in classes) for at in places.values())
    is_complete = len(places) == len(first)
    has_inputs = places.keys() >= set(table.given)
    is_most = len(places) > 1 and 2 * len(places) >= len(first)
    return places if is_complete or (is_telling and (is_most or has_inputs)) else {}


def _shown_order(table: Table) -> list[Column]:
    return [heading.column for heading in headings_of(table, True) if heading.part == "cell"]
