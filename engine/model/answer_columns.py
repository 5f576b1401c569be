"""A model's answers as columns."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..encoding import CategoryCode, Code
from ..table import Column
from .margins import Bounds


def values_of(column: Column) -> np.ndarray:
    if column.kind == "date":
        return np.round(column.numbers * 1000).astype("M8[ms]")
    if column.kind == "number":
        return column.numbers
    return np.array(column.labels)[column.codes]


def decoded(code: Code, head: Column, outputs: Floats, threshold: float | None) -> Column:
    if isinstance(code, CategoryCode):
        blank, labels = np.full(len(outputs), np.nan), ("", *code.classes)
        codes = code.decode(outputs, threshold) + 1
        return Column(head.name, "category", "ignored", blank, codes, labels)
    return amount_column(head, code.decode(outputs, threshold))


def chance_columns(code: Code, head: Column, outputs: Floats) -> list[Column]:
    if not isinstance(code, CategoryCode):
        if not code.has_classes:
            return []
        code = CategoryCode(code.column_id, ("0", "1"), (1.0, 0.0))
    chances = code.chances(outputs)
    return [_amounts(f"{head.name}={name}", chances[:, at]) for at, name in enumerate(code.classes)]


def amount_column(head: Column, numbers: Floats, name: str = "") -> Column:
    """Written as the standard is, and by default under its name."""
    return replace(_amounts(name or head.name, numbers), notation=head.notation)


def bound_columns(head: Column, bounds: Bounds, others: Iterable[Column]) -> list[Column]:
    names = bound_names(head, others)
    return [amount_column(head, *pair) for pair in zip(bounds, names, strict=True)]


def bound_names(head: Column, others: Iterable[Column]) -> list[str]:
    """Such as "price low" and "price high". They make way for a column of the same name."""
    taken, names = {other.name for other in others}, []
    for name in (f"{head.name} {end}" for end in Bounds._fields):
        while name in taken:
            name += " (interval)"
        names.append(name)
    return names


def _amounts(name: str, numbers: Floats) -> Column:
    return Column(name, "number", "ignored", numbers, np.zeros(len(numbers), np.int32))
