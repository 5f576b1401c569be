"""Derived inputs through training, prediction, files and projects."""

import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from tables import as_csv, cells, column, prices

from backproplab.engine import (
    Cut,
    Freeze,
    InputError,
    Place,
    Project,
    WeightEdit,
    append_file,
    example,
    open_project,
    prepare,
    save,
    score,
    table_of,
    train,
    with_derived,
)
from backproplab.engine.project import save_project
from backproplab.engine.responses import Span, grid_inputs, permutation_importance
from backproplab.engine.table import with_choices, with_texts
from backproplab.engine.training import follow, restart

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
POINTS = np.random.default_rng(0).uniform(-1, 1, (200, 2)).round(3)
INSIDE = np.where((POINTS**2).sum(axis=1) < 0.5, "in", "out").tolist()


def circle():
    return table_of({"x": POINTS[:, 0], "y": POINTS[:, 1]}, {"side": INSIDE})


def squares():
    return with_choices(with_derived(circle(), "x^2", "y^2"), ignore=["x", "y"])


@pytest.fixture(scope="module")
def solved():
    return train(squares(), hidden=())


def chances(model, samples):
    return model.predict(samples, chances=True)["side=in"]


def outputs(run):
    return run.model.outputs(run.stage.table, np.arange(len(run.stage.table)))


def test_two_squares_solve_the_circle_with_no_hidden_layer(solved):
    assert solved.model.network.shape.sizes == (2, 1)
    assert np.mean(solved.model.predict(POINTS)["side"] == INSIDE) > 0.97


def test_it_learns_just_what_it_would_from_typed_columns():
    x, y = POINTS.T
    logs = np.log(np.where(x > 0, x, np.nan))
    by_hand = table_of({"x": x, "y": y, "logs": logs, "ratio": x / y}, {"side": INSIDE})
    ours = train(circle(), derive=["log(x)", "x/y"], cycles=20)
    assert np.array_equal(outputs(ours), outputs(train(by_hand, cycles=20)))
    assert np.isfinite(chances(ours.model, [[0, 0], [-0.5, 0], [None, 0.5], [0.5, 1e-300]])).all()


def test_every_way_to_ask_takes_the_sources(solved, tmp_path):
    model, (x, y) = solved.model, POINTS.T
    (tmp_path / "bare.csv").write_text("".join(f"{a},{b}\n" for a, b in POINTS))
    stale = table_of({"y": y, "x²": np.zeros(200), "x": x}, {"side": INSIDE})
    for samples in (
        POINTS,
        {"Y": y, "x": x},
        circle(),
        stale,
        as_csv(stale, tmp_path / "stale.csv"),
        as_csv(circle(), tmp_path / "circle.csv"),
        tmp_path / "bare.csv",
    ):
        np.testing.assert_allclose(chances(model, samples), 1 - outputs(solved)[:, 0], atol=1e-12)
    named = {"x²": [1, 0], "y²": [1, 0]}
    for samples in (
        named,
        (table := table_of(named, {"z": [0, 1]})),
        as_csv(table, tmp_path / "2.csv"),
    ):
        with pytest.raises(InputError, match="'x', 'y'"):
            model.predict(samples)
    with pytest.raises(InputError, match="column 'x'"):
        model.predict({"x": ["many"], "y": [1]})


def test_doubts_are_about_the_sources(solved):
    doubts = solved.model.doubts(solved.model.schema.read([[0, 0], [-3, 0]]))
    assert [(doubt.remark, doubt.rows.tolist()) for doubt in doubts] == [
        ("x is outside the training range", [1])
    ]


def test_a_word_in_an_ignored_source_is_pointed_out():
    table = squares()
    words = with_texts(column(table, "x").as_kind("category"), np.array([2]), ["many"])
    with pytest.raises(InputError, match="Row 3, column 'x'"):
        train(table.with_columns(words.as_kind("number")))


def test_test_rows_and_appended_rows_need_only_the_sources(solved, tmp_path):
    path = as_csv(circle(), tmp_path / "more.csv")
    accuracy = np.mean(solved.model.predict(POINTS)["side"] == INSIDE)
    assert score(solved, path).summary()["test"]["accuracy"] == accuracy
    notes = []
    grown = append_file(solved.stage.table, path, notes=notes)
    assert cells(grown) == {name: texts * 2 for name, texts in cells(solved.stage.table).items()}
    assert notes == []
    assert [each.name for each in grown.in_role("input")] == ["x²", "y²"]


def test_the_map_and_importance_go_by_the_sources(solved):
    model, table = solved.model, solved.stage.table
    spans = [Span.over(code, table.column(code.column_id)) for code in model.encoder.given]
    points = [[x, y] for y in spans[1].centres(4)[::-1] for x in spans[0].centres(4)]
    expected = model.encoder.encode_inputs(model.schema.read(points), np.arange(16))
    assert np.array_equal(grid_inputs(model.encoder, table, 0, spans, 4), expected)
    rises = permutation_importance(model, table)
    assert list(rises) == ["x", "y"]
    assert min(rises.values()) > 0.1


def test_a_curve_takes_the_other_source_from_its_row():
    run = prepare(prices(), derive="sin(size/age)", recipe="textbook")
    encoder, table = run.stage.encoder, run.stage.table
    span = Span.over(encoder.given[0], column(table, "size"))
    expected = np.sin(span.centres(5) / column(table, "age").numbers[7])
    np.testing.assert_allclose(grid_inputs(encoder, table, 7, [span], 5)[:, 2], expected)


