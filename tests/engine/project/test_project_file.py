import json
import os
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from saved_projects import SAVED, rewritten
from tables import cells, column, flowers, prices, typed

from backproplab.engine import (
    InputError,
    Network,
    Project,
    example,
    open_project,
    prepare,
    save,
    table_of,
    train,
)
from backproplab.engine.project.file import VERSION, save_project
from backproplab.engine.training.rewind import rebuild


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.bplab"


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (flowers(), {"optimiser": "adam"}),
        (prices(), {"optimiser": "levenberg-marquardt", "hidden": 5, "precision": 0}),
        (example("xor-classic"), {"stall_limit": 2, "cycles": 90}),
    ],
)
def test_a_reopened_project_predicts_and_trains_on_identically(path, source, options):
    run = prepare(source, **options)
    run.train(12)
    save(run, path)
    project = open_project(path)
    assert (cells(project.table), project.settings) == (cells(run.stage.table), run.stage.settings)
    for name, outputs in project.model.predict(project.table).items():
        assert np.array_equal(outputs, run.model.predict(run.stage.table)[name])
    again = project.run.resume()
    assert again.train() == run.train()
    assert np.array_equal(again.model.network.parameters, run.model.network.parameters)
    assert np.array_equal(
        again.snapshot().curves.buckets, run.snapshot().curves.buckets, equal_nan=True
    )


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_file_of_each_format_version_opens_whole(version):
    project = open_project(SAVED / f"version-{version}.bplab")
    expected = json.loads((SAVED / f"version-{version}.json").read_text(encoding="utf-8"))
    assert cells(project.table) == expected["cells"]
    assert cells(project.test) == expected["test"]
    answers = project.model.predict(project.table)
    assert answers["band"].tolist() == expected["band"]
    assert np.allclose(answers["price"], expected["price"], rtol=1e-9)
    assert project.run.curves.error.tolist() == expected["errors"]
    assert train(project, cycles=3).cycle == len(expected["errors"]) + 2


def test_an_older_run_has_a_loss_curve_only_from_where_it_goes_on(path):
    old = open_project(SAVED / "version-2.bplab")
    run, cycle = train(old, cycles=3), old.run.curves.last_cycle
    losses = run.snapshot().curves.loss
    assert np.isnan(losses[:cycle]).all()
    assert np.isfinite(losses[cycle + 1 :]).all()
    save(run, path)
    assert np.array_equal(open_project(path).run.curves.loss, losses, equal_nan=True)


def test_an_older_run_whose_errors_stand_learns_its_loss_and_trains_on_identically(path, tmp_path):
    run = prepare(prices(), numbers="float32", batch_size=8, l2=0.1, relative_penalty=True)
    run.train(4)
    save(run, path)

    def forget_losses(document):
        for point in document["run"]["checkpoints"]:
            point["counters"] |= {"loss": None, "own_error": None}

    again = open_project(rewritten(path, tmp_path / "old.bplab", forget_losses)).run.resume()
    again.reach(4)
    assert again.snapshot().error == run.snapshot().error
    assert again.snapshot().loss == pytest.approx(run.snapshot().loss, rel=0.3)
    assert again.train(3) == run.train(3)
    assert np.array_equal(again.model.network.parameters, run.model.network.parameters)


def test_format_3_holds_the_losses_of_its_run_and_its_pins():
    project = open_project(SAVED / "version-3.bplab")
    expected = json.loads((SAVED / "version-3.json").read_text(encoding="utf-8"))
    assert project.run.curves.loss.tolist() == expected["losses"]
    assert [pin.curves.loss.tolist() for pin in project.pins] == expected["pin_losses"]


def test_what_was_deleted_is_not_in_the_file(path):
    table = flowers().insert_column(0, "pupil", "ignored")
    table = table.with_columns(column(table, "pupil").as_kind("text"))
    run = prepare(typed(table, 0, "pupil", "Secret Name"))
    run.train(2)
    run.change(typed(run.stage.table, 0, "pupil", "anonymous"))
    save(run, path)
    with zipfile.ZipFile(path) as archive:
        assert b"Secret" not in archive.read("project.json")


def test_a_table_that_cannot_be_trained_on_is_saved_with_the_run_that_waits(path):
    run = train(flowers())
    broken = run.stage.table.with_columns(column(run.stage.table, "soil").as_kind("number"))
    save_project(replace(Project.of(run), table=broken), path)
    project = open_project(path)
    assert cells(project.table) == cells(broken)
    mended = project.table.with_columns(column(project.table, "soil").as_kind("category"))
    assert train(replace(project, table=mended), cycles=1).cycle == run.cycle + 1


def test_a_newer_file_says_so(path, tmp_path):
    save(train(example("and")), path)
    with pytest.raises(InputError, match="newer Backprop Lab"):
        open_project(
            rewritten(path, tmp_path / "new.bplab", lambda d: d.update(version=VERSION + 1))
        )


SAVE_ON_A_FULL_DISK = """
import resource, signal, sys
from backproplab.engine import InputError, example, prepare, save
run = prepare(example("digits"))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
try:
    save(run, sys.argv[1])
except InputError as error:
    print(error)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_running_out_of_room_leaves_the_old_file_whole(path):
    save(train(example("and")), path)
    before = path.read_bytes()
    said = subprocess.check_output(
        [sys.executable, "-B", "-c", SAVE_ON_A_FULL_DISK, path], text=True
    )
    assert said.startswith(f"Cannot write {path}")
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "table", [flowers(), table_of(np.arange(6.0) + 0.123, np.eye(3)[[0, 0, 1, 1, 2, 2]])]
)
def test_with_every_row_deleted_the_file_holds_the_model_but_no_sample(path, table):
    run = train(table)
    save_project(replace(Project.of(run), table=table.take(slice(0))), path)
    project = open_project(path)
    assert not np.isin(project.run.stage.table.columns[0].numbers, table.columns[0].numbers).any()
    for name, outputs in project.model.predict(table).items():
        assert np.array_equal(outputs, run.model.predict(table)[name])


def test_a_run_saved_midway_goes_on_as_if_never_closed(path):
    run = prepare(example("xor-classic"), seed=0)
    run.train(7)
    save(run, path)
    assert train(open_project(path)).stop == run.train()


def test_format_1_keeps_its_reading_its_pins_and_its_past(path, tmp_path):
    expected = json.loads((SAVED / "version-1-messy.json").read_text(encoding="utf-8"))
    (tmp_path / "ask.csv").write_text(expected["ask"])
    save_project(old := open_project(SAVED / "version-1-messy.bplab"), path)

    def assert_same(run, layers):
        network = run.model.network
        saved = Network.from_layers(network.shape, expected[layers])
        assert network.parameters == pytest.approx(saved.parameters, abs=1e-9)

    for project in (old, open_project(path)):
        with pytest.warns(UserWarning, match="counts as 'oak'"):
            assert project.model.predict(tmp_path / "ask.csv")["y"] == pytest.approx(expected["y"])
        (pin,) = project.pins
        assert (pin.curves.error.tolist(), len(pin.run.stage.table)) == (expected["pin_errors"], 55)
        assert_same(rebuild(project.run.resume(), 150), "at_150")
        assert_same(train(project, cycles=5), "at_322")
