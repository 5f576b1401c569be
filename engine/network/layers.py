"""The kinds of layer. Below, x is what a layer is given, and h′ its own values one step before."""

import math
from dataclasses import dataclass
from typing import ClassVar

from ..language import tr

OWN, RESET, UPDATE = "", "reset", "update"  # A neuron's own sum, and those of a GRU's gates.


def array_name(gate: str, what: str) -> str:
    """`what` is "weights", "biases" or "loops"."""
    return f"{gate}_{what}" if gate else what


@dataclass(frozen=True)
class Layer:
    kind: ClassVar[str]
    label: ClassVar[str]
    gates: ClassVar[tuple[str, ...]] = (OWN,)  # The sums that each neuron adds up.
    has_loops: ClassVar[bool] = False

    sources: int
    neurons: int
    activation: str
    has_biases: bool = True
    # Each neuron keeps its number when others come or go. Empty for 1, 2, 3 and so on.
    numbers: tuple[int, ...] = ()

    @property
    def arrays(self) -> dict[str, tuple[int, ...]]:
        """The name and shape of each array of parameters, in the order in which they are kept."""
        each: dict[str, tuple[int, ...]] = {"weights": (self.neurons, self.sources)}
        if self.has_biases:
            each["biases"] = (self.neurons,)
        if self.has_loops:
            each["loops"] = (self.neurons, self.neurons)
        return {array_name(gate, what): each[what] for gate in self.gates for what in each}

    @property
    def count(self) -> int:
        return sum(map(math.prod, self.arrays.values()))

    def number_of(self, neuron: int) -> int:
        return self.numbers[neuron] if self.numbers else neuron + 1


class Dense(Layer):
    """h = f(W·x + b)"""

    kind, label = "dense", tr("Dense")


class Elman(Layer):
    """h = f(W·x + b + U·h′), where U are the loops."""

    kind, label, has_loops = "elman", "Elman", True


class GRU(Layer):
    """Gates choose how much of its memory each neuron consults, and how much it keeps.

    r = sigmoid(Wr·x + br + Ur·h′)      the reset gate
    u = sigmoid(Wu·x + bu + Uu·h′)      the update gate
    c = f(W·x + b + r × (U·h′))         the candidate
    h = u × h′ + (1 − u) × c
    """

    kind, label, has_loops, gates = "gru", "GRU", True, (OWN, RESET, UPDATE)


LAYER_KINDS: dict[str, type[Layer]] = {kind.kind: kind for kind in (Dense, Elman, GRU)}
FEEDBACK_KINDS = {name: kind for name, kind in LAYER_KINDS.items() if kind.has_loops}
