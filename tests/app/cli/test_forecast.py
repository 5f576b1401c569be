import json
import re

import numpy as np
import pytest
from series_tables import priced, random_walk, sales

from backproplab.app.cli.main import main
from backproplab.engine import open_project
from backproplab.engine.number_text import alike
from backproplab.engine.table import write_table


@pytest.fixture
def say(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()

    return run


def test_a_file_of_one_number_needs_no_flag(say, tmp_path):
    values = sales(123)
    np.savetxt(tmp_path / "sales.csv", values[:120], "%g", header="sales", comments="")
    said = say("train sales.csv --save sales.bplab --json")
    assert "a season of 12, 13 lags, logarithms" in said.err
    scores = json.loads(said.out)["scores"]
    assert scores["forecast"]["baseline"] == "last-season"
    assert scores["validation"]["rmse"]["sales"] < scores["forecast"]["baseline_rmse"]["sales"] / 2
    header, *lines = say("forecast sales.bplab --steps 3").out.splitlines()
    steps, ahead, low, high = np.loadtxt(lines, delimiter=",").T
    assert (header, steps.tolist()) == ("step,sales,sales low,sales high", [121, 122, 123])
    assert ahead == pytest.approx(values[120:], rel=0.08)
    assert ((low < ahead) & (ahead < high)).all()
    assert "Use forecast" in say("predict sales.bplab sales.csv", 2).err
    assert "Steps must be" in say("forecast sales.bplab --steps 0", 2).err
    assert "no test file" in say("train sales.csv --test sales.csv", 2).err


def test_future_inputs_come_from_a_file(say, tmp_path):
    write_table(priced(), tmp_path / "shop.csv")
    assert "held out at random" in say("train shop.csv --standard sales --save plain.bplab").err
    assert "train --time COL" in say("forecast plain.bplab", 2).err
    say("train plain.bplab --time date --known-ahead price --lags 2 --save shop.bplab")
    (tmp_path / "plan.csv").write_text("price\n9\n11\n10\n")
    _, *lines = say("forecast shop.bplab --steps 2 plan.csv").out.splitlines()
    assert lines[0].startswith("2020-05-30,")
    assert [float(line.split(",")[1]) for line in lines] == pytest.approx([55, 45], abs=1.5)
    assert "is given for 0 steps" in say("forecast shop.bplab").err


def test_an_unbeaten_baseline_is_said(say, tmp_path):
    np.savetxt(tmp_path / "walk.csv", random_walk(1500), "%g")
    said = say("train walk.csv").out
    assert said.count("beat repeating the last value") == 1
    assert "The network adds nothing to the smoothing." in said


def test_a_future_file_is_read_in_the_trained_order_and_continues_the_table(say, tmp_path):
    days = np.arange("2024-01-01", "2024-05-03", dtype="M8[D]").tolist()
    _, price, sold = priced(len(days), blank=2).columns
    rows = zip(days, price.texts(), sold.texts(), strict=True)
    lines = ["date,price,sales", *(f"{day:%m/%d/%Y},{a},{b}" for day, a, b in rows)]
    (tmp_path / "shop.csv").write_text("\n".join(lines))
    say("train shop.csv --time date --known-ahead price --save shop.bplab")
    (tmp_path / "plan.csv").write_text("date,price\n05/02/2024,9\n05/03/2024,11\n")
    said = say("forecast shop.bplab plan.csv")
    ahead = [float(line.split(",")[1]) for line in said.out.splitlines()[1:]]
    assert ahead == pytest.approx([100 - 5 * price.numbers[-2], 55, 45], abs=2)
    assert "is given for" not in said.err
    model = open_project(tmp_path / "shop.bplab").model
    for future in ("plan.csv", {"date": ["05/02/2024", "05/03/2024"], "price": [9, 11]}):
        assert model.forecast(future=future)["sales"] == pytest.approx(ahead, rel=1e-3)
    (tmp_path / "late.csv").write_text("date,price\n05/04/2024,9\n")
    assert "own rows reach 05/02/2024" in say("forecast shop.bplab late.csv", 2).err


def test_train_says_what_the_network_adds(say, tmp_path):
    np.savetxt(tmp_path / "sales.csv", sales(), "%g")
    said = say("train sales.csv").out
    figures = re.search(r"RMSE (\S+) against (\S+); smoothing alone (\S+)\. ", said).groups()
    assert len({len(each.partition(".")[2]) for each in figures}) == 1
    assert "The network adds little to the smoothing." in said
    assert list(map(alike([10.5, 10.1, 9.996], 3), [10.5, 9.996])) == ["10.5", "10.0"]
