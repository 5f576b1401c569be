"""A model as one C99 file that allocates nothing."""

from collections.abc import Iterator, Sequence
from string import Template
from typing import BinaryIO

from ..network import ACTIVATIONS
from . import c_feedback, c_forecast
from .c_columns import DUST, column_tables, real_array
from .c_formulas import expression
from .c_interface import interface
from .c_reading import reading
from .formulas import DECODE_LOG, DECODE_NUMBER, SOFTMAX_POWER
from .networks import ExportLayer
from .plan import ExportPlan
from .source_text import identifier, number_lines, write_lines

_MOST_NUMBERS_ON_STACK = 32_768

_DECODING = Template("""\
static network_value network_decode(const network_column *column, const network_real *outputs)
{
    const network_real *y = outputs + column->first;
    network_value prediction = {0, NULL};
    if (column->threshold > 0) {
        prediction.number = (network_real)(y[0] > column->threshold);
        if (column->classes) prediction.name = column->classes[y[0] > column->threshold];
    } else if (column->classes) {
        size_t best = column->class_count == 2 && y[0] > (network_real)0.5;
        for (size_t i = 1; i < column->end - column->first; i++)
            if (y[i] > y[best]) best = i;
        prediction.number = (network_real)best;
        prediction.name = column->classes[best];
    } else if (column->log_shift >= 0) {
        prediction.number = $decode_log;
    } else {
        prediction.number = $decode;
    }
    return prediction;
}
""")

_WEIGHING = """\
static void network_weigh(const network_real *weights, const network_real *biases,
                          const network_real *sources, size_t source_count,
                          network_real *sums, size_t count)
{
    for (size_t neuron = 0; neuron < count; neuron++) {
        network_real sum = biases ? biases[neuron] : 0;
        for (size_t source = 0; source < source_count; source++)
            sum += *weights++ * sources[source];
        sums[neuron] = sum;
    }
}
"""

_ACTIVATION = Template("""\
static void network_$name(network_real *z, size_t count)
{
    for (size_t i = 0; i < count; i++)
        z[i] = $formula;
}
""")

_SOFTMAX = Template("""\
static void network_softmax(network_real *z, size_t count)
{
    network_real peak = z[0], total = 0;
    for (size_t i = 1; i < count; i++)
        if (z[i] > peak) peak = z[i];
    for (size_t i = 0; i < count; i++)
        total += z[i] = $formula;
    for (size_t i = 0; i < count; i++)
        z[i] /= total;
}
""")

_RUN = Template("""\
static void network_pass(${memory}size_t member, const network_real *layer_0, network_real *outputs)
{
$passes
}

/* Each member has its share of the outputs. A network that is alone has all. */
static void network_run(${memory}const network_real *layer_0, network_real *outputs)
{
    ${storage}network_real own[NETWORK_OUTPUTS];
    for (size_t member = 0; member < sizeof network_shares / sizeof *network_shares; member++) {
        network_pass(${passed}member, layer_0, own);
        for (size_t i = 0; i < NETWORK_OUTPUTS; i++)
            outputs[i] = (member ? outputs[i] : 0) + network_shares[member] * own[i];
    }
}
""")

_ENTRIES = Template("""\
void network_outputs(${memory}const network_value *inputs, network_real *outputs)
{
    ${storage}network_real values[$count];
    network_encode_all(inputs, values);
    network_run(${passed}values, outputs);
}

void network_predict(${memory}const network_value *inputs, network_value *predictions)
{
    ${storage}network_real outputs[NETWORK_OUTPUTS];
    network_outputs(${passed}inputs, outputs);
    for (size_t i = 0; i < NETWORK_STANDARDS; i++)
        predictions[i] = network_decode(&network_standards[i], outputs);
}
""")


def write(plan: ExportPlan, stream: BinaryIO) -> None:
    write_lines(_lines(plan), stream)


