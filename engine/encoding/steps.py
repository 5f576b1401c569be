"""Some rows as a network with feedback needs them: each after the earlier rows of its sequence."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Floats, Integers
from ..settings import Settings
from ..table import Column, Table
from ..table.conform import counterparts
from .encoder import Encoder


@dataclass(frozen=True, eq=False)
class Steps:
    """It stands in for the array of those rows' inputs: it has their length, and is cut alike."""

    rows: Integers  # The table's row at each step, one sequence after another.
    inputs: Floats  # Of each step.
    starts: Integers  # Each sequence's first step, and lastly the number of steps.
    places: Integers  # The step of each row that is asked about.

    @classmethod
    def leading_to(cls, encoder: Encoder, table: Table, rows: Integers) -> Self:
        own, starts, places = _leading_to(table, rows)
        return cls(own, encoder.encode_inputs(table, own), starts, places)

    @classmethod
    def in_one_sequence(cls, rows: Integers, inputs: Floats) -> Self:
        return cls(rows, inputs, np.array([0, len(rows)]), np.arange(len(rows)))

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, some: Integers | slice) -> Self:
        needed, starts, places = _needed(self.starts, self.places[some])
        if len(needed) == len(self.rows):
            return type(self)(self.rows, self.inputs, starts, places)
        return type(self)(self.rows[needed], self.inputs[needed], starts, places)

    @property
    def every(self) -> Self:
        """The same steps, all of them asked about."""
        return type(self)(self.rows, self.inputs, self.starts, np.arange(len(self.rows)))

    @property
    def lengths(self) -> Integers:
        return np.diff(self.starts)

    @property
    def sequence_numbers(self) -> Integers:
        """Of each row that is asked about."""
        return np.searchsorted(self.starts, self.places, "right") - 1

    def followed_by(self, others: "Steps") -> Self:
        if not len(others):
            return self
        return type(self)(
            np.concatenate([self.rows, others.rows]),
            np.concatenate([self.inputs, others.inputs]),
            np.concatenate([self.starts, others.starts[1:] + len(self.rows)]),
            np.concatenate([self.places, others.places + len(self.rows)]),
        )

    def within(self, most: int) -> Integers:
        """As many of the rows as about `most` steps will answer, from sequences all over."""
        order = np.random.default_rng(0).permutation(len(self.lengths))
        before = np.empty_like(order)
        before[order] = np.cumsum(self.lengths[order]) - self.lengths[order]
        numbers = self.sequence_numbers
        costs = before[numbers] + self.places - self.starts[numbers]
        return np.flatnonzero(costs <= max(most, costs.min()))

    def equals(self, other: "Steps") -> bool:
        names = ("starts", "places", "inputs")
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in names)


def own_inputs(given: Floats | Steps) -> Floats:
    """Those of the rows that are asked about."""
    return given.inputs[given.places] if isinstance(given, Steps) else given


def rows_met(table: Table, rows: Integers, settings: Settings) -> Integers:
    """The rows whose inputs a network meets in order to answer these."""
    return rows if settings.feedback == "none" else _leading_to(table, rows)[0]


def sequence_like(model: Table, other: Table) -> list[Column]:
    """The other table's counterpart of the model's sequence column, if both have one."""
    found = counterparts(model.in_role("sequence"), other)
    return [replace(own.as_plain(), role="sequence", id=head.id) for head, own in found.items()]


def _leading_to(table: Table, rows: Integers) -> tuple[Integers, Integers, Integers]:
    sequences = table.sequences
    among_all = sequences.starts[sequences.of_row[rows]] + sequences.steps[rows]
    needed, starts, places = _needed(sequences.starts, among_all)
    return sequences.order[needed], starts, places


def _needed(starts: Integers, places: Integers) -> tuple[Integers, Integers, Integers]:
    """The steps that lead to these places; and among those alone, the starts and the places."""
    numbers, own = np.unique(np.searchsorted(starts, places, "right") - 1, return_inverse=True)
    firsts, lengths = starts[numbers], np.zeros(len(numbers), np.int64)
    np.maximum.at(lengths, own, places - firsts[own] + 1)
    packed = np.concatenate([[0], np.cumsum(lengths)])
    shifts = firsts - packed[:-1]
    return np.arange(packed[-1]) + np.repeat(shifts, lengths), packed, places - shifts[own]
