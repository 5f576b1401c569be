"""Runs on tables of sequences: splits, answers, edits, rewinding and projects."""

from dataclasses import replace

import numpy as np
import pytest

from backproplab.engine import (
    Cut,
    Freeze,
    InputError,
    Place,
    Table,
    WeightEdit,
    example,
    open_project,
    prepare,
    save,
    score,
    train,
)
from backproplab.engine.advice import Adviser
from backproplab.engine.encoding.split import folds_of
from backproplab.engine.examples.sequence_tasks import draw_sequences
from backproplab.engine.kernels import outputs
from backproplab.engine.landscape import Plane, Terrain, place_at
from backproplab.engine.landscape.plane import Window
from backproplab.engine.network import FEEDBACK_KINDS, RESET, textbook_feedback
from backproplab.engine.project import Project, SavedRun, save_project
from backproplab.engine.project.without_samples import without_samples
from backproplab.engine.responses import permutation_importance
from backproplab.engine.table.build import column_of
from backproplab.engine.training.edits import AddLayer, RemoveLayer, RemoveNeuron, Resize
from backproplab.engine.trials import plan_trials

each_kind = pytest.mark.parametrize("kind", FEEDBACK_KINDS)
ENDLESS = {"patience": 0, "stall_limit": 0, "precision": 0}


def drawn(name, count, lengths, seed=1):
    pairs = zip(
        example(name).table.columns, draw_sequences(name, count, lengths, seed), strict=True
    )
    return Table.of(column_of(column.name, cells, column.role) for column, cells in pairs)


def logs(is_grouped=True):
    """Interleaved sequences of many lengths, with a category, and standards in only some rows."""
    random = np.random.default_rng(2)
    y = np.where(random.random(300) < 0.5, np.nan, random.normal(size=300))
    return Table.of(
        [
            column_of(
                "who",
                [f"p{n}" for n in random.integers(30, size=300)],
                "sequence" if is_grouped else "ignored",
            ),
            column_of("x", random.normal(size=300), "input"),
            column_of("mood", random.choice(["a", "b", "c"], 300).tolist(), "input"),
            column_of("y", y, "standard"),
        ]
    )


def trained(kind="gru", table=None, **settings):
    run = prepare(table or logs(), **ENDLESS | {"feedback": kind, "hidden": [5, 4]} | settings)
    run.train(4)
    return run


def all_outputs(run):
    return run.model.outputs(run.stage.table, np.arange(len(run.stage.table)))


@pytest.mark.parametrize(
    ("name", "length"), [("running-parity", 64), ("addition", 32), ("recall", 30)]
)
def test_auto_learns_the_rule_and_not_just_the_rows(name, length):
    run = train(example(name).table)
    assert run.stage.settings.feedback == "gru"
    assert score(run, drawn(name, 50, [length, length])).sets["test"].accuracy == 1


def test_the_wave_goes_on_by_itself():
    heights = train(example("wave")).model.forecast(70)["height"]
    assert heights == pytest.approx(np.sin(2 * np.pi * np.arange(201, 271) / 17.5), abs=0.15)


@each_kind
def test_each_row_is_answered_after_the_earlier_rows_of_its_sequence(kind, tmp_path):
    run = trained(kind)
    table, model = run.stage.table, run.model
    wanted, who = np.empty((300, 1)), np.array(table.columns[0].texts())
    for name in set(who):
        rows = np.flatnonzero(who == name)
        inputs = model.encoder.encode_inputs(table, rows)
        wanted[rows] = textbook_feedback.forward(model.network, inputs)[-1]
    assert all_outputs(run) == pytest.approx(wanted, abs=1e-12)
    assert score(run).outputs == pytest.approx(wanted, abs=1e-12)
    some = np.array([250, 3, 250, 99])
    assert model.outputs(table, some) == pytest.approx(wanted[some], abs=1e-12)

    answers = model.encoder.standards[0].decode(wanted)
    cells = {"x": table.columns[1].numbers, "mood": table.columns[2].texts(), "who": who}
    lines = [
        ",".join(cells),
        *(",".join(map(str, row)) for row in zip(*cells.values(), strict=True)),
    ]
    (path := tmp_path / "new.csv").write_text("\n".join(lines))
    for samples in (table, cells, path):
        assert model.predict(samples)["y"] == pytest.approx(answers)
    with pytest.warns(UserWarning, match="no column 'who', so the memory goes on"):
        model.predict({"x": cells["x"], "mood": cells["mood"]})


def test_one_row_among_its_sequence():
    run = trained()
    table, model, row = run.stage.table, run.model, 200
    rows = table.sequences.rows(table.sequences.of_row[row])
    at, unrolled = rows.tolist().index(row), model.unrolled(table, row, most=2)
    assert unrolled.rows.tolist() == rows[at - 2 : at + 3].tolist()
    assert (unrolled.values[-1] == all_outputs(run)[unrolled.rows]).all()
    assert (unrolled.memory == model.memory_before(table, row)).all()
    own = model.pass_through(unrolled.values[0][2:3], unrolled.memory)
    assert (own == all_outputs(run)[row]).all()
    back = model.look_back(table, row, "squared", most=3)
    assert back.rows.tolist() == rows[at - 3 : at + 1].tolist()
    assert (back.trace.values[-1] == all_outputs(run)[back.rows]).all()


@pytest.mark.parametrize("feedback", ["none", "gru"])
@pytest.mark.parametrize("hold_out", ["random", "last"])
def test_no_split_parts_a_sequence(feedback, hold_out):
    table = logs()
    samples = prepare(table, feedback=feedback, hold_out=hold_out, validation=0.3).samples
    of_row = table.sequences.of_row
    assert not set(of_row[samples.training]) & set(of_row[samples.validation])
    assert 0.2 < len(samples.validation) / len(samples.inputs) < 0.4


