import csv
import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from tables import as_csv, flowers, prices

from backproplab.engine import example, explain, open_project, prepare, save, train
from backproplab.engine.examples import examples

COMMAND = [sys.executable, "-m", "backproplab.app"]


def test_examples_are_listed(call):
    assert [line.split()[0] for line in call("examples").out.splitlines()] == [
        e.name for e in examples()
    ]


def test_a_seed_gives_the_weights_of_the_python_api(call):
    report = json.loads(call("train", "--example", "xor-classic", "--seed", 7, "--json").out)
    run = train(example("xor-classic"), seed=7)
    assert report["layers"] == run.model.network.to_layers()
    assert (report["stop"], report["cycles"], report["attempts"]) == (
        "precision",
        run.cycle,
        run.stage.attempt,
    )
    assert report["mean_error"] <= 1e-5
    assert report["scores"]["training"]["accuracy"] == 1


def test_derived_inputs_are_trained_on_and_never_asked_for(call, tmp_path):
    path, project = as_csv(prices(), tmp_path / "houses.csv"), tmp_path / "houses.bplab"
    flags = ["--standard", "price", "--ignore", "band", "--hidden", "none", "--json"]
    done = call("train", path, *flags, "--derive", "age^2", "--test", path, "--save", project)
    assert "Derived: 'age²'" in done.err
    assert json.loads(done.out)["scores"]["test"]["r2"] > 0.999  # The price is a parabola in age.
    (tmp_path / "new.csv").write_text("age,size\n10,100\n")
    assert float(call("predict", project, tmp_path / "new.csv").out.split()[1]) == pytest.approx(
        5000 + 30 * 100 - 15**2, rel=0.01
    )
    assert "'age²' is now ignored" in call("train", project, "--standard", "age", "--cycles", 1).err
    assert "answer away" in call("train", path, *flags, "--derive", "log price", status=2).err


def test_start_weights_set_the_layers_and_the_biases(call, tmp_path):
    layers = [{"weights": [[1, 2], [3, 4], [5, 6]]}, {"weights": [[1, -1, 0.5]]}]
    (path := tmp_path / "start.json").write_text(json.dumps(layers))
    report = json.loads(
        call("train", "--example", "xor", "--start", path, "--cycles", 0, "--json").out
    )
    assert (report["layers"], report["cycles"]) == (layers, 0)


def test_train_save_and_predict(call, tmp_path):
    data, project = as_csv(prices(), tmp_path / "prices.csv"), tmp_path / "prices.bplab"
    flags = (
        "--standard",
        "price",
        "--standard",
        4,
        "--test",
        as_csv(prices(30, 2), tmp_path / "test.csv"),
    )
    said = call("train", data, *flags, "--save", project, "--json")
    assert "'price' (number), 'band' (category)" in said.err
    assert set(json.loads(said.out)["scores"]) == {"training", "validation", "test", "expected"}
    (new := tmp_path / "new.csv").write_text("AGE;size\n10;150\n30;40,5\n")
    header, *rows = csv.reader(call("predict", project, new).out.splitlines())
    expected = open_project(project).model.predict([[150, 10], [40.5, 30]])
    assert header == ["price", "band"]
    assert [(float(price), band) for price, band in rows] == list(
        zip(expected["price"], ["large", "small"], strict=True)
    )


def test_a_project_trains_on(call, tmp_path):
    path = tmp_path / "xor.bplab"
    call("train", "--example", "xor", "--cycles", 40, "--save", path)
    report = json.loads(call("train", path, "--cycles", 60, "--json").out)
    assert report["layers"] == train(example("xor"), cycles=100).model.network.to_layers()


def test_explain_prints_the_worked_example(call, tmp_path):
    call("train", "--example", "xor", "--cycles", 5, "--save", path := tmp_path / "xor.bplab")
    assert call("explain", path, "--row", 3).out == explain(train(example("xor"), cycles=5), 2)
    assert "no row 5" in call("explain", path, "--row", 5, status=2).err


