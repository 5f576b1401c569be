"""A rate that fades, and penalties that ease in with it."""

import numpy as np
import pytest
from tables import needles, typed

from backproplab.engine import open_project, prepare, save, score, train
from backproplab.engine.advice import Adviser
from backproplab.engine.network import textbook

SMALL = {"hidden": 6, "cycles": 20, "numbers": "float64"}


def steps_of(run, cycles):
    """The rate and the share of the penalties in each of the next cycles."""
    found = []
    for _ in range(cycles):
        run.train(1)
        found.append((run.trainer.rate, run.trainer.penalty_share))
    return np.transpose(found)


def test_descent_takes_the_textbook_s_steps_at_a_falling_rate():
    choices = {"recipe": "textbook", "batch_size": 0, "rate": 0.8, "fade": True, "cycles": 4}
    run = prepare(needles(30), **choices)
    network, samples = run.model.network, run.samples
    for rate in (0.8, 0.6, 0.4, 0.2):
        network = textbook.descend(network, samples.inputs, samples.standards, rate)
    assert run.train().message == "Finished after 4 cycles: the rate has faded to zero."
    np.testing.assert_allclose(run.model.network.parameters, network.parameters, atol=1e-12)


def test_the_penalty_eases_in_and_both_begin_again_after_the_end():
    run = prepare(
        needles(), **SMALL | {"cycles": 5, "rate": 0.05, "input_penalty": 0.04}, ease_in=0.4
    )
    for end in (5, 10):
        rates, penalties = steps_of(run, 4)
        assert rates == pytest.approx([0.05, 0.04, 0.03, 0.02])
        assert penalties == pytest.approx([0, 0.25, 1, 1])
        assert run.train().has_faded
        assert run.cycle == end


def test_an_edit_gets_a_whole_fade_and_a_new_setting_does_not():
    run = prepare(needles(), **SMALL, rate=0.02)
    run.train(15)
    run.change(run.stage.settings.but(rate=0.04))
    assert steps_of(run, 1)[0] == pytest.approx([0.01])
    run.change(typed(run.stage.table, 3, "x1", "0.5"))
    assert steps_of(run, 1)[0] == pytest.approx([0.04])
    assert run.train().cycle == 36


@pytest.mark.parametrize("numbers", ["float64", "float32"])
def test_any_cycle_is_rebuilt_and_goes_on_to_the_same_end(numbers):
    run, seen = prepare(needles(), **SMALL | {"numbers": numbers}), {}
    for cycle in range(1, 51):
        run.train(1)
        if cycle == 30:
            run.change(typed(run.stage.table, 3, "x1", "0.5"))
        seen[cycle] = run.model.network.parameters
    assert run.stop.has_faded
    for cycle in (2, 19, 21, 30, 44):
        assert np.array_equal(run.at(cycle).model.network.parameters, seen[cycle])
    for cycle, end in ((3, 20), (33, 50)):
        past = run.at(cycle)
        assert past.train().cycle == end
        assert np.array_equal(past.model.network.parameters, seen[end])


def test_a_project_saved_in_a_fade_ends_as_it_would_have(tmp_path):
    run = train(needles(), **SMALL)
    run.train(3)
    save(run, tmp_path / "a.bplab")
    run.train()
    reopened = train(open_project(tmp_path / "a.bplab"))
    assert np.array_equal(reopened.model.network.parameters, run.model.network.parameters)
    save(reopened, tmp_path / "b.bplab")
    assert open_project(tmp_path / "b.bplab").run.stage.stop == run.stop


def test_a_fade_that_ends_overfitted_goes_back_to_its_best_weights():
    assert train(needles()).stop.kept_cycle is None
    run = train(needles(), input_penalty=0, l1=0, validation=0.3)
    losses = run.snapshot().curves.series("loss").validation_range[:, 0]
    assert run.stop.has_faded
    assert run.stop.kept_cycle == losses.argmin() < run.cycle
    assert Adviser().advise(run, score(run)).kind == "stopped-overfitting"


def test_a_healthy_fade_gets_no_advice_and_too_strong_a_penalty_does():
    run, adviser = prepare(needles()), Adviser()
    while not run.stop:
        run.reach(run.cycle + 20)
        assert adviser.advise(run, score(run)) is None
    flat = train(needles(), input_penalty=5, patience=0, cycles=300)
    assert Adviser().advise(flat).changes == {"input_penalty": 0}
