"""Files as people really have them, from reading to the answer."""

import csv
import io
import json

import numpy as np
import pytest
import xlsxwriter
from tables import FAULTS, as_csv, flowers

from backproplab.engine import open_project, prepare, save


@pytest.fixture
def learn(call, tmp_path):
    """Trains and saves a project, and gives the report and what was said beside it."""

    def run(source, *flags):
        said = call("train", FAULTS / source, "--save", tmp_path / "m.bplab", "--json", *flags)
        return json.loads(said.out), said.err

    return run


@pytest.fixture
def ask(call, tmp_path):
    """Predicts a file, or this text, and gives the rows and what was said beside them."""

    def run(source, *flags):
        path = FAULTS / source
        if "\n" in str(source):
            (path := tmp_path / "ask.csv").write_text(source, encoding="utf-8")
        said = call("predict", tmp_path / "m.bplab", path, *flags)
        return list(csv.DictReader(io.StringIO(said.out))), said.err

    return run


def amounts(rows):
    return [float(list(row.values())[-1]) for row in rows]


def workbook(path, rows):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    return path


@pytest.mark.parametrize(
    ("source", "flags", "question", "expected"),
    [
        ("percent.csv", [], "percent-ask.xlsx", [60, 511, 910]),
        ("percent-mixed.csv", [], "rate,b\n31%,16\n0.31,16\n", [47, 47]),
        ("german.csv", [], "german-ask.csv", [35, 19]),
        ("german.csv", [], "weight,b\n2500.5,10\n", [35]),
        ("letter-case.csv", [], "sex,age\nmale,30\n", [130]),
        ("missing-code.csv", ["--missing", "-999"], "a,b\n-999,50\n", [97]),
        ("leading-zeros.csv", [], "zone,b\n3,10\n", [310]),
        ("na-means-none.csv", [], "pool,area\nNA,50\nGood,50\n", [100.5, 180.5]),
    ],
)
def test_a_later_cell_means_what_it_did_in_training(learn, ask, source, flags, question, expected):
    learn(source, *flags)
    assert amounts(ask(question)[0]) == pytest.approx(expected, rel=0.02, abs=4)


def test_a_workbook_s_shares_are_asked_in_percent(learn, ask, tmp_path):
    rows = [[n / 100, 10 * n + 0.5] for n in range(100)]
    learn(workbook(tmp_path / "shares.xlsx", [["rate", "y"], *rows]))
    assert amounts(ask("rate\n5%\n90 %\n")[0]) == pytest.approx([50, 900], abs=15)


@pytest.mark.parametrize(("name", "style"), [("rate (%)", "{}"), ("rate", "{}%")])
def test_bare_percentages_stay_percentages(learn, ask, tmp_path, name, style):
    lines = [f"{(style if n % 2 else '{}').format(n)},{10 * n}.5\n" for n in range(100)]
    (tmp_path / "rates.csv").write_text(f"{name},y\n" + "".join(lines))
    learn(tmp_path / "rates.csv")
    assert amounts(ask(f"{name}\n45%\n45\n")[0]) == pytest.approx([450, 450], abs=5)


def test_every_row_gets_a_line(learn, ask, tmp_path):
    learn("sum.csv")
    sheet = workbook(tmp_path / "gaps.xlsx", [["a", "b"], [], [10, 10], [20, 20], [30, 30], []])
    for source in ("sum-ask.csv", sheet, "a,b\n\n10,10\n20,20\n30,30\n,\n\n"):
        rows, said = ask(source)
        assert amounts(rows)[1:] == pytest.approx([20, 40, 60], abs=2)
        assert "No input is given in row 1." in said


def test_rows_beyond_the_range_are_named(learn, ask):
    learn("half.csv")
    rows, said = ask("half-ask.csv", "--cautions")
    assert "'input' is outside the training range of 0.5 to 95.5 in rows 2 and 3." in said
    assert [bool(row["caution"]) for row in rows] == [False, True, True]
    assert ask("half.csv")[1] == ""


