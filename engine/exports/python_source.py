"""A model as a Python module for a student to read: the arithmetic first, then the numbers."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from .. import grammar
from ..encoding import CategoryCode, Code, DateCode, NumberCode
from ..formulas import plain_call, spell
from ..network import ACTIVATIONS
from . import python_dates, python_feedback, python_forecast
from .formulas import DECODE_LOG, DECODE_NUMBER, ENCODE_NUMBER, SOFTMAX_POWER
from .plan import Field, Layer, Plan
from .source_text import identifier, number_lines, write_lines
from .spellings import missing_words

_HEAD = '''\
"""{title}. It needs nothing but Python.

{usage}
"""

{imports}

{columns}
'''

_USAGE = (
    "Call predict() with one value for each of INPUTS, or give those values on the command line."
)
_FEEDBACK_USAGE = """\
Begin each sequence with memory = new_memory(), and for each step call predict() with one value
for each of INPUTS and memory=memory. On the command line, give one step's values after another."""
_FORECAST_USAGE = """\
Call forecast(), or give the number of steps on the command line. To follow the series as it goes
on, begin with state = new_state(), and call step() with each new value."""

_ENTRIES = '''
def predict(*inputs):
    """A list with one value for each of STANDARDS: a number, or the name of a class.

    An input is a number or the name of a class. Give None where it is missing.
    One unlike any that training met gives a warning.
    """
    values = outputs(*inputs)
    return [decode(column, values) for column in STANDARDS]


def outputs(*inputs):
    """The last layer's values. Those of a softmax are the chances of its classes."""
    return run([x for column, cell in checked(inputs) for x in encode(column, cell)])

'''

_RUN = """
def run(values):
    for layer in LAYERS:
        values = activate(layer, weigh(layer, values))
    return values

"""

_ARITHMETIC = '''
def weigh(layer, sources):
    """Each neuron weighs its sources, and adds them up."""
    sums = [sum(w * x for w, x in zip(weights, sources)) for weights in layer["weights"]]
    if "biases" in layer:
        sums = [z + bias for z, bias in zip(sums, layer["biases"])]
    return sums


def activate(layer, sums):
    values = []
    for activation, first, end in layer["activations"]:
        values += activation(sums[first:end])
    return values


def checked(inputs):
    """The columns that the network takes, each with its cell."""
    if len(inputs) != len(INPUTS):
        raise TypeError(f"Give {{len(INPUTS)}} inputs, not {{len(inputs)}}.")
    cells = [
        cell if "classes" in column else checked_number(column, cell)
        for column, cell in zip(INPUTS, inputs)
    ]
    return {encoded}


def encode(column, cell):{encode_date}
    return encode_class(column, cell) if "classes" in column else encode_number(column, cell)


def checked_number(column, cell):
    """The cell's number, or None if it is missing."""{checked_date}
    x = None if is_missing(column, cell) else as_number(column, cell)
    if x is None or is_missing(column, x):
        return None
    low, high = column["range"]
    if not low <= x <= high:
        name = column["name"]
        warnings.warn(f"{{name!r}} is {{x}}, outside the training range of {{low}} to {{high}}.")
    return x


def encode_number(column, x):
    """A number, scaled as it was in training. A second may say whether it is missing."""
    is_gap = x is None
    if is_gap:
        x = column["if_missing"]
    offset, scale = column["offset"], column["scale"]
    return [{encode}] + [float(is_gap)] * column["marks_gaps"]


def encode_class(column, cell):
    """Up to two classes take one number, 0 or 1. More take one number each."""
    classes, name = column["classes"], as_text(cell)
    if not isinstance(cell, str):
        name = name.replace(".", column["decimal"] or ".")
    if name not in classes:
        name = "" if is_missing(column, cell) else classes_by_key(classes).get(class_key(name))
    if name not in classes:
        if name is None:
            warnings.warn(f"Training never met {{cell!r}} in {{column['name']!r}}.")
        return column["blend"]
    if len(classes) <= 2:
        return [float(name != classes[0])]
    return [float(name == other) for other in classes]


def as_text(cell):
    if isinstance(cell, str):
        return cell.strip()
    if cell is None or str(cell).lower() in MISSING_WORDS:
        return ""
    return repr(float(cell) + 0.0).removesuffix(".0")  # 2 and 2.0 both mean the class "2".


def as_number(column, cell):
    decimal = column["decimal"] if isinstance(cell, str) else "."
    try:
        return read_number(as_text(cell), decimal, column["unit"], column["in_percent"])
    except ValueError as error:
        raise ValueError(f"{{column['name']!r}}: {{cell!r}} {{error}}.") from None


def is_missing(column, cell):
    word = as_text(cell).lower()
    return word in MISSING_WORDS or bool({{word, class_key(word)}} & set(column["missing"]))


def decode(column, values):
    """A standard's prediction, from its own part of the last layer."""
    first, end = column["outputs"]
    votes = values[first:end]
    if "classes" not in column:
        y, offset, scale = votes[0], column["offset"], column["scale"]
        shift = column.get("log_shift")  # It was learned as log(standard + shift).
        if shift is not None:
            return float({decode_log})
        return {decode}
    classes = column["classes"]
    if len(classes) <= 2:
        return classes[-1] if votes[0] > 0.5 else classes[0]
    return classes[votes.index(max(votes))]

'''

