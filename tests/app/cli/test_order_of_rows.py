"""What `train` makes of rows in order of time, or in runs."""

import numpy as np
import pytest
from exported import python
from series_tables import priced

from backproplab.app.cli.main import main
from backproplab.engine import forecast, read_table, train
from backproplab.engine.errors import ReadingNote
from backproplab.engine.settings import Settings
from backproplab.engine.table import likely_sequence, write_table


@pytest.fixture
def say(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(priced(), tmp_path / "shop.csv")

    def run(line):
        assert main(line.split()) == 0
        return capsys.readouterr()

    return run


TRAIN = "train shop.csv --standard sales --cycles 5"


def test_lags_take_the_dates_as_the_time(say, tmp_path):
    assert "'date' is taken as its time" in say(f"{TRAIN} --lags 7 --save a.bplab").err
    say(f"{TRAIN} --lags 7 --time date --save b.bplab")
    assert say("forecast a.bplab").out == say("forecast b.bplab").out
    say(f"{TRAIN} --save c.bplab")
    say("train c.bplab --lags 7 --cycles 5 --save c.bplab")
    assert say("forecast c.bplab").out.startswith("date,")
    say(f"{TRAIN} --lags 7 --ignore date --save d.bplab")
    assert say("forecast d.bplab").out.startswith("step,")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_lags_take_the_dates_as_the_time_in_python(say):
    choices = {"standards": ["sales"], "lags": 2, "cycles": 2}
    with pytest.warns(ReadingNote, match="'date' is taken as its time"):
        assert "date" in forecast(train("shop.csv", **choices))
    assert "step" in forecast(train("shop.csv", ignore=["date"], **choices))


def test_a_column_in_use_is_not_said_to_be_ignored(say):
    assert "Ignored 'date'" in say(TRAIN).err
    for flags in ("--time date", "--kind date=date", "--lags 2"):
        assert "Ignored" not in say(f"{TRAIN} {flags}").err
    assert "Ignored" not in say("inspect shop.csv --time date").out


def test_a_note_keeps_the_columns_that_it_is_still_true_of():
    days = [f"2020-01-{day:02}" for day in range(1, 21)]
    cells = {"sent": days, "due": days, "x": np.arange(20.0) % 3, "y": np.arange(20) / 7}
    with pytest.warns(ReadingNote) as notes:
        read_table(cells, time="sent")
    assert "Ignored 'due': it holds dates or times." in [str(note.message) for note in notes]


def test_a_forecast_is_offered(say):
    said = say(TRAIN)
    assert ("add --time=date." in said.err, "--time" in said.out) == (True, False)
    assert "--time" not in say(f"{TRAIN} --lags 2 --ignore date").err


def test_runs_are_pointed_out_and_then_announced(say, tmp_path):
    rows = (f"p{n // 5},{n % 7}.5,{n % 3}.25\n" for n in range(59))
    (tmp_path / "runs.csv").write_text("patient,dose,total\n" + "".join(rows))
    assert "add --sequence=patient." in say("train runs.csv --cycles 2").err
    said = say("train runs.csv --cycles 2 --sequence patient").err
    assert "Sequences: 12 by 'patient', of 4 to 5 rows each\nFeedback: GRU" in said
    assert "--sequence" not in said


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("name", "keys", "is_found"),
    [
        ("unit_id", np.arange(60) // 5, True),
        ("unit_id", np.arange(60) % 12, False),
        ("id", np.arange(60), False),
        ("class_id", np.arange(60) // 5, False),
        ("species", np.arange(60) // 5, False),
        ("patient", np.arange(60) // 30, False),
    ],
)
def test_only_clear_runs_count(name, keys, is_found):
    table = read_table({name: keys, "x": np.arange(60) % 7, "y": keys / 7}, standards=["y"])
    assert (likely_sequence(table) is not None) == is_found


def test_a_choice_is_described_by_its_label():
    assert Settings(feedback="gru", rate=0.5).describe(["feedback", "rate"]) == (
        "Feedback GRU; Rate 0.5"
    )


def test_exported_python_prints_days_without_a_time(say, tmp_path):
    say(f"{TRAIN} --time date --save a.bplab")
    say("export a.bplab model.py")
    assert python(tmp_path / "model.py", "1").stdout.splitlines()[1].startswith("2020-05-30,")