@pytest.mark.parametrize("recipe", ["auto", "online"])
def test_one_added_in_mid_run_moves_no_output_and_rewinds(recipe):
    run = prepare(circle(), recipe=recipe, hidden=3, activation="tanh")
    run.train(4)
    early = run.model.network.parameters
    run.train(6)
    run.change(Cut(Place(1, 0, 1)))
    run.change(Freeze(Place(1, 1, 0)))
    before, weights, held_out = outputs(run), run.model.network.weights(1), run.samples.validation
    table = with_derived(run.stage.table, "x^2", "log y")
    assert follow(run, table, run.stage.settings) is run
    np.testing.assert_allclose(outputs(run), before, atol=1e-15)
    assert np.array_equal(run.samples.validation, held_out)
    assert not run.model.network.weights(1)[:, 2:].any()
    assert run.model.doubts(table) == []
    run.train(5)
    middle = run.model.network.parameters
    run.train(5)
    after = run.model.network.weights(1)
    assert (after[0, 1], after[1, 0]) == (0, weights[1, 0])
    assert after[:, 2:].all()
    assert np.array_equal(run.at(4).model.network.parameters, early)
    assert np.array_equal(run.at(15).model.network.parameters, middle)


def test_the_other_weights_outlive_a_derived_input_or_its_source():
    run = train(circle(), derive=["x^2", "y^2"], hidden=3, cycles=10)
    weights, table = run.model.network.weights(1), run.stage.table
    run.change(table := table.delete_columns([column(table, "y²")]))
    assert np.array_equal(run.model.network.weights(1), weights[:, :3])
    run.change(table := with_choices(table, ignore=["x"]))
    assert np.array_equal(run.model.network.weights(1), weights[:, 1:3])
    before = outputs(run)
    run.change(table.delete_columns([column(table, "x")]))
    assert [each.name for each in run.model.schema.given] == ["y", "x²"]
    assert np.array_equal(outputs(run), before)
    assert run.model.doubts(run.stage.table) == []


def test_weights_typed_before_the_first_cycle_stay():
    run = prepare(example("xor"))
    run.change(WeightEdit(Place(1, 0, 1), 7.0))
    run = follow(run, with_derived(run.stage.table, "x1*x2"), run.stage.settings)
    assert run.model.network.weights(1)[0, 1:].tolist() == [7, 0]


def test_new_weights_keep_cut_edges_cut():
    run = prepare(example("xor"))
    for edit in Cut(Place(1, 0, 1)), Freeze(Place(1, 1, 0)):
        run.change(edit)
    again = restart(run, run.stage.table, run.stage.settings.but(seed=9))
    expected = prepare(example("xor"), seed=9).model.network.weights(1).copy()
    expected[0, 1] = 0
    assert np.array_equal(again.model.network.weights(1), expected)
    again.train(5)
    assert (again.model.network.weights(1) == expected).sum() == 1


def test_a_table_built_afresh_gets_the_derived_inputs():
    run = train(squares(), cycles=3)
    run.change(circle().take(np.arange(150)))
    assert run.model.input_names == ["x²", "y²"]
    assert np.array_equal(column(run.stage.table, "y²").numbers, POINTS[:150, 1] ** 2)


@pytest.mark.parametrize("has_samples", [True, False])
def test_projects_keep_them(has_samples, tmp_path):
    run = train(squares(), derive="sin(x*y)", cycles=5)
    table = run.stage.table
    # A table that cannot be trained on leaves the run to be saved without its samples.
    saved = table if has_samples else table.take(slice(0))
    save_project(replace(Project.of(run), table=saved), tmp_path / "work.bplab")
    project = open_project(tmp_path / "work.bplab")
    assert cells(project.table) == cells(saved)
    assert [c.derivation.text for c in project.table.derived] == [
        "x²",
        "y²",
        "x × y",
        "sin (x × y)",
    ]
    assert np.array_equal(chances(project.model, POINTS), chances(run.model, POINTS))
    assert len(project.model.doubts(project.model.schema.read([[0.5, 0.5], [0, 9]]))) == 1
    if has_samples:
        more = train(project, derive="cos(x)", cycles=2)
        assert (more.cycle, more.model.input_names[-1]) == (7, "cos x")


@pytest.mark.parametrize(
    "damage",
    [
        lambda own: {"operation": "cube", "sources": own["derived"]["sources"]},
        lambda own: {"operation": "ratio", "sources": own["derived"]["sources"]},
        lambda own: {"operation": "square", "sources": [12345]},
        lambda own: {"operation": "square", "sources": [own["key"]]},
    ],
)
def test_a_damaged_derivation_is_refused(damage, solved, tmp_path):
    save(solved, tmp_path / "good.bplab")
    with (
        zipfile.ZipFile(tmp_path / "good.bplab") as good,
        zipfile.ZipFile(tmp_path / "bad.bplab", "w") as bad,
    ):
        for name in good.namelist():
            content = good.read(name)
            if name.endswith(".json"):
                document = json.loads(content)
                own = document["table"]["columns"][2]
                own["derived"] = damage(own)
                content = json.dumps(document)
            bad.writestr(name, content)
    with pytest.raises(InputError, match="damaged"):
        open_project(tmp_path / "bad.bplab")
