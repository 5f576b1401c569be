"""Adding derived inputs to a table, and saying what an edit has done to them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..language import tr, tr_count
from ..messages import counted, listed, quoted
from .column import ROLES, Column
from .derivation import OPERANDS, OPERATIONS, Derivation
from .following import formula_text, free_name, with_sources
from .notation import Notation
from .table import Table


def derive(
    table: Table, operation: str, sources: Sequence[Column], is_input: bool = True
) -> tuple[Table, Column]:
    """The table with this derived column, which it may have had already; and the column."""
    for source in sources:
        if reason := why_no_source(table, source):
            raise InputError(reason)
    ids = tuple(source.id for source in sources)
    orders = (ids, ids[::-1]) if operation == "product" else (ids,)
    for old in table.derived:
        if old.derivation and old.derivation.operation == operation and old.source_ids in orders:
            if is_input and old.role != "input":
                table = table.with_columns(old.as_role("input"))
            return table, table.column(old.id)
    text = formula_text(operation, sources)
    name = free_name(text, {column.name for column in table.columns})
    column = replace(
        Column.of_numbers(name, [], "input" if is_input else "ignored"),
        notation=Notation(sources[0].notation.decimal),
        derivation=Derivation(operation, ids, text),
    )
    at = max(at for at, c in enumerate(table.columns, 1) if c.role == "input" or c.id in ids)
    table = replace(table, columns=(*table.columns[:at], column, *table.columns[at:]))
    return table, table.column(column.id)


def why_no_source(table: Table, column: Column) -> str | None:
    if column.kind != "number":
        return tr(
            "An input can only be derived from numbers, and {name} has none.",
            name=quoted(column.name),
        )
    for each in with_sources([column], table.columns) if column.derivation else [column]:
        if each.role == "standard":
            return tr(
                "No input can be derived from the standard {name}: that would give the answer "
                "away.",
                name=quoted(each.name),
            )
    return None


def gaps_made(table: Table, column: Column) -> str | None:
    """A sentence on the rows where a derived column has no value, though its sources have."""
    assert column.derivation
    sources = [table.column(each) for each in column.source_ids]
    is_given = ~np.any([np.isnan(source.numbers) for source in sources], axis=0)
    if not (count := int((column.missing & is_given).sum())):
        return None
    where = OPERATIONS[column.derivation.operation].undefined or tr("it would be too large")
    names = dict(zip(OPERANDS, (quoted(source.name) for source in sources), strict=False))
    return tr(
        "{name} counts as missing in {rows}, where {condition}.",
        name=quoted(column.name),
        rows=counted(count, "row"),
        condition=where.format(**names),
    )


def side_effects(before: Table, after: Table) -> list[str]:
    """Sentences on the derived columns that an edit of roles, kinds or columns has affected."""
    now = {column.id: column for column in after.columns}
    pairs = [(old, now[old.id]) for old in before.derived if old.id in now]
    standards = {column.id for column in after.in_role("standard")}
    barred = [
        new.name
        for old, new in pairs
        if (old.role, new.role) == ("input", "ignored")
        and any(each.id in standards for each in with_sources([old], before.columns))
    ]
    plain = [new.name for _, new in pairs if not new.derivation]
    sentences = []
    if barred:
        sentences.append(
            tr_count(
                "{names} is now ignored: an input that is derived from a standard would give the "
                "answer away.",
                "{names} are now ignored: an input that is derived from a standard would give the "
                "answer away.",
                len(barred),
                names=listed(barred, 3),
            )
        )
    if plain:
        sentences.append(
            tr_count(
                "{names} keeps its values, but is no longer derived.",
                "{names} keep their values, but are no longer derived.",
                len(plain),
                names=listed(plain, 3),
            )
        )
    return sentences


def is_same_problem(old: Table, new: Table) -> bool:
    """Whether a run can go on: only derived inputs, or their sources, have come or gone."""
    loose = {column.id for table in (old, new) for column in table.derived}
    # A source may have been an input itself, or become one, for as long as it is asked for.
    sources = {each for table in (old, new) for c in table.derived for each in c.source_ids}
    ours, theirs = ({column.id for column in table.in_use} for table in (old, new))
    inputs = {c.id for c in old.in_role("input")} ^ {c.id for c in new.in_role("input")}
    loose |= sources & inputs & ours & theirs

    def fixed(table: Table) -> list[tuple[int, str, str]]:
        columns = [c for role in ROLES if role != "ignored" for c in table.in_role(role)]
        return [
            (c.id, "words" if not c.holds_numbers else c.kind, c.role)
            for c in columns
            if c.id not in loose or (c.kind, c.role) != ("number", "input")
        ]

    return fixed(old) == fixed(new)
