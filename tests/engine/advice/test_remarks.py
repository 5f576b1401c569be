import numpy as np
import pytest

from backproplab.engine import table_of, train
from backproplab.engine.advice import Adviser
from backproplab.engine.scores import Scorer


def kind(run):
    scorer = Scorer(run.stage.table, run.stage.encoder, run.samples, None)
    advice = Adviser().advise(run, scorer.score(run.model))
    return advice and advice.kind


@pytest.mark.parametrize(("bend", "expected"), [(0, "straight-line"), (2, None)])
def test_a_network_that_a_line_equals_is_told_so(bend, expected):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(400, 3))
    amounts = inputs @ [1, 2, -1] + bend * inputs[:, 0] ** 2 + random.normal(size=400) / 2
    table = table_of(inputs, amounts[:, None])
    assert kind(train(table, validation=0.3, line_fallback=False)) == expected
    assert kind(train(table, validation=0.3)) is None


def test_overfitting_is_named_even_though_early_stopping_undid_it():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(90, 6))
    classes = np.where(inputs[:, 0] + random.normal(size=90) > 0, "a", "b")
    run = train(table_of(inputs, {"class": classes}), validation=0.4, hidden=32, l2=0, patience=500)
    assert kind(run) == "stopped-overfitting"
