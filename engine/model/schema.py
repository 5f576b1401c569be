"""What a model knows of its columns: the only way from a cell to a number."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from ..arrays import Integers, evenly
from ..encoding.steps import sequence_like
from ..errors import InputError
from ..grammar import numeral
from ..language import tr, tr_count
from ..messages import listed, quoted
from ..table import Column, Table
from ..table.build import cells_of
from ..table.conform import conformed, counterparts, refuse_derived, refuse_strays
from ..table.following import with_derived_like, without_derived
from ..table.notation import common_mark
from .values import values_by_name

_ROWS_FOR_A_MEDIAN = 2_000
_WORDS_FOR_A_MARK = 1_000


class Range(NamedTuple):
    low: float
    typical: float
    high: float

    def blurred(self) -> "Range":
        """Rounded outwards, so that it holds no row's own cell."""
        step = 10.0 ** math.floor(math.log10(self.high - self.low or abs(self.high) or 1) - 1)
        ends = (
            math.floor(self.low / step),
            round(self.typical / step),
            math.ceil(self.high / step),
        )
        return Range(*(float(f"{count * step:.15g}") for count in ends))


@dataclass(frozen=True, eq=False)
class Schema:
    """`heads` has the training table's columns and no row. A category's labels are those met."""

    heads: Table
    ranges: Mapping[int, Range]  # By id, of each number input or source that had any.

    @classmethod
    def of(cls, table: Table, rows: Integers) -> Self:
        some = slice(None) if len(rows) == len(table) else rows
        heads, ranges = [], {}
        ranged = {*table.in_role("input"), *table.given}
        for column in table.columns:
            met = ()
            if column.role in ("input", "standard") and not column.holds_numbers:
                met = column.take(some).used_labels
            elif column in ranged and (found := _range(column, some)):
                ranges[column.id] = found
            # Copies, since a slice would keep every cell alive.
            none = {"numbers": np.empty(0), "codes": np.empty(0, np.int32)}
            heads.append(replace(column, labels=("", *met), **none))
        return cls(Table.of(heads), ranges)

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.heads.columns

    @property
    def inputs(self) -> tuple[Column, ...]:
        return self.heads.in_role("input")

    @property
    def given(self) -> tuple[Column, ...]:
        """What a question gives. The other inputs are derived from these."""
        return self.heads.given

    @property
    def standards(self) -> tuple[Column, ...]:
        return self.heads.in_role("standard")

    def within(self, earlier: "Schema") -> Self:
        """Only the ranges and classes that an earlier one of the same run has too."""
        heads, ranges = [], {}
        known = {column.id for column in (*earlier.inputs, *earlier.given, *earlier.standards)}
        for column in self.heads.in_use:
            if column.id not in known:
                ranges |= {column.id: self.ranges[column.id]} if column.id in self.ranges else {}
                continue
            met = set(earlier.heads.column(column.id).labels)
            heads.append(replace(column, labels=tuple(x for x in column.labels if x in met)))
            now, then = self.ranges.get(column.id), earlier.ranges.get(column.id)
            if now and then:
                low, high = max(now.low, then.low), min(now.high, then.high)
                ranges[column.id] = (
                    Range(low, min(max(now.typical, low), high), high)
                    if low <= high
                    else then.blurred()
                )
        return type(self)(self.heads.with_columns(*heads), ranges)

    def read(self, samples: Any, notes: list[str] | None = None) -> Table:
        """The inputs of a table, or values from Python, as the training table would hold them."""
        given, expected = samples, [c for c in without_derived(self.columns) if c.role == "input"]
        if isinstance(given, Table):
            refuse_derived([column.name for column in given.columns], self.columns)
        else:
            refuse_derived(list(map(str, getattr(samples, "keys", list)())), self.columns)
            named = values_by_name(samples, expected)
            heads = Table.of(Column.of_numbers(name, []) for name in named)
            asked = [*expected, *self.heads.in_role("sequence")]
            wanted = {column.name for column in counterparts(asked, heads).values()}
            given = Table.of(cells_of(name, named[name]) for name in named if name in wanted)
        found = counterparts(expected, given)
        if absent := [column.name for column in expected if column not in found]:
            raise InputError(
                tr_count(
                    "The input {names} is missing.",
                    "The inputs {names} are missing.",
                    len(absent),
                    names=listed(absent),
                )
            )
        mark = common_mark(
            word
            for column, cells in found.items()
            if column.kind == "number"
            for word in cells.labels[:_WORDS_FOR_A_MARK]
        )
        columns = [conformed(column, found[column], mark) for column in expected]
        refuse_strays(columns)
        sequence = sequence_like(self.heads, given)
        if notes is not None and mark:
            notes += itertools.islice(_read_by_another_mark(found, mark), 1)
        return Table.of([*with_derived_like(self.heads.in_use, columns), *sequence])


def _read_by_another_mark(found: Mapping[Column, Column], mark: str) -> Iterator[str]:
    for column, cells in found.items():
        if column.kind == "number" and column.notation.decimal not in (None, mark):
            for word in cells.labels[:_WORDS_FOR_A_MARK]:
                if (parts := numeral(word)) and len(parts.marks) > 1:
                    yield tr(
                        "Took {cell} as {number:.15g}, since the other cells have the decimal "
                        "mark '{mark}', unlike in training.",
                        cell=quoted(word),
                        number=column.notation.but(mark).number(word),
                        mark=mark,
                    )


def _range(column: Column, rows: Integers | slice) -> Range | None:
    cells = column.numbers[rows]
    low, high = (float(pick.reduce(cells, initial=np.nan)) for pick in (np.fmin, np.fmax))
    if np.isnan(low):
        return None
    some = cells[evenly(len(cells), _ROWS_FOR_A_MEDIAN)]
    some = np.sort(some[~np.isnan(some)])
    return Range(low, float(some[(len(some) - 1) // 2]) if len(some) else low, high)
