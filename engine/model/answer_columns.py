"""A model's answers as columns."""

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
    return replace(_amounts(head.name, code.decode(outputs, threshold)), notation=head.notation)


def chance_columns(code: Code, head: Column, outputs: Floats) -> list[Column]:
    if not isinstance(code, CategoryCode):
        if not code.has_classes:
            return []
        code = CategoryCode(code.column_id, ("0", "1"), (1.0, 0.0))
    chances = code.chances(outputs)
    return [_amounts(f"{head.name}={name}", chances[:, at]) for at, name in enumerate(code.classes)]


def bound_columns(head: Column, bounds: Bounds) -> list[Column]:
    return [
        replace(_amounts(f"{head.name} {end}", numbers), notation=head.notation)
        for end, numbers in bounds._asdict().items()
    ]


def _amounts(name: str, numbers: Floats) -> Column:
    return Column(name, "number", "ignored", numbers, np.zeros(len(numbers), np.int32))
