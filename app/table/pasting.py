"""Which columns a pasted block belongs in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from ...engine import InputError, Table
from ...engine.grammar import numeral
from ...engine.language import tr
from ...engine.messages import listed, quoted, sentences
from ...engine.progress import Progress
from ...engine.table import Column, as_read, common_mark, order_for, places_by_name, without_derived
from ..sheet.headings import headings_of

Cells = Sequence[Sequence[str]]  # Column by column.

_CELLS_FOR_A_MARK, _CHARACTERS_FOR_A_MARK = 5_000, 50_000


class Pasted(NamedTuple):
    text: str
    is_own: bool  # Whether it was copied from this sheet.
    is_from_sheet: bool  # From this one or a spreadsheet.
    mark: str | None  # The decimal mark that it was copied with, or that spreadsheets have here.


class PastePlacement(NamedTuple):
    cells: Cells
    columns: Sequence[Column]  # Fewer than the cells have, if the table is to grow.
    remark: str = ""  # Where that is not just under the cursor.


def is_blank(table: Table) -> bool:
    return all(column.missing.all() for column in table.columns)


def is_whole_table(text: str) -> bool:
    from ...engine.readers import split_columns

    return len(split_columns(text.strip("\r\n").rpartition("\n")[2])) > 1


def pasted_table(blank: Table, pasted: Pasted, progress: Progress) -> tuple[Table, str]:
    """A whole table in place of a blank one. With no header it keeps the names that were there."""
    from ...engine.readers import ReadOptions, read_text

    mark, doubt = None, ""
    if pasted.is_from_sheet:
        head = pasted.text[:_CHARACTERS_FOR_A_MARK]
        cells = head.replace("\n", "\t").split("\t")[: -1 if head != pasted.text else None]
        mark, doubt = _mark([(cell, None) for cell in cells], pasted)
    options = ReadOptions(decimal=mark if doubt or pasted.is_own else None)
    reading = read_text(pasted.text, options, progress)
    table, remark = reading.table, sentences(doubt, *reading.notes[:3])
    if reading.options.header or table.time is not None or len(table.columns) != len(blank.columns):
        return table, remark
    pairs = zip(table.columns, blank.columns, strict=True)
    return Table.of(replace(new.as_role(old.role), name=old.name) for new, old in pairs), doubt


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
        [texts for at, texts in enumerate(cells) if at not in derived],
        [column for column in columns if not column.derivation],
        remark,
    )


def decimal_mark(block: PastePlacement, pasted: Pasted) -> tuple[str | None, str]:
    """The mark to read the cells by in place of their columns' own, and any doubt about it."""
    step = len(block.cells[0]) * len(block.cells) // _CELLS_FOR_A_MARK + 1
    return _mark(
        [
            (text, None if column is None else column.notation.decimal)
            for texts, column in zip_longest(block.cells, block.columns)
            if column is None or column.kind == "number"
            for text in texts[::step]
        ],
        pasted,
    )


def _mark(cells: list[tuple[str, str | None]], pasted: Pasted) -> tuple[str | None, str]:
    """Each cell comes with its column's mark. Only one such as 1,234 allows both."""
    if pasted.is_own:
        return pasted.mark, ""
    if (shown := common_mark(text for text, _ in cells)) or not pasted.mark:
        return shown, ""
    unclear = [(text, own) for text, own in cells if (p := numeral(text)) and len(p.marks) > 1]
    # Plain text may come from anywhere, but seldom has its thousands marked.
    if not pasted.is_from_sheet and not any(pasted.mark in text for text, _ in unclear):
        return None, ""
    for text, own in unclear:
        if pasted.mark != (own or ("." if "," not in text else None)):
            return pasted.mark, tr(
                "Took {text} as {number}; if that is wrong, choose the decimal mark.",
                text=quoted(text),
                number=as_read(text, pasted.mark),
            )
    return pasted.mark, ""


def _placed(
    cells: Cells, table: Table, under_cursor: Sequence[Column], is_below: bool, is_own: bool
) -> PastePlacement:
    width, is_at_edge = len(cells), len(under_cursor) == len(table.columns)
    first = [texts[0] for texts in cells]
    if len(cells[0]) > 1 and (places := _header(first, table, under_cursor)):
        order = sorted(places, key=places.__getitem__)
        others = [name for at, name in enumerate(first) if name and at not in places.values()]
        remark = (
            tr("The table has no {names}, so that was left out.", names=listed(others, 3))
            if others
            else ""
        )
        return PastePlacement([cells[places[column]][1:] for column in order], order, remark)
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


def _header(first: list[str], table: Table, under_cursor: Sequence[Column]) -> dict[Column, int]:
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