def test_folds_are_whole_sequences_with_all_their_rows():
    table = logs()
    for fold in folds_of(table, 4, 1):
        assert np.isin(table.sequences.of_row, table.sequences.of_row[fold]).sum() == len(fold)
    run = trained(table=logs(is_grouped=False))
    with pytest.raises(InputError, match="whole sequences"):
        plan_trials(run.stage.table, {"feedback": ["gru"]}, test_folds=3)


def test_one_sequence_holds_out_its_end_and_remembers_what_came_before():
    run = trained(table=logs(is_grouped=False), measure="mean", truncation=20)
    samples = run.samples
    assert samples.training.max() < samples.validation.min()
    errors = np.abs(
        all_outputs(run)[samples.validation] - samples.standards[len(samples.training) :]
    )
    assert run.snapshot().validation_error == pytest.approx(errors.mean())


def test_inputs_are_scaled_by_all_the_steps_and_not_only_those_with_standards():
    run = prepare(example("recall").table)
    assert run.stage.encoder.inputs[1].offset == pytest.approx(1 / 31)
    assert not run.model.doubts(run.stage.table)


@each_kind
def test_edits_rewind_and_reopen_to_the_bit(kind, tmp_path):
    run = trained(kind, truncation=5)
    table = run.stage.table
    blank = int(np.flatnonzero(table.columns[3].missing)[0])
    loop = Place(2, 1, 3, RESET if kind == "gru" else "", True)
    x, mood = table.columns[1], table.columns[2]
    moved = table.with_columns(
        replace(x, numbers=np.where(np.arange(300) == blank, 2.5, x.numbers))
    )
    words = ["d" if row == blank else word for row, word in enumerate(mood.texts())]
    fourth = moved.with_columns(replace(column_of("mood", words, "input"), id=mood.id))
    edits = [moved, Cut(loop), Freeze(1), fourth, Resize(1, 7), RemoveNeuron(2, 0), AddLayer(2)]
    for edit in [*edits, RemoveLayer(1), WeightEdit(Place(1, 0, 0, is_loop=True), 0.5, True)]:
        run.change(edit)
        assert run.stage.marks[-1].cycle == run.cycle
        run.train(2)
    assert run.model.network[Place(1, 0, 0, is_loop=True)] == 0.5
    replay = run.at(run.cycle - 1)
    save(run, path := tmp_path / "run.bplab")
    reopened = open_project(path).saved_run().resume()
    replay.train(4)
    for each in (run, reopened):
        each.train(3)
        assert (each.model.network.parameters == replay.model.network.parameters).all()


@each_kind
def test_new_neurons_and_layers_leave_the_answers_as_they_were(kind):
    run = trained(kind)
    before = all_outputs(run)
    run.change(Resize(1, 9))
    assert all_outputs(run) == pytest.approx(before, abs=1e-12)
    for layer in (2, 4):
        run.change(AddLayer(layer))
        assert all_outputs(run) == pytest.approx(before, abs=0.1 * np.ptp(before))


@each_kind
def test_a_networks_layers_serve_as_start_weights(kind):
    network = trained(kind).model.network
    again = prepare(logs(), start=network.to_layers()).model.network
    assert (again.shape[1].kind, again.to_layers()) == (kind, network.to_layers())
    with pytest.raises(InputError, match="not those asked for"):
        prepare(logs(), start=network.to_layers(), feedback="none")


def test_the_last_hidden_layer_can_go_and_come_back():
    run = trained(hidden=[4])
    for edit, has_feedback in ((RemoveLayer(1), False), (AddLayer(1), True)):
        run.change(edit)
        run.train(2)
        assert run.model.network.shape.has_feedback == has_feedback
        assert (score(run).outputs == all_outputs(run)).all()


def test_the_landscape_passes_through_the_loss_of_the_run():
    run = trained()
    network = run.model.network
    places = [place_at(network.shape, at) for at in range(network.shape.count)]
    assert [network[place] for place in places] == network.parameters.tolist()
    plane = Plane.of_weights(network.shape.count, 0, places.index(Place(1, 2, 1, RESET, True)))
    across, up = plane.flat(network.parameters)
    terrain = Terrain.of(
        network, run.samples, "squared", plane, Window.centred(across, up, 1.0, 1.0), 9
    )
    assert terrain.losses[4, 4] == pytest.approx(run.snapshot().loss)


def test_an_input_matters_even_where_no_standard_is_given():
    run = train(example("recall"))
    assert (outputs(run.model.network, run.samples.given).round() == run.samples.standards).all()
    assert permutation_importance(run.model, run.stage.table)["bit"] > 0.3


def test_advice_names_a_missing_memory_and_a_fading_gradient():
    run = train(example("running-parity").table, feedback="none")
    assert Adviser().advise(run).changes == {"feedback": "gru"}
    run = train(example("recall").table, feedback="elman", activation="sigmoid")
    assert Adviser().advise(run).kind == "fading"


@pytest.mark.parametrize("is_named", [True, False])
def test_a_project_without_its_samples_still_knows_the_sequence_column(is_named, tmp_path):
    run = trained(table=logs() if is_named else drawn("addition", 20, [3, 5]))
    table, bare = run.stage.table, without_samples(SavedRun.of(run))
    save_project(
        Project(bare.stage.table, bare.stage.settings, bare), path := tmp_path / "bare.bplab"
    )
    model, name = open_project(path).saved_run().model, table.columns[-1].name
    cells = {column.name: column.texts() for column in table.columns}
    (file := tmp_path / "rows.csv").write_text(
        "\n".join(map(",".join, [cells, *zip(*cells.values(), strict=True)]))
    )
    assert model.predict(file)[name] == pytest.approx(run.model.predict(table)[name])
