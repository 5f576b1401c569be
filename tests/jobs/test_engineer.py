"""An engineer prices houses with a committee, and hands on the answers."""

import csv
import io

import numpy as np
import pytest
from pages import Page
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog

from backproplab.engine import open_project
from backproplab.engine.responses import LOCKED, Limit

DISTRICTS = {"North": 0.0, "Old Town": -0.2, "Harbour": 0.25}
GARAGES = {"NA": -0.1, "Attached": 0.05, "Detached": 0.0}  # NA is no garage, and no gap.
BARGAIN = 77  # The row of a mansion that went for a fraction of its worth.


def worth(house):
    return 160_000 * np.exp(
        0.8 * np.log(float(house["Area"]) / 1500)
        + 0.09 * (float(house["Quality"]) - 6)
        + 0.003 * (float(house["Built"]) - 1970)
        + DISTRICTS.get(house["District"], 0)
        + GARAGES[house["Garage"] or "NA"]
    )


def houses(count, first_id):
    random = np.random.default_rng(first_id)
    for at in range(count):
        house = {
            "Id": f"{first_id + at}",
            "District": random.choice(list(DISTRICTS)),
            "Frontage": "NA" if random.random() < 0.15 else random.integers(30, 120),
            "Area": int(np.clip(1500 * random.lognormal(0, 0.35), 600, 3600)),
            "Quality": random.integers(2, 11),
            "Built": random.integers(1900, 2011),
            "Garage": random.choice(list(GARAGES)),
        }
        yield house | {"Price": round(worth(house) * random.lognormal(0, 0.06))}


