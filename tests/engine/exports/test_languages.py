"""Exported files are the same in every language, and refusals are not."""

import os
import pickle
import re
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd

from backproplab.engine import read_table, train
from backproplab.engine.model.expected import Estimate, Expected, RareClass

from .cases import CASES
from .test_accuracy import with_margins, with_record
from .test_sequences import feedback_model

EXPORTING = """
import pathlib, pickle, sys
from backproplab.engine import InputError
from backproplab.engine.exports import export_model, write_weights
for name, model in pickle.loads(pathlib.Path(sys.argv[1]).read_bytes()).items():
    write_weights(model, f"{name}.csv")
    for extension in ("py", "c", "onnx", "xlsx"):
        try:
            export_model(model, f"{name}.{extension}", rows=2)
        except InputError as error:
            print(error)
"""


def models():
    estimates = {name: Estimate(0.6, 0.4, 0.7) for name in ("accuracy", "balanced_accuracy", "r2")}
    rmse, rare = {"price": Estimate(2, 1, 3)}, RareClass("c", 9, 2)
    expected = Expected("balanced_accuracy", estimates, rmse, 90, "folds", 5, 0.5, rare)
    days = {"day": pd.date_range("2024-01-01", periods=60), "y": np.sin(np.arange(60.0))}
    dated = read_table(pd.DataFrame(days))
    return {
        "scored": with_record(CASES["committee"].model, expected),
        "bounded": with_margins(CASES["one ramp"]),
        "derived": CASES["derived ramps"].model,
        "feedback": feedback_model("gru", hidden=(2,))[0],
        "dated": train(dated, cycles=2).model,
    }


def contents(path):
    """A workbook also notes when it was written."""
    if path.suffix != ".xlsx":
        return path.read_bytes()
    with zipfile.ZipFile(path) as book:
        return {name: book.read(name) for name in book.namelist() if name != "docProps/core.xml"}


def test_files_are_alike_to_the_byte_and_refusals_are_translated(tmp_path):
    (source := tmp_path / "models").write_bytes(pickle.dumps(models()))
    files, refusals = {}, {}
    for language in ("en", "zh_TW"):
        (folder := tmp_path / language).mkdir()
        environment = os.environ | {"BACKPROPLAB_LANGUAGE": language, "PYTHONUTF8": "1"}
        command = [sys.executable, "-c", EXPORTING, source]
        said = subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")
        files[language] = {path.name: contents(path) for path in folder.iterdir()}
        refusals[language] = said.splitlines()
    assert len(files["en"]) == 21 and files["zh_TW"].keys() == files["en"].keys()
    assert not [name for name in files["en"] if files["zh_TW"][name] != files["en"][name]]
    assert len(refusals["en"]) == 4 and all("cannot hold" in line for line in refusals["en"])
    assert all(re.search("[一-鿿]", line) and "cannot" not in line for line in refusals["zh_TW"])