def _lines(plan: ExportPlan) -> Iterator[str]:
    sizes, feeds_back = plan.shape.sizes, plan.shape.has_feedback
    storage = "static " * (sum(sizes) * (4 if feeds_back else 1) > _MOST_NUMBERS_ON_STACK)
    memory, passed = "network_memory *memory, " * feeds_back, "memory, " * feeds_back
    yield interface(plan, memory, "One thread at a time." if storage else "Safe from any thread.")
    if plan.inputs:
        yield from column_tables("inputs", plan.inputs)
    if plan.derived:
        yield from column_tables("derived", [each.field for each in plan.derived])
    yield from column_tables("standards", plan.standards)
    yield from real_array("network_shares", [voter.share for voter in plan.voters])
    for number in plan.shape.layer_numbers:
        yield from _parameters(plan, number)
    if plan.inputs:
        yield from reading(plan)
    yield _WEIGHING
    for name in plan.activations:
        if name == "softmax":
            yield _SOFTMAX.substitute(formula=expression(SOFTMAX_POWER))
        else:
            formula = expression(ACTIVATIONS[name].value)
            yield _ACTIVATION.substitute(name=identifier(name), formula=formula)
    passes = "\n".join(f"    {line}" for line in _passes(plan, storage))
    yield _RUN.substitute(memory=memory, passed=passed, storage=storage, passes=passes)
    if plan.forecast:
        yield from c_forecast.entries(plan.forecast, storage)
    else:
        yield _DECODING.substitute(
            decode=expression(DECODE_NUMBER), decode_log=expression(DECODE_LOG)
        )
        yield _ENTRIES.substitute(memory=memory, passed=passed, storage=storage, count=sizes[0])
    yield "#endif"


def _parameters(plan: ExportPlan, number: int) -> Iterator[str]:
    """Each array has a row for each member."""
    layers = [voter.layers[number - 1] for voter in plan.voters]
    for gate in ("", *layers[0].gates):
        parts = [layer.gates.get(gate, layer) for layer in layers]
        for name in ("weights", "biases", "loops"):
            if (numbers := getattr(parts[0], name)) is None:
                continue
            array = f"network_{gate}{'_' * bool(gate)}{name}_{number}"
            yield f"static const network_real {array}[][{numbers.size}] = {{{{"
            for at, part in enumerate(parts):
                yield from ["}, {"] * bool(at)
                yield from _numbers(plan, part, name, bool(gate))
            yield "}};\n"


def _numbers(plan: ExportPlan, part: ExportLayer, name: str, is_gate: bool) -> Iterator[str]:
    if name != "weights" or is_gate:
        yield from _weight_lines(getattr(part, name).ravel().tolist())
        return
    for neuron, weights in enumerate(plan.rows(part), 1):
        yield f"    /* Into neuron {neuron} */"
        yield from _weight_lines(weights)


def _weight_lines(weights: Sequence[float]) -> Iterator[str]:
    kept = [0.0 if abs(weight) < DUST else weight for weight in weights]
    return (f"    {line}," for line in number_lines(kept))


def _passes(plan: ExportPlan, storage: str) -> Iterator[str]:
    for layer in plan.layers[:-1]:
        more = [] if layer.loops is None else c_feedback.buffers(layer)
        buffers = ", ".join([f"layer_{layer.number}[{len(layer.weights)}]", *more])
        yield f"{storage}network_real {buffers};"
    for layer in plan.layers:
        if layer.loops is None:
            yield from _pass(plan, layer)
        else:
            yield from c_feedback.step(layer, sum(plan.shape.sizes[1 : layer.number]))


def _pass(plan: ExportPlan, layer: ExportLayer) -> Iterator[str]:
    number, (count, source_count) = layer.number, layer.weights.shape
    sums = "outputs" if number == len(plan.layers) else f"layer_{number}"
    biases = "NULL" if layer.biases is None else f"network_biases_{number}[member]"
    yield (
        f"network_weigh(network_weights_{number}[member], {biases}, "
        f"layer_{number - 1}, {source_count}, {sums}, {count});"
    )
    for name, first, end in layer.stretches:
        start = f"{sums} + {first}" if first else sums
        yield f"network_{identifier(name)}({start}, {end - first});"
