"""Models to export, each with rows to ask it about."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from backproplab.engine import Model, Network, Settings, table_of, with_derived
from backproplab.engine.encoding.fitting import fit_encoder
from backproplab.engine.model import Member, Schema
from backproplab.engine.network import HIDDEN_ACTIVATIONS, Shape
from backproplab.engine.table import Notation, with_choices

AWKWARD = [
    'say "hi"',
    "it's",
    "back\\slash\\",
    "two\nlines",
    "end */ of /* it",
    "what??/",
    "=1+1",
    "+SUM(A1)",
    "花的种类",
    '"""',
    "{0} $shape %s",
    "#SPILL!",
    "<b>&amp;",
    "\u202eflipped",
    "outputs",
]
# A lookup that ignores the case of symbols, or that has wildcards, confuses these.
LOOKALIKES = ["ab", "AB", "a*", "a?", "~a", "a b", "007", "7", "TRUE"]


class Case(NamedTuple):
    model: Model
    rows: list[list]


def model_of(inputs, standards, *arguments, **options):
    return model_for(table_of(inputs, standards), *arguments, **options)


def model_for(table, hidden=(3,), activations=("tanh", "matched"), biases=True, size=1, ramps=0):
    """With random weights of about `size`."""
    settings = Settings(
        hidden=(1,) * len(hidden),  # Some cases are wider than a setting may be.
        output=activations[-1],
        scale_inputs=True,
        scale_standards=True,
        log_standards=True,
        ramps=ramps,
    )
    encoder = fit_encoder(table, np.arange(len(table)), settings)
    sizes = (encoder.input_count, *hidden, encoder.output_count)
    shape = Shape.dense(sizes, tuple(activations), biases, encoder.groups)
    parameters = np.random.default_rng(1).normal(0, size, shape.count)
    return Model(Schema.of(table, np.arange(len(table))), encoder, Network(shape, parameters))


INPUTS = {
    "colour": ["red", "green", "blue", "red", None, "red"],
    "weight": [1.5, 20.0, None, -3.25, 8.0, 11.0],
    "smokes": ["no", "yes", "yes", "yes", "no", "yes"],
    "time": [1.7e9 + step for step in (0, 10, 25, 30, 45, 90)],
    "floor": ["1", "2", "2", "10", "2.5", "2"],
    "planet": ["earth"] * 6,
}
MIXED = {
    "price": [120.0, 3400.0, 560.0, 78.0, 900.0, 1500.0],
    "kind": ["a", "b", "c", "a", "b", "c"],
    "size": ["s", "m", "l", "xl", "s", "m"],
    "sold": ["no", "yes", "no", "yes", "no", "yes"],
    "flag": [0, 1, 1, 0, 0, 1],
    "only": ["one"] * 6,
}
ROWS = [
    *map(list, zip(*INPUTS.values(), strict=True)),
    [None] * 6,
    ["purple", math.nan, "maybe", 1.7e9 - 200, "3", "mars"],
    ["Green", -40.0, "No", 1.7e9 + 0.5, "10", ""],
]


def _mixed(**options):
    return Case(model_of(INPUTS, MIXED, **options), ROWS)


def _joined():
    standards = {"a": [1, 0, 0, 1, 0, 0], "b": list("010010"), "c": [0, 0, 1, 0, 0, 1]}
    model = model_of(INPUTS, standards)
    assert model.encoder.is_joined
    return Case(model, ROWS)


def _huge_sums(activation):
    model = model_of({"x": [0.0, 1, 2, 3, 4, 5]}, MIXED, (4, 4), (activation, "linear", "matched"))
    return Case(model, [[1e100], [-1e100], [1e6], [-1e6], [2000.0], [-2000.0]])


def _named(names, strangers):
    """The standard's class is the input's, so every name must come through."""
    numbers = {name: range(len(names)) for name in names[2:]}
    model = model_of({names[1]: names} | numbers, {names[0]: names}, (), ("matched",))
    weights = np.eye(len(names), model.encoder.input_count) * 5
    layers = [{"weights": weights, "biases": np.zeros(len(names))}]
    model = Model(model.schema, model.encoder, Network.from_layers(model.network.shape, layers))
    return Case(model, [[name, *[1.0] * len(numbers)] for name in names + strangers])


def as_committee(case, *shares):
    """The network on show is one that has no share, so no answer may come from it."""
    shape, random = case.model.network.shape, np.random.default_rng(2)
    size = case.model.network.parameters.std()
    members = [Member(Network(shape, random.normal(0, size, shape.count)), s) for s in shares]
    committee = (Member(case.model.network, 0.0), *members)
    return Case(replace(case.model, committee=committee), case.rows)


