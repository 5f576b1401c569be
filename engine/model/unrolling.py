"""One row of a network with feedback, among the other rows of its sequence."""

import itertools
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, Integers
from ..encoding import Steps
from ..kernels import Learning, TraceBack, layer_values, outputs, trace_back
from ..network import Network


@dataclass(frozen=True, eq=False)
class SequenceValues:
    rows: Integers  # Some of the sequence's, in order.
    at: int  # The row's place among them.
    first: int  # How many steps come before them.
    values: list[Floats]  # (rows, neurons) for each layer, the inputs first.
    memory: Floats  # The hidden layers' values just before the row, side by side.

    @classmethod
    def of(cls, network: Network, steps: Steps, row: int, most: int) -> Self:
        """`steps` are one sequence's. Up to `most` of them are kept before the row."""
        at = int(np.argmax(steps.rows == row))
        first = max(at - most, 0)
        early = int(first > 0)  # One more, in case the row is the first that is kept.
        values = layer_values(network, steps.every[first - early :])
        memory = np.zeros(sum(network.shape.hidden))
        if at:
            memory = np.concatenate([each[at - first + early - 1] for each in values[1:-1]])
        return cls(steps.rows[first:], at - first, first, [v[early:] for v in values], memory)

    def memory_of(self, layer: int) -> Floats:
        ends = [0, *itertools.accumulate(each.shape[1] for each in self.values[1:-1])]
        return self.memory[ends[layer - 1] : ends[layer]]


@dataclass(frozen=True, eq=False)
class Lookback:
    """The gradient of one row's loss, on its way back through the rows before it."""

    rows: Integers  # In order, so the row itself is the last.
    first: int  # How many steps come before them.
    memory: Floats | None  # What those leave.
    of_loss: bool  # If the row has no standard, the gradient is that of its strongest output.
    trace: TraceBack

    @classmethod
    def of(
        cls,
        network: Network,
        steps: Steps,
        standards: Floats | None,
        how: Learning,
        most: int,
        memory: Floats | None = None,
    ) -> Self:
        """`steps` lead to the row. `memory` may say what those before the last `most` leave."""
        first = max(len(steps.rows) - most, 0)
        if memory is None:
            memory = memory_at(network, steps, first)
        inputs, wanted = steps.inputs[first:], standards
        if wanted is None:  # An error of 1 in one output pulls just as that output's slope.
            own = Steps.in_one_sequence(steps.rows[first:], inputs)[-1:]
            wanted, how = outputs(network, own, memory)[0], Learning()
            wanted[wanted.argmax()] += 1
        trace = trace_back(network, inputs, wanted, how, memory)
        return cls(steps.rows[first:], first, memory, standards is not None, trace)


def memory_at(network: Network, steps: Steps, count: int) -> Floats:
    """What the first so many steps of one sequence leave."""
    if not count:
        return np.zeros(sum(network.shape.hidden))
    return np.hstack(layer_values(network, steps.every[count - 1 : count])[1:-1])[0]
