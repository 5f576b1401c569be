import json

import pytest

from backproplab.app.cli.main import main


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("id;size;kind\n1;1,5;a\n2;oops;b\n3;2,5;a\n4;?;b\n")
    return str(path)


def test_json(path, capsys):
    assert main(["inspect", path, "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    size = summary["columns"][1]
    assert summary["rows"] == 4
    assert [column["role"] for column in summary["columns"]] == ["ignored", "input", "standard"]
    assert (size["kind"], size["missing"], size["mean"]) == ("number", 1, 2)
    assert size["strays"] == [{"row": 2, "text": "oops"}]


def test_the_report_points_out_strays_and_ignored_columns(path, capsys):
    assert main(["inspect", path]) == 0
    report = capsys.readouterr().out
    assert "Row 2, column 'size': 'oops' is not a number." in report
    assert "Ignored 'id'" in report


def test_flags(path, capsys):
    flags = "--standard 2 --kind kind=text --missing oops --separator semicolon --decimal comma"
    assert main(["inspect", path, "--json", *flags.split()]) == 0
    columns = json.loads(capsys.readouterr().out)["columns"]
    assert [(c["role"], c["missing"]) for c in columns[1:]] == [("standard", 2), ("ignored", 0)]


@pytest.mark.parametrize(
    "flags", ["--standard z", "--kind size", "--separator ab", "--skip-rows -1", "--format sqlite"]
)
def test_a_fault_is_one_line_and_status_2(flags, path, capsys):
    assert main(["inspect", path, *flags.split()]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_a_toss_up_is_named_until_the_user_chooses(tmp_path, capsys):
    (path := tmp_path / "table.csv").write_text("price,a,b\n1,2,3\n4,6,5\n")
    for flags, candidates in (([], ["b", "price"]), (["--standard", "a"], [])):
        assert main(["inspect", str(path), "--json", *flags]) == 0
        summary = json.loads(capsys.readouterr().out)
        assert summary["standard_candidates"] == candidates
        assert summary["notes"] == ["The standard may be 'price' instead of 'b'."] * (not flags)


def test_a_transposed_file_is_pointed_out_learned_and_predicted(tmp_path, capsys):
    data, later, project = (str(tmp_path / name) for name in ("a.csv", "b.csv", "m.bplab"))
    (tmp_path / "a.csv").write_text("1,2,3,4,5,6,7,8,9\n2,4,6,8,10,12,14,16,18\n")
    (tmp_path / "b.csv").write_text("2,,8\n")
    assert main(["inspect", data]) == 0
    assert "may be transposed" in capsys.readouterr().out
    assert main(["train", data, "--transpose", "--save", project]) == 0
    capsys.readouterr()
    assert main(["predict", project, later, "--transpose"]) == 0
    _, first, _, last = capsys.readouterr().out.splitlines()
    assert (float(first), float(last)) == pytest.approx((4, 16), abs=1)