def test_kept_columns_stay_as_written_beside_the_chances(learn, ask, call, tmp_path):
    learn(as_csv(flowers(), tmp_path / "flowers.csv"))
    ids = ["007", "NA", "1e5", "12345678901234567890", "-3-4", "1.50"]
    text = "Tag,length,width,soil,constant,species\n"
    text += "".join(f"{tag},104.00,0,sand,0.1,ASTER\n" for tag in ids)
    rows, _ = ask(text, "--keep", "tag", "--keep", "length", "--keep", "species", "--chances")
    assert [row["Tag"] for row in rows] == ids
    *kept, answer, aster, bluebell, clover = rows[0].values()
    assert list(rows[0])[2:5] == ["species (given)", "species", "species=aster"]
    assert (kept, answer) == (["007", "104.00", "ASTER"], "clover")
    assert float(clover) > 0.9
    assert float(aster) + float(bluebell) + float(clover) == pytest.approx(1)
    said = call("predict", tmp_path / "m.bplab", tmp_path / "ask.csv", "--keep", "key", status=2)
    assert "There is no column 'key'" in said.err


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("na-region.csv", "took 'NA' as a class"),
        ("na-means-none.csv", ""),
        ("error-cells.xlsx", "took '#DIV/0!'"),
        ("one-outlier.csv", "'a' has 9999 in row 8"),
        ("sine-by-step.csv", ""),
    ],
)
def test_mess_does_not_spoil_the_fit(learn, source, note):
    report, said = learn(source)
    assert note in said
    assert min(scores["r2"] for scores in report["scores"].values()) > 0.95


def test_a_code_is_missing_unless_it_is_kept(call, learn, tmp_path):
    assert "Took -200 as a code for a missing cell" in learn("sentinel.csv")[1]
    model = open_project(tmp_path / "m.bplab").model
    assert model.predict([[-200, 45]])["co"] == model.predict([[None, 45]])["co"]
    for flags, missing in (([], 4), (["--not-missing", "-200"], 0)):
        columns = json.loads(call("inspect", FAULTS / "sentinel.csv", "--json", *flags).out)[
            "columns"
        ]
        assert [column["missing"] for column in columns] == [missing] * 3


def test_a_skewed_standard_is_never_negative(learn, ask):
    learn("skewed-standard.csv")
    rows, _ = ask("skewed-standard.csv", "--keep", "y")
    given, answers = np.array([list(row.values()) for row in rows], float).T
    assert answers.min() > 0
    assert np.median(np.abs(answers / given - 1)) < 0.1


def test_a_rare_class_is_not_hidden_by_accuracy(call, learn):
    text = call("train", FAULTS / "rare-class.csv").out
    assert "Validation, 200 rows: 50.0% right with every class counting alike" in text
    assert "the rare class 'yes' (1.9% of the rows) is never predicted" in text
    assert learn("rare-class.csv")[0]["scores"]["validation"]["recall"]["fault"] == {
        "no": 1,
        "yes": 0,
    }


def test_an_untrained_network_does_not_pass_for_a_trained_one(call, tmp_path):
    path, source = tmp_path / "m.bplab", as_csv(flowers(), tmp_path / "flowers.csv")
    save(prepare(flowers()), path)
    assert "has not been trained" in call("predict", path, source, status=2).err
    assert "has not been trained" in call("export", path, tmp_path / "m.py", status=2).err
    call("train", source, "--cycles", 0, "--save", path)
    assert "start weights" in call("predict", path, source).err
    call("export", path, tmp_path / "m.py")
    assert "untrained" in (tmp_path / "m.py").read_text(encoding="utf-8").partition("\n")[0]


@pytest.mark.parametrize("name", ["m.xlsx", "m.csv", "m.py", "m.c", "m.onnx"])
def test_an_export_replaces_only_an_export(learn, call, tmp_path, name):
    learn("half.csv")
    project, out = tmp_path / "m.bplab", tmp_path / name
    workbook(out, [["size", "price"], [1, 2]]) if name == "m.xlsx" else out.write_text("a,b\n1,2\n")
    mine = out.read_bytes()
    assert "--force" in call("export", project, out, status=2).err
    assert out.read_bytes() == mine
    call("export", project, out, "--force")
    call("export", project, out)
    assert out.read_bytes() != mine


def test_appended_rows_give_an_outgrown_project_fresh_choices(call, learn, tmp_path):
    learn(as_csv(flowers(18), tmp_path / "few.csv"), "--seed", 5)
    more, path = as_csv(flowers(300, seed=1), tmp_path / "more.csv"), tmp_path / "m.bplab"
    said = call("train", path, "--append", more, "--save", path, "--json")
    report = json.loads(said.out)
    assert "from 18 rows to 318" in said.err
    assert (len(report["settings"]["hidden"]), report["settings"]["seed"]) == (2, 5)
    assert report["scores"]["validation"]["rows"] > 25
    assert "afresh" not in call("train", path).err
