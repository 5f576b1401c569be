"""Any past cycle is rebuilt to the bit, across each kind of edit."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import column, flowers, typed

from backproplab.engine import (
    Cut,
    Freeze,
    Place,
    RemoveNeuron,
    Resize,
    WeightEdit,
    example,
    open_project,
    prepare,
    save,
    table_of,
    train,
)
from backproplab.engine.training import journal
from backproplab.engine.training.rewind import rebuild

EDITS = {
    "cell": lambda run: typed(run.stage.table, 3, "width", "2.5"),
    "class": lambda run: typed(run.stage.table, 3, "species", "clover"),
    "duplicate": lambda run: run.stage.table.duplicate_rows(np.array([1, 50])),
    "delete": lambda run: run.stage.table.delete_rows(np.array([5])),
    "blank": lambda run: run.stage.table.insert_rows(0, 1),
    "rate": lambda run: run.stage.settings.but(rate=run.stage.settings.rate / 2),
    "batch": lambda run: run.stage.settings.but(batch_size=7, optimiser="descent", momentum=0.5),
    "marquardt": lambda run: run.stage.settings.but(optimiser="levenberg-marquardt"),
    "weight": lambda run: WeightEdit(Place(1, 0, 1), 0.75),
    "bias": lambda run: WeightEdit(Place(2, 1), -1.0),
    "cut": lambda run: Cut(Place(1, 1, 0)),
    "freeze": lambda run: Freeze(2),
    "thaw": lambda run: Freeze(2, False),
    "grow": lambda run: Resize(1, run.model.network.shape.sizes[1] + 2),
    "remove": lambda run: RemoveNeuron(1, 0),
    "dropout": lambda run: run.stage.settings.but(dropout=0.2),
}


def state(run):
    snapshot = run.snapshot()
    stage = snapshot.stage
    parameters = snapshot.model.network.parameters.tobytes()
    return (
        parameters,
        snapshot.error,
        snapshot.best,
        stage.table,
        stage.settings,
        stage.attempt,
        stage.stop,
    )


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.sampled_from(sorted(EDITS)), st.integers(0, 6), st.booleans()), max_size=6
    )
)
def test_every_cycle_is_rebuilt(script):
    run = prepare(
        flowers(), hidden=4, cycles=8, stall_limit=2, least_gain=0.1, precision=0, grow=True
    )
    run.journal.spacing = run._next_checkpoint = 2e-4
    run.reach(0)
    seen = {0: state(run)}
    for edit, cycles, is_mid_cycle in [*script, ("rate", 3, False)]:
        if is_mid_cycle:
            run.advance(seconds=1e-9)
        run.change(EDITS[edit](run))
        for _ in range(cycles):
            run.resume()
            run.reach(run.cycle)
            seen[run.cycle] = state(run)
            run.reach(run.cycle + 1)
        run.reach(run.cycle)
        seen[run.cycle] = state(run)
    for cycle, expected in seen.items():
        assert state(run.at(cycle)) == expected


@pytest.mark.parametrize("cycle", [0, 17, 2500])
def test_training_on_from_the_past_gives_the_same_future(cycle):
    run = prepare(example("xor"), precision=0, cycles=6000)
    run.train()
    again = run.at(cycle)
    again.train()
    assert state(again) == state(run)


def test_checkpoints_stay_within_their_budget():
    run = prepare(flowers(), hidden=(500, 500), precision=0, patience=0, stall_limit=0)
    for _ in range(40):
        run.journal.add_checkpoint(run.checkpoint())
    points = run.journal.checkpoints
    assert 4 < len(points) < 40
    assert sum(point.trainer.arrays.nbytes for point in points) <= journal.CHECKPOINT_BYTES


def test_a_run_keeps_its_scaling_and_its_split_through_an_edit():
    run = prepare(flowers())
    run.train(2)
    encoder, held = run.stage.encoder, run.samples.validation
    run.change(typed(run.stage.table, int(run.samples.training[0]), "length", "9000"))
    assert run.stage.encoder is encoder
    assert np.array_equal(run.samples.validation, held)
    assert column(run.stage.table, "length").numbers.max() == 9000


def reopened(run, path):
    save(run, path)
    return open_project(path).run.resume()


def test_a_reopened_run_is_rewound_exactly(tmp_path):
    run = train(example("xor"), precision=0, cycles=50_000)
    again = reopened(run, tmp_path / "run.bplab")
    assert state(rebuild(again, 12_345))[:3] == state(run.at(12_345))[:3]


def test_where_replay_misses_a_checkpoint_rewinding_snaps_to_one(tmp_path):
    run = prepare(example("xor"))
    run.journal.spacing = run._next_checkpoint = 1e9
    run.train(20)
    run.change(WeightEdit(Place(1, 0, 0), 3.0))
    run.train(80)
    again = reopened(run, tmp_path / "run.bplab")
    past = rebuild(again, 30)
    assert past.cycle != 30
    assert state(past)[:2] == state(run.at(past.cycle))[:2]


def test_edits_to_a_large_table_stay_within_their_budget():
    rows = np.arange(1_000_000.0)
    run = prepare(table_of(rows, rows), recipe="textbook", hidden=(), batch_size=0)
    for number in range(36):
        run.train(1)
        run.change(typed(run.stage.table, 0, "x", str(number + 1)))
    assert 0 < run.journal.edit_bytes <= journal.EDIT_BYTES
    assert 30 < rebuild(run, 0).cycle < 36
