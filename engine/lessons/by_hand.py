"""One sample's arithmetic by the plain rule, and the same again with one common slip in it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..formulas import evaluate
from ..language import tr
from ..messages import quoted
from ..network import ACTIVATIONS, Network, Place
from ..settings import Settings
from .lines import word
from .names import Names

MOST_NEURONS = 20

# Each kind of quantity: its name, and its name where the weight is a bias.
_LABELS = {
    "sum": (tr("Sum of {neuron}"),),
    "value": (tr("Value of {neuron}"),),
    "error": (tr("Error of {neuron}"),),
    "blame": (tr("Blame of {neuron}"),),
    "slope": (tr("Slope of {neuron}"),),
    "delta": (tr("Delta of {neuron}"),),
    "change": (tr("Change of {source} → {neuron}"), tr("Change of the bias of {neuron}")),
    "new": (tr("New weight {source} → {neuron}"), tr("New bias of {neuron}")),
}
SLIPS = {
    "no-bias": tr("The bias is left out. Add it to the products."),
    "bias-sign": tr("The bias has the wrong sign."),
    "product-sign": tr("The product of {source} and its weight has the wrong sign."),
    "term-sign": tr("One term of the sum has the wrong sign."),
    "no-weights": tr("The values are added without being multiplied by their weights."),
    "sums-passed": tr("The sums of the layer before are used. A neuron passes on its value."),
    "no-activation": tr("That is still the sum. Put it through the activation."),
    "exponent-sign": tr("The exponent has the wrong sign. The sigmoid is 1 / (1 + e^−z)."),
    "error-sign": tr("The sign is wrong. The error is the standard minus the output."),
    "blame-no-weight": tr("The delta is passed back without being multiplied by the weight."),
    "blame-of-error": tr("The output's error is passed back. It should be the output's delta."),
    "blame-new-weight": tr("The changed weight is used. Blame goes back through the old one."),
    "slope-of-sum": tr("The slope is worked out from the sum. Use the neuron's value."),
    "half-slope": tr("One factor of the slope is missing. The sigmoid's is value × (1 − value)."),
    "no-slope": tr("The slope is forgotten. Multiply by it."),
    "no-rate": tr("The rate is forgotten. Multiply by it."),
    "no-source": tr("The value that comes in along the edge is forgotten. Multiply by it."),
    "delta-only": tr("The rate and the incoming value are both forgotten. Multiply by them."),
    "own-value": tr("The value at the wrong end of the edge is used. Take the one that comes in."),
    "subtracted": tr("The change is subtracted. Delta already points downhill, so add it."),
    "change-only": tr("That is only the change. Add it to the old weight."),
    "sign": tr("The size is right, but the sign is wrong."),
    "rounded": tr("That is close, but rounded too far. Keep more decimals."),
    "last-step": tr("Your numbers are right as far as the last step. Do that one again."),
}
_PLAIN = {
    **{"optimiser": "descent", "loss": "squared", "momentum": 0, "flat_spot": 0, "dropout": 0},
    **{"l1": 0, "l2": 0, "input_penalty": 0, "fade": False, "class_weights": "none"},
}


class Quantity(NamedTuple):
    kind: str
    place: Place

    @property
    def id(self) -> str:
        return ":".join(map(str, (self.kind, *self.place[:3])))

    @classmethod
    def with_id(cls, text: str, names: Names) -> "Quantity | None":
        if not (match := re.fullmatch(r"(\w+):(\d{1,3}):(\d{1,3}):(None|\d{1,3})", text)):
            return None
        place = Place(int(match[2]), int(match[3]), None if match[4] == "None" else int(match[4]))
        return cls(match[1], place) if match[1] in _LABELS and names.shape.has(*place) else None

    def label(self, names: Names) -> str:
        return _LABELS[self.kind][-(self.place.source is None)].format(**names.ends(self.place))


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

    def _layer(self, kind: str, layer: int) -> list[Quantity]:
        count = self.network.shape.sizes[layer] if layer else 0
        return [Quantity(kind, Place(layer, at)) for at in range(count)]

    def _values(self, layer: int, kind: str = "value") -> np.ndarray:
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
        activation = _activation(network, own)

        def get(kind: str) -> float:
            return self[Quantity(kind, own)]

        def by(formula: str, z: float, y: float = 0.0) -> float:
            return float(evaluate(formula, z=np.array(z), y=np.array(y)))

        value, slope = ACTIVATIONS[activation].value, ACTIVATIONS[activation].slope
        if kind == "sum":
            weights, sources = network.weights(layer)[place.neuron], self._values(layer - 1)
            products, bias = weights * sources, network[own]
            right = products.sum() + bias
            slips = {"no-bias": right - bias, "bias-sign": right - 2 * bias}
            slips |= {f"product-sign {at}": right - 2 * p for at, p in enumerate(products)}
            slips["no-weights"] = sources.sum() + bias
            slips["sums-passed"] = weights @ self._values(layer - 1, "sum") + bias
        elif kind == "value":
            right, slips = by(value, get("sum")), {"no-activation": get("sum")}
            slips |= {"exponent-sign": 1 - right} if activation == "sigmoid" else {}
        elif kind == "error":
            right = self.standards[place.neuron] - get("value")
            slips = {"error-sign": -right}
        elif kind == "blame":
            weights = network.weights(layer + 1)[:, place.neuron]
            deltas = self._values(layer + 1, "delta")
            right, slips = weights @ deltas, {"blame-no-weight": deltas.sum()}
            slips["blame-new-weight"] = (weights + self.rate * deltas * get("value")) @ deltas
            if layer + 1 == len(network.shape.layers):
                slips["blame-of-error"] = weights @ self._values(layer + 1, "error")
        elif kind == "slope":
            z, y = get("sum"), get("value")
            right, slips = by(slope, z, y), {"slope-of-sum": by(slope, z, z)}
            slips |= {"half-slope 0": y, "half-slope 1": 1 - y} if activation == "sigmoid" else {}
        elif kind == "delta":
            right, slips = self[self._pull(own)] * get("slope"), {"no-slope": self[self._pull(own)]}
        elif kind == "change":
            source = 1.0 if place.source is None else self._values(layer - 1)[place.source]
            step = self.rate * get("delta")
            right, slips = step * source, {"no-rate": get("delta") * source, "no-source": step}
            slips |= {"delta-only": get("delta"), "own-value": step * get("value")}
        else:
            change = self[Quantity("change", place)]
            right = network[place] + change
            slips = {"subtracted": network[place] - change, "change-only": change}
        return float(right), {name: float(each) for name, each in slips.items()}


def _activation(network: Network, place: Place) -> str:
    is_output = place.layer == len(network.shape.layers)
    shape = network.shape
    return shape.output_activations[place.neuron] if is_output else shape[place.layer].activation


def quantity_of(text: str, names: Names, settings: Settings) -> Quantity:
    shape = names.shape
    if shape.has_feedback or settings.is_committee or settings.lags:
        raise InputError(
            tr("A series, a committee or a network with feedback is not worked by hand.")
        )
    if sum(shape.sizes) > MOST_NEURONS or "softmax" in shape.output_activations:
        raise InputError(
            tr("A network to work out has up to {most} neurons, and no softmax.", most=MOST_NEURONS)
        )
    if not (match := re.fullmatch(r"(?:the )?(\w+) (?:of )?(.+)", word(text))) or (
        (kind := {"output": "value"}.get(match[1], match[1])) not in _LABELS
    ):
        raise InputError(
            tr(
                "{text} cannot be worked out. Ask for the sum, value, error, blame, "
                "slope or delta of a neuron, for the 'change of x1 to h1', "
                "or for the 'new weight x1 to h1'.",
                text=quoted(text),
            )
        )
    place = names.weight(match[2]) if kind in ("change", "new") else names.neuron(match[2])
    if kind in ("error", "blame") and (kind == "error") != (place.layer == len(shape.layers)):
        raise InputError(tr("An output has an error, and a hidden neuron has blame."))
    unlike = [name for name, value in _PLAIN.items() if settings.in_force(name) != value]
    if kind not in ("sum", "value", "error") and (unlike or settings.is_perceptron):
        raise InputError(
            tr(
                "Work by hand follows the plain rule of the textbook recipe, "
                "which this step leaves: {settings}.",
                settings=settings.describe(unlike or ["output"]),
            )
        )
    return Quantity(kind, place)