def _with_gaps_and_logs(ramps=0):
    random = np.random.default_rng(0)
    size, depth = random.uniform(0, 9, (2, 60))
    inputs = {"depth": np.where(depth < 2, np.nan, depth), "kind": ["a", None] * 30, "size": size}
    standards = {"load": np.exp(size + 4 * (depth < 2)), "rain": np.exp(size) * (size > 1)}
    model = model_of(inputs, standards, ramps=ramps)
    assert [code.width for code in model.encoder.inputs] == [2 + ramps, 1, 1 + ramps]
    assert [bool(code.log_shift + 1 > 1) for code in model.encoder.standards] == [False, True]
    return Case(model, [[None, None, 1.0], [3.0, "a", 8.0], [4.0, "b", -30.0], [1e9, "NA", 1e9]])


def _derived(*ignored, ramps=0):
    """Every operation, some upon others, with gaps of every kind. -999 is a code for a gap."""
    random = np.random.default_rng(0)
    a, b = random.uniform(-3, 3, (2, 150)).round(1)
    table = table_of({"a": a, "kind": ["p", "q", "r"] * 50, "b */": b}, {"y": a * b})
    first = replace(table.columns[0], notation=Notation(missing=("-999",)))
    formulas = "a^2", "a * b */", "a / b */", "log(a)", "cos(b */)", "sin(log(b */) / a)"
    table = with_choices(with_derived(table.with_columns(first), *formulas), ignore=ignored)
    table = table.move_column(table.columns[-2], 0)  # Ahead of its sources.
    model = model_for(table, size=0.3, ramps=ramps)
    assert "log a is missing" in model.input_names
    pairs = [(1.5, 2.0), (0.0, 0.0), (-1.0, 3.0), (2.0, 0.0), (None, 1.0), (1.0, None), (-999, 1)]
    pairs += [(1e60, 0.5), (1e99, 1e-300), (1e-200, 1e-9), (2.5, 1234567.0)]
    return Case(model, [[x, "q", y] for x, y in pairs])


CASES = {
    "derived": _derived(),
    "derived alone": _derived("a", "b */"),
    "gaps and logs": _with_gaps_and_logs(),
    "ramps": _mixed(ramps=3),
    "one ramp": _with_gaps_and_logs(ramps=1),
    "derived ramps": _derived("a", ramps=4),
    "committee": as_committee(
        _mixed(hidden=(4, 3), activations=("relu", "relu", "matched"), ramps=3), 0.5, 0.2, 0.3
    ),
    "committee of logs": as_committee(_with_gaps_and_logs(ramps=5), 0.25, 0.75),
    "committee with one voter": as_committee(_mixed(), 1.0),
    **{name: _mixed(activations=(name, name)) for name in HIDDEN_ACTIVATIONS},
    "every activation": _mixed(
        hidden=(5,) * len(HIDDEN_ACTIVATIONS), activations=(*HIDDEN_ACTIVATIONS, "matched")
    ),
    "perceptron": _mixed(hidden=(), activations=("step",)),
    "joined": _joined(),
    "no biases": _mixed(biases=False),
    "no hidden layer": _mixed(hidden=(), activations=("matched",)),
    "ties": _mixed(size=0),
    **{f"huge {name}": _huge_sums(name) for name in ("sigmoid", "tanh", "leaky-relu")},
    "awkward names": _named(AWKWARD, ["say", "花"]),
    "lookalikes": _named(LOOKALIKES, ["Ab", "a", "*", "??", "abc", "07", "true"]),
    "no numbers": Case(
        model_of({"colour": INPUTS["colour"]}, {"numbers": MIXED["price"]}),
        [["blue"], ["green"], [None]],
    ),
    "empty inputs": Case(
        model_of({"a": [None] * 3, "b": ["?"] * 3}, {"y": [1.0, 2.0, 4.0]}),
        [[None, None], [2.0, "x"]],
    ),
}
# ONNX has no way to trim text.
PADDED = Case(CASES["no hidden layer"].model, [["  green ", 1.0, " no", 1.7e9, "10 ", "earth"]])


def assert_agrees(case, answers, tolerance=1e-9):
    """`answers` has a list for each row, with a value for each standard."""
    expected = case.model.predict(case.rows)
    found = zip(*answers, strict=True)
    for (name, wanted), got in zip(expected.items(), found, strict=True):
        if wanted.dtype.kind == "f":
            np.testing.assert_allclose(got, wanted, tolerance, tolerance, err_msg=name)
        else:
            assert list(got) == wanted.tolist(), name


def outputs_of(case):
    """The last layer's values for each row."""
    return case.model.outputs(case.model.schema.read(case.rows), np.arange(len(case.rows)))
