"""Chunk sizes, pauses and checkpoints never change a bit."""

import numpy as np
import pytest

from backproplab.engine.kernels import records
from backproplab.engine.optimisers import OPTIMISERS

from .cases import random_case, reach

BLOCK = 64
CYCLES, HELD_OUT = 6, BLOCK + 2
CHOICES = [
    {"rate": 0.02},
    {"rate": 0.02, "batch_size": 0},
    {"rate": 0.02, "batch_size": 10, "shuffle": True},
    {"rate": 0.02, "batch_size": BLOCK + 6, "momentum": 0.9, "l1": 0.001},
    {"rate": 0.01, "optimiser": "adam", "batch_size": 16, "shuffle": True, "l2": 0.01},
    {"rate": 0.01, "optimiser": "adam", "batch_size": 0},
    {"rate": 0.01, "batch_size": 16, "l2": 0.1, "relative_penalty": True},
    {"rate": 0.01, "batch_size": 16, "l2": 0.1, "relative_penalty": True, "numbers": "float32"},
    {"rate": 0.02, "batch_size": 3, "numbers": "float32"},
    {"rate": 0.02, "batch_size": 0, "dropout": 0.3},
    *({"optimiser": name, "rate": 0.01, "l2": 0.001} for name in OPTIMISERS),
]
CASE = random_case((3, 5), 2 * BLOCK + 9 + HELD_OUT)


@pytest.fixture(params=CHOICES, ids=str)
def settings(request):
    return CASE.settings(stall_limit=99, validation=0.3, patience=99, **request.param)


def everything(trainer):
    saved = trainer.saved()
    errors = [trainer.progress[name] for name in ("mean_error", "loss", "validation_loss")]
    return saved.arrays.tobytes(), saved.counters, errors


def straight_through(settings):
    return everything(reach(CASE.trainer(settings, HELD_OUT), CYCLES))


@pytest.mark.parametrize("chunk", [1, 7, BLOCK + 1, 333])
def test_chunk_size(settings, chunk):
    trainer = reach(CASE.trainer(settings, HELD_OUT), CYCLES, chunk)
    assert everything(trainer) == straight_through(settings)


def test_a_checkpoint_from_any_moment(settings):
    wanted, trainer = straight_through(settings), CASE.trainer(settings, HELD_OUT)
    while trainer.cycle < 3:
        trainer.work(CYCLES, 50)
        restored = CASE.trainer(settings, HELD_OUT, trainer.saved())
        assert everything(reach(restored, CYCLES)) == wanted


def test_validation_rows_teach_nothing(settings):
    alone = random_case((3, 5), len(CASE.inputs))
    alone.inputs, alone.standards = alone.inputs[:-HELD_OUT], alone.standards[:-HELD_OUT]
    found = reach(CASE.trainer(settings, HELD_OUT), CYCLES).network()
    assert np.array_equal(
        found.parameters, reach(alone.trainer(settings), CYCLES).network().parameters
    )


@pytest.mark.parametrize("size", [0, 1, 10])
def test_divergence_leaves_the_last_good_weights(size):
    case = random_case((3, 5), 30, "relu", "linear")
    settings = case.settings(rate=1e3, batch_size=size)
    trainer = case.trainer(settings)
    trainer.work(1000, 10**9)
    assert trainer.progress["halt"] == records.NOT_FINITE
    good = reach(case.trainer(settings), trainer.cycle).network()
    assert np.isfinite(good.parameters).all()
    assert np.array_equal(trainer.network().parameters, good.parameters)
