"""The encoded arrays that a trainer works on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats, Integers
from ..table import Table
from .encoder import Encoder

_NEIGHBOURS, _FEWEST_GROUPS, _MOST_COLUMNS = 32, 4, 32


@dataclass(frozen=True, eq=False)
class Samples:
    """`inputs` and `standards` hold the table's `training` rows, then its `validation` rows."""

    training: Integers
    validation: Integers
    inputs: Floats
    standards: Floats

    @classmethod
    def encode(
        cls, encoder: Encoder, table: Table, training: Integers, validation: Integers
    ) -> Self:
        rows = np.concatenate([training, validation])
        inputs, standards = (
            encoder.encode_inputs(table, rows),
            encoder.encode_standards(table, rows),
        )
        return cls(training, validation, inputs, standards)

    @cached_property
    def are_mixed(self) -> bool:
        """Whether neighbouring training rows are no more alike than any others."""
        groups = len(self.training) // _NEIGHBOURS
        if groups < _FEWEST_GROUPS:
            return False
        for array in (self.standards, self.inputs):
            rows = array[: groups * _NEIGHBOURS, :_MOST_COLUMNS]
            between = rows.reshape(groups, _NEIGHBOURS, -1).mean(axis=1).var(axis=0, ddof=1)
            # By chance, the two sides are equal but for a spread of √(2 / groups).
            if (between * _NEIGHBOURS > rows.var(axis=0) * (1 + 8 / groups**0.5) + 1e-20).any():
                return False
        return True

    def same_numbers(self, other: "Samples") -> bool:
        return (
            len(self.training) == len(other.training)
            and np.array_equal(self.standards, other.standards)
            and np.array_equal(self.inputs, other.inputs)
        )