_DERIVING = '''
def with_derived(cells):
    columns, cells = INPUTS + DERIVED, list(cells)
    for column in DERIVED:
        cells.append(derive(column["formula"], [cells[at] for at in column["sources"]]))
    return [(columns[at], cells[at]) for at in ENCODED]


def derive(formula, sources):
    """None if a source is missing, or if there is no such number, as for the log of 0."""
    try:
        x = None if None in sources else formula(*sources)
    except (ValueError, ZeroDivisionError):
        return None
    return x if x is not None and abs(x) <= MAX_MAGNITUDE else None
'''

_SOFTMAX = f"""
def apply_softmax(sums):
    peak = max(sums)
    powers = [{SOFTMAX_POWER} for z in sums]
    total = sum(powers)
    return [power / total for power in powers]

"""

_ACTIVATION = """
def apply_{name}(sums):
    return [{formula} for z in sums]

"""

_MAIN = """
if __name__ == "__main__":
    try:
        print(*predict(*sys.argv[1:]), sep="\\n")
    except (TypeError, ValueError) as error:
        sys.exit(str(error))"""


def write(plan: Plan, stream: BinaryIO) -> None:
    write_lines(_lines(plan), stream)


def _lines(plan: Plan) -> Iterator[str]:
    forecast, feeds_back = plan.forecast, plan.shape.has_feedback
    usage, entries, main = _USAGE, _ENTRIES, _MAIN
    if forecast:
        usage, entries = _FORECAST_USAGE, python_forecast.entries(forecast)
        main = python_forecast.MAIN
    elif feeds_back:
        usage, entries, main = _FEEDBACK_USAGE, python_feedback.ENTRIES, python_feedback.MAIN
    yield _HEAD.format(
        title=plan.title,
        usage=usage,
        imports="\n".join(_imports(plan)),
        columns="\n".join(_columns(plan)),
    )
    parts = [entries, python_feedback.RUN if feeds_back else _RUN]
    if feeds_back:
        parts += [python_feedback.GRU if plan.layers[0].gates else python_feedback.ELMAN]
        parts += [python_feedback.SUMS]
    parts.append(
        _ARITHMETIC.format(
            encoded="with_derived(cells)" if plan.derived else "zip(INPUTS, cells)",
            encode=ENCODE_NUMBER,
            decode=DECODE_NUMBER,
            decode_log=DECODE_LOG,
            encode_date=python_dates.ENCODING * bool(plan.dates),
            checked_date=python_dates.CHECKING * bool(plan.dates),
        )
    )
    parts += [python_dates.SOURCE] * bool(plan.dates)
    yield from (part.removesuffix("\n") for part in parts)
    if plan.derived:
        yield _DERIVING
    for name in plan.activations:
        if name == "softmax":
            yield _SOFTMAX.removesuffix("\n")
        else:
            text = _ACTIVATION.format(
                name=identifier(name),
                formula=spell(ACTIVATIONS[name].value, {"z": "z"}, _call),
            )
            yield text.removesuffix("\n")
    yield "\n# An activation serves the neurons from its first number to before its second."
    yield "# Each list of weights belongs to one neuron, and has a weight for each source."
    yield "LAYERS = ["
    for layer in plan.layers:
        yield from _layer(plan, layer)
    yield "]"
    if forecast:
        yield from python_forecast.constants(forecast)
    yield "\n\n# The rest reads cells, just as Backprop Lab does."
    yield inspect.getsource(grammar).partition('"""\n\n')[2]
    yield main


