"""Keeping derived columns in step with their sources. Every new table passes through here."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from .column import Column
from .derivation import OPERATIONS

_HAS_SIGN = re.compile(r"[×*/+−^]| - ")
_COUNT = re.compile(r" \(\d+\)$")


def in_step_with_sources(columns: Sequence[Column]) -> tuple[Column, ...]:
    """Derived columns get their values and their names afresh, where a source has changed.

    One that cannot go on following keeps its cells, as a plain column. One that comes from a
    standard is ignored, since it would give the answer away.
    """
    done = {column.id: column for column in columns if not column.derivation}
    telling = {column.id for column in columns if column.role == "standard"}
    names = {column.name for column in columns}
    for column in sources_first(columns):
        if telling.intersection(column.source_ids):
            telling.add(column.id)
            column = column.as_role("ignored") if column.role == "input" else column
        sources = [done[each] for each in column.source_ids if each in done]
        are_numbers = all(each.kind == "number" for each in (column, *sources))
        if len(sources) == len(column.source_ids) and are_numbers and column.role != "standard":
            column = _named(_worked_out(column, sources), sources, names)
            names.add(column.name)
            if column.known_ahead != (is_ahead := all(each.known_ahead for each in sources)):
                column = replace(column, known_ahead=is_ahead)
        else:
            column = column.as_plain()
        done[column.id] = column
    return tuple(done[column.id] for column in columns)


def sources_first(columns: Iterable[Column]) -> Iterator[Column]:
    """The derived ones, each after any that it is derived from."""
    waiting = {column.id: column for column in columns if column.derivation}
    while waiting:
        ready = [c for c in waiting.values() if waiting.keys().isdisjoint(c.source_ids)]
        for column in ready or list(waiting.values()):  # Only a damaged file has a circle.
            yield waiting.pop(column.id)


def with_sources(chosen: Iterable[Column], columns: Sequence[Column]) -> tuple[Column, ...]:
    """Those of the columns that are chosen, or that a chosen one is derived from."""
    ids = {column.id for column in chosen}
    for column in reversed(list(sources_first(columns))):
        if column.id in ids:
            ids.update(column.source_ids)
    return tuple(column for column in columns if column.id in ids)


def without_derived(columns: Sequence[Column]) -> list[Column]:
    """The columns as another file would have them: what an input is derived from is an input."""
    needed = set(with_sources((c for c in columns if c.role == "input"), columns))
    return [
        column.as_role("input") if column in needed and column.role == "ignored" else column
        for column in columns
        if not column.derivation
    ]


def with_derived_like(models: Sequence[Column], found: Iterable[Column]) -> list[Column]:
    """Undo `without_derived`: those of the models that were found, or can be derived from them."""
    own = {column.id: column for column in found}
    for model in sources_first(models):
        if all(each in own and own[each].kind == "number" for each in model.source_ids):
            own[model.id] = model
    return [own[model.id].as_role(model.role) for model in models if model.id in own]


def formula_text(operation: str, sources: Sequence[Column]) -> str:
    def operand(source: Column) -> str:
        own = source.derivation
        is_call = own is not None and own.operation != "square" and source.name == own.text
        is_power = operation == "square" and source.name.endswith("²")
        return (
            f"({source.name})"
            if is_call or is_power or _HAS_SIGN.search(source.name)
            else source.name
        )

    return OPERATIONS[operation].pattern.format(*map(operand, sources))


def free_name(wish: str, taken: Collection[str]) -> str:
    names = itertools.chain([wish], (f"{wish} ({count})" for count in itertools.count(2)))
    return next(name for name in names if name not in taken)


def _worked_out(column: Column, sources: Sequence[Column]) -> Column:
    assert column.derivation
    operands = [source.numbers for source in sources]
    if list(map(id, column.worked_from)) == list(map(id, (column.numbers, *operands))):
        return column
    numbers = column.derivation.work_out(operands)
    codes = np.zeros(len(numbers), np.int32)
    return replace(
        column, numbers=numbers, codes=codes, labels=("",), worked_from=(numbers, *operands)
    )


def _named(column: Column, sources: Sequence[Column], taken: set[str]) -> Column:
    """A name that the user has given stays."""
    derivation = column.derivation
    assert derivation
    if (text := formula_text(derivation.operation, sources)) == derivation.text:
        return column
    is_usual = derivation.text in (column.name, _COUNT.sub("", column.name))
    name = free_name(text, taken - {column.name}) if is_usual else column.name
    return replace(column, name=name, derivation=derivation._replace(text=text))
