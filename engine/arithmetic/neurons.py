"""Each neuron's formulas with the numbers put in. Every result is the kernels' own."""

from ..arrays import Floats
from ..formulas import evaluate, plain_call, spell
from ..language import tr_as
from ..network import ACTIVATIONS, OWN
from .blocks import Equation
from .phrasing import Phrasing

_LONGEST_SLOPE = 60  # A longer formula would hide the rule that it is part of.


def _written(formula: str, as_factor: bool = False, **names: str) -> str:
    def call(name: str, *on: str) -> str:
        if name == "if_above":
            a, b, then, otherwise = on
            return tr_as(
                "in a formula",
                "({then} if {a} > {b}, else {otherwise})",
                then=then,
                a=a,
                b=b,
                otherwise=otherwise,
            )
        return f"e^({on[0]})" if name == "exp" else plain_call(name, *on)

    text = spell(formula, names, call, "{:.10g}".format, "1 / (1 + exp(-z))", as_factor)
    return text.replace("*", "×")


def _slope(say: Phrasing, layer: int, neuron: int) -> list[str]:
    y, z = say.worked.trace.values[layer][neuron], say.worked.trace.sums[layer][neuron]
    return slope_of(say, say.shape.activation(layer, neuron), say.letter(layer), y, z)


def slope_of(say: Phrasing, kind: str, letter: str, y: float, z: float) -> list[str]:
    """The rule, and the same with numbers."""
    own = ACTIVATIONS[kind]
    if len(formula := own.slope) > _LONGEST_SLOPE:
        return [f"{own.label}′(z)", say.factor(float(evaluate(formula, y=y, z=z)))]
    numbers = _written(formula, True, y=say.factor(y), z=say.factor(z))
    return [_written(formula, True, y=letter, z="z"), numbers]


def activated(say: Phrasing, kind: str, z: float) -> list[str]:
    written = (_written(ACTIVATIONS[kind].value, z=each) for each in ("z", say.number(z)))
    return list(written)[: 1 if kind == "linear" else 2]


def weighted_sum(say: Phrasing, layer: int, neuron: int) -> Equation:
    traced = say.worked.trace
    steps = sum_from_below(say, layer, neuron, traced.passed(layer - 1))
    return Equation("z", [*steps, say.number(traced.sums[layer][neuron])])


def sum_from_below(
    say: Phrasing, layer: int, neuron: int, sources: Floats, gate: str = OWN
) -> tuple[str, str]:
    """The rule, and the same with numbers: with the bias, but without any loops."""
    network, rule = say.worked.model.network, f"Σ w × {say.letter(layer - 1)}"
    terms = say.sum_of_products(network.weights(layer, gate)[neuron].tolist(), sources)
    if not say.shape.has_biases:
        return rule, terms
    return f"{rule} + b", f"{terms} + {say.factor(network.biases(layer, gate)[neuron])}"


def activation(say: Phrasing, layer: int, neuron: int) -> Equation:
    kind, sums = say.shape.activation(layer, neuron), say.worked.trace.sums[layer]
    if kind == "softmax":
        rivals = [f"e^({say.number(sums[other])})" for other in _softmax_of(say, neuron)]

        steps = ["e^(z) / Σ e^(z)", f"e^({say.number(sums[neuron])}) / ({say.sum_of(rivals)})"]
    else:
        steps = activated(say, kind, sums[neuron])
    return Equation(say.letter(layer), [*steps, say.number(say.worked.trace.values[layer][neuron])])


def dropout(say: Phrasing, layer: int, neuron: int) -> list[Equation]:
    """The gate is 0 for a neuron that is silenced, and otherwise 1 / (1 − dropout)."""
    traced = say.worked.trace
    if layer not in traced.gates:
        return []
    gate, value = say.number(traced.gates[layer][neuron]), say.factor(traced.values[layer][neuron])
    steps = [
        tr_as("in a formula", "gate × {rule}", rule="h"),
        f"{gate} × {value}",
        say.number(traced.passed(layer)[neuron]),
    ]
    return [Equation(tr_as("in a formula", "h passed on"), steps)]


def error(say: Phrasing, neuron: int) -> Equation:
    t, y = _standard_and_output(say, neuron)
    return Equation("t - y", [f"{say.number(t)} - {say.factor(y)}", say.number(t - y)])


def delta(say: Phrasing, layer: int, neuron: int) -> Equation:
    steps = _output_delta(say, neuron) if layer == say.last else _hidden_delta(say, layer, neuron)
    if layer == say.last:
        steps = weighted(say, *steps)
    return Equation("δ", [*steps, say.number(say.worked.trace.deltas[layer][neuron])])


def weighted(say: Phrasing, rule: str, numbers: str) -> list[str]:
    """Times the weight of the sample's class, if classes are weighted."""
    if (weight := say.worked.row_weight) is None:
        return [rule, numbers]
    return [f"k × ({rule})", f"{say.number(weight)} × ({numbers})"]


def _hidden_delta(say: Phrasing, layer: int, neuron: int) -> list[str]:
    traced, (rule, numbers) = say.worked.trace, _slope(say, layer, neuron)
    weights = say.worked.model.network.weights(layer + 1)[:, neuron].tolist()
    terms = say.sum_of_products(weights, traced.deltas[layer + 1])
    if layer in traced.gates:
        rule = tr_as("in a formula", "gate × {rule}", rule=rule)
        numbers = f"{say.number(traced.gates[layer][neuron])} × {numbers}"
    return [f"{rule} × Σ w × δ′", f"{numbers} × ({terms})"]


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
    slopes = _slope(say, say.last, neuron)
    if flat_spot := settings.in_force("flat_spot"):
        slopes = [f"({slope} + {say.number(flat_spot)})" for slope in slopes]
    return [f"(t - y) × {slopes[0]}", f"({difference}) × {slopes[1]}"]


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
