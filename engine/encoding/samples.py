"""The encoded arrays that a trainer works on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats, Integers, Mask
from ..settings import ClassWeighting
from ..table import Table
from .class_weights import row_weights
from .encoder import Encoder
from .series_encoder import SeriesEncoder
from .steps import Steps

_NEIGHBOURS, _FEWEST_GROUPS, _MOST_COLUMNS = 32, 4, 32


@dataclass(frozen=True, eq=False)
class Samples:
    """`inputs` and `standards` hold the table's `training` rows, then its `validation` rows."""

    training: Integers
    validation: Integers
    inputs: Floats
    standards: Floats
    steps: Steps | None = None  # For feedback: the same rows, and all that lead to them.
    sizes: Floats | None = None  # What each row's error in a logged amount is multiplied by.
    weights: Floats | None = None  # What each row counts for in the loss, if not all alike.

    @classmethod
    def encode(
        cls,
        encoder: Encoder,
        table: Table,
        training: Integers,
        validation: Integers,
        for_feedback: bool = False,
        weighting: ClassWeighting = "none",
    ) -> Self:
        rows = np.concatenate([training, validation])
        inputs, standards = (
            encoder.encode_inputs(table, rows),
            encoder.encode_standards(table, rows),
        )
        if isinstance(encoder, SeriesEncoder):
            sizes = encoder.sizes(table, rows)
            if for_feedback:
                return cls.of_one_sequence(training, validation, inputs, standards, sizes)
            return cls(training, validation, inputs, standards, sizes=sizes)
        steps = Steps.leading_to(encoder, table, rows) if for_feedback else None
        weights = row_weights(encoder, table, rows, len(training), weighting)
        return cls(training, validation, inputs, standards, steps, weights=weights)

    @classmethod
    def of_one_sequence(
        cls,
        training: Integers,
        validation: Integers,
        inputs: Floats,
        standards: Floats,
        sizes: Floats | None = None,
    ) -> Self:
        """The validation rows go on from the memory that the training rows leave."""
        steps = Steps.in_one_sequence(np.concatenate([training, validation]), inputs)
        return cls(training, validation, inputs, standards, steps, sizes)

    def holding_out(self, is_held: Mask, numbers: str = "float64") -> Self:
        """Of samples that all train: the same, with those for validation.

        With inputs in other `numbers`, they are only for a trainer that works in those.
        """
        order, count = np.argsort(is_held, kind="stable"), len(is_held) - is_held.sum()
        rows = self.training[order]
        with np.errstate(over="ignore"):
            arrays = self.inputs.astype(numbers, copy=False)[order], self.standards[order]
        return type(self)(rows[:count], rows[count:], *arrays, weights=self.weights_of(order))

    @property
    def given(self) -> Floats | Steps:
        """What to hand a pass in place of `inputs`, so that it serves any network."""
        return self.inputs if self.steps is None else self.steps

    def weights_of(self, places: slice | Integers) -> Floats | None:
        return None if self.weights is None else self.weights[places]

    @cached_property
    def steps_by_side(self) -> tuple[Steps, Steps]:
        """Those for training, and those for validation."""
        if self.steps is None:
            raise ValueError("These samples were not made for a network with feedback.")
        return self.steps[: len(self.training)], self.steps[len(self.training) :]

    @cached_property
    def are_mixed(self) -> bool:
        """Whether neighbouring training rows are no more alike than any others."""
        groups = len(self.training) // _NEIGHBOURS
        if groups < _FEWEST_GROUPS:
            return False
        for array in (self.standards, self.inputs):
            rows = array[: groups * _NEIGHBOURS, :_MOST_COLUMNS].astype(float, copy=False)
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
            and np.array_equal(np.asarray(self.weights), np.asarray(other.weights))
            and (self.steps is None or other.steps is None or self.steps.equals(other.steps))
        )
