"""Each neuron's formulas with the numbers put in. Every result is the kernels' own."""

from ..kernels.records import LEAK
from .blocks import Equation
from .phrasing import Phrasing

# In terms of the sum {z}, and the slope in terms of the value {y}.
_ACTIVATIONS = {
    "sigmoid": ("1 / (1 + e^(-{z}))", "{y} × (1 - {y})"),
    "tanh": ("tanh({z})", "(1 - {y}^(2))"),
    "relu": ("max(0, {z})", "(1 if {y} > 0, else 0)"),
    "leaky-relu": (f"max({LEAK} × {{z}}, {{z}})", f"(1 if {{y}} > 0, else {LEAK})"),
    "linear": ("{z}", "1"),
}


def weighted_sum(say: Phrasing, layer: int, neuron: int) -> Equation:
    network, traced = say.worked.model.network, say.worked.trace
    rule = f"Σ w × {say.letter(layer - 1)}"
    terms = say.sum_of_products(network.weights(layer)[neuron].tolist(), traced.values[layer - 1])
    if say.shape.has_biases:
        rule, terms = f"{rule} + b", f"{terms} + {say.factor(network.biases(layer)[neuron])}"
    return Equation("z", [rule, terms, say.number(traced.sums[layer][neuron])])


def activation(say: Phrasing, layer: int, neuron: int) -> Equation:
    kind, sums = say.shape.activation(layer, neuron), say.worked.trace.sums[layer]
    if kind == "softmax":
        rivals = [f"e^({say.number(sums[other])})" for other in _softmax_of(say, neuron)]
        shown = " + ".join(rivals[: say.most] + ["…"] * (len(rivals) > say.most))
        steps = ["e^(z) / Σ e^(z)", f"e^({say.number(sums[neuron])}) / ({shown})"]
    else:
        rule = _ACTIVATIONS[kind][0]
        z = say.factor(sums[neuron]) if kind == "sigmoid" else say.number(sums[neuron])
        steps = [rule.format(z="z"), rule.format(z=z)][: 1 if kind == "linear" else 2]
    return Equation(say.letter(layer), [*steps, say.number(say.worked.trace.values[layer][neuron])])


def error(say: Phrasing, neuron: int) -> Equation:
    t, y = _standard_and_output(say, neuron)
    return Equation("t - y", [f"{say.number(t)} - {say.factor(y)}", say.number(t - y)])


def delta(say: Phrasing, layer: int, neuron: int) -> Equation:
    steps = _output_delta(say, neuron) if layer == say.last else _hidden_delta(say, layer, neuron)
    return Equation("δ", [*steps, say.number(say.worked.trace.deltas[layer][neuron])])


def _hidden_delta(say: Phrasing, layer: int, neuron: int) -> list[str]:
    traced, slope = say.worked.trace, _ACTIVATIONS[say.shape.activation(layer, neuron)][1]
    weights = say.worked.model.network.weights(layer + 1)[:, neuron].tolist()
    terms = say.sum_of_products(weights, traced.deltas[layer + 1])
    value = say.factor(traced.values[layer][neuron])
    return [f"{slope.format(y='h')} × Σ w × δ′", f"{slope.format(y=value)} × ({terms})"]


def _output_delta(say: Phrasing, neuron: int) -> list[str]:
    kind, settings = say.shape.activation(say.last, neuron), say.worked.settings
    t, y = _standard_and_output(say, neuron)
    difference = f"{say.number(t)} - {say.factor(y)}"
    cancels = kind in ("sigmoid", "softmax") and settings.in_force("loss") == "cross-entropy"
    if cancels or kind == "linear":
        return ["t - y", difference]
    if kind == "softmax":
        pairs = [_standard_and_output(say, other) for other in _softmax_of(say, neuron)]
        shared = say.sum_of_products([t - y for t, y in pairs], [y for _, y in pairs])
        return ["y × ((t - y) - Σ (t - y) × y)", f"{say.factor(y)} × (({difference}) - ({shared}))"]
    slope = _ACTIVATIONS[kind][1]
    if flat_spot := settings.in_force("flat_spot"):
        slope = f"({slope} + {say.number(flat_spot)})"
    return [f"(t - y) × {slope.format(y='y')}", f"({difference}) × {slope.format(y=say.factor(y))}"]


def _standard_and_output(say: Phrasing, neuron: int) -> tuple[float, float]:
    assert say.worked.standards is not None
    return float(say.worked.standards[neuron]), float(say.worked.trace.values[-1][neuron])


def _softmax_of(say: Phrasing, neuron: int) -> range:
    first = 0
    for group in say.shape.groups:
        if neuron < first + group.size:
            return range(first, first + group.size)
        first += group.size
    raise IndexError(neuron)
