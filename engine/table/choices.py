"""Laying the user's own choices of role and kind over the guessed ones."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from unicodedata import normalize

from ..errors import InputError
from ..language import tr
from ..messages import listed, quoted, with_commas
from .column import KINDS, Column, Kind
from .default_roles import as_standards, with_default_standard
from .ordering import with_group, with_sequence, with_time
from .table import Table
from .traits import holds_whole_numbers

ColumnChoice = str | int  # A name, or a number from 1.


def with_choices(
    table: Table,
    *,
    standards: Iterable[ColumnChoice] = (),
    ignore: Iterable[ColumnChoice] = (),
    kinds: Mapping[ColumnChoice, Kind] | None = None,
    time: ColumnChoice | None = None,
    sequence: ColumnChoice | None = None,
    group: ColumnChoice | None = None,
    known_ahead: Iterable[ColumnChoice] = (),
) -> Table:
    """Lay the user's choices over a table. Standards, if any are named, replace the present."""
    if time is not None:
        table = with_time(table, find_column(table, time))
    if sequence is not None:
        table = with_sequence(table, find_column(table, sequence))
    if group is not None:
        column = find_column(table, group)
        if sequence is not None and column.role == "sequence":
            raise InputError(tr("Column {name} cannot have two roles.", name=quoted(column.name)))
        table = with_group(table, column)
    table = table.with_columns(
        *(replace(c, known_ahead=True) for c in _find_all(table, known_ahead))
    )
    chosen, ignored = _find_all(table, standards), _find_all(table, ignore)
    ordering = {find_column(table, c).name for c in (time, sequence, group) if c is not None}
    new_kinds: dict[int, Kind] = {}
    for choice, kind in (kinds or {}).items():
        if kind not in KINDS:
            raise InputError(
                tr(
                    "{text} is not a kind; choose from {kinds}.",
                    text=quoted(kind),
                    kinds=with_commas(KINDS),
                )
            )
        column = find_column(table, choice)
        new_kinds[column.id] = kind
        if kind == "text":
            ignored.append(column)
        elif column.kind == "text" or (column.kind, column.role) == ("date", "ignored"):
            table = table.with_columns(column.as_role("input"))
    if both := [column for column in chosen if column in ignored]:
        raise InputError(
            tr("Column {name} cannot be a standard and be ignored.", name=quoted(both[0].name))
        )

    for column in (*chosen, *ignored):
        if column.name in ordering:
            raise InputError(tr("Column {name} cannot have two roles.", name=quoted(column.name)))

    present = table.in_role("standard")
    if chosen and set(chosen) != set(present):
        table = table.with_columns(*map(as_input, present))
        ids = {column.id for column in chosen}
        table = table.with_columns(
            *as_standards([c for c in table.columns if c.id in ids], table.is_series)
        )
    table = with_default_standard(table.with_columns(*(c.as_role("ignored") for c in ignored)))
    return table.with_columns(
        *(
            column.as_kind(new_kinds[column.id])
            for column in table.columns
            if column.id in new_kinds
        )
    )


def find_column(table: Table, choice: ColumnChoice) -> Column:
    """A column by its name, in any letter case, or else by its number from 1."""
    if isinstance(choice, str):
        exact = [c for c in table.columns if c.name == choice]
        if found := exact or [c for c in table.columns if name_key(c.name) == name_key(choice)]:
            return found[0]
    number = str(choice).strip()
    if re.fullmatch(r"\d{1,9}", number) and 1 <= int(number) <= len(table.columns):
        return table.columns[int(number) - 1]
    raise InputError(
        tr(
            "There is no column {text}. Give a number from 1 to {count} or a name: {names}.",
            text=quoted(str(choice)),
            count=len(table.columns),
            names=listed([column.name for column in table.columns]),
        )
    )


def name_key(name: str) -> str:
    """What "Petal Length", "petal_length" and "PetalLength" share."""
    return re.sub(r"[\s_]|(?<=[^\W\d])[.-](?=[^\W\d])", "", normalize("NFKC", name)).casefold()


def _find_all(table: Table, choices: Iterable[ColumnChoice]) -> list[Column]:
    # A lone name would otherwise be taken letter by letter.
    return [find_column(table, c) for c in ([choices] if isinstance(choices, str) else choices)]


def as_input(standard: Column) -> Column:
    """Undo `as_standard`: whole-number inputs are numbers."""
    whole = holds_whole_numbers(standard)
    return (standard.as_kind("number") if whole else standard).as_role("input")
