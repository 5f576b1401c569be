"""The change shown is the change applied, and every formula adds up."""

import math
import re

import numpy as np
import pytest
from tables import flowers, prices, typed

from backproplab.engine import InputError, Place, example, explain, prepare, table_of
from backproplab.engine.arithmetic.blocks import Equation
from backproplab.engine.arithmetic.phrasing import Phrasing
from backproplab.engine.arithmetic.steps import place_blocks
from backproplab.engine.arithmetic.worked import mean_gradient, work_out

SMALL = {"hidden": (3, 2), "validation": 0, "precision": 0, "stall_limit": 0}
CHOICES = [
    {"recipe": "batch"},
    {"recipe": "online"},
    {
        "recipe": "textbook",
        "activation": ("tanh", "leaky-relu"),
        "output": "tanh",
        "flat_spot": 0.1,
    },
    {"optimiser": "descent", "rate": 0.1, "batch_size": 5, "momentum": 0.8, "l1": 0.01, "l2": 0.1},
    {
        "optimiser": "descent",
        "rate": 0.01,
        "batch_size": 70,
        "divisor": "1",
        "loss": "squared",
        "l2": 0,
    },
    {
        "optimiser": "adam",
        "rate": 0.05,
        "batch_size": 16,
        "shuffle": True,
        "activation": ("relu", "linear"),
    },
    {"optimiser": "descent", "rate": 0.1, "batch_size": 0, "l2": 0.1, "relative_penalty": True},
    {"activation": ("gelu", "sine"), "batch_size": 16, "dropout": 0.3},
    {"optimiser": "rprop"},
    {"optimiser": "levenberg-marquardt"},
]


def trained_a_little(table, choices):
    run = prepare(table, **SMALL | {"scale_inputs": True, "scale_standards": True} | choices)
    run.train(3)
    return run


def evaluate(text):
    text = re.sub(r"√([\d.e+-]+)", r"sqrt(\1)", text).replace("×", "*").replace("^", "**")
    text = re.sub(r"\(1 if (.+?) > 0, else", r"(1 if \1 > 0 else", text)
    return eval(
        text, {"e": math.e, "sqrt": math.sqrt, "tanh": math.tanh, "sin": math.sin, "cos": math.cos}
    )


@pytest.mark.parametrize("choices", CHOICES)
def test_the_updates_shown_make_up_the_cycle_that_is_run(choices):
    run = trained_a_little(flowers(), choices)
    updates = {(worked := work_out(run, row)).update.earlier: worked for row in range(90)}
    weights = run.model.network.parameters
    for earlier in range(len(updates)):
        assert np.array_equal(updates[earlier].model.network.parameters, weights)
        weights = updates[earlier].update.after.parameters
    run.train(1)
    assert np.array_equal(run.model.network.parameters, weights)


@pytest.mark.parametrize("choices", CHOICES)
@pytest.mark.parametrize("table", [flowers(), prices()])
def test_each_formula_with_its_numbers_gives_its_result(table, choices):
    say, checked = Phrasing(work_out(trained_a_little(table, choices), 77), digits=17, most=99), 0
    for layer in (1, 2, 3):
        for place in (Place(layer, 1), Place(layer, 0, 1)):
            for block in place_blocks(say, place):
                if isinstance(block, Equation) and len(block.rights) > 1 and block.rights[0] != "z":
                    assert evaluate(block.rights[-2]) == pytest.approx(
                        float(block.rights[-1]), rel=1e-9, abs=1e-14
                    ), block
                    checked += 1
    assert checked > 12


def test_a_student_s_homework_agrees_with_the_same_sums_by_hand():
    start = [
        {"weights": [[0.1, 0.4], [-0.2, 0.3]], "biases": [0.05, -0.1]},
        {"weights": [[0.6, -0.5]], "biases": [0.2]},
    ]
    text = explain(prepare(table_of([[0.5, 0.9]], [1]), start, recipe="textbook", rate=0.5), 0)
    h1, h2 = (1 / (1 + math.exp(-z)) for z in (0.46, 0.07))
    y = 1 / (1 + math.exp(-(0.6 * h1 - 0.5 * h2 + 0.2)))
    delta = (1 - y) * y * (1 - y)
    hidden_delta = h2 * (1 - h2) * -0.5 * delta
    for number in (
        h1,
        y,
        delta,
        hidden_delta,
        0.6 + 0.5 * delta * h1,
        0.3 + 0.5 * hidden_delta * 0.9,
    ):
        assert f"{number:.8g}" in text


def test_the_batch_recipe_shows_its_own_terms():
    text = explain(prepare(example("xor")), 1)
    assert "+ 0.01)" in text
    assert "/ √4" in text


def test_rows_that_do_not_train_say_so():
    run = prepare(typed(flowers(), 0, "species", ""))
    assert "has no standard, so it changes no weight" in explain(run, 0)
    assert "held out for validation" in explain(run, int(run.samples.validation[0]))
    with pytest.raises(InputError, match="no row 91"):
        explain(run, 90)


def test_names_stay_text_in_markdown():
    text = explain(prepare(table_of({"a|b\n<i>*": [1, 2]}, {"```": [3, 5]})), 0)
    assert r"| a\|b \<i\>\* |" in text
    assert all(line == "```" for line in text.splitlines() if "```" in line)


def test_the_gradient_fades_with_depth_in_a_sigmoid_network():
    gradient = mean_gradient(prepare(example("parity"), recipe="textbook", hidden=(4, 4, 4, 4)))
    sizes = [np.abs(gradient.weights(layer)).mean() for layer in range(1, 6)]
    assert sizes == sorted(sizes)
    assert sizes[0] < sizes[-1] / 100
