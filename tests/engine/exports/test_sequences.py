"""Exports of feedback networks, forecasts and date inputs, against the app's own answers."""

import csv
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from exported import c_numbers, python, python_module, row_in_c

from backproplab.engine import InputError, read_table, train
from backproplab.engine.exports import export_model, write_weights
from backproplab.engine.table import with_derived

RANDOM = np.random.default_rng(1)
STEPS = 60  # Beyond the steps for which a band is measured.


def close(found, wanted, within=1e-9):
    np.testing.assert_allclose(np.array(found, float), wanted, rtol=within, atol=within)


def feedback_model(kind, **settings):
    cells = {
        "run": [0] * 7 + [1] * 5,
        "x": np.linspace(-1, 2, 12).tolist(),
        "colour": ["red", "green", "blue"] * 4,
        "y": np.sin(np.arange(12.0)),
    }
    table = read_table(cells, sequence="run")
    return train(table, feedback=kind, cycles=20, validation=0, **settings).model, cells, table


@pytest.mark.parametrize("kind", ["elman", "gru"])
@pytest.mark.parametrize(
    "settings",
    [{"hidden": (4, 3), "ramps": 3}, {"hidden": (2,), "biases": False, "activation": "relu"}],
)
def test_a_feedback_network_is_stepped(kind, settings, tmp_path):
    model, cells, table = feedback_model(kind, **settings)
    module, answers, body = python_module(model, tmp_path), [], "network_value y[1];"
    for rows in (range(7), range(7, 12)):
        memory = module.new_memory()
        body += "{ network_memory memory = {{0}};"
        for row in ([cells["x"][at], cells["colour"][at]] for at in rows):
            answers += module.predict(*row, memory=memory)
            body += f"network_predict(&memory, {row_in_c(row)}, y); show(y[0].number);\n"
        body += "}"
    wanted = model.predict(table)["y"]
    close(answers, wanted)
    close(c_numbers(model, tmp_path, body), wanted)
    close(c_numbers(model, tmp_path, body, "-DNETWORK_FLOAT"), wanted, 1e-4)
    typed = python(tmp_path / "model.py", "-1", "red", str(cells["x"][1]), "green")
    close(typed.stdout.split(), wanted[:2])


@pytest.mark.parametrize("kind", ["elman", "gru"])
def test_the_weights_file_has_the_loops_and_gates(kind, tmp_path):
    model = feedback_model(kind, hidden=(3,))[0]
    write_weights(model, tmp_path / "weights.csv")
    _, *rows = csv.reader((tmp_path / "weights.csv").read_text("utf-8-sig").splitlines())
    weights = {(source, neuron): float(weight) for _, source, neuron, weight in rows}
    assert sorted(weights.values()) == sorted(model.network.parameters.tolist())
    first, second = (model.network.shape.hidden_name(1, at) for at in range(2))
    assert weights[f"{second} (step before)", first] == model.network.loops(1)[0, 1]


def shop(step="D", count=90):
    price = RANDOM.uniform(1, 3, count + 3)
    sales = 20 + 3 * np.sin(np.arange(count + 3) * 2 * np.pi / 7) - 2 * price
    sales[count:] = np.nan
    frame = pd.DataFrame(
        {
            "day": pd.date_range("2020-01-01", periods=count + 3, freq=step),
            "price": price,
            "weather": RANDOM.choice(["sun", "rain", "snow"], count + 3),
            "sales": sales,
            "visits": 3 * sales - 45 + RANDOM.normal(size=count + 3),
        }
    )
    frame.loc[count:, "weather"] = None
    return frame


def stepped_in_c(model, folder, inputs, actual=()):
    body = "network_state state; network_forecast f[NETWORK_STANDARDS]; network_start(&state);\n"
    for at, row in enumerate(inputs):
        true = f"(const network_real[]){{{actual[at]}}}" if at < len(actual) else "NULL"
        body += (
            f"network_step(&state, {row_in_c(row) if row else 'NULL'}, {true}, f);"
            "for (int k = 0; k < NETWORK_STANDARDS; k++) "
            "{ show(f[k].value); show(f[k].low); show(f[k].high); }\n"
        )
    return c_numbers(model, folder, body).reshape(len(inputs), -1).T


