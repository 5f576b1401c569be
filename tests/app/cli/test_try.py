"""`backproplab try`."""

import csv
import io

import pytest
from tables import as_csv, flowers

from backproplab.app.cli import try_many as command
from backproplab.engine import read_table, try_many


@pytest.fixture
def file(tmp_path):
    return as_csv(flowers(), tmp_path / "flowers.csv")


def rows_in(printed):
    return list(csv.DictReader(io.StringIO(printed.out)))


def test_it_prints_what_python_finds(call, file):
    printed = call(
        "try", file, "--vary", "hidden=4,2;none", "--vary", "batch-size=8;0", "--cycles", 9
    )
    vary = {"hidden": [(4, 2), ()], "batch_size": [8, 0]}
    comparison = try_many(read_table(file), vary=vary, cycles=9)
    rows = rows_in(printed)
    assert [float(row["score"]) for row in rows] == [each.score for each in comparison.results]
    assert {row["hidden"] for row in rows} == {"4, 2", "none"}
    assert [row["fair_score"] for row in rows] == [str(comparison.fair_score), "", "", ""]
    assert printed.err.endswith("\n".join(comparison.verdict) + "\n")


def test_each_run_has_a_line_if_asked(call, file):
    flags = ("--each-run", "--seeds", 2, "--test-folds", 2, "--seed", 7, "--cycles", 2)
    rows = rows_in(call("try", file, *flags))
    assert [row["run_seed"] + row["test_fold"] for row in rows] == ["71", "72", "81", "82"]


def test_a_flag_is_called_idle_only_if_no_combination_heeds_it(call):
    flags = ("--vary", "optimiser=adam;descent", "--momentum", 0.5, "--clip", 3, "--cycles", 1)
    said = call("try", "--example", "xor", *flags).err
    assert ("--clip has no effect" in said, "--momentum has no effect" in said) == (True, False)


def test_a_series_is_compared_on_its_latest_rows(call):
    printed = call("try", "--example", "wave", "--vary", "lags=3;12", "--cycles", 5)
    assert {row["scored_on"] for row in rows_in(printed)} == {"validation"}
    assert rows_in(printed)[0]["standing"] == "best"


def test_ctrl_c_leaves_what_is_done(call, monkeypatch):
    def run(self, executor, _progress, usual=command.Comparison.run):
        def interrupt(_share):
            if self.outcomes:
                raise KeyboardInterrupt

        usual(self, executor, interrupt)

    monkeypatch.setattr(command.Comparison, "run", run)
    flags = ("--vary", "cycles=1;1e12", "--precision", 0, "--stall-limit", 0, "--seeds", 1)
    printed = call("try", "--example", "xor", *flags, status=130)
    assert [row["standing"] for row in rows_in(printed)] == ["unranked", "unfinished"]
    assert "Only 1 of 2 runs" in printed.err


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--vary", "rate"], "as in 'rate=1;2'"),
        (["--vary", "rate="], "needs a list"),
        (["--vary", "rate=fast;1"], "not 'fast'"),
        (["--vary", "class-weights=daisy=2;rose=2"], "daisy"),
        (["--cluster", "8786"], "address is like"),
    ],
)
def test_a_fault_is_one_line(call, file, flags, said):
    printed = call("try", file, *flags, status=2)
    assert (printed.out, said in printed.err.splitlines()[-1]) == ("", True)
