"""A model as one C99 file that allocates nothing."""

from collections.abc import Iterator, Sequence
from string import Template
from typing import BinaryIO

from ..encoding import CategoryCode, DateCode
from ..formulas import plain_call, spell
from ..grammar import MAX_MAGNITUDE
from ..network import ACTIVATIONS
from . import c_dates, c_feedback, c_forecast
from .c_columns import column_tables, comment, real_array
from .formulas import DECODE_LOG, DECODE_NUMBER, ENCODE_NUMBER, SOFTMAX_POWER
from .plan import Field, Layer, Plan
from .source_text import identifier, number_lines, write_lines
from .spellings import MISSING, UNKNOWN

_MOST_NUMBERS_ON_STACK = 32_768

_INTERFACE = Template("""\
/* $title. C99; link with -lm.
 *
 * Include this file in one of yours. Or compile it alone, and include it wherever it is called
 * after #define NETWORK_DECLARATIONS_ONLY. Define NETWORK_FLOAT for float in place of double.
 *
$usage
 *
$columns
 */
#ifndef NETWORK_DECLARED
#define NETWORK_DECLARED

#include <math.h>
#include <stddef.h>

#define NETWORK_INPUTS $inputs
#define NETWORK_STANDARDS $standards
#define NETWORK_OUTPUTS $outputs

#ifdef NETWORK_FLOAT
typedef float network_real;
#define NETWORK_MATH(function) function##f
#else
typedef double network_real;
#define NETWORK_MATH(function) function
#endif

typedef struct {
    network_real number; /* Of a predicted class: its place among the classes, from 0. */
    const char *name;    /* Of a predicted number: NULL. */
} network_value;

$declarations
#endif
#ifndef NETWORK_DECLARATIONS_ONLY

#include <string.h>

enum { NETWORK_MISSING = $missing, NETWORK_UNKNOWN = $unknown };

typedef struct {
    const char *text; /* With A to Z in lower case. */
    int place;
} network_spelling;

typedef struct {
    size_t first, end; /* Its neurons. */
    network_real offset, scale, if_missing, low, high;
    network_real log_shift;      /* Below zero unless it was learned as log(standard + shift). */
    const network_real *numbers; /* A number's codes for a missing cell, or the classes' blend. */
    size_t number_count;
    const char *const *classes; /* NULL for a number. */
    size_t class_count;
    const network_spelling *spellings;
    size_t spelling_count;
    int cycles; /* Of a date: a bit each for the month, the weekday and the hour. */
} network_column;
""")

_CELLS = """\
 *     inputs[i].number = 1.5;    for a number; NAN if it is missing
 *     inputs[i].name = "red";    for a class, in UTF-8; NULL if it is missing"""

_USAGE = Template("""\
 *     network_value inputs[NETWORK_INPUTS], predictions[NETWORK_STANDARDS];
$cells
$call
 *
 * The answer is only a guess if network_is_doubtful(inputs, i) for any input.""")

_DECLARATIONS = Template("""\
/* Fills in one prediction for each standard. $threads */
void network_predict(${memory}const network_value *inputs, network_value *predictions);

/* Fills in the last layer's NETWORK_OUTPUTS values. Those of a softmax are its classes' chances. */
void network_outputs(${memory}const network_value *inputs, network_real *outputs);
""")

_DOUBT_DECLARATION = """
/* Whether inputs[i] is outside the training range, or a class that training never met. */
int network_is_doubtful(const network_value *inputs, size_t i);
"""

_READING = Template(r"""/* Spaces around a name do not count. */
static int network_is_named(const char *name, const char *text, int in_any_case)
{
    static const char spaces[] = " \t\n\v\f\r";
    for (name += strspn(name, spaces); *text; name++, text++) {
        int is_capital = in_any_case && *name >= 'A' && *name <= 'Z';
        if ((is_capital ? *name - 'A' + 'a' : *name) != *text) return 0;
        if (in_any_case && *name == ' ') name += strspn(name, spaces) - 1;
    }
    return name[strspn(name, spaces)] == '\0';
}

static int network_find_class(const network_column *column, const char *name)
{
    if (!name) name = "";
    for (size_t i = 0; i < column->class_count; i++)
        if (network_is_named(name, column->classes[i], 0)) return (int)i;
    for (size_t i = 0; i < column->spelling_count; i++)
        if (network_is_named(name, column->spellings[i].text, 1)) return column->spellings[i].place;
    return NETWORK_UNKNOWN;
}

static int network_is_gap(const network_column *column, network_real number)
{
    for (size_t i = 0; i < column->number_count; i++)
        if (number >= column->numbers[i] && number <= column->numbers[i]) return 1;
    return isnan(number) != 0;
}

/* Up to two classes take one neuron, 0 or 1. More take one neuron each. */
static void network_encode(const network_column *column, const network_value *cell,
                           network_real *values)
{
    size_t count = column->end - column->first;
    if (!count) return; /* It only serves to derive others. */$skip
    values += column->first;
    if (column->classes) {
        int found = network_find_class(column, cell->name);
        for (size_t i = 0; i < count; i++)
            values[i] = found < 0 ? column->numbers[i] : (size_t)found == i + (count == 1) ? 1 : 0;
    } else {
        int is_gap = network_is_gap(column, cell->number);
        network_real x = is_gap ? column->if_missing : cell->number;
        values[0] = $encode;
        if (count == 2) values[1] = is_gap ? 1 : 0;$cycles
    }
}

int network_is_doubtful(const network_value *inputs, size_t i)
{
    const network_column *column = &network_inputs[i];
    if (column->classes) return network_find_class(column, inputs[i].name) == NETWORK_UNKNOWN;
    return !network_is_gap(column, inputs[i].number)
           && (inputs[i].number < column->low || inputs[i].number > column->high);
}
""")

