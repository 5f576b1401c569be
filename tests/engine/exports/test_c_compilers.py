"""Every kind of C file as C and as C++, also for an AVR: its int has 16 bits and its double 32."""

import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from exported import gcc

from backproplab.engine import Network, read_table, train, with_derived
from backproplab.engine.exports import export_model

from .cases import CASES, model_of
from .test_sequences import feedback_model, shop

AVR = "-mmcu=atmega2560 -Os"
COMPILERS = [
    "gcc -O1",
    "g++ -x c++ -pedantic",
    f"avr-gcc {AVR}",
    f"avr-g++ -x c++ -std=gnu++11 {AVR}",
]
CALLER = """
void ask(network_value *predictions)
{
    network_value inputs[NETWORK_INPUTS] = {{0, "red"}, {1.5, NULL}, {0, "no"}, {NAN, NULL}};
    network_predict(inputs, predictions);
}
"""


def dated_model():
    days = pd.date_range("2039-10-20", periods=40, freq="137h")
    return model_of({"when": days}, {"y": np.arange(40) / 7})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, plain = tmp_path_factory.mktemp("c"), CASES["no hidden layer"].model
    with_inputs = read_table(shop(), time="day", standards=["sales"], known_ahead=["price"])
    decayed = Network(plain.network.shape, plain.network.parameters * 1e-60)
    names = "committee", "committee of logs", "derived ramps", "every activation", "awkward names"
    models = {name: CASES[name].model for name in names} | {
        "decayed": replace(plain, network=decayed),
        "dates": dated_model(),
        "gru": feedback_model("gru")[0],
        "forecast": train(read_table(shop().dropna()[["sales"]]), cycles=2, feedback="elman").model,
        "forecast with inputs": train(with_derived(with_inputs, "price^2"), cycles=2).model,
    }
    for name, model in models.items():
        export_model(model, folder / f"{name}.c")
    with (folder / "committee.c").open("a") as source:
        source.write(CALLER)
    return folder


@pytest.mark.parametrize("compiler", COMPILERS)
def test_no_compiler_warns(compiler, folder):
    if not shutil.which(compiler.split()[0]):
        pytest.skip(f"needs {compiler.split()[0]}")
    command = [*compiler.split(), "-Wall", "-Wextra", "-Werror", "-c", *folder.glob("*.c")]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_column_that_a_float_cannot_hold_is_named(folder):
    lines = (folder / "committee.c").read_text(encoding="utf-8").splitlines()
    assert [line.split('"')[1] for line in lines if "too coarse" in line] == ["time"]


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_midnight_keeps_its_day_in_a_double_of_32_bits(tmp_path):
    model, days = dated_model(), pd.date_range("2039-12-01", periods=90)
    export_model(model, tmp_path / "model.c")
    asked = "".join(f"ask(network_date{day.timetuple()[:6]});" for day in days)
    (tmp_path / "main.c").write_text(
        "#include <math.h>\n#include <stdio.h>\n#include <string.h>\n"
        '#define double float\n#include "model.c"\n#undef double\n'
        "static void ask(float time) { network_value x = {time, NULL}, y;"
        'network_predict(&x, &y); printf("%g ", y.number); }\n'
        f"int main(void) {{ {asked} return 0; }}\n"
    )
    gcc(tmp_path, "main.c", "-fsingle-precision-constant", "-o", "main", "-lm")
    found = np.array(subprocess.check_output(tmp_path / "main", text=True).split(), float)
    np.testing.assert_allclose(found, model.predict({"when": days})["y"], atol=0.1)
