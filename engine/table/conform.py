"""Giving cells from elsewhere the meaning that a table's own columns have."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..errors import InputError
from ..language import tr
from ..messages import listed, quoted
from .choices import name_key
from .classes import KnownClasses
from .column import UNASKED, Column
from .following import with_derived_like, without_derived
from .table import Table


def places_by_name(names: Sequence[str], columns: Iterable[Column]) -> dict[Column, int]:
    """Where each column is among these names, whatever the letter case and spaces."""
    columns = list(columns)
    exact = {name: at for at, name in reversed(list(enumerate(names)))}
    places = {column: exact.pop(column.name) for column in columns if column.name in exact}
    alike = {name_key(name): at for name, at in exact.items()}
    for column in columns:
        if column not in places and name_key(column.name) in alike:
            places[column] = alike.pop(name_key(column.name))
    return places


def counterparts(columns: Iterable[Column], table: Table) -> dict[Column, Column]:
    """The table's column for each of these that it has: the same one, or one of that name.

    Columns that were given no names go by their order.
    """
    columns, own = list(columns), {column.id: column for column in table.columns}
    found = {column: own.pop(column.id) for column in columns if column.id in own}
    rest = list(own.values())
    places = places_by_name([c.name for c in rest], (c for c in columns if c not in found))
    found |= {column: rest[at] for column, at in places.items()}
    for role, theirs in (("input", table.given), ("standard", table.in_role("standard"))):
        ours = [column for column in columns if column.role == role]
        is_untouched = not (found.keys() & ours or set(found.values()) & set(theirs))
        if is_untouched and len(ours) == len(theirs) and (are_made_up(ours) or are_made_up(theirs)):
            found |= zip(ours, theirs, strict=True)
    return found


def are_made_up(columns: Iterable[Column]) -> bool:
    """The names given to nameless columns cannot be asked of another source."""
    return all(re.fullmatch(r"[xy]\d*", column.name) for column in columns)


def order_for(width: int, columns: Sequence[Column]) -> list[Column] | None:
    """The columns that so many nameless ones stand for, in their file's order."""
    choices = (), ("standard",), ("standard", *UNASKED), UNASKED
    for left_out in (*choices, ("standard", "ignored"), ("standard", "group")):
        order = [column for column in columns if column.role not in left_out]
        if len(order) == width:
            return order
    return None


def conformed(
    model: Column, given: Column, decimal: str | None = None, adds_classes: bool = False
) -> Column:
    """The given cells as the model column would hold them. Words that are no numbers stay strays.

    `decimal` is the mark of the cells' source, if it has shown one.
    """
    given = given.as_plain()
    if given.kind == "date" and model.kind == "number":
        given = given.as_kind("category")
    notation = model.notation.but(missing=given.notation.missing)
    if model.kind == "number":
        factor = _factor(model, given)
        numbers = notation.without_codes(given.numbers if factor == 1 else given.numbers * factor)
        own = notation.but(decimal or given.notation.decimal)
        column = replace(given, numbers=numbers, notation=own).with_words_read()
    elif model.kind == "date":
        own = replace(given, notation=given.notation.but(missing=notation.missing))
        # Dates that could not show their order by themselves take the model's.
        is_read = given.kind == "date" and len(given.known_numbers)
        column = given if is_read else own.as_dates(like=notation.dates)
    elif given.kind == "date":
        column = given.as_kind(model.kind)
    else:
        column = replace(given, notation=notation).as_kind(model.kind)
    if model.kind == "category":
        known = KnownClasses(model.used_labels if len(model) else model.labels[1:], notation)
        find = known.entered if adds_classes else known.asked
        column = column.relabelled(map(find, column.labels))
    return replace(column, name=model.name, role=model.role, notation=model.notation, id=model.id)


def refuse_derived(names: Sequence[str], columns: Sequence[Column]) -> None:
    """Columns named x² and y² must not pass for x and y, which may go by their order."""
    if derived := [c.name for c in columns if c.derivation and c.name in names]:
        given = [column for column in without_derived(columns) if column.role == "input"]
        if not places_by_name(names, given):
            raise InputError(
                tr(
                    "{name} is derived, and never asked for. Give {names}.",
                    name=quoted(derived[0]),
                    names=listed([column.name for column in given]),
                )
            )


def refuse_strays(columns: Iterable[Column]) -> None:
    for column in columns:
        if len(column.stray_rows):
            raise InputError(column.describe_stray(int(column.stray_rows[0])))


def appended(table: Table, rows: Table) -> Table:
    """The table with these rows below. Their columns are matched by name; inputs are needed."""
    expected = without_derived(table.columns)
    found = counterparts(expected, rows)
    for column in expected:
        if column.role == "input" and column not in found:
            raise InputError(tr("The new rows lack the input {name}.", name=quoted(column.name)))
    grown = table.insert_rows(len(table), len(rows))
    changed = []
    for column, given in found.items():
        new = conformed(column, given, adds_classes=True)
        refuse_strays([new] * (column.role not in UNASKED))
        changed.append(table.column(column.id).followed_by(new))
    return grown.with_columns(*changed)


def as_edit_of(old: Table, new: Table) -> Table:
    """A table that was built afresh with the same names stands for an edit of the old one."""
    if {column.id for column in old.columns} & {column.id for column in new.columns}:
        return new
    expected = without_derived(old.columns)
    found = counterparts(expected, new)
    is_whole = len(found) == len(expected) == len(new.columns) - len(new.derived)
    if not is_whole or not {c.name for c in new.derived} <= {c.name for c in old.derived}:
        return new
    columns = (conformed(model, found[model], adds_classes=True) for model in expected)
    return replace(new, columns=tuple(with_derived_like(old.columns, columns)))


def _factor(model: Column, given: Column) -> float:
    ours, theirs = model.notation, given.notation
    if given.kind != "number":
        return 1.0
    if ours.unit and theirs.unit not in ("", ours.unit):
        raise InputError(
            tr(
                "Column {name} is in {unit}, but was learned in {learned}.",
                name=quoted(model.name),
                unit=quoted(theirs.unit),
                learned=quoted(ours.unit),
            )
        )
    if ours.in_percent and theirs.shows_percent:
        return 100.0
    return 0.01 if ours.shows_percent and theirs.in_percent else 1.0
