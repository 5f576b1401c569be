"""The part of a C file that turns cells into the values of input neurons."""

from collections.abc import Iterator
from string import Template

from ..grammar import MAX_MAGNITUDE
from . import c_dates
from .c_columns import comment
from .c_formulas import expression
from .formulas import ENCODE_NUMBER, ENCODE_RAMP
from .plan import ExportPlan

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

static network_real network_ramp(network_real x, network_real low, network_real high)
{
    /* In float, two knots may be the same number. */
    if (low >= high) return (network_real)(x > low ? 0.5 : -0.5);
    return $ramp;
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
        size_t ramps = column->knots ? column->knot_count - 1 : 0;
        values[0] = $encode;
        if (count - ramps == 2) values[1] = is_gap ? 1 : 0;
        for (size_t i = 0, first = count - ramps; i < ramps; i++)
            values[first + i] = network_ramp(x, column->knots[i], column->knots[i + 1]);$cycles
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

_DERIVING = Template("""\
/* NAN stands for a gap, which passes on to whatever is derived from it. */
static network_real network_given(const network_value *inputs, size_t i)
{
    network_real x = inputs[i].number;
    return network_is_gap(&network_inputs[i], x) ? (network_real)NAN : x;
}

#if DBL_MAX_10_EXP < 100 /* As on an AVR. */
#define NETWORK_LARGEST DBL_MAX
#else
#define NETWORK_LARGEST $largest
#endif

/* There is no number for the log of 0, or for a division by 0. */
static network_real network_or_gap(network_real x)
{
    return fabs((double)x) <= NETWORK_LARGEST ? x : (network_real)NAN;
}

static void network_derive(const network_value *inputs, network_real *values)
{
    network_value derived[$count] = {{0, NULL}};
$steps
    for (size_t i = 0; i < $count; i++)
        network_encode(&network_derived[i], &derived[i], values);
}
""")


def reading(plan: ExportPlan) -> Iterator[str]:
    if plan.dates:
        yield c_dates.SOURCE
    yield _READING.substitute(
        encode=expression(ENCODE_NUMBER),
        ramp=expression(ENCODE_RAMP, low="low", high="high"),
        skip=_SKIP if plan.forecast else "",
        cycles=c_dates.ENCODING * bool(plan.dates),
    )
    if plan.derived:
        steps = "\n".join(_derivations(plan))
        yield _DERIVING.substitute(largest=MAX_MAGNITUDE, count=len(plan.derived), steps=steps)
    yield _ENCODING.substitute(derive="\n    network_derive(inputs, values);" * bool(plan.derived))


def _derivations(plan: ExportPlan) -> Iterator[str]:
    cells = [f"network_given(inputs, {at})" for at in range(len(plan.inputs))]
    for at, (field, operation, sources) in enumerate(plan.derived):
        cells.append(f"derived[{at}].number")
        value = expression(operation.formula, **{name: cells[i] for name, i in sources.items()})
        yield f'    /* "{comment(field.name)}" */\n    {cells[-1]} = network_or_gap({value});'