def test_divergence_exits_with_1_and_valid_json(call, tmp_path):
    flags = (
        "--recipe",
        "textbook",
        "--output",
        "linear",
        "--activation",
        "linear",
        "--rate",
        100,
        "--json",
    )
    out = call("train", as_csv(flowers(), tmp_path / "f.csv"), *flags, status=1).out
    report = json.loads(out, parse_constant=pytest.fail)
    assert report["stop"] == "diverged"
    assert np.isfinite(report["layers"][0]["weights"]).all()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("train", "required"),
        ("train --example nand", "no example named 'nand'"),
        ("train --example xor --rate fast", "--rate: Rate must be a number"),
        ("train --example xor --hidden 9000,9000", "the limit is 5,000,000"),
        ("train --example xor --standard z", "'z'"),
        ("train --example xor --start nowhere.json", "nowhere.json"),
        ("train --example xor --save nowhere/x.bplab", "no folder"),
        (
            "train --example digits --hidden 64 --optimiser levenberg-marquardt",
            "up to 2,000 weights",
        ),
        ("train nowhere.csv", "nowhere.csv"),
        ("predict nowhere.bplab x.csv", "nowhere.bplab"),
        ("trian", "neither a file nor a command"),
    ],
)
def test_a_fault_is_one_line_and_status_2(call, words, cause):
    said = call(*words.split(), status=2)
    assert (said.out, said.err.count("\n")) == ("", 1)
    assert cause in said.err


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_gives_the_result_so_far():
    words = ["train", "--example", "xor", "--precision", "0", "--cycles", "1e12", "--json"]
    with subprocess.Popen(
        [*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate()[0])
    assert (report["stop"], process.returncode) == ("interrupted", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_missing_display_is_named():
    bare = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    result = subprocess.run(COMMAND, env=bare, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "DISPLAY is not set" in result.stderr or "apt-get install libx" in result.stderr


def test_a_later_file_is_read_as_the_first_was(call, tmp_path):
    data, project, later = tmp_path / "m.csv", tmp_path / "m.bplab", tmp_path / "later.csv"
    data.write_text("mass,age,y\n1 kg,1,1\n2 kg,-999,2.5\n3 kg,5,4\n")
    call("train", data, "--missing", -999, "--save", project)
    later.write_text("mass,age\n2,-999\n2,3\n")
    _, marked, filled = call("predict", project, later).out.splitlines()
    assert marked == filled
    later.write_text("mass,age\n2000 g,1\n")
    assert (
        "'2000 g' is in g, but the column is in kg" in call("predict", project, later, status=2).err
    )


def test_no_cycles_leave_a_project_s_weights_and_a_given_precision_is_kept(call, tmp_path):
    path, flags = tmp_path / "xor.bplab", ("--rate", 90, "--stall-limit", 1000)
    run = prepare(example("xor"), rate=200, stall_limit=1000)
    run.train(9)
    assert run.snapshot().best < run.snapshot().error
    save(run, path)
    assert (
        json.loads(call("train", path, "--cycles", 0, "--json").out)["layers"]
        == run.model.network.to_layers()
    )
    first = json.loads(call("train", "--example", "xor", *flags, "--save", path, "--json").out)
    again = json.loads(call("train", path, "--precision", 0.1, "--json").out)
    assert (again["stop"], again["cycles"]) == ("precision", first["cycles"])


def test_a_project_s_test_rows_follow_its_columns(call, tmp_path):
    data, path = as_csv(flowers(), tmp_path / "f.csv"), tmp_path / "f.bplab"
    call("train", data, "--test", data, "--save", path)
    assert "test" in json.loads(call("train", path, "--ignore", "soil", "--json").out)["scores"]


def test_the_project_is_saved_whatever_befalls_the_output(tmp_path):
    words = ["train", "--example", "sine", "--hidden", "150,150", "--cycles", "1", "--json"]
    with subprocess.Popen(
        [*COMMAND, *words, "--save", tmp_path / "a.bplab"], stdout=subprocess.PIPE
    ) as process:
        process.stdout.close()
    assert open_project(tmp_path / "a.bplab").run.curves.last_cycle == 1
    legacy = os.environ | {"PYTHONIOENCODING": "gbk"}
    assert "R²" in subprocess.check_output([*COMMAND, *words[:3]], env=legacy).decode()
