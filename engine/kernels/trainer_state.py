"""All that decides a trainer's later cycles, free of any layout."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..arrays import Floats
from ..network import Network, Shape
from ..network.network import Holds

_FIRST_DAMPING = 0.1
_UNKNOWN_ERRORS = dict.fromkeys(
    ("mean_error", "max_error", "mean_square", "loss", "own_error"), math.inf
)
_FRESH_BESTS = dict.fromkeys(("best", "stall_mark", "patience_mark", "kept_score"), math.inf)
_COUNTS = ("cycle", "steps", "stall_count", "impatience", "kept_cycle")
COUNTERS = (*_COUNTS, "damping", *_FRESH_BESTS, *_UNKNOWN_ERRORS)


@dataclass(frozen=True, eq=False)
class TrainerState:
    shape: Shape
    arrays: Floats  # (4, parameters): the weights, the optimiser's two memories, the best weights
    counters: dict[str, Any]
    holds: Holds | None = None
    others: tuple[Self, ...] = ()  # A committee's other members, all at the same cycle.

    @classmethod
    def of_members(cls, members: Iterable[Self]) -> Self:
        first, *others = members
        return replace(first, others=tuple(others))

    @classmethod
    def fresh(cls, network: Network, cycle: int) -> Self:
        arrays = np.zeros((4, len(network.parameters)))
        arrays[0] = arrays[3] = network.parameters
        counters: dict[str, Any] = {**dict.fromkeys(_COUNTS, 0), **_FRESH_BESTS, **_UNKNOWN_ERRORS}
        counters |= {"cycle": cycle, "kept_cycle": cycle, "damping": _FIRST_DAMPING}
        return cls(network.shape, arrays, counters, network.holds)

    @property
    def network(self) -> Network:
        return Network(self.shape, self.arrays[0].copy(), self.holds)

    @property
    def best_network(self) -> Network:
        return Network(self.shape, self.arrays[3].copy(), self.holds)

    @property
    def members(self) -> tuple[Self, ...]:
        return replace(self, others=()), *self.others

    @property
    def nbytes(self) -> int:
        return self.arrays.nbytes * (1 + len(self.others))

    def each(self, change: Callable[[Self], Self]) -> Self:
        return self.of_members(map(change, self.members))

    def is_close_to(self, other: "TrainerState") -> bool:
        """The same cycle and weights, though another machine may add in another order."""
        if (self.counters["cycle"], self.shape) != (other.counters["cycle"], other.shape):
            return False
        pairs = zip(self.members, other.members, strict=True)
        return all(np.allclose(a.arrays[0], b.arrays[0], 1e-9, 1e-9) for a, b in pairs)

    def with_network(self, network: Network) -> Self:
        """Other weights of the same shape, with the optimiser's memories kept."""
        arrays = self.arrays.copy()
        arrays[0] = network.parameters
        return replace(self, arrays=arrays, holds=network.holds)

    def without_memories(self) -> Self:
        arrays = self.arrays.copy()
        arrays[1:3] = 0
        others = tuple(other.without_memories() for other in self.others)
        return replace(self, arrays=arrays, others=others)._with(steps=0)

    def without_stalls(self) -> Self:
        return self._with(stall_count=0, impatience=0)

    def without_errors(self) -> Self:
        """So that they are measured in a pass of their own."""
        return self._with(**_UNKNOWN_ERRORS)

    def without_bests(self) -> Self:
        """For when earlier errors can no longer be compared with later ones."""
        return self.without_stalls().without_errors()._with(damping=_FIRST_DAMPING, **_FRESH_BESTS)

    def _with(self, **counters: float) -> Self:
        return self.each(lambda member: replace(member, counters=member.counters | counters))
