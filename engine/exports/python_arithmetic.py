"""The part of a Python module that encodes cells, weighs them and decodes the outputs."""

from . import python_dates
from .formulas import DECODE_LOG, DECODE_NUMBER, ENCODE_NUMBER, ENCODE_RAMP
from .plan import ExportPlan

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
    """A number, scaled as it was in training. A second may say whether it is missing.

    Then come its ramps, if it has any. Each rises from -0.5 to 0.5 between two knots.
    """
    is_gap = x is None
    if is_gap:
        x = column["if_missing"]
    offset, scale, knots = column["offset"], column["scale"], column.get("knots", [])
    ramps = [{ramp} for low, high in zip(knots, knots[1:])]
    return [{encode}] + [float(is_gap)] * column["marks_gaps"] + ramps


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
        if "threshold" in column:
            return float(votes[0] > column["threshold"])
        y, offset, scale = votes[0], column["offset"], column["scale"]
        shift = column.get("log_shift")  # It was learned as log(standard + shift).
        if shift is not None:
            return float({decode_log})
        return {decode}
    classes = column["classes"]
    if len(classes) <= 2:
        return classes[-1] if votes[0] > column.get("threshold", 0.5) else classes[0]
    return classes[votes.index(max(votes))]

'''

DERIVING = '''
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


def source(plan: ExportPlan) -> str:
    return _ARITHMETIC.format(
        encoded="with_derived(cells)" if plan.derived else "zip(INPUTS, cells)",
        encode=ENCODE_NUMBER,
        ramp=ENCODE_RAMP,
        decode=DECODE_NUMBER,
        decode_log=DECODE_LOG,
        encode_date=python_dates.ENCODING * bool(plan.dates),
        checked_date=python_dates.CHECKING * bool(plan.dates),
    )
