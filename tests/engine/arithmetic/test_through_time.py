"""With feedback too, the change shown is the change applied, and every formula adds up."""

import math
import re

import numpy as np
import pytest

from backproplab.engine import Place, example, explain, prepare
from backproplab.engine.arithmetic import (
    Equation,
    Phrasing,
    place_blocks,
    step_blocks,
    steps_of,
    work_out,
)

CHOICES = [
    {"feedback": "gru"},
    {"feedback": "gru", "truncation": 3, "batch_size": 5, "clip": 0.01, "activation": "sine"},
    {"feedback": "elman", "optimiser": "descent", "truncation": 4, "batch_size": 1, "clip": 0.05},
    {"feedback": "elman", "optimiser": "rprop", "truncation": 3, "biases": False},
    {"feedback": "gru", "optimiser": "descent", "batch_size": 0, "dropout": 0.2},
]


def trained_a_little(choices):
    table = example("addition").table.take(np.arange(40))
    run = prepare(table, hidden=(3, 2), validation=0, precision=0, stall_limit=0, **choices)
    run.train(3)
    return run


def evaluate(text):
    text = re.sub(r"√([\d.e+-]+)", r"sqrt(\1)", text).replace("×", "*").replace("^", "**")
    names = {name: getattr(math, name) for name in ("e", "sqrt", "tanh", "sin", "cos")}
    names |= {"ln": math.log, "sigmoid": lambda z: 1 / (1 + math.exp(-z))}
    return eval(text.replace("½", "0.5"), names)


@pytest.mark.parametrize("choices", CHOICES, ids=str)
def test_the_rows_shares_make_up_the_updates_and_those_the_cycle(choices):
    run, updates = trained_a_little(choices), {}
    for row in range(40):
        updates.setdefault((worked := work_out(run, row)).update.earlier, []).append(worked)
    weights = run.model.network.parameters
    for earlier in range(len(updates)):
        (first, *_) = batch = updates[earlier]
        assert np.array_equal(first.model.network.parameters, weights)
        assert first.update.batch_size == len(batch)
        if "dropout" not in choices:
            shares = sum(worked.trace.downhill.parameters for worked in batch)
            assert shares == pytest.approx(first.update.summed.parameters, abs=1e-12)
        weights = first.update.after.parameters
    run.train(1)
    assert np.array_equal(run.model.network.parameters, weights)


@pytest.mark.parametrize("choices", CHOICES, ids=str)
def test_each_formula_with_its_numbers_gives_its_result(choices):
    run = trained_a_little(choices)
    row = int(run.stage.table.sequences.rows(1)[-1])
    say = Phrasing(work_out(run, row), digits=17, most=99)
    assert [step.back for step in steps_of(say.worked) if step.kind == "earlier"][:2] == [1, 2]
    blocks = [block for step in steps_of(say.worked) for block in step_blocks(say, step)]
    for gate in say.shape[1].gates:
        for place in (Place(1, 2, 1, gate, True), Place(2, 1, 2, gate), Place(2, 1, None, gate)):
            blocks += place_blocks(say, place)
    equations = [block for block in blocks if isinstance(block, Equation) and block.rights[2:]]
    for _, (_, *lines, result) in equations:
        for line in lines:
            assert evaluate(line) == pytest.approx(float(result), rel=1e-7, abs=1e-13), line
    assert len(equations) > 40


def test_explain_goes_back_to_the_first_row_of_the_sequence():
    run = prepare(example("recall").table, hidden=2)
    text = explain(run, 61)
    assert "## 30 steps back: deltas at row 32" in text
    assert "31 steps back" not in text
    assert "has no standard" in explain(run, 5)