def check_forecast(model, folder, future=None, inputs=(None,) * STEPS):
    wanted = model.forecast(STEPS, future)
    found = python_module(model, folder).forecast(STEPS, future)
    assert list(found) == list(wanted)
    times, *lines = wanted.values()
    assert next(iter(found.values())) == times.tolist()
    close(list(found.values())[1:], lines)
    close(stepped_in_c(model, folder, inputs), lines)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("step", "settings"),
    [
        ("MS", {"log_series": True}),
        ("ME", {"lags": 1}),
        ("B", {"hidden": ()}),
        ("h", {"feedback": "gru", "hidden": (3, 2)}),
        (None, {"feedback": "elman"}),
    ],
)
def test_a_forecast_is_stepped(step, settings, tmp_path):
    frame = shop(step or "D").dropna()[["day", "sales"] if step else ["sales"]]
    model = train(read_table(frame), cycles=20, **settings).model
    check_forecast(model, tmp_path)
    narrow = python_module(model, tmp_path).forecast(interval=0.5)
    close(narrow["sales low"], model.forecast(interval=0.5)["sales low"])
    assert len(python(tmp_path / "model.py", "3").stdout.splitlines()) == 4


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_forecast_takes_other_inputs(tmp_path):
    table = read_table(shop(), time="day", standards=["sales", "visits"], known_ahead=["price"])
    model = train(with_derived(table, "price^2"), cycles=20).model
    check_forecast(model, tmp_path)
    prices = RANDOM.uniform(1.2, 2.8, STEPS).tolist()
    check_forecast(model, tmp_path, {"price": prices}, [[price, None] for price in prices])


def test_a_standard_may_be_named_like_the_end_of_a_band(tmp_path):
    temp = 20 + np.sin(np.arange(60) / 2) + np.cos(np.arange(60.0) ** 2) / 5
    cells = {"temp low": temp - 8, "temp": temp}
    model = train(cells, standards=list(cells), lags=2, cycles=20).model
    ahead = model.forecast(3)
    assert list(ahead)[1:] == [
        *("temp low", "temp low low", "temp low high"),
        *("temp", "temp low (interval)", "temp high"),
    ]
    assert (ahead["temp low"] + 5 < ahead["temp low (interval)"]).all()
    assert (ahead["temp low (interval)"] < ahead["temp"]).all()
    check_forecast(model, tmp_path)


def test_a_forecast_goes_on_from_true_values(tmp_path):
    model = train(read_table(shop().dropna()[["day", "sales"]]), cycles=20, log_series=False).model
    ending, module = model.ending, python_module(model, tmp_path)
    surprise = 25.0 - ending.state.expected - ending.state.swing
    later = replace(
        ending, state=ending.state.after(surprise, ending.others[:1], ending.state.memory)
    )
    wanted = np.hstack(later.forecast(model.series, model.network, 1, 0.9)[1:])[0]
    module.step(state := module.new_state(), actual={"sales": 25.0})
    close(list(module.step(state).values())[1:], wanted)
    close(stepped_in_c(model, tmp_path, [None, None], [25.0])[:, 1], wanted)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("spelling", ["%d/%m/%y %H:%M", "%b %d, %Y", "%I:%M %p"])
def test_date_inputs(spelling, tmp_path):
    times = pd.date_range("1967-12-20", periods=40, freq="1037h")
    cells = {"when": times.strftime(spelling).tolist(), "x": np.arange(40.0) % 7}
    table = read_table(cells | {"y": np.arange(40) / 7}, kinds={"when": "date"})
    model = train(table, cycles=20, validation=0).model
    module, wanted = python_module(model, tmp_path), model.predict(cells)["y"]
    close([module.predict(*row)[0] for row in zip(*cells.values(), strict=True)], wanted)
    close(module.predict(None, 1), model.predict({"when": [None], "x": [1]})["y"])
    body = "network_value x[2] = {{0, NULL}}, y[1];"
    for time, x in zip(pd.to_datetime(table.columns[0].numbers, unit="s"), cells["x"], strict=True):
        body += (
            f"x[0].number = network_date{time.timetuple()[:6]}; x[1].number = {x};"
            "network_predict(x, y); show(y[0].number);\n"
        )
    close(c_numbers(model, tmp_path, body), wanted)
    with pytest.raises(ValueError, match="'when': 'soon' is not like"):
        module.predict("soon", 1)
    if "%d" in spelling:
        day = date(1970, 3, 4)
        close(module.predict(day, 1), model.predict({"when": [day], "x": [1]})["y"])


@pytest.mark.parametrize(("extension", "name"), [(".onnx", "ONNX"), (".xlsx", "workbook")])
def test_the_other_formats_refuse_by_name(extension, name, tmp_path):
    frame = shop().dropna()[["day", "price", "sales"]]
    models = {
        "GRU": feedback_model("gru")[0],
        "a forecast": train(read_table(frame, time="day"), cycles=2).model,
        "date input 'day'": train(read_table(frame, kinds={"day": "date"}), cycles=2).model,
    }
    for what, model in models.items():
        with pytest.raises(InputError, match=f"{name}.* cannot hold .*{what}"):
            export_model(model, tmp_path / f"model{extension}")
    assert not list(tmp_path.iterdir())
