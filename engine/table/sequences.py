"""Which rows form a sequence."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Integers


@dataclass(frozen=True, eq=False)
class Sequences:
    """Numbered from 0 in the order of their first rows. Each keeps the table's order."""

    of_row: Integers  # The number of each row's sequence.

    @classmethod
    def of(cls, keys: Integers) -> Self:
        """Rows with the same key form one, whether or not they are adjacent."""
        _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
        return cls(np.argsort(np.argsort(firsts))[places])

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def lengths(self) -> Integers:
        return np.bincount(self.of_row)

    @cached_property
    def order(self) -> Integers:
        """All the rows, one sequence after another."""
        return np.argsort(self.of_row, kind="stable")

    @cached_property
    def starts(self) -> Integers:
        """Where each sequence begins in `order`, and lastly where they all end."""
        return np.concatenate([[0], np.cumsum(self.lengths)])

    @cached_property
    def steps(self) -> Integers:
        """Each row's place in its sequence, from 0."""
        steps = np.empty_like(self.order)
        steps[self.order] = np.arange(len(steps)) - np.repeat(self.starts[:-1], self.lengths)
        return steps

    def rows(self, number: int) -> Integers:
        return self.order[self.starts[number] : self.starts[number + 1]]

    def leading_to(self, rows: Integers) -> Integers:
        """These rows and all before them in their sequences, in the table's order."""
        last = np.full(len(self), -1)
        np.maximum.at(last, self.of_row[rows], self.steps[rows])
        pieces = [self.rows(int(at))[: last[at] + 1] for at in np.flatnonzero(last >= 0)]
        return np.sort(np.concatenate([self.order[:0], *pieces]))