def _imports(plan: Plan) -> list[str]:
    lines = ["import sys", "import warnings", "from math import cos, exp, log, sin, tanh, tau"]
    if plan.dates or plan.forecast:
        lines.append("from datetime import datetime, timedelta")
    if plan.forecast:
        lines += ["import csv", "from copy import deepcopy", "from statistics import NormalDist"]
    return sorted(lines, key=lambda line: (line.startswith("from"), line))


def _call(name: str, *operands: str) -> str:
    if name == "if_above":
        return "float({2} if {0} > {1} else {3})".format(*operands)
    return plain_call(name, *operands)


def _columns(plan: Plan) -> Iterator[str]:
    yield "INPUTS = ["
    for field in plan.inputs:
        yield f"    {_described(field) | _reading(field)!r},"
    yield "]\nSTANDARDS = ["
    for field in plan.standards:
        yield f"    {_described(field) | {'outputs': (field.first, field.end)}!r},"
    yield "]"
    if plan.derived:
        yield from _derived_columns(plan)


def _derived_columns(plan: Plan) -> Iterator[str]:
    yield "# These are worked out from the inputs. Places count through INPUTS and then DERIVED."
    yield "DERIVED = ["
    for field, operation, sources in plan.derived:
        facts = _described(field) | _gaps(field.code) | {"sources": list(sources.values())}
        formula = f"lambda {', '.join(sources)}: {operation.formula}"
        yield f"    {repr(facts).removesuffix('}')}, 'formula': {formula}}},"
    yield f"]\nENCODED = {plan.encoded}  # The places of the columns that the network takes."


def _described(field: Field) -> dict[str, Any]:
    code = field.code
    if isinstance(code, CategoryCode):
        return {"name": field.name, "classes": list(code.classes)}
    scaling = {"name": field.name, "offset": float(code.offset), "scale": float(code.scale)}
    return scaling if code.log_shift is None else scaling | {"log_shift": code.log_shift}


def _reading(field: Field) -> dict[str, Any]:
    code, notation = field.code, field.column.notation
    own = {
        "missing": [
            word for word in missing_words(field.column) if word not in grammar.MISSING_WORDS
        ],
        "decimal": notation.decimal,
    }
    if isinstance(code, CategoryCode):
        return {"blend": code.blend} | own
    if isinstance(code, DateCode):
        return own | _gaps(code) | {"range": field.ends} | python_dates.facts(field, code)
    return own | {
        "unit": notation.unit,
        "in_percent": notation.in_percent,
        **_gaps(code),
        "range": field.ends,
    }


def _gaps(code: Code) -> dict[str, Any]:
    assert isinstance(code, NumberCode)
    return {"if_missing": float(code.fill), "marks_gaps": code.marks_gaps}


def _layer(plan: Plan, layer: Layer) -> Iterator[str]:
    stretches = (
        f"(apply_{identifier(name)}, {first}, {end})" for name, first, end in layer.stretches
    )
    yield f'    {{\n        "activations": [{", ".join(stretches)}],'
    yield from _numbers(layer, plan.rows(layer), 8)
    for name, gate in layer.gates.items():
        yield f'        "{name}": {{'
        yield from _numbers(gate, gate.weights.tolist(), 12)
        yield "        },"
    yield "    },"


def _numbers(layer: Layer, weights: Iterable[list[float]], indent: int) -> Iterator[str]:
    margin = " " * indent
    if layer.biases is not None:
        yield f'{margin}"biases": {_listed(layer.biases.tolist(), indent + 10)},'
    loops = {} if layer.loops is None else {"loops": layer.loops.tolist()}
    for name, rows in {"weights": weights, **loops}.items():
        yield f'{margin}"{name}": ['
        yield from (f"{margin}    {_listed(row, indent + 4)}," for row in rows)
        yield f"{margin}],"


def _listed(numbers: Sequence[float], indent: int) -> str:
    return "[" + f",\n {' ' * indent}".join(number_lines(numbers)) + "]"
