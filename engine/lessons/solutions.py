"""One step of the arithmetic, written out for a student who has given up on it."""

from collections.abc import Iterable

from ..network import ACTIVATIONS, Place
from .by_hand import Arithmetic, activation_of
from .quantities import Quantity
from .wording import spelled


def worked_out(arithmetic: Arithmetic, quantity: Quantity) -> str:
    """Such as "0.4 + 0.076 = 0.476"."""
    return " = ".join(filter(None, (_formula(arithmetic, quantity), spelled(arithmetic[quantity]))))


def _formula(arithmetic: Arithmetic, quantity: Quantity) -> str:
    (kind, place), network = quantity, arithmetic.network
    layer, own = place.layer, Place(place.layer, place.neuron)
    activation, needs = activation_of(network, own), list(arithmetic.needs(quantity))
    if kind == "sum":
        pairs = zip(network.weights(layer)[place.neuron], arithmetic.values(layer - 1), strict=True)
        return " + ".join(
            [*map(_product, pairs), *[_term(network[own])] * network.shape.has_biases]
        )
    if kind == "blame":
        weights = network.weights(layer + 1)[:, place.neuron]
        pairs = zip(arithmetic.values(layer + 1, "delta"), weights, strict=True)
        return " + ".join(map(_product, pairs))
    if kind == "delta":
        return _product(arithmetic[each] for each in needs)
    last = arithmetic[needs[-1]]
    if kind == "change":
        source = [] if place.source is None else [arithmetic.values(layer - 1)[place.source]]
        return _product([arithmetic.rate, last, *source])
    if kind == "new":
        return f"{spelled(network[place])} + {_term(last)}"
    if kind == "error":
        return f"{spelled(arithmetic.standards[place.neuron])} − {_term(last)}"
    if kind == "slope":
        slopes = {"sigmoid": "{0} × (1 − {0})", "tanh": "1 − {0}²"}
        return slopes.get(activation, "").format(_term(last))
    if activation == "sigmoid":
        return f"1 / (1 + e^({spelled(-last)}))"
    return f"{ACTIVATIONS[activation].label}({spelled(last)})"


def _term(number: float) -> str:
    text = spelled(number)
    return f"({text})" if text.startswith("−") else text


def _product(factors: Iterable[float]) -> str:
    return " × ".join(map(_term, factors))
