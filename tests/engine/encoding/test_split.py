import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import flowers, typed

from backproplab.engine import prepare, table_of
from backproplab.engine.table.build import truth_table


def split(table, **options):
    samples = prepare(table, recipe="textbook", **{"validation": 0.2} | options).samples
    return samples.training, samples.validation


def test_each_class_gives_its_share():
    _, held = split(flowers(150))
    assert np.bincount(held // 50).tolist() == [10, 10, 10]
    assert not np.array_equal(held, split(flowers(150), split_seed=2)[1])


@settings(max_examples=30)
@given(st.integers(0, 1000), st.floats(0.05, 0.9), st.sampled_from(["random", "last"]))
def test_identical_rows_stay_together_and_every_class_trains(seed, share, hold_out):
    random = np.random.default_rng(seed)
    inputs = random.integers(0, 12, (200, 2))
    classes = [*random.choice(["a", "b"], 199), "only one"]
    training, held = split(table_of(inputs, classes), validation=share, hold_out=hold_out)
    assert sorted([*training, *held]) == list(range(200))
    assert not set(map(tuple, inputs[training])) & set(map(tuple, inputs[held]))
    assert {classes[row] for row in training} == {"a", "b", "only one"}


def test_a_time_series_holds_out_its_last_rows():
    _, held = split(table_of(np.arange(100.0), np.arange(100.0) ** 2), hold_out="last")
    assert held.tolist() == list(range(80, 100))


def test_small_tables_and_truth_tables_are_never_split():
    bits = np.column_stack([column.numbers for column in truth_table(8).in_role("input")])
    assert len(split(table_of(bits, bits.sum(axis=1) % 2))[1]) == 0
    assert len(split(flowers(30))[1]) == 0


def test_a_copy_of_a_held_out_row_is_held_out():
    run = prepare(flowers())
    run.train(1)
    row = int(run.samples.validation[0])
    run.change(run.stage.table.duplicate_rows(np.array([row])))
    assert {row, row + 1} <= set(run.samples.validation)


def test_a_new_class_in_a_held_out_row_is_trained_on():
    run = prepare(flowers())
    row = int(run.samples.validation[0])
    run.change(typed(run.stage.table, row, "species", "astre"))
    assert row in run.samples.training
    assert run.model.output_names == ["aster", "astre", "bluebell", "clover"]