# In a series, an input that is not given stays as it was.
_SKIP = "\n    if (column->classes ? !cell->name : network_is_gap(column, cell->number)) return;"

_ENCODING = Template("""\
static void network_encode_all(const network_value *inputs, network_real *values)
{
    for (size_t i = 0; i < NETWORK_INPUTS; i++)
        network_encode(&network_inputs[i], &inputs[i], values);$derive
}
""")

_DECODING = Template("""\
static network_value network_decode(const network_column *column, const network_real *outputs)
{
    const network_real *y = outputs + column->first;
    network_value prediction = {0, NULL};
    if (column->classes) {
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

_DERIVING = Template("""\
/* NAN stands for a gap, which passes on to whatever is derived from it. */
static network_real network_given(const network_value *inputs, size_t i)
{
    network_real x = inputs[i].number;
    return network_is_gap(&network_inputs[i], x) ? (network_real)NAN : x;
}

/* There is no number for the log of 0, or for a division by 0. */
static network_real network_or_gap(network_real x)
{
    return fabs((double)x) <= $largest ? x : (network_real)NAN;
}

static void network_derive(const network_value *inputs, network_real *values)
{
    network_value derived[$count] = {{0, NULL}};
$steps
    for (size_t i = 0; i < $count; i++)
        network_encode(&network_derived[i], &derived[i], values);
}
""")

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
static void network_run(${memory}const network_real *layer_0, network_real *outputs)
{
$passes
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


def write(plan: Plan, stream: BinaryIO) -> None:
    write_lines(_lines(plan), stream)


def _lines(plan: Plan) -> Iterator[str]:
    sizes, feeds_back = plan.shape.sizes, plan.shape.has_feedback
    storage = "static " * (sum(sizes) * (4 if feeds_back else 1) > _MOST_NUMBERS_ON_STACK)
    memory = "network_memory *memory, " * feeds_back
    yield _interface(plan, memory, "One thread at a time." if storage else "Safe from any thread.")
    if plan.inputs:
        yield from column_tables("inputs", plan.inputs)
    if plan.derived:
        yield from column_tables("derived", [each.field for each in plan.derived])
    yield from column_tables("standards", plan.standards)
    for layer in plan.layers:
        yield from _parameters(plan, layer)
    if plan.inputs:
        yield from _reading(plan)
    yield _WEIGHING
    for name in plan.activations:
        if name == "softmax":
            yield _SOFTMAX.substitute(formula=_expression(SOFTMAX_POWER))
        else:
            formula = _expression(ACTIVATIONS[name].value)
            yield _ACTIVATION.substitute(name=identifier(name), formula=formula)
    passes = "\n".join(f"    {line}" for line in _passes(plan, storage))
    yield _RUN.substitute(memory=memory, passes=passes)
    if plan.forecast:
        yield from c_forecast.entries(plan.forecast, storage)
    else:
        yield _DECODING.substitute(
            decode=_expression(DECODE_NUMBER), decode_log=_expression(DECODE_LOG)
        )
        passed = "memory, " * feeds_back
        yield _ENTRIES.substitute(memory=memory, passed=passed, storage=storage, count=sizes[0])
    yield "#endif"


def _interface(plan: Plan, memory: str, threads: str) -> str:
    if plan.forecast:
        usage = c_forecast.usage(plan.forecast) + f"\n *\n{_CELLS}" * bool(plan.inputs)
        declarations = c_forecast.declarations(plan.forecast, threads)
    else:
        call = c_feedback.USAGE if memory else " *     network_predict(inputs, predictions);"
        usage = _USAGE.substitute(cells=_CELLS, call=call)
        declarations = _DECLARATIONS.substitute(memory=memory, threads=threads)
    answers = _legend("forecasts" if plan.forecast else "predictions", plan.standards)
    return _INTERFACE.substitute(
        title=plan.title,
        usage=usage,
        columns="\n".join([*_legend("inputs", plan.inputs), *answers]),
        inputs=len(plan.inputs),
        standards=len(plan.standards),
        outputs=plan.shape.sizes[-1],
        missing=MISSING,
        unknown=UNKNOWN,
        declarations=c_dates.INTERFACE * bool(plan.dates)
        + c_feedback.MEMORY.format(count=sum(plan.shape.sizes[1:-1])) * bool(memory)
        + declarations
        + _DOUBT_DECLARATION * bool(plan.inputs),
    )


def _reading(plan: Plan) -> Iterator[str]:
    if plan.dates:
        yield c_dates.SOURCE
    yield _READING.substitute(
        encode=_expression(ENCODE_NUMBER),
        skip=_SKIP if plan.forecast else "",
        cycles=c_dates.ENCODING * bool(plan.dates),
    )
    if plan.derived:
        steps = "\n".join(_derivations(plan))
        yield _DERIVING.substitute(largest=MAX_MAGNITUDE, count=len(plan.derived), steps=steps)
    yield _ENCODING.substitute(derive="\n    network_derive(inputs, values);" * bool(plan.derived))


def _legend(array: str, fields: Sequence[Field]) -> Iterator[str]:
    for at, field in enumerate(fields):
        member = "name" if isinstance(field.code, CategoryCode) else "number"
        member = "value" if array == "forecasts" else member
        remark = ", from network_date" * isinstance(field.code, DateCode)
        yield f' * {f"{array}[{at}].{member}":<24}"{comment(field.name)}"{remark}'


def _derivations(plan: Plan) -> Iterator[str]:
    cells = [f"network_given(inputs, {at})" for at in range(len(plan.inputs))]
    for at, (field, operation, sources) in enumerate(plan.derived):
        cells.append(f"derived[{at}].number")
        value = _expression(operation.formula, **{name: cells[i] for name, i in sources.items()})
        yield f'    /* "{comment(field.name)}" */\n    {cells[-1]} = network_or_gap({value});'


def _parameters(plan: Plan, layer: Layer) -> Iterator[str]:
    yield f"static const network_real network_weights_{layer.number}[] = {{"
    for neuron, weights in enumerate(plan.rows(layer), 1):
        yield f"    /* Into neuron {neuron} */"
        yield from (f"    {line}," for line in number_lines(weights))
    yield "};\n"
    for gate, part in {"": layer, **layer.gates}.items():
        arrays = {
            "weights": part.weights if gate else None,
            "biases": part.biases,
            "loops": part.loops,
        }
        for name, numbers in arrays.items():
            if numbers is not None:
                stem = f"network_{gate}{'_' * bool(gate)}{name}"
                yield from real_array(f"{stem}_{layer.number}", numbers.ravel().tolist())


def _passes(plan: Plan, storage: str) -> Iterator[str]:
    for layer in plan.layers[:-1]:
        more = [] if layer.loops is None else c_feedback.buffers(layer)
        buffers = ", ".join([f"layer_{layer.number}[{len(layer.weights)}]", *more])
        yield f"{storage}network_real {buffers};"
    for layer in plan.layers:
        if layer.loops is None:
            yield from _pass(plan, layer)
        else:
            yield from c_feedback.step(layer, sum(plan.shape.sizes[1 : layer.number]))


def _pass(plan: Plan, layer: Layer) -> Iterator[str]:
    number, (count, source_count) = layer.number, layer.weights.shape
    sums = "outputs" if number == len(plan.layers) else f"layer_{number}"
    biases = "NULL" if layer.biases is None else f"network_biases_{number}"
    yield (
        f"network_weigh(network_weights_{number}, {biases}, "
        f"layer_{number - 1}, {source_count}, {sums}, {count});"
    )
    for name, first, end in layer.stretches:
        start = f"{sums} + {first}" if first else sums
        yield f"network_{identifier(name)}({start}, {end - first});"


def _call(name: str, *operands: str) -> str:
    if name == "if_above":
        return "({} > {} ? {} : {})".format(*operands)
    return plain_call(f"NETWORK_MATH({'f' * (name in ('min', 'max'))}{name})", *operands)


def _expression(formula: str, **operands: str) -> str:
    names = {"x": "x", "y": "y[0]", "z": "z[i]", "peak": "peak", **operands}
    return spell(
        formula,
        names
        | {"offset": "column->offset", "scale": "column->scale", "shift": "column->log_shift"},
        _call,
        lambda value: str(value) if isinstance(value, int) else f"(network_real){value}",
    )
