"""Stalls, growth, limits and events."""

import numpy as np
import pytest
from tables import flowers, prices, typed

from backproplab.engine import (
    CycleFinished,
    HiddenSizeChanged,
    InputError,
    NoImprovement,
    example,
    prepare,
    table_of,
    train,
)
from backproplab.engine.training.history import BUCKETS, History

CONTRADICTION = table_of([[0], [0], [1], [1]], [0, 1, 0, 1])
HOPELESS = {"recipe": "batch", "hidden": 10, "rate": 1000, "stall_limit": 5}


def mean_error(run):
    wanted = run.stage.table.in_role("standard")[0].numbers
    return np.abs(run.model.predict(run.stage.table)["y"] - wanted).mean()


def test_layers_grow_to_the_size_limit_and_the_best_weights_are_kept():
    events = []
    table = table_of([[0], [0], [0], [1], [1]], [0, 1, 1, 0.2, 0.9])
    run = train(table, listener=events.append, largest_hidden=31, **HOPELESS)
    sizes = [event.hidden for event in events if isinstance(event, HiddenSizeChanged)]
    assert sizes == [(13,), (16,), (20,), (25,), (31,)]
    assert (run.stop.reason, run.stage.attempt, run.stage.settings.hidden) == (
        "size-limit",
        6,
        (10,),
    )
    assert run.snapshot().error == pytest.approx(mean_error(run))
    assert run.snapshot().error == np.nanmin(run.snapshot().curves.error_range)


def test_each_of_several_layers_grows():
    run = train(CONTRADICTION, **HOPELESS | {"hidden": (5, 2), "largest_hidden": 9})
    assert [mark.text for mark in run.stage.marks] == ["7, 3", "9, 4"]


def test_events_count_the_cycles_since_the_best_error_fell():
    events = []
    run = prepare(example("xor-classic"), cycles=300)
    run.reach(0)
    best, count, cycle = run.snapshot().error, 0, 0
    run.listener = events.append
    run.train()
    for event, following in zip(events, [*events[1:], None], strict=True):
        if isinstance(event, HiddenSizeChanged):
            assert count == 10
            best, count = run.at(cycle).snapshot().error, 0
        elif isinstance(event, CycleFinished):
            cycle, count, best = (
                cycle + 1,
                0 if event.error < best else count + 1,
                min(best, event.error),
            )
            assert (event.cycle, event.best) == (cycle, best)
            assert (following == NoImprovement(cycle, count)) == (count > 0)
    assert cycle == run.cycle
    assert run.stage.attempt > 1


@pytest.mark.parametrize("settings", [{"grow": False}, {"hidden": ()}])
def test_a_stall_ends_a_run_that_cannot_grow(settings):
    assert train(CONTRADICTION, **HOPELESS | settings).stop.reason == "stalled"


def test_with_no_stall_limit_the_cycle_limit_leaves_the_last_weights():
    run = train(example("xor"), rate=200, cycles=9)
    errors = run.snapshot().curves.error
    assert run.stop.reason == "cycle-limit"
    assert mean_error(run) == pytest.approx(errors[-1])
    assert errors[-1] > errors.min()


def test_no_cycles_only_scores():
    run = train(example("xor"), cycles=0)
    assert (run.cycle, run.stop.reason) == (0, "cycle-limit")
    assert np.array_equal(run.model.network.parameters, run.stage.start.parameters)


def test_going_on_past_the_precision_aims_at_a_tenth():
    run = train(example("xor"))
    first = run.cycle
    assert run.train().message.startswith("Reached precision 0.001 after")
    assert run.cycle > first
    assert run.stage.settings.precision == 0.01


def test_divergence_keeps_the_last_good_weights():
    run = train(prices(), optimiser="descent", rate=50, activation="linear", validation=0)
    assert run.stop.reason == "diverged"
    assert np.isfinite(run.snapshot().error)
    same = prepare(prices(), optimiser="descent", rate=50, activation="linear", validation=0)
    same.train(run.cycle)
    assert np.array_equal(run.model.network.parameters, same.model.network.parameters)


def test_start_weights_that_overflow_end_the_run():
    start = [{"weights": [[1e300]]}, {"weights": [[1e300]]}]
    run = train(
        table_of([1e50, 2], [1, 2]), start, recipe="textbook", activation="linear", output="linear"
    )
    assert (run.stop.reason, run.cycle) == ("diverged", 0)
    assert run.train().reason == "diverged"


def test_early_stopping_returns_to_the_best_validation_loss():
    random = np.random.default_rng(1)
    table = table_of(random.normal(size=(80, 6)), random.normal(size=80))
    run = train(table, validation=0.3, patience=25, least_gain=0, hidden=30, stall_limit=0)
    assert run.stop.reason == "validation"
    rows, wanted = run.samples.validation, table.columns[-1].numbers

    def loss(model):
        return np.mean((model.predict(table)["y"] - wanted)[rows] ** 2)

    losses = [loss(run.at(cycle).model) for cycle in range(run.cycle)]
    assert int(np.argmin(losses)) == run.cycle - 25
    assert loss(run.model) == min(losses)


def test_an_edit_resets_the_best_error_and_the_stall_count():
    run = prepare(example("xor"), stall_limit=1000)
    run.train(200)
    before = run.snapshot()
    run.change(typed(run.stage.table, 0, "y", "1"))
    run.reach(200)
    after = run.snapshot()
    assert np.array_equal(after.model.network.parameters, before.model.network.parameters)
    assert (after.best, after.stall_count) == (after.error, 0)
    assert after.best > before.best


def test_a_change_of_shape_is_refused_and_harms_nothing():
    run = prepare(flowers())
    run.train(3)
    with pytest.raises(InputError, match="new run"):
        run.change(run.stage.table.delete_columns(run.stage.table.columns[:1]))
    with pytest.raises(InputError, match="new run"):
        run.change(run.stage.settings.but(hidden=3))
    run.train()
    assert np.array_equal(run.model.network.parameters, train(flowers()).model.network.parameters)


def test_the_history_is_bounded_and_keeps_every_extreme():
    errors = []
    run = train(example("xor"), rate=90, precision=0, cycles=5000, listener=errors.append)
    exact = np.array(
        [run.at(0).snapshot().error, *(e.error for e in errors if isinstance(e, CycleFinished))]
    )
    curves = run.snapshot().curves
    starts = np.arange(0, 5001, 4)
    assert np.array_equal(
        curves.error_range.T,
        [np.minimum.reduceat(exact, starts), np.maximum.reduceat(exact, starts)],
    )
    assert np.array_equal(curves.error, exact[curves.cycles.astype(int)])
    history = History.from_curves(curves, 5000)
    history.make_room(100_000_000)
    assert len(history.buckets) == BUCKETS
    assert history.curves(5000).error_range.max() == exact.max()
