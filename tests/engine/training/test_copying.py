"""Runs and models can be copied, and sent to other processes."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from tables import flowers

from backproplab.engine import Freeze, prepare, table_of, train

COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("numbers", ["float64", "float32"])
@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_run_goes_its_own_way_to_the_same_bits(copier, numbers):
    run = prepare(flowers(), numbers=numbers, batch_size=8, patience=0, precision=0)
    run.train(5)
    run.change(Freeze(1))
    twin = copier(run)
    twin.train(7)
    assert (run.cycle, twin.cycle) == (5, 12)
    run.train(7)
    assert np.array_equal(twin.model.network.parameters, run.model.network.parameters)
    assert twin.snapshot().error == run.snapshot().error
    assert twin.at(3).snapshot().error == run.at(3).snapshot().error


def test_a_model_carries_no_sample():
    x = np.random.default_rng(0).normal(size=(20_000, 3))
    model = train(table_of(x, x.sum(axis=1)), hidden=[4], cycles=1).model
    assert len(pickle.dumps(model)) < 8_000 < x.nbytes / 50


def test_a_model_answers_alike_in_another_process():
    model = train(flowers(), cycles=20).model
    row = [column.text(0) for column in flowers().in_role("input")]
    code = "import pickle, sys; model, row = pickle.load(sys.stdin.buffer)"
    code += "; print(model.predict(row, chances=True))"
    answer = subprocess.run(
        [sys.executable, "-c", code],
        input=pickle.dumps((model, row)),
        capture_output=True,
        check=True,
    )
    assert answer.stdout.decode().strip() == str(model.predict(row, chances=True))
