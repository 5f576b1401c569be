"""One sample's arithmetic by the plain rule, and the same again with one common slip in it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..formulas import evaluate
from ..language import tr
from ..model import Model
from ..network import ACTIVATIONS, Network, Place
from ..table import Table
from .quantities import Quantity


class Slip(NamedTuple):
    at: Quantity
    kind: str


@dataclass(frozen=True)
class Arithmetic:
    network: Network
    inputs: Sequence[float]
    standards: Sequence[float]
    rate: float
    slip: Slip | None = None
    taken: Mapping[Quantity, float] = field(default_factory=dict)  # Read off, not worked out.
    _known: dict[Quantity, float] = field(default_factory=dict, init=False)

    def __getitem__(self, quantity: Quantity) -> float:
        if quantity in self.taken:
            return self.taken[quantity]
        if quantity not in self._known:
            with np.errstate(all="ignore"):
                right, slips = self._work_out(quantity)
            is_slipped = self.slip and self.slip.at == quantity
            self._known[quantity] = slips[self.slip.kind] if self.slip and is_slipped else right
        return self._known[quantity]

    def slips_at(self, quantity: Quantity) -> list[Slip]:
        with np.errstate(all="ignore"):
            return [Slip(quantity, kind) for kind in self._work_out(quantity)[1]]

    def with_slip(self, slip: Slip) -> "Arithmetic":
        return replace(self, slip=slip)

    def working(self, quantity: Quantity) -> list[Quantity]:
        """All that leads to a quantity, in the order of working, and then itself."""
        found: dict[Quantity, None] = {}

        def visit(each: Quantity) -> None:
            if each not in found:
                for need in self.needs(each):
                    visit(need)
                found[each] = None

        visit(quantity)
        return list(found)

    def still_to_work(self, quantity: Quantity, known: Collection[Quantity]) -> list[Quantity]:
        """The steps after those that are known, up to the quantity itself."""
        steps = self.working(quantity)
        behind = {each for step in steps[:-1] if step in known for each in self.working(step)}
        return [step for step in steps if step not in behind]

    def _layer(self, kind: str, layer: int) -> list[Quantity]:
        count = self.network.shape.sizes[layer] if layer else 0
        return [Quantity(kind, Place(layer, at)) for at in range(count)]

    def values(self, layer: int, kind: str = "value") -> np.ndarray:
        return np.array([self[each] for each in self._layer(kind, layer)] if layer else self.inputs)

    def _pull(self, place: Place) -> Quantity:
        return Quantity(
            "error" if place.layer == len(self.network.shape.layers) else "blame", place
        )

    def needs(self, quantity: Quantity) -> Iterator[Quantity]:
        kind, place = quantity
        own = Place(place.layer, place.neuron)
        if kind == "sum":
            yield from self._layer("value", place.layer - 1)
        elif kind == "blame":
            yield from self._layer("delta", place.layer + 1)
        elif kind == "delta":
            yield from (self._pull(place), Quantity("slope", place))
        elif kind == "new":
            yield Quantity("change", place)
        elif kind == "change":
            if place.source is not None and place.layer > 1:
                yield Quantity("value", Place(place.layer - 1, place.source))
            yield Quantity("delta", own)
        else:
            yield Quantity("sum" if kind == "value" else "value", own)

    def _work_out(self, quantity: Quantity) -> tuple[float, dict[str, float]]:
        """The right number, and what each slip would make of it."""
        (kind, place), network = quantity, self.network
        layer, own = place.layer, Place(place.layer, place.neuron)
        activation = activation_of(network, own)

        def get(kind: str) -> float:
            return self[Quantity(kind, own)]

        def by(formula: str, z: float, y: float = 0.0) -> float:
            return float(evaluate(formula, z=np.array(z), y=np.array(y)))

        value, slope = ACTIVATIONS[activation].value, ACTIVATIONS[activation].slope
        if kind == "sum":
            weights, sources = network.weights(layer)[place.neuron], self.values(layer - 1)
            products, bias = weights * sources, network[own]
            right = products.sum() + bias
            slips = {"no-bias": right - bias, "bias-sign": right - 2 * bias}
            slips |= {f"product-sign {at}": right - 2 * p for at, p in enumerate(products)}
            slips["no-weights"] = sources.sum() + bias
            slips["sums-passed"] = weights @ self.values(layer - 1, "sum") + bias
        elif kind == "value":
            right, slips = by(value, get("sum")), {"no-activation": get("sum")}
            slips |= {"exponent-sign": 1 - right} if activation == "sigmoid" else {}
        elif kind == "error":
            right = self.standards[place.neuron] - get("value")
            slips = {"error-sign": -right}
        elif kind == "blame":
            weights = network.weights(layer + 1)[:, place.neuron]
            deltas = self.values(layer + 1, "delta")
            right, slips = weights @ deltas, {"blame-no-weight": deltas.sum()}
            slips["blame-new-weight"] = (weights + self.rate * deltas * get("value")) @ deltas
            if layer + 1 == len(network.shape.layers):
                slips["blame-of-error"] = weights @ self.values(layer + 1, "error")
        elif kind == "slope":
            z, y = get("sum"), get("value")
            right, slips = by(slope, z, y), {"slope-of-sum": by(slope, z, z)}
            slips |= {"half-slope 0": y, "half-slope 1": 1 - y} if activation == "sigmoid" else {}
        elif kind == "delta":
            right, slips = self[self._pull(own)] * get("slope"), {"no-slope": self[self._pull(own)]}
        elif kind == "change":
            source = 1.0 if place.source is None else self.values(layer - 1)[place.source]
            step = self.rate * get("delta")
            right, slips = step * source, {"no-rate": get("delta") * source, "no-source": step}
            slips |= {"delta-only": get("delta"), "own-value": step * get("value")}
        else:
            change = self[Quantity("change", place)]
            right = network[place] + change
            slips = {"subtracted": network[place] - change, "change-only": change}
        return float(right), {name: float(each) for name, each in slips.items()}


def activation_of(network: Network, place: Place) -> str:
    is_output = place.layer == len(network.shape.layers)
    shape = network.shape
    return shape.output_activations[place.neuron] if is_output else shape[place.layer].activation


def arithmetic_of(model: Model, table: Table, row: int, rate: float) -> Arithmetic:
    rows = np.array([row])
    inputs, standards = model.inputs_for(table, rows), model.encoder.encode_standards(table, rows)
    if any(column.missing[row] for column in table.in_use):
        raise InputError(
            tr("Row {row} has a missing cell, so it cannot be worked out by hand.", row=row + 1)
        )
    return Arithmetic(model.network, inputs[0].tolist(), standards[0].tolist(), rate)
