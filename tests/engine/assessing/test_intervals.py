import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
import simulated
from tables import prices

from backproplab.engine import InputError, Project, assess, open_project, save, train
from backproplab.engine.assessing.noise import fitted
from backproplab.engine.model.margins import NORMAL_POINTS
from backproplab.engine.project import save_project

QUICK = {"hidden": (8,), "activation": ("tanh",), "cycles": 60, "rate": 0.01}
pytestmark = pytest.mark.filterwarnings("ignore:.*outside")


def assessed(problem, rows):
    random = np.random.default_rng(0)
    assess(run := train(problem(random, rows), **QUICK), folds=5)
    return run, problem(random, 20_000)


@pytest.mark.parametrize(
    "problem", [simulated.fanning, simulated.noisy_middle, simulated.skewed, simulated.percentages]
)
def test_intervals_hold_their_share_everywhere(problem):
    run, new = assessed(problem, 3000)
    cells, order = new.columns[-1].numbers, np.argsort(new.columns[0].numbers)
    for share in (0.8, 0.95):
        ((low, high),) = run.model.bounds(run.model.schema.read(new), np.arange(len(new)), share)
        is_held = (low <= cells) & (cells <= high)
        assert is_held.mean() == pytest.approx(share, abs=0.03)
        assert min(part.mean() for part in np.array_split(is_held[order], 5)) > share - 0.1
    if problem in (simulated.skewed, simulated.percentages):
        assert low.min() >= min(0, run.model.predict(new)["y"].min())


def test_few_errors_still_hold_their_share_on_average():
    random, held = np.random.default_rng(0), []
    new = random.normal(size=20_000)
    for _ in range(100):
        inputs = random.normal(size=(40, 3))
        margin = fitted(inputs, inputs[:, 0], random.normal(size=40), np.arange(40))
        if not margin.terms:
            low, high = np.interp(
                [[-1.645, -2.576], [1.645, 2.576]], NORMAL_POINTS, margin.quantiles
            )
            held.append(((low <= new[:, None]) & (new[:, None] <= high)).mean(axis=0))
    assert len(held) > 90
    assert np.mean(held, axis=0) == pytest.approx([0.9, 0.99], abs=0.015)


def test_two_causes_of_error_do_not_multiply():
    random = np.random.default_rng(0)
    inputs = (random.random((3000, 3)) < 0.15).astype(float)
    errors = np.where(inputs[:, :2].any(axis=1), 8, 1) * random.normal(size=3000)
    margin = fitted(inputs, random.normal(size=3000), errors, np.arange(3000))
    neither, one, both = margin.spreads(np.tri(3, k=-1), np.zeros(3))
    assert one > 4 * neither and both < 1.3 * one


def test_they_outlast_the_samples(tmp_path):
    run, new = assessed(simulated.fanning, 600)
    project, few = Project.of(run), new.take(np.arange(5))
    save_project(project, tmp_path / "whole.bplab")
    empty = project.table.delete_rows(np.arange(600))
    save_project(replace(project, table=empty), tmp_path / "bare.bplab")
    wanted = run.model.predict(few, interval=0.9)
    assert list(wanted) == ["y", "y low", "y high"]
    for name in ("whole", "bare"):
        model = open_project(tmp_path / f"{name}.bplab").model
        assert model.expected == run.model.expected
        np.testing.assert_equal(model.predict(few, interval=0.9), wanted)
    with zipfile.ZipFile(tmp_path / "bare.bplab") as bare:
        assert json.loads(bare.read("project.json"))["run"]["assessment"]["answers"] is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda entry: entry["margins"][0]["terms"].append({"source": 9, "knots": [], "values": []}),
        lambda entry: entry["margins"][0]["quantiles"].pop(),
        lambda entry: entry["margins"].clear(),
        lambda entry: entry["expected"].update(measure="luck"),
        lambda entry: entry["answers"].update(folds=entry["answers"]["training"]),
    ],
)
def test_a_damaged_record_is_refused(damage, tmp_path):
    assess(run := train(prices(), **QUICK), folds=2)
    save(run, tmp_path / "a.bplab")
    with zipfile.ZipFile(tmp_path / "a.bplab") as old, zipfile.ZipFile(tmp_path / "b", "w") as new:
        damage((document := json.loads(old.read("project.json")))["run"]["assessment"])
        for name in old.namelist():
            new.writestr(name, json.dumps(document) if name == "project.json" else old.read(name))
    with pytest.raises(InputError, match="damaged"):
        open_project(tmp_path / "b")


def test_what_cannot_be_given_is_refused():
    run = train(prices(), **QUICK)
    with pytest.raises(InputError, match=r"assess\(run\)"):
        run.model.predict([100, 10], interval=0.9)
    assess(run, folds=2)
    for interval in (0, 1, 90, float("nan"), "0.9", 0.9999):
        with pytest.raises(InputError, match="interval"):
            run.model.predict([100, 10], interval=interval)
