"""A model as a Python module for a student to read: the arithmetic first, then the numbers."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from .. import grammar
from ..formulas import plain_call, spell
from ..network import ACTIVATIONS
from . import python_arithmetic, python_dates, python_feedback, python_forecast
from .accuracy import accuracy_lines
from .formulas import SOFTMAX_POWER
from .networks import ExportLayer
from .plan import ExportPlan
from .python_columns import column_lists
from .source_text import identifier, number_lines, write_lines

_HEAD = '''\
"""{title}. It needs nothing but Python.

{usage}
"""
{accuracy}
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

_RUN = '''
def run(values):
    """Each network has its share of the outputs. One that is alone has all."""
    votes = [[net["share"] * y for y in pass_through(net["layers"], values)] for net in NETWORKS]
    return [sum(each) for each in zip(*votes)]


def pass_through(layers, values):
    for layer in layers:
        values = activate(layer, weigh(layer, values))
    return values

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
    if hasattr(sys.stdout, "reconfigure"):  # A pipe on Windows would not hold every name.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        print(*predict(*sys.argv[1:]), sep="\\n")
    except (TypeError, ValueError) as error:
        sys.exit(str(error))"""


def write(plan: ExportPlan, stream: BinaryIO) -> None:
    write_lines(_lines(plan), stream)


def _lines(plan: ExportPlan) -> Iterator[str]:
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
        accuracy="".join(f"# {line}\n" for line in accuracy_lines(plan.model)),
        imports="\n".join(_imports(plan)),
        columns="\n".join(column_lists(plan)),
    )
    parts = [entries, python_feedback.RUN if feeds_back else _RUN]
    if feeds_back:
        parts += [python_feedback.GRU if plan.layers[0].gates else python_feedback.ELMAN]
        parts += [python_feedback.SUMS]
    parts.append(python_arithmetic.source(plan))
    parts += [python_dates.SOURCE] * bool(plan.dates)
    yield from (part.removesuffix("\n") for part in parts)
    if plan.derived:
        yield python_arithmetic.DERIVING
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
    yield "NETWORKS = ["
    for voter in plan.voters:
        yield f'  {{"share": {voter.share!r}, "layers": ['
        for layer in voter.layers:
            yield from _layer(plan, layer)
        yield "  ]},"
    yield "]"
    if forecast:
        yield from python_forecast.constants(forecast)
    yield "\n\n# The rest reads cells, just as Backprop Lab does."
    yield inspect.getsource(grammar).partition('"""\n\n')[2]
    yield main


def _imports(plan: ExportPlan) -> list[str]:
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


def _layer(plan: ExportPlan, layer: ExportLayer) -> Iterator[str]:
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


def _numbers(layer: ExportLayer, weights: Iterable[list[float]], indent: int) -> Iterator[str]:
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
