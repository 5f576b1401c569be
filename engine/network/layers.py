"""The kinds of layer."""

import math
from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Dense:
    """Every neuron weighs every source, adds its bias and applies the activation."""

    kind: ClassVar[str] = "dense"

    sources: int
    neurons: int
    activation: str
    has_biases: bool = True
    # Each neuron keeps its number when others come or go. Empty for 1, 2, 3 and so on.
    numbers: tuple[int, ...] = ()

    @property
    def arrays(self) -> dict[str, tuple[int, ...]]:
        """The name and shape of each array of parameters, in the order in which they are kept."""
        weights = {"weights": (self.neurons, self.sources)}
        return weights | {"biases": (self.neurons,)} if self.has_biases else dict(weights)

    @property
    def count(self) -> int:
        return sum(map(math.prod, self.arrays.values()))

    def number_of(self, neuron: int) -> int:
        return self.numbers[neuron] if self.numbers else neuron + 1


Layer = Dense
LAYER_KINDS = {kind.kind: kind for kind in (Dense,)}
