"""The exported C, compiled by gcc with every warning an error."""

import shutil

import numpy as np
import pytest
from exported import c_answers, gcc

from backproplab.engine.exports import export_model
from backproplab.engine.network import HIDDEN_ACTIVATIONS

from .cases import CASES, INPUTS, MIXED, PADDED, ROWS, Case, assert_agrees, model_of

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")


@pytest.mark.parametrize("name", CASES)
def test_agrees_with_predict(name, tmp_path):
    assert_agrees(CASES[name], c_answers(*CASES[name], tmp_path))


def test_compiles_apart_and_optimised(tmp_path):
    export_model(PADDED.model, tmp_path / "model.c")
    gcc(tmp_path, "-O2", "-Wconversion", "-c", "model.c")
    assert_agrees(PADDED, c_answers(*PADDED, tmp_path, "-DNETWORK_DECLARATIONS_ONLY", "model.o"))


def test_in_float(tmp_path):
    # A float cannot tell the times apart.
    inputs = {name: cells for name, cells in INPUTS.items() if name != "time"}
    model = model_of(
        inputs, MIXED, (5,) * len(HIDDEN_ACTIVATIONS), (*HIDDEN_ACTIVATIONS, "matched")
    )
    case = Case(model, [row[:3] + row[4:] for row in ROWS])
    assert_agrees(case, c_answers(*case, tmp_path, "-DNETWORK_FLOAT", "-Wdouble-promotion"), 1e-5)


def test_derived_inputs_in_float(tmp_path):
    case = Case(CASES["derived"].model, CASES["derived"].rows[:7])
    words = "-DNETWORK_FLOAT", "-Wdouble-promotion", "-O2"
    assert_agrees(case, c_answers(*case, tmp_path, *words), 1e-5)


def test_ramps_that_a_float_cannot_tell_apart_still_give_an_answer(tmp_path):
    case = CASES["committee"]
    answers = c_answers(*case, tmp_path, "-DNETWORK_FLOAT", "-Wdouble-promotion")
    assert np.isfinite([row[0] for row in answers]).all()


def test_a_class_longer_than_a_string_literal(tmp_path):
    names = ["长" * 1400, "长" * 1400 + "!"]
    case = Case(model_of({"x": names}, {"y": names}), [[name] for name in names])
    assert_agrees(case, c_answers(*case, tmp_path))


def test_wide_layers_stay_off_the_stack(tmp_path):
    model = model_of({"x": np.arange(3.0)}, {"y": [1.0, 2.0, 4.0]}, (33_000,), biases=False)
    case = Case(model, [[0.5]])
    assert_agrees(case, c_answers(*case, tmp_path, "-Wframe-larger-than=4096"))
