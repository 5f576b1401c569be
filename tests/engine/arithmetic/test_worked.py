"""The change shown is the change applied, and every formula adds up."""

import math
import re

import numpy as np
import pytest
from tables import flowers, prices, typed

from backproplab.engine import InputError, Place, example, explain, prepare, table_of
from backproplab.engine.arithmetic import (
    Step,
    mean_gradient,
    place_blocks,
    step_blocks,
    steps_of,
    work_out,
)
from backproplab.engine.arithmetic.blocks import Equation
from backproplab.engine.arithmetic.phrasing import Phrasing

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
    {"batch_size": 16, "fade": True, "cycles": 10, "input_penalty": 0.05, "ease_in": 0.5},
    {
        **{"optimiser": "descent", "batch_size": 0, "fade": True, "cycles": 5},
        **{"input_penalty": 0.05, "relative_penalty": True},
    },
    {"optimiser": "rprop", "input_penalty": 0.05},
    {"optimiser": "rprop"},
    {"optimiser": "levenberg-marquardt"},
]


def trained_a_little(table, choices):
    run = prepare(table, **SMALL | {"scale_inputs": True, "scale_standards": True} | choices)
    run.train(3)
    return run


def evaluate(text):
    text = re.sub(r"√([\d.e+-]+)", r"sqrt(\1)", text).replace("×", "*").replace("^", "**")
    text = text.replace("½", "0.5")
    text = re.sub(r"\(1 if (.+?) > 0, else", r"(1 if \1 > 0 else", text)
    return eval(
        text,
        {
            "e": math.e,
            "sqrt": math.sqrt,
            "tanh": math.tanh,
            "sin": math.sin,
            "cos": math.cos,
            "ln": math.log,
        },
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
        (1 - y) ** 2 / 2,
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


def amounts(zeros=0):
    x = np.linspace(-2, 2, 90)
    return table_of({"x": x}, {"rain": np.exp(3 * x) * (np.arange(90) >= zeros)})


def equations(say, kind):
    return [each for each in step_blocks(say, Step(kind, say.last)) if isinstance(each, Equation)]


@pytest.mark.parametrize(
    ("table", "choices"),
    [
        *((table, each) for each in CHOICES for table in (flowers(), prices())),
        (prices(), {"output": "sigmoid"}),
        (amounts(), {"log_standards": False}),
        (amounts(), {}),
        (amounts(zeros=5), {}),
    ],
)
def test_the_loss_adds_up_before_and_after_the_step(table, choices):
    say = Phrasing(work_out(trained_a_little(table, choices), 77), digits=17, most=99)
    for kind in ("loss", "outcome"):
        assert [each.left for each in equations(say, kind)].count("L") == 1
        for each in equations(say, kind):
            assert evaluate(each.rights[-2]) == pytest.approx(float(each.rights[-1]), 1e-9), each


@pytest.mark.parametrize("zeros", [0, 5])
def test_the_losses_and_errors_shown_are_those_of_the_run(zeros):
    run = trained_a_little(table := amounts(zeros), {"batch_size": 0})
    assert run.stage.encoder.standards[0].log_shift is not None
    say = Phrasing(work_out(run, 77), digits=17, most=99)
    for kind, loss in zip(("loss", "outcome"), say.worked.update.training_loss, strict=True):
        assert loss == pytest.approx(run.snapshot().loss, rel=1e-12)
        miss = run.snapshot().amount.numbers[77] - run.model.predict(table)["rain"][77]
        assert float(equations(say, kind)[-1].rights[-1]) == pytest.approx(miss)
        run.train(1)


def test_a_step_that_overshoots_says_so():
    table, line = table_of([[1.0]], [2.0]), {"hidden": (), "output": "linear", "recipe": "textbook"}
    assert "The loss fell." in explain(prepare(table, rate=0.1, **line), 0)
    assert "rose: the step was too long." in explain(prepare(table, rate=5, **line), 0)


def test_a_perceptron_shows_its_rule_and_no_derivative():
    start = [{"weights": [[0.5, -1]], "biases": [0.25]}]
    run = prepare(table_of([[2, 3]], [1]), start, recipe="perceptron", rate=0.5)
    text, worked = explain(run, 0), work_out(run, 0)
    assert "Δw = η × (t - y) × x\n   = 0.5 × 2\n   = 1\n" in text
    assert "δ" not in text
    assert "deltas" not in [step.kind for step in steps_of(worked)]
    assert worked.update.after.parameters.tolist() == [1.5, 0.5, 0.75]
    assert (worked.before.loss, worked.after.loss) == (0.5, 0)
    assert not mean_gradient(run).parameters.any()
