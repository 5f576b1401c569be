"""Weights and error history as CSV."""

import csv

import numpy as np
import pytest

from backproplab.engine import example, train
from backproplab.engine.exports import write_history, write_weights
from backproplab.engine.table.escaping import unescape_formula

from .cases import CASES, model_of


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def history_of(run, folder):
    write_history(run.snapshot().curves, folder / "history.csv")
    rows = read(folder / "history.csv")
    return {name: np.array([float(row[name]) for row in rows]) for name in rows[0]}


def test_every_weight_and_bias_is_named_and_exact(tmp_path):
    model = model_of({"x": [1, 2], "pet": ["cat", "dog"]}, {"y": [3, 4]}, hidden=(2,))
    write_weights(model, tmp_path / "weights.csv")
    rows = read(tmp_path / "weights.csv")
    first, second = model.network.to_layers()
    assert [(r["layer"], r["from"], r["to"], float(r["weight"])) for r in rows] == [
        ("1", "x", "hidden 1", first["weights"][0][0]),
        ("1", "pet = dog", "hidden 1", first["weights"][0][1]),
        ("1", "(bias)", "hidden 1", first["biases"][0]),
        ("1", "x", "hidden 2", first["weights"][1][0]),
        ("1", "pet = dog", "hidden 2", first["weights"][1][1]),
        ("1", "(bias)", "hidden 2", first["biases"][1]),
        ("2", "hidden 1", "y", second["weights"][0][0]),
        ("2", "hidden 2", "y", second["weights"][0][1]),
        ("2", "(bias)", "y", second["biases"][0]),
    ]


def test_a_committees_weights_name_their_member(tmp_path):
    model = CASES["committee"].model
    for _ in range(2):  # It knows its own file.
        write_weights(model, tmp_path / "weights.csv")
    found = {}
    for row in read(tmp_path / "weights.csv"):
        found.setdefault((int(row["member"]), float(row["share"])), []).append(float(row["weight"]))
    assert list(found) == [(2, 0.5), (3, 0.2), (4, 0.3)]
    for weights, (network, _) in zip(found.values(), model.voters, strict=True):
        assert sorted(weights) == sorted(network.parameters)


def test_a_network_without_biases_lists_none(tmp_path):
    model = CASES["no biases"].model
    write_weights(model, tmp_path / "weights.csv")
    assert len(read(tmp_path / "weights.csv")) == model.network.shape.count


def test_names_stay_text(tmp_path):
    model = CASES["awkward names"].model
    write_weights(model, tmp_path / "weights.csv")
    names = {row[end] for row in read(tmp_path / "weights.csv") for end in ("from", "to")}
    assert not [name for name in names if name[0] in "=+"]
    assert set(map(unescape_formula, names)) == {*model.input_names, *model.output_names, "(bias)"}


def test_a_short_run_has_a_row_for_each_cycle(tmp_path):
    run = train(example("iris"), cycles=5, validation=0.2)
    history, curves = history_of(run, tmp_path), run.snapshot().curves
    errors = ["cycle", "error", "best error so far", "validation error"]
    assert list(history) == [*errors, "loss", "validation loss"]
    assert history["loss"][-1] == pytest.approx(run.snapshot().loss, rel=1e-5)
    assert history["validation loss"][-1] == pytest.approx(run.snapshot().validation_loss, rel=1e-5)
    assert history["cycle"].tolist() == [0, 1, 2, 3, 4, 5]
    assert history["error"].tolist() == curves.error.tolist()
    assert history["validation error"].tolist() == curves.validation_range[:, 0].tolist()


def test_a_long_run_says_which_cycles_a_row_covers(tmp_path):
    options = {"recipe": "textbook", "precision": 0, "stall_limit": 0}
    each = history_of(train(example("xor"), cycles=2047, **options), tmp_path)["error"]
    history = history_of(train(example("xor"), cycles=5001, **options), tmp_path)
    assert not {"cycle", "error", "least validation error"} & set(history)
    assert history["first cycle"].tolist() == list(range(0, 5001, 4))
    assert history["last cycle"].tolist() == [*range(3, 5001, 4), 5001]
    buckets = each.reshape(512, 4)
    assert history["error at last cycle"][:512].tolist() == buckets[:, -1].tolist()
    assert history["least error"][:512].tolist() == buckets.min(axis=1).tolist()
    assert history["greatest error"][:512].tolist() == buckets.max(axis=1).tolist()
