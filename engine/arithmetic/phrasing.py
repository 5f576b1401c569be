"""Symbols, names and numbers as the write-up gives them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..language import tr, tr_as
from ..network import RESET, UPDATE, Place, Shape
from .blocks import Block, Words
from .worked import Worked

MOST_WEIGHTS_WRITTEN = 200_000


@dataclass(frozen=True)
class Phrasing:
    worked: Worked
    digits: int
    most: int  # Terms in a sum, or lines in a list, before the rest are left out.

    @property
    def shape(self) -> Shape:
        return self.worked.model.network.shape

    @property
    def last(self) -> int:
        return len(self.shape.sizes) - 1

    @property
    def delta(self) -> str:
        """What a weight's source is multiplied by. A perceptron has only its error."""
        return "(t - y)" if self.worked.settings.is_perceptron else "δ"

    @cached_property
    def _end_names(self) -> dict[int, list[str]]:
        return {0: self.worked.model.input_labels, self.last: self.worked.model.output_labels}

    def name(self, layer: int, neuron: int) -> str:
        names = self._end_names.get(layer)
        return names[neuron] if names else self.shape.hidden_name(layer, neuron)

    def edge_name(self, place: Place) -> str:
        source = tr("bias")
        if place.source is not None:
            source = self.name(place.layer - (not place.is_loop), place.source)
        if place.is_loop:
            source = tr_as("one step earlier", "{neuron} before", neuron=source)
        edge = f"{source} → {self.name(place.layer, place.neuron)}"
        if place.gate == RESET:
            return tr("{edge}, reset gate", edge=edge)
        return tr("{edge}, update gate", edge=edge) if place.gate == UPDATE else edge

    def layer_name(self, layer: int) -> str:
        if layer == self.last:
            return tr("the output layer")
        return tr("hidden layer {layer}", layer=layer) if self.last > 2 else tr("the hidden layer")

    def letter(self, layer: int) -> str:
        return "x" if layer == 0 else "y" if layer == self.last else "h"

    def number(self, value: float) -> str:
        return f"{value:z.{self.digits}g}"

    def factor(self, value: float) -> str:
        return f"({self.number(value)})" if value < 0 else self.number(value)

    def sum_of(self, terms: Sequence[str]) -> str:
        return " + ".join([*terms[: self.most], *"…" * (len(terms) > self.most)])

    def sum_of_products(self, lefts: Sequence[float], rights: Iterable[float]) -> str:
        pairs = zip(lefts[: self.most + 1], rights, strict=False)
        return self.sum_of([f"{self.factor(a)} × {self.factor(b)}" for a, b in pairs])


def left_out(count: int) -> Iterator[Block]:
    if count > 0:
        yield Words(
            tr(
                "And {count:,} more. Click one in the network, or copy the whole example.",
                count=count,
            )
        )
