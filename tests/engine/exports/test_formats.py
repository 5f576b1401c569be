"""What all the formats share: refusals, progress, cancelling and a cheap import."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from backproplab.engine import InputError, Network
from backproplab.engine.exports import MODEL_FORMATS, export_model

from .cases import CASES, model_of

MODEL = CASES["every activation"].model


class Cancelled(Exception):
    pass


@pytest.mark.parametrize("extension", MODEL_FORMATS)
def test_progress_rises_from_nothing_to_all(extension, tmp_path):
    fractions = []
    export_model(MODEL, tmp_path / f"MODEL{extension.upper()}", fractions.append, rows=5)
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert len(set(fractions)) > 2


@pytest.mark.parametrize("extension", MODEL_FORMATS)
def test_cancelling_leaves_the_old_file(extension, tmp_path):
    def cancel(fraction):
        if fraction > 0.5:
            raise Cancelled

    path = tmp_path / f"model{extension}"
    path.write_text("old")
    with pytest.raises(Cancelled):
        export_model(MODEL, path, cancel, force=True, rows=5)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "fault"), [("model.txt", "ends in .py, .c"), ("nowhere/model.py", "Cannot write")]
)
def test_refuses_a_bad_path(name, fault, tmp_path):
    with pytest.raises(InputError, match=fault):
        export_model(MODEL, tmp_path / name)


def test_refuses_weights_that_are_not_finite(tmp_path):
    network = Network(MODEL.network.shape, np.full_like(MODEL.network.parameters, np.nan))
    with pytest.raises(InputError, match="not all finite"):
        export_model(replace(MODEL, network=network), tmp_path / "model.py")


def test_c_refuses_a_class_that_its_strings_would_cut_short(tmp_path):
    with pytest.raises(InputError, match="'a b': it has a zero byte"):
        export_model(model_of({"x": ["a\0b", "a"]}, {"y": [1, 2]}), tmp_path / "model.c")


def test_importing_loads_no_heavy_library():
    code = "import sys, backproplab.engine.exports; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"onnx", "xlsxwriter", "numba", "PySide6"} & set(loaded)
