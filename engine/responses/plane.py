"""A grid of made-up samples: one or two inputs vary, and the rest keep one row's values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Floats, Rows
from ..encoding import CategoryCode, Code, Encoder
from ..grammar import MAX_MAGNITUDE
from ..model import Model
from ..table import Column, Notation, Table

_MARGIN = 0.1


@dataclass(frozen=True)
class Span:
    """One of the columns that a question gives, as an axis.

    A category's classes stand at 0, 1, 2 and so on.
    """

    code: Code
    name: str
    low: float
    high: float
    notation: Notation

    @classmethod
    def over(cls, code: Code, column: Column) -> Self:
        if isinstance(code, CategoryCode):
            return cls(code, column.name, -0.5, len(code.classes) - 0.5, column.notation)
        return cls(code, column.name, *padded_range(column.numbers, _MARGIN), column.notation)

    @property
    def labels(self) -> tuple[str, ...]:
        """For the screen."""
        if not isinstance(self.code, CategoryCode):
            return ()
        return tuple(map(self.code.name_of, range(len(self.code.classes))))

    def positions(self, table: Table, rows: Rows = slice(None)) -> Floats:
        """NaN for a missing cell."""
        column = table.column(self.code.column_id)
        if not isinstance(self.code, CategoryCode):
            return column.numbers[rows]
        places = self.code.indices(column, rows)
        return np.where(places < 0, np.nan, places)

    def text_at(self, position: float) -> str:
        """What to type in the cell, with no more digits than a pointer can mean."""
        position = min(max(position, self.low), self.high)
        if isinstance(self.code, CategoryCode):
            return self.code.classes[min(max(round(position), 0), len(self.labels) - 1)]
        position = min(max(position, -MAX_MAGNITUDE), MAX_MAGNITUDE)
        digits = 2 - math.floor(math.log10(self.high - self.low))
        return self.notation.spell(round(position, digits))

    def centres(self, count: int) -> Floats:
        return self.low + (np.arange(count) + 0.5) / count * (self.high - self.low)

    def column_at(self, column: Column, positions: Floats) -> Column:
        if not isinstance(self.code, CategoryCode):
            return replace(column, numbers=positions, codes=np.zeros(len(positions), np.int32))
        codes = np.clip(np.rint(positions), 0, len(self.labels) - 1).astype(np.int32) + 1
        return replace(
            column,
            numbers=np.full(len(codes), np.nan),
            codes=codes,
            labels=("", *self.code.classes),
        )


def padded_range(values: Floats, margin: float) -> tuple[float, float]:
    low, high = (float(pick.reduce(values, initial=np.nan)) for pick in (np.fmin, np.fmax))
    if not math.isfinite(low + high):
        low, high = 0.0, 1.0
    is_flat = high - low <= 1e-9 * abs(high) + 1e-200
    room = max(abs(high) * 0.1, 1) if is_flat else (high - low) * margin
    return low - room, high + room


def grid_inputs(
    encoder: Encoder, table: Table, row: int, spans: Sequence[Span], side: int
) -> Floats:
    """Encoded, in reading order for two spans: the first across, the second from the top down."""
    positions = [spans[0].centres(side)]
    if len(spans) == 2:
        positions = [np.tile(positions[0], side), np.repeat(spans[1].centres(side)[::-1], side)]
    inputs = encoder.encode_inputs(table, np.array([row])).repeat(len(positions[0]), axis=0)
    columns = [
        span.column_at(table.column(span.code.column_id), values)
        for span, values in zip(spans, positions, strict=True)
    ]
    encoder.encode_instead(columns, table, np.array([row]), inputs)
    return inputs


def affordable_side(model: Model, most: int, work: float) -> int:
    """Points along each axis of a map that costs about this many multiplications."""
    return min(most, max(8, math.isqrt(int(work / model.network.shape.count / len(model.voters)))))
