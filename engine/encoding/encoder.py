"""All the columns' codes together."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Integers, Rows
from ..network import OutputGroup
from ..table import Column, Table
from .codes import CategoryCode, Code, DateCode, NumberCode

_CELLS_AT_ONCE = 2**19  # Filling a column of a block this size stays within the processor's cache.


@dataclass(frozen=True)
class Encoder:
    inputs: tuple[Code, ...]
    standards: tuple[Code, ...]
    is_joined: bool  # The standards are 0/1 columns that together name one class.
    given_ids: tuple[int, ...]  # Of the table's `given` columns.

    @cached_property
    def given(self) -> tuple[Code, ...]:
        """A code for each column that a question gives. A source may have no neuron."""
        return given_codes(self.given_ids, self.inputs)

    @cached_property
    def input_count(self) -> int:
        return sum(code.width for code in self.inputs)

    @cached_property
    def output_count(self) -> int:
        return sum(code.width for code in self.standards)

    @property
    def has_ramps(self) -> bool:
        return any(isinstance(code, NumberCode) and code.knots for code in self.inputs)

    @property
    def groups(self) -> tuple[OutputGroup, ...]:
        if self.is_joined:
            return (OutputGroup("softmax", self.output_count),)
        return tuple(map(_group, self.standards))

    @property
    def takes_threshold(self) -> bool:
        """Whether any standard has two classes of its own."""
        return not self.is_joined and any(code.takes_threshold for code in self.standards)

    def reads(self, table: Table) -> bool:
        """Whether the table has these inputs and standards, of these kinds."""
        return (
            match_columns(self.inputs, table.in_role("input"))
            and match_columns(self.standards, table.in_role("standard"))
            and match_columns(self.given, table.given)
        )

    def encode_inputs(self, table: Table, rows: Integers) -> Floats:
        return encode_columns(self.inputs, table, rows)

    def encode_standards(self, table: Table, rows: Integers) -> Floats:
        return encode_columns(self.standards, table, rows)

    def encode_instead(
        self, changed: Sequence[Column], table: Table, rows: Rows, inputs: Floats
    ) -> None:
        """Write other cells over these rows' encoded inputs, and over what is derived from them."""
        for column in (*changed, *table.following(changed, rows)):
            if column.id in self._inputs_by_id:
                code, span = self._inputs_by_id[column.id]
                code.encode(column, slice(None), inputs[:, span])

    def input_span(self, code: Code) -> slice:
        """Empty for a source that is no input itself."""
        return self._inputs_by_id.get(code.column_id, (code, slice(0, 0)))[1]

    @cached_property
    def _inputs_by_id(self) -> dict[int, tuple[Code, slice]]:
        pairs = zip(self.inputs, spans(self.inputs), strict=True)
        return {code.column_id: (code, span) for code, span in pairs}

    def split_outputs(self, outputs: Floats) -> list[Floats]:
        """Each standard's own columns of the outputs."""
        return [outputs[:, span] for span in spans(self.standards)]


def given_codes(ids: Sequence[int], inputs: Sequence[Code]) -> tuple[Code, ...]:
    own = {code.column_id: code for code in inputs}
    return tuple(own.get(each) or NumberCode(each, 0.0) for each in ids)


def spans(codes: Sequence[Code]) -> Iterator[slice]:
    """Where each code's numbers lie in a sample."""
    ends = itertools.accumulate((code.width for code in codes), initial=0)
    return itertools.starmap(slice, itertools.pairwise(ends))


def match_columns(codes: Sequence[Code], columns: Sequence[Column]) -> bool:
    kinds = {NumberCode: "number", CategoryCode: "category", DateCode: "date"}
    fitted = [(code.column_id, kinds[type(code)]) for code in codes]
    return fitted == [(column.id, column.kind) for column in columns]


def _group(code: Code) -> OutputGroup:
    if isinstance(code, CategoryCode):
        return OutputGroup("softmax" if code.width > 1 else "sigmoid", code.width)
    return OutputGroup("sigmoid" if code.is_flag else "linear", 1)


def encode_columns(codes: Sequence[Code], table: Table, rows: Integers) -> Floats:
    out = np.empty((len(rows), sum(code.width for code in codes)))
    step = max(2048, _CELLS_AT_ONCE // out.shape[1])
    for first in range(0, len(rows), step):
        some = rows[first : first + step]
        block = np.empty((len(some), out.shape[1]), order="F")  # A column at a time is quick here.
        if len(some) > 1 and (np.diff(some) == 1).all():
            some = slice(some[0], some[-1] + 1)
        for code, span in zip(codes, spans(codes), strict=True):
            code.encode(table.column(code.column_id), some, block[:, span])
        out[first : first + step] = block
    return out