def write(path, rows, names):
    with path.open("w", newline="") as stream:
        writer = csv.DictWriter(stream, names, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return path


def read(text, delimiter=","):
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


@pytest.fixture
def files(tmp_path):
    """The sold houses, the new ones without their prices, and those prices."""
    sold, new = list(houses(400, 1)), list(houses(300, 401))
    mansion = {"District": "Harbour", "Area": 3600, "Quality": 10, "Built": 2008}
    sold[BARGAIN - 1] |= mansion | {"Price": 150_000}
    new[4]["District"], new[8]["Area"] = "Marsh", 9000
    names = list(sold[0])
    paths = write(tmp_path / "sold.csv", sold, names), write(tmp_path / "new.csv", new, names[:-1])
    return *paths, np.array([house["Price"] for house in new])


def check_predictions(rows, prices):
    assert [row["Id"] for row in rows] == [str(number) for number in range(401, 701)]
    assert list(rows[0]) == ["Id", "Price", "Price low", "Price high", "caution"]
    assert "never met this District" in rows[4]["caution"] and "Area" in rows[8]["caution"]
    is_usual = np.array([not row["caution"] for row in rows])
    price, low, high = (np.array([float(row[name]) for row in rows]) for name in list(rows[0])[1:4])
    assert is_usual.sum() > 290 and price[8] < 2e6
    assert np.median(abs(price / prices - 1)[is_usual]) < 0.07
    assert 0.83 < ((low <= prices) & (prices <= high))[is_usual].mean() < 0.98


def check_found(house):
    assert (house["Built"], float(house["Area"]) <= 2000) == ("1950", True)
    assert float(house["Price"]) == pytest.approx(250_000, rel=0.01)
    assert worth(house) == pytest.approx(250_000, rel=0.12)


def check_report(path):
    page = Page(path)
    assert f"Row {BARGAIN} alone makes" in page.text
    assert "It relies most on 'Area', 'Quality' and 'District'." in page.text
    assert page.row("Cross-validated")[0] == "400"
    return page


def choose(button, entry):
    button.menu().aboutToShow.emit()
    next(
        a for a in button.menu().actions() if a.text().replace("&", "").startswith(entry)
    ).trigger()


def test_in_the_window(lab, files, tmp_path):
    sold, new, prices = files
    with lab.answering(sold, "Return"):
        lab.menu("File", "Open…")
    lab.settle()
    lab.document.run.set_speed(0)
    lab.menu("Train", "Train a Committee")
    results = lab.window.side.show_page("results")
    lab.wait(lambda: results.grid.chosen == "cross-validated")
    assert results.remarks.text().startswith(f"Row {BARGAIN} alone makes")
    assert results.select_miss.text() == f"Select Row {BARGAIN}"
    lab.click(results.select_miss)
    assert lab.document.selection.row == BARGAIN - 1
    lab.document.selection.rows_wanted.emit(np.array([0]))
    assert lab.document.selection.row == 0
    lab.menu("View", "Plot in Results", f"Select Row {BARGAIN}")
    assert lab.document.selection.row == BARGAIN - 1
    assert "Training" in lab.window.controls.figures.own_error.title.text()

    def keep_ids_and_save(dialog):
        assert dialog.intervals.isChecked() and dialog.chances.isHidden()
        for at in range(1, dialog.kept.count()):
            dialog.kept.item(at).setCheckState(Qt.CheckState.Unchecked)
        dialog.doubtful_first.click()
        assert {4, 8} <= set(dialog.sheet.rows_at(np.arange(10)).tolist()[:9])
        assert dialog.sheet.row_at(0) != 0 and "." not in dialog.sheet.index(0, 1).data()
        dialog.save_button.click()
        assert dialog.isVisible()  # The first Save was cancelled, and the choices stand.
        dialog.save_button.click()

    with lab.answering(new, keep_ids_and_save, QDialog.reject, saved := tmp_path / "priced.csv"):
        lab.menu("File", "Predict a File")
    check_predictions(read(saved.read_text("utf-8-sig")), prices)

    lab.window.files.save_to(project := tmp_path / "houses.bplab")
    lab.menu("Train", "Find Inputs")
    ask = lab.window.side.page("ask")
    fields = {field.span.name: field for field in ask.fields}
    choose(fields["Built"].limit_button, "Locked")
    choose(fields["District"].limit_button, "Allow Harbour")
    choose(fields["Area"].limit_button, "Between")
    lab.type("..2000\n")
    assert lab.window.files.state.is_modified
    lab.menu("File", "Save")
    lab.window.files.open_path(project)
    lab.settle()
    lab.menu("Train", "Find Inputs")
    assert ask.find_bar.note.text() == "3 inputs are locked or bounded."
    built = next(field for field in ask.fields if field.span.name == "Built").entry
    built.setFocus()
    built.selectAll()
    lab.type("1950\n")
    ask.find_bar.aim.setCurrentIndex(ask.find_bar.aim.findData("reach"))
    ask.find_bar.value.setFocus()
    lab.type("250,000\n")
    lab.wait(lambda: ask.find_bar.findings)
    with lab.answering(lambda dialog: (dialog.copy_button.click(), dialog.reject())):
        lab.click(ask.find_bar.table_button)
    found = read(QApplication.clipboard().text(), "\t")
    check_found(found[0])
    assert "Harbour" not in {house["District"] for house in found}

    with lab.answering(report := tmp_path / "report.html"):
        lab.menu("File", "Write a Report")
    assert (
        check_report(report).row("Cross-validated")[1]
        == results.grid.lines["cross-validated"]["r2"]
    )


def test_limits_are_undone_outlast_the_command_line_and_go_with_their_columns(
    lab, call, files, tmp_path
):
    def saved_limits():
        kept = open_project(project)
        return {kept.table.column(key).name: limit for key, limit in kept.limits.items()}

    with lab.answering("Return"):
        lab.window.files.open_path(files[0])
    lab.settle()
    document, ids = lab.document, {column.name: column.id for column in lab.document.table.columns}
    limits = {
        "Built": LOCKED,
        "Area": Limit(low=3000.0),
        "District": Limit(classes=frozenset({"North", "Deleted"})),
    }
    document.edit_limits({ids[name]: limit for name, limit in limits.items()})
    document.edit_limits({ids["Built"]: Limit()})
    assert len(document.contents.limits) == 2
    document.undo_stack.undo()
    lab.window.files.save_to(project := tmp_path / "houses.bplab")
    call("train", project, "--cycles", 1, "--assess", "off", "--save", project)
    assert saved_limits() == limits | {"District": Limit(classes=frozenset({"North"}))}
    assert "locks and bounds are not used" in call("find", project, "--maximise", "Price").err

    large = np.flatnonzero(document.table.column(ids["Area"]).numbers >= 2500)
    document.edit_table("Delete", document.table.delete_rows(large))
    lab.column_menu("Built", "Delete")
    lab.settle()
    lab.menu("Train", "Find Inputs")
    assert set(lab.window.side.page("ask").inputs.limits) == {ids["District"]}
    lab.window.files.save_to(project)
    assert set(saved_limits()) == {"Area", "District"}


def test_on_the_command_line(call, files, tmp_path):
    sold, new, prices = files
    project, report = tmp_path / "houses.bplab", tmp_path / "report.html"
    trained = call("train", sold, "--recipe", "committee", "--save", project)
    assert f"Row {BARGAIN} alone makes" in trained.err
    predicted = call("predict", project, new, "--keep", "Id", "--interval", 0.9, "--cautions")
    check_predictions(read(predicted.out), prices)
    limits = "--lock", "Built=1950", "--bound", "Area=..2000"
    check_found(read(call("find", project, "--reach", "Price=250000", *limits).out)[0])
    call("report", project, report)
    check_report(report)
