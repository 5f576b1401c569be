"""The head of a C file: how to call it, its types and its declarations."""

from collections.abc import Iterator, Sequence
from string import Template

from ..encoding import CategoryCode, DateCode
from . import c_dates, c_feedback, c_forecast
from .accuracy import accuracy_lines
from .c_columns import comment
from .plan import ExportPlan, Field
from .spellings import MISSING, UNKNOWN

_LEAST_FLOAT, _MOST_FLOAT = 1e-36, 1e36
_STEPS_OF_A_FLOAT = 1e5  # Beyond this, its rounding nears a hundredth of the column's spread.

_INTERFACE = Template("""\
/* $title. C99; link with -lm.$accuracy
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

#include <float.h>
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
    const network_real *knots; /* A number's last neurons are ramps, one between each two. */
    size_t knot_count;
    const char *const *classes; /* NULL for a number. */
    size_t class_count;
    const network_spelling *spellings;
    size_t spelling_count;
    int cycles; /* Of a date: a bit each for the month, the weekday and the hour. */
    network_real threshold; /* Of two classes, the later is the answer above this; 0 if not set. */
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


def interface(plan: ExportPlan, memory: str, threads: str) -> str:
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
        accuracy="".join(f"\n * {comment(line)}" for line in accuracy_lines(plan.model)),
        usage=usage,
        columns="\n".join([*_legend("inputs", plan.inputs), *answers, *_float_cautions(plan)]),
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


def _float_cautions(plan: ExportPlan) -> Iterator[str]:
    for field in (*plan.inputs, *(each.field for each in plan.derived), *plan.standards):
        if not isinstance(code := field.code, CategoryCode):
            size = max(abs(code.offset), code.scale)
            if not _LEAST_FLOAT < size < _MOST_FLOAT or size > code.scale * _STEPS_OF_A_FLOAT:
                name = comment(field.name)
                yield f' * Beware: a float, or the double of an AVR, is too coarse for "{name}".'


def _legend(array: str, fields: Sequence[Field]) -> Iterator[str]:
    for at, field in enumerate(fields):
        member = "name" if isinstance(field.code, CategoryCode) else "number"
        member = "value" if array == "forecasts" else member
        remark = ", from network_date" * isinstance(field.code, DateCode)
        yield f' * {f"{array}[{at}].{member}":<24}"{comment(field.name)}"{remark}'
