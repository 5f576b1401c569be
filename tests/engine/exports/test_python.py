"""The exported Python, run by an interpreter that has no packages."""

import os
import subprocess
import sys

import pytest
from exported import python, python_answers

from backproplab.engine import table_of, train
from backproplab.engine.exports import export_model

from .cases import AWKWARD, CASES, PADDED, Case, assert_agrees


@pytest.mark.parametrize("name", CASES)
def test_agrees_with_predict(name, tmp_path):
    assert_agrees(CASES[name], python_answers(*CASES[name], tmp_path))


def test_reads_cells_as_predict_does(tmp_path):
    loose = [["red", " 2.5 ", "no", "N/A", 10, ""], ["?", "?", "no", 1.7e9, 2.5, "earth"]]
    case = Case(PADDED.model, PADDED.rows + loose)
    assert_agrees(case, python_answers(*case, tmp_path))


def test_names_stay_text(tmp_path):
    export_model(CASES["awkward names"].model, tmp_path / "model.py")
    module = {"__name__": "model"}
    exec((tmp_path / "model.py").read_bytes(), module)
    assert [column["name"] for column in module["STANDARDS"] + module["INPUTS"]] == AWKWARD


def test_prints_any_class_into_a_narrow_pipe(tmp_path):
    model = train(table_of([0.0, 1, 2, 3], ["好", "好", "坏", "坏"]), cycles=200).model
    export_model(model, path := tmp_path / "model.py")
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output([sys.executable, path, "0"], env=narrow).decode().strip() == "好"


def test_runs_as_a_command(tmp_path):
    case = Case(CASES["no numbers"].model, [["blue"]])
    export_model(case.model, tmp_path / "model.py")
    assert_agrees(case, [[float(python(tmp_path / "model.py", "blue").stdout)]])


@pytest.mark.parametrize(
    ("words", "fault"),
    [(["1", "2"], "Give 1 inputs, not 2"), (["many"], "'many'"), (["1e200"], "larger than")],
)
def test_refuses_what_predict_refuses(words, fault, tmp_path):
    export_model(CASES["huge tanh"].model, tmp_path / "model.py")
    done = python(tmp_path / "model.py", *words)
    assert done.returncode == 1
    assert fault in done.stderr
    assert done.stderr.count("\n") == 1
