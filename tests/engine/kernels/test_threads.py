"""Large batches in parts, with any number of threads."""

import numpy as np
import pytest

from backproplab.engine.kernels import threads as threading

from . import plain
from .cases import random_case, reach

CASE = random_case((60, 90, 40), 2700)


@pytest.mark.parametrize("numbers", ["float64", "float32"])
@pytest.mark.parametrize(
    "choices",
    [{"batch_size": 0}, {"batch_size": 600, "dropout": 0.1, "shuffle": True, "input_penalty": 0.1}],
)
def test_any_number_of_threads_gives_the_same_bits(monkeypatch, numbers, choices):
    monkeypatch.setattr(threading, "core_count", lambda: 4)
    results = set()
    for threads, chunk in ((1, 10**9), (2, 10**9), (4, 500)):
        settings = CASE.settings(
            optimiser="adam", rate=0.01, numbers=numbers, threads=threads, **choices
        )
        trainer = reach(CASE.trainer(settings, held_out=300), 4, chunk)
        assert trainer.plan.parts > 1
        results.add(
            (
                trainer.saved().arrays.tobytes(),
                *(float(trainer.progress[name]) for name in ("loss", "validation_loss")),
            )
        )
    assert len(results) == 1


@pytest.mark.parametrize("size", [0, 1100])
def test_the_parts_add_up_to_the_batch(size):
    settings = CASE.settings(rate=0.1, momentum=0.5, batch_size=size)
    trainer = reach(CASE.trainer(settings), 2)
    wanted = plain.train(*CASE.problem, settings, [np.arange(2700)] * 2)
    np.testing.assert_allclose(trainer.network().parameters, wanted, atol=1e-12)
    errors = np.abs(CASE.standards - plain.outputs(trainer.network(), CASE.inputs))
    assert trainer.progress["mean_error"] == pytest.approx(errors.sum() / 2700)
    assert trainer.progress["max_error"] == pytest.approx(errors.max())


def test_a_small_network_is_not_divided():
    case = random_case((21, 16), 3600)
    assert case.trainer(case.settings(batch_size=0)).plan.parts == 1
